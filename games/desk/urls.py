from django.urls import include, path

from games.desk import game_page, match_page, views

_staff = [
    path("desk/", views.desk, name="desk"),
    path("desk/find/", views.finder, name="finder"),
    path("desk/start/", views.draw_all, name="draw_all"),
    path("desk/pause/", views.pause, name="pause"),
    path("desk/match/<int:pk>/", match_page.match_page, name="match"),
    path("desk/match/<int:pk>/result/", views.result, name="result"),
    path("desk/game/<int:pk>/", game_page.game_page, name="game"),
    path("desk/game/<int:pk>/draw/", views.draw, name="draw"),
    path("desk/game/<int:pk>/round/<int:number>/sit-out/<int:player>/", game_page.requested_bye, name="requested_bye"),
]
urlpatterns = [path("staff/<slug:slug>/", include(_staff))]
