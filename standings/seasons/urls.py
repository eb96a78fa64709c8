from django.urls import include, path

from standings.seasons.views import door, paper, people, public, setup
from tournament.addresses import SEASON_PREFIX

staff = [
    path("", setup.tables, name="season"),
    path("events/", setup.events, name="season_events"),
    path("events/<int:pk>/remove/", setup.remove_event, name="season_remove_event"),
    path("people/", people.people, name="season_people"),
    path("people/<int:pk>/", people.player, name="season_player"),
    path("printout/", paper.printout, name="season_printout"),
    path("results.xlsx", paper.workbook, name="season_workbook"),
    path("diplomas/", paper.diplomas, name="season_diplomas"),
    path("settings/", setup.settings, name="season_settings"),
    path("settings/delete/", setup.delete, name="delete_season"),
]
urlpatterns = [
    path("seasons/new/", setup.new_season, name="new_season"),
    path("seasons/<slug:season>/", include(staff)),
    path("staff/<slug:slug>/people/returning/", door.search, name="returning"),
    path("staff/<slug:slug>/people/returning/<int:pk>/", door.register, name="returning_person"),
    path("staff/<slug:slug>/people/<int:number>/erase/everywhere/", door.erase_everywhere, name="erase_everywhere"),
    path(f"e/{SEASON_PREFIX}<slug:season>/", public.standings, name="season_public"),
    path(f"e/{SEASON_PREFIX}<slug:season>/screen/", public.screen, name="season_screen"),
]
