from django.urls import path

from standings.prizes import views

urlpatterns = [
    path("staff/<slug:slug>/settings/prizes/", views.prizes, name="prizes"),
    path("staff/<slug:slug>/settings/prizes/award/<int:pk>/", views.award, name="award"),
]
