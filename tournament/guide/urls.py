from django.urls import path

from tournament.guide import views

urlpatterns = [path("guide/", views.guide, name="guide"), path("guide/<str:name>/", views.guide, name="guide_page")]
