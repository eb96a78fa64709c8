from django.urls import include, path, re_path

from standings.screens import public_views, staff_views

_staff = [
    path("screens/", staff_views.screens, name="screens"),
    path("screens/finish/", staff_views.finish, name="show_finish"),
    path("screens/ceremony/", staff_views.ceremony, name="ceremony"),
    path("screens/ceremony/show/", staff_views.show_rankings, name="show_rankings"),
]
public_pages = [
    path("", public_views.standings, name="public"),
    path("game/<int:game>/", public_views.standings, name="public_game"),
    path("game/<int:game>/cross-table/", public_views.cross_table, name="public_cross_table"),
    path("game/<int:game>/category/<int:number>/", public_views.category, name="public_game_category"),
    path("category/<int:number>/", public_views.category, name="public_category"),
    path("teams/", public_views.teams, name="public_teams"),
    path("players/", public_views.players, name="players"),
    path("player/<int:number>/", public_views.player, name="player"),
    path("screen/", public_views.screen, name="screen"),
    re_path(
        r"^screen/(?P<view>hall|general|games|categories|teams|finals|game-[0-9]{1,2})/$",
        public_views.screen,
        name="screen_view",
    ),
    path("screen/finish/", public_views.finish, name="screen_finish"),
    path("standings.json", public_views.document, name="standings_json"),
]
urlpatterns = [path("staff/<slug:slug>/", include(_staff)), path("e/<slug:slug>/", include(public_pages))]
