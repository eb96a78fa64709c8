"""Paper for the door. It holds phones, ages and guardians."""

from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string

from registration.categories import is_only_game
from registration.models import Person
from registration.roster import RosterRow, roster
from registration.terms.wording import wordings
from tournament.models import Event, Game
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import number_in

ROWS_FOR_WALK_INS, ROWS_ON_A_PAGE = 8, 24


def _expected(event: Event) -> list[RosterRow]:
    return [entry for entry in roster(event) if not (entry.person.cancelled or entry.person.erased)]


def _has_a_choice(games: list[Game]) -> bool:
    """Whether people choose their games. They do not if the event has one game, or each category has."""
    return len(games) > 1 and not all(is_only_game(game, games) for game in games)


@for_door
def consent_form(request: StaffRequest, event: Event) -> HttpResponse:
    """Consent forms, blank or filled in with a person's details. No consent is ever ticked in advance."""
    lacking = request.GET.get("for") == "lacking"
    people: list[Person | None] = [None]
    if "person" in request.GET:
        people = [get_object_or_404(event.people.humans(), number=number_in(request.GET, "person"))]
    elif lacking:
        people = [entry.person for entry in _expected(event) if entry.missing]
    prefetch_related_objects([person.player for person in people if person], "seats", "categories")
    games = list(event.games.select_related("category"))
    context = {
        "lacking": lacking,
        "forms": [
            (person, {seat.game_id for seat in person.player.seats.all()} if person else set()) for person in people
        ],
        "games": [game for game in games if not game.ended] if _has_a_choice(games) else [],
        "categories": event.categories.all(),
        "has_teams": event.teams.exists(),
        # Read once, however many forms there are.
        "rules_in_brief": render_to_string("parts/rules_in_brief.html", {"event": event}),
        "texts": wordings(event),
    }
    return render(request, "standings/printouts/consent_form.html", context)


@for_door
def check_in_list(request: StaffRequest, event: Event) -> HttpResponse:
    games = list(event.games.all())
    rows = []
    for entry in _expected(event):
        statuses = {seat.game_id: seat.status for seat in entry.seats}
        rows.append((entry, [statuses.get(game.pk) for game in games]))
    spare_rows = range(max(ROWS_FOR_WALK_INS, ROWS_ON_A_PAGE - len(rows)))
    context = {
        # Without a choice, a game's column only tells who is still waiting for a seat.
        "games": games if _has_a_choice(games) or any(game.seat_limit for game in games) else [],
        "rows": rows,
        "spare_rows": spare_rows,
        "has_categories": event.categories.exists(),
        "has_teams": event.teams.exists(),
    }
    return render(request, "standings/printouts/check_in_list.html", context)
