from django.urls import reverse

from standings.seasons.services import create_season
from tests.access import ANYONE, ORGANISER, STAFF

RULES = [
    (ANYONE, "season_public season_screen"),
    (STAFF, "season"),
    (ORGANISER, "new_season season_events season_remove_event season_people season_player"),
    (ORGANISER, "season_settings delete_season"),
]


def addresses(event):
    season = create_season(actor=None, name=event.name, events=[event], key=f"season of {event.pk}")
    more = {"season_remove_event": [event.pk], "season_player": [event.people.first().pk]}
    own = [route for _roles, routes in RULES for route in routes.split() if route != "new_season"]
    return {route: reverse(route, args=[season.slug, *more.get(route, [])]) for route in own}
