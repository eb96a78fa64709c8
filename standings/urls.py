from django.urls import URLPattern, URLResolver, include, path, re_path

from standings.views import decisions, history, home, person, public, results, screens

staff: list[URLPattern | URLResolver] = [
    path("", home.home, name="home"),
    path("standings/", results.tables, name="tables"),
    path("standings/verdict/", results.verdict, name="verdict"),
    path("standings/throw/", results.throw, name="throw"),
    path("standings/throw/<int:pk>/strike-out/", decisions.strike_out, name="strike_out"),
    path("standings/lock/", results.lock, name="lock"),
    path("screens/", screens.screens, name="screens"),
    path("screens/finish/", screens.finish, name="show_finish"),
    path("screens/ceremony/", screens.ceremony, name="ceremony"),
    path("screens/ceremony/show/", screens.show_tables, name="show_tables"),
    path("history/", history.history, name="history"),
    path("settings/", include("standings.setup_urls")),
    path("paper/", include("standings.paper.urls")),
    path("player/<int:number>/", person.person_card, name="person"),
    path("player/<int:number>/data/", person.person_data, name="person_data"),
    path("player/<int:number>/arrive/", decisions.arrive, name="arrive"),
    path("player/<int:number>/go-home/", decisions.go_home, name="go_home"),
    path("player/<int:number>/come-back/", decisions.come_back, name="come_back"),
    path("player/<int:number>/games/", decisions.change_games, name="change_games"),
    path("player/<int:number>/disqualify/", decisions.disqualify, name="disqualify"),
    path("player/<int:number>/exempt/", decisions.exempt, name="exempt"),
    path("desk/match/<int:pk>/correct/", decisions.correct, name="correct"),
    path("desk/game/<int:pk>/round/<int:number>/undo/", decisions.undo_draw, name="undo_draw"),
    path("desk/game/<int:pk>/end/", decisions.end_game, name="end_game"),
    path("desk/game/<int:pk>/reopen/", decisions.reopen_game, name="reopen_game"),
]
everyone = [
    path("", public.standings, name="public"),
    path("game/<int:game>/", public.standings, name="public_game"),
    path("game/<int:game>/cross-table/", public.cross_table, name="public_cross_table"),
    path("game/<int:game>/category/<int:number>/", public.category, name="public_game_category"),
    path("category/<int:number>/", public.category, name="public_category"),
    path("teams/", public.teams, name="public_teams"),
    path("players/", public.players, name="players"),
    path("player/<int:number>/", public.player, name="player"),
    path("screen/", public.screen, name="screen"),
    re_path(
        r"^screen/(?P<view>hall|general|games|categories|teams|finals|game-[0-9]{1,2})/$",
        public.screen,
        name="screen_view",
    ),
    path("screen/finish/", public.finish, name="screen_finish"),
    path("standings.json", public.document, name="standings_json"),
]
urlpatterns = [
    path("staff/<slug:slug>/", include(staff)),
    path("e/<slug:slug>/", include(everyone)),
    path("", include("standings.seasons.urls")),
]
