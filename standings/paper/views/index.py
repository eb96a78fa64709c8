from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render

from games.formats import has_finals
from standings.evening import read_evening
from tournament.access import StaffRequest, for_staff
from tournament.models import Event


@for_staff
def index(request: StaffRequest, event: Event) -> HttpResponse:
    evening = read_evening(event)
    people, rules = evening.play.people.values(), evening.play.rules
    context = {
        "event": event,
        "games": evening.play.games,
        "signed_up": bool(people),
        "checked_in": any(person.checked_in for person in people),
        "begun": evening.record.begun,
        "only_tables": bool(rules) and all(own.at_tables for own in rules),
        "has_slips": any(own.has_long_results for own in rules),
        "has_finals": any(map(has_finals, rules)),
        "finals_drawn": any(game.finals for game in evening.record.games),
        "final": evening.standings.final,
        "reachable": bool(settings.PUBLIC_URL),
    }
    return render(request, "paper/index.html", context)
