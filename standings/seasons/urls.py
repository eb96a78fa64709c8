from django.urls import path

from standings.seasons.views import door, paper, people, public, setup

urlpatterns = [
    path("seasons/new/", setup.new_season, name="new_season"),
    path("seasons/<slug:season>/", setup.rankings, name="season"),
    path("seasons/<slug:season>/events/", setup.events, name="season_events"),
    path("seasons/<slug:season>/events/<int:pk>/remove/", setup.remove_event, name="season_remove_event"),
    path("seasons/<slug:season>/people/", people.people, name="season_people"),
    path("seasons/<slug:season>/people/<int:pk>/", people.player, name="season_player"),
    path("seasons/<slug:season>/printout/", paper.printout, name="season_printout"),
    path("seasons/<slug:season>/results.xlsx", paper.workbook, name="season_workbook"),
    path("seasons/<slug:season>/diplomas/", paper.diplomas, name="season_diplomas"),
    path("seasons/<slug:season>/settings/", setup.settings, name="season_settings"),
    path("seasons/<slug:season>/settings/delete/", setup.delete, name="delete_season"),
    path("staff/<slug:slug>/people/returning/", door.search, name="returning"),
    path("staff/<slug:slug>/people/returning/<int:pk>/", door.register, name="returning_person"),
    path("staff/<slug:slug>/people/<int:number>/erase/everywhere/", door.erase_everywhere, name="erase_everywhere"),
    path("e/season.<slug:season>/", public.page, name="season_public"),
    path("e/season.<slug:season>/screen/", public.screen, name="season_screen"),
]
