from django.urls import include, path

from games.setup import event_rules, views

_staff = [
    path("settings/rules/", event_rules.rules, name="rules"),
    path("settings/games/<int:pk>/rules/", views.rules, name="game_rules"),
    path("settings/games/<int:pk>/rounds/", views.set_rounds, name="set_rounds"),
    path("settings/games/", views.games, name="games"),
    path("settings/games/new/", views.edit, name="new_game"),
    path("settings/games/<int:pk>/", views.edit, name="edit_game"),
    path("settings/games/<int:pk>/delete/", views.delete, name="delete_game"),
]
urlpatterns = [path("staff/<slug:slug>/", include(_staff))]
