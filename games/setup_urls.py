"""Pages of an event's settings, below staff/<slug>/settings/."""

from django.urls import path

from games.views import setup

urlpatterns = [
    path("games/<int:pk>/rules/", setup.rules, name="game_rules"),
    path("games/<int:pk>/rounds/", setup.set_rounds, name="set_rounds"),
]
