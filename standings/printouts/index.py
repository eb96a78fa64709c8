"""The list of printouts, which offers only those that the event can use."""

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render

from standings.scoreboard import read_scoreboard
from tournament.models import Event
from tournament.web.access import StaffRequest, for_staff


@for_staff
def index(request: StaffRequest, event: Event) -> HttpResponse:
    scoreboard = read_scoreboard(event)
    people = scoreboard.state.people.values()
    rules = [stage.rules for game in scoreboard.record.games for stage in game.stages]
    context = {
        "games": scoreboard.state.games,
        "signed_up": bool(people),
        "checked_in": any(person.checked_in for person in people),
        "begun": scoreboard.record.begun,
        "only_tables": bool(rules) and all(own.at_tables for own in rules),
        "has_slips": any(own.has_long_results for own in rules),
        "has_finals": any(own.is_bracket for own in rules),
        "finals_drawn": any(game.stage.is_seeded for game in scoreboard.record.games),
        "final": scoreboard.standings.final,
        "reachable": bool(settings.PUBLIC_URL),
    }
    return render(request, "standings/printouts/index.html", context)
