"""Paper for the hall: the walls, the boards and the desk."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.calling import open_boards
from games.formats import format_of
from games.round_names import round_name
from standings.evening import Evening, read_evening
from standings.paper.by_hand import drawing_by_hand
from standings.paper.fallback import fallback_sheets
from standings.paper.finals import bracket_sheets
from standings.paper.pairings import current_sheets, round_sheet
from standings.public import PublicView
from standings.tables import all_tables
from standings.words import tie_in_words
from tournament.access import StaffRequest, for_desk, for_staff
from tournament.addresses import address_for_phones
from tournament.forms.base import number_in
from tournament.models import Event
from tournament.refusals import Refused

_ALL_ROUNDS = "all"


@for_desk
def pairings(request: StaffRequest, event: Event) -> HttpResponse:
    evening = read_evening(event)
    context = _rounds_to_print(request, evening, range(len(evening.play.games)))
    at_tables = bool(evening.play.rules) and all(rules.at_tables for rules in evening.play.rules)
    return render(
        request, "paper/pairings.html", context | {"title": _("Seating lists") if at_tables else _("Pairings")}
    )


@for_desk
def score_slips(request: StaffRequest, event: Event) -> HttpResponse:
    """A slip for each open match whose result is more than a winner's name."""
    evening = read_evening(event)
    positions = [position for position, rules in enumerate(evening.play.rules) if rules.has_long_results]
    context = _rounds_to_print(request, evening, positions)
    slips = [
        (sheet, pair) for sheet in context["sheets"] for pair in sheet.by_board if pair.pairing.match.facts.is_open
    ]
    return render(request, "paper/score_slips.html", context | {"slips": slips})


def _rounds_to_print(request: StaffRequest, evening: Evening, positions: Sequence[int]) -> dict[str, Any]:
    """The current rounds of those games, or the ones asked for, and the others on offer."""
    play, public = evening.play, PublicView(evening)
    offered = {play.games[position]: _rounds_on_offer(public, position) for position in positions}
    game, asked = None, request.GET.get("round", "")
    if "game" in request.GET:
        game = get_object_or_404(play.event.games, pk=number_in(request.GET, "game"))
        if asked != _ALL_ROUNDS:
            asked = str(number_in(request.GET, "round"))
        if asked not in offered.get(game, ()):
            raise Refused(_("That round is not drawn, so it has no pairings to print."))
        position = play.position(game)
        numbers = range(1, len(play.record.games[position].rounds) + 1) if asked == _ALL_ROUNDS else [int(asked)]
        sheets = [round_sheet(public, position, number) for number in numbers]
    else:
        sheets = [sheet for sheet in current_sheets(public) if sheet.game in offered]
    return {
        "event": play.event,
        "sheets": sheets,
        "offered": [(own, key, label) for own, rounds in offered.items() for key, label in rounds.items()],
        "chosen": game,
        "asked": asked,
        "all_rounds": game is not None and asked == _ALL_ROUNDS,
    }


def _rounds_on_offer(public: PublicView, position: int) -> dict[str, str]:
    """Each round's label, by its key in the address."""
    played, rules = public.evening.record.games[position], public.evening.play.rules[position]
    rounds = {_ALL_ROUNDS: _("all rounds")} if played.rounds and format_of(rules).fixed_opponents else {}
    return rounds | {
        str(number): str(number) if 1 < number <= len(played.rounds) else round_name(played, rules, number)
        for number in range(1, len(played.all_rounds) + 1)
    }


@for_desk
def brackets(request: StaffRequest, event: Event) -> HttpResponse:
    public = PublicView(read_evening(event))
    play = public.evening.play
    games = [] if public.held_back else [bracket_sheets(play, at, public.names) for at in range(len(play.games))]
    context = {"event": event, "games": [parts for parts in games if parts], "held_back": public.held_back}
    return render(request, "paper/brackets.html", context)


@for_desk
def fallback_sheet(request: StaffRequest, event: Event) -> HttpResponse:
    evening = read_evening(event)
    names = evening.play.names()
    sheets, general = fallback_sheets(evening)
    context = {
        "event": event,
        "games": [sheet.game for sheet in sheets],
        "sheets": sheets,
        "general": general,
        "has_points": any(sheet.has_points for sheet in sheets),
        "methods": drawing_by_hand((sheet.game, sheet.rules) for sheet in sheets),
        "open_duels": [sheet for sheet in sheets if sheet.open_matches and not sheet.rules.at_tables],
        "open_tables": [sheet for sheet in sheets if sheet.open_matches and sheet.rules.at_tables],
        "needed": [tie_in_words(evening, tie, names) for tie in evening.standings.dice_needed],
        "throws": [
            (table.title, line)
            for table in all_tables(evening, names, hidden=())
            for line in table.throws
            if line.counts
        ],
    }
    return render(request, "paper/fallback_sheet.html", context)


@for_staff
def rules_cards(request: StaffRequest, event: Event) -> HttpResponse:
    games = list(event.games.filter(ended=False))
    chosen = get_object_or_404(event.games, pk=number_in(request.GET, "game")) if "game" in request.GET else None
    one_each = request.GET.get("for") == "games"
    cards = [
        (game, board)
        for game in ([chosen] if chosen else games)
        for board in ([None] if one_each else open_boards(game.boards, game.closed_boards))
    ]
    context = {"event": event, "games": games, "chosen": chosen, "one_each": one_each, "cards": cards}
    return render(request, "paper/rules_cards.html", context)


@for_staff
def poster(request: StaffRequest, event: Event) -> HttpResponse:
    for_signup = request.GET.get("for") == "signup"
    context = {
        "event": event,
        "for_signup": for_signup,
        "page_is_open": event.takes_signups if for_signup else event.public_pages,
        "address": address_for_phones(reverse("sign_up" if for_signup else "players", args=[event.slug])),
    }
    return render(request, "paper/poster.html", context)
