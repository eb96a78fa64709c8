from django.urls import path

from standings.overview import person_card, views

urlpatterns = [
    path("staff/<slug:slug>/", views.home, name="home"),
    path("staff/<slug:slug>/player/<int:number>/", person_card.person_card, name="person"),
    path("staff/<slug:slug>/player/<int:number>/data/", person_card.person_data, name="person_data"),
]
