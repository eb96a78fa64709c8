from django.urls import include, path

from games.setup import views

_staff = [
    path("settings/rules/", views.event_rules, name="rules"),
    path("settings/games/<int:pk>/rules/", views.game_rules, name="game_rules"),
    path("settings/games/<int:pk>/rounds/", views.set_rounds, name="set_rounds"),
    path("settings/games/<int:pk>/stages/", views.stages, name="stages"),
    path("settings/games/<int:pk>/stages/<int:number>/", views.game_rules, name="stage_rules"),
    path("settings/games/<int:pk>/stages/add/", views.add_stage, name="add_stage"),
    path("settings/games/<int:pk>/stages/remove/", views.remove_stage, name="remove_stage"),
    path("settings/games/", views.games, name="games"),
    path("settings/games/new/", views.edit, name="new_game"),
    path("settings/games/<int:pk>/", views.edit, name="edit_game"),
    path("settings/games/<int:pk>/delete/", views.delete, name="delete_game"),
]
urlpatterns = [path("staff/<slug:slug>/", include(_staff))]
