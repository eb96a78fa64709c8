from django.urls import reverse

from standings.seasons.services import create_season
from tests.access import ANYONE, DOOR, ORGANISER, STAFF
from tests.factories import EventFactory, sign_up

RULES = [
    (ANYONE, "season_public season_screen"),
    (STAFF, "season"),
    (DOOR, "returning returning_person erase_everywhere"),
    (ORGANISER, "new_season season_events season_remove_event season_people season_player"),
    (ORGANISER, "season_printout season_workbook season_diplomas season_settings delete_season"),
]


def addresses(event):
    """The event gets a season, with a second event in which its first player has a namesake."""
    other, person = EventFactory(name=event.name, games=1), event.people.first()
    namesake = sign_up(other, first_name=person.first_name, last_name=person.last_name, exempt=True)
    season = create_season(actor=None, name=event.name, events=[event, other], key=f"season of {event.pk}")
    more = {"season_remove_event": [event.pk], "season_player": [person.pk]}
    own = [route for _roles, routes in RULES for route in routes.split() if "season" in route and route != "new_season"]
    return {route: reverse(route, args=[season.slug, *more.get(route, [])]) for route in own} | {
        "returning": f"{reverse('returning', args=[event.slug])}?q={person.first_name[0]}",
        "returning_person": reverse("returning_person", args=[event.slug, namesake.pk]),
        "erase_everywhere": reverse("erase_everywhere", args=[other.slug, namesake.number]),
    }
