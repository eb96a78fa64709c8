from django.urls import URLPattern, URLResolver, include, path

from games.views import desk, finals, rounds, setup, sitting_out

staff: list[URLPattern | URLResolver] = [
    path("desk/", desk.desk, name="desk"),
    path("desk/find/", desk.finder, name="finder"),
    path("desk/start/", desk.draw_all, name="draw_all"),
    path("desk/pause/", desk.pause, name="pause"),
    path("desk/match/<int:pk>/", rounds.match_page, name="match"),
    path("desk/match/<int:pk>/result/", desk.result, name="result"),
    path("desk/game/<int:pk>/", rounds.game_page, name="game"),
    path("desk/game/<int:pk>/draw/", desk.draw, name="draw"),
    path(
        "desk/game/<int:pk>/round/<int:number>/sit-out/<int:player>/", sitting_out.requested_bye, name="requested_bye"
    ),
    path("desk/game/<int:pk>/finals/", finals.finals, name="finals"),
    path("forecast/", include("games.forecast.urls")),
    path("settings/", include("games.setup_urls")),
    path("settings/games/", setup.games, name="games"),
    path("settings/games/new/", setup.edit, name="new_game"),
    path("settings/games/<int:pk>/", setup.edit, name="edit_game"),
    path("settings/games/<int:pk>/delete/", setup.delete, name="delete_game"),
]
urlpatterns = [path("staff/<slug:slug>/", include(staff))]
