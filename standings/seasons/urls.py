from django.urls import include, path

from standings.seasons.views import people, public, setup

staff = [
    path("", setup.tables, name="season"),
    path("events/", setup.events, name="season_events"),
    path("events/<int:pk>/remove/", setup.remove_event, name="season_remove_event"),
    path("people/", people.people, name="season_people"),
    path("people/<int:pk>/", people.player, name="season_player"),
    path("settings/", setup.settings, name="season_settings"),
    path("settings/delete/", setup.delete, name="delete_season"),
]
urlpatterns = [
    path("seasons/new/", setup.new_season, name="new_season"),
    path("seasons/<slug:season>/", include(staff)),
    path("e/season.<slug:season>/", public.standings, name="season_public"),
    path("e/season.<slug:season>/screen/", public.screen, name="season_screen"),
]
