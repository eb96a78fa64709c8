"""Printouts for the time of play: for the walls, the boards and the desk."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.facts import GameRecord
from games.engine.formats import format_of
from games.words import round_name
from standings.printouts.pairings import RoundSheet, current_sheets
from standings.rankings.bracket import bracket_sheets
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.screens.public import PublicView
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk, for_staff
from tournament.web.addresses import address_for_phones
from tournament.web.forms import number_in

_ALL_ROUNDS = "all"


@for_desk
def pairings(request: StaffRequest, event: Event) -> HttpResponse:
    scoreboard = read_scoreboard(event)
    context = _rounds_to_print(request, scoreboard, range(len(scoreboard.state.games)))
    stages = [stage for game in scoreboard.record.games for stage in game.stages]
    at_tables = bool(stages) and all(stage.rules.at_tables for stage in stages)
    title = _("Seating lists") if at_tables else _("Pairings")
    return render(request, "standings/printouts/pairings.html", context | {"title": title})


@for_desk
def score_slips(request: StaffRequest, event: Event) -> HttpResponse:
    """A slip for each open match whose result is more than a winner's name."""
    scoreboard = read_scoreboard(event)
    games = enumerate(scoreboard.record.games)
    positions = [position for position, game in games if any(stage.rules.has_long_results for stage in game.stages)]
    context = _rounds_to_print(request, scoreboard, positions)
    slips = [
        (sheet, pair) for sheet in context["sheets"] for pair in sheet.by_board if pair.pairing.match.facts.is_open
    ]
    return render(request, "standings/printouts/score_slips.html", context | {"slips": slips})


def _rounds_to_print(request: StaffRequest, scoreboard: Scoreboard, positions: Sequence[int]) -> dict[str, Any]:
    """The current rounds of those games, or the ones asked for, and the others on offer."""
    state, public = scoreboard.state, PublicView(scoreboard)
    offered = {state.games[position]: _rounds_on_offer(public, position) for position in positions}
    game, asked = None, request.GET.get("round", "")
    if "game" in request.GET:
        game = get_object_or_404(state.event.games, pk=number_in(request.GET, "game"))
        if asked != _ALL_ROUNDS:
            asked = str(number_in(request.GET, "round"))
        if asked not in offered.get(game, ()):
            raise Refused(_("That round is not drawn, so it has no pairings to print."))
        position = state.position(game)
        numbers = _scheduled(state.record.games[position]) if asked == _ALL_ROUNDS else [int(asked)]
        sheets = [RoundSheet(public, position, number) for number in numbers]
    else:
        sheets = [sheet for sheet in current_sheets(public) if sheet.game in offered]
    return {
        "sheets": sheets,
        "offered": [(own, key, label) for own, rounds in offered.items() for key, label in rounds.items()],
        "chosen": game,
        "asked": asked,
        "all_rounds": game is not None and asked == _ALL_ROUNDS,
    }


def _scheduled(game: GameRecord) -> list[int]:
    """The numbers of the rounds of its all-play-all stages, which are known from the start."""
    numbers = range(1, len(game.scored_rounds) + 1)
    return [number for number in numbers if format_of(game.stage_of(number).rules).fixed_opponents]


def _rounds_on_offer(public: PublicView, position: int) -> dict[str, str]:
    """Each round's label, by its key in the address."""
    played = public.scoreboard.record.games[position]
    rounds = {_ALL_ROUNDS: _("all rounds")} if _scheduled(played) else {}
    return rounds | {
        str(number): str(number) if 1 < number <= len(played.scored_rounds) else round_name(played, number)
        for number in range(1, len(played.rounds) + 1)
    }


@for_desk
def brackets(request: StaffRequest, event: Event) -> HttpResponse:
    public = PublicView(read_scoreboard(event))
    state = public.scoreboard.state
    games = [] if public.held_back else [bracket_sheets(state, at, public.names) for at in range(len(state.games))]
    context = {"games": [parts for parts in games if parts], "held_back": public.held_back}
    return render(request, "standings/printouts/brackets.html", context)


@for_staff
def rules_cards(request: StaffRequest, event: Event) -> HttpResponse:
    games = list(event.games.filter(ended=False))
    chosen = get_object_or_404(event.games, pk=number_in(request.GET, "game")) if "game" in request.GET else None
    one_each = request.GET.get("for") == "games"
    cards = [
        (game, board)
        for game in ([chosen] if chosen else games)
        for board in ([None] if one_each else game.open_boards)
    ]
    context = {"games": games, "chosen": chosen, "one_each": one_each, "cards": cards}
    return render(request, "standings/printouts/rules_cards.html", context)


@for_staff
def hall_poster(request: StaffRequest, event: Event) -> HttpResponse:
    for_signup = request.GET.get("for") == "signup"
    context = {
        "for_signup": for_signup,
        "page_is_open": event.takes_signups if for_signup else event.public_pages,
        "address": address_for_phones(reverse("sign_up" if for_signup else "players", args=[event.slug])),
    }
    return render(request, "standings/printouts/hall_poster.html", context)
