from django.urls import path

from tournament.guide import views

urlpatterns = [
    path("", views.guide, name="guide"),
    path("<str:name>/", views.guide, name="guide_page"),
]
