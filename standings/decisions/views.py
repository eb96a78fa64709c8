"""Decisions that reach across games and tables. Each shows its effect before it is confirmed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.desk.match_page import later_results
from games.engine.formats import format_of
from games.models import Outcome
from games.outcomes import is_outcome
from games.services import ending, rounds, stages
from games.services.results import enter_result, match_in
from games.state import read_game, read_state
from games.way_back import match_is_gone, way_back
from games.words import players_in_words, undo_stage_button, would_be_result
from registration.models import Person
from registration.services import attendance, seats
from registration.services.signup import edit_person
from standings.decisions.asking import Question, confirm
from standings.late_changes import who_would_go_through
from standings.scoreboard import read_scoreboard
from tournament.models import Event, Game
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk, for_organiser, for_staff


def _about(
    request: StaffRequest, number: int, title: str, service: Callable[..., object], **arguments: Any
) -> HttpResponseBase:
    person: Person = get_object_or_404(request.event.people, number=number)
    action = partial(service, person=person, **arguments)
    return confirm(request, Question(f"{person.name}: {title}", action), person.get_absolute_url())


def _chosen_games(request: StaffRequest) -> list[Game]:
    chosen = request.GET.getlist("games")
    return [game for game in request.event.games.all() if str(game.pk) in chosen]


@for_staff
def arrive(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    return _about(request, number, _("Check in"), attendance.check_in)


@for_staff
def go_home(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    if "games" in request.GET:
        return _about(request, number, _("Leaves this game"), attendance.leave_games, games=_chosen_games(request))
    return _about(request, number, _("Gone home"), attendance.go_home)


@for_staff
def come_back(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    if "games" in request.GET:
        return _about(request, number, _("Back in play"), attendance.return_to_games, games=_chosen_games(request))
    return _about(request, number, _("Back in play"), attendance.come_back)


@for_staff
def change_games(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    return _about(request, number, _("Change games"), seats.change_games, games=_chosen_games(request))


@for_organiser
def disqualify(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    undo = "undo" in request.GET
    title = _("Reverse the disqualification") if undo else _("Disqualify")
    return _about(request, number, title, attendance.set_disqualified, disqualified=not undo)


@for_organiser
def exempt(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    undo = "undo" in request.GET
    title = _("Reverse the exemption") if undo else _("Exempt from the least number of games")
    return _about(request, number, title, edit_person, exempt=not undo)


@for_desk
def correct(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    state, outcome = read_state(event), request.GET.get("outcome", "")
    try:
        match, row = match_in(event, pk), state.row_of(pk)
    except Refused:
        if request.method == "POST":
            raise
        return match_is_gone(request)
    if not is_outcome(outcome) or (outcome != Outcome.OPEN and outcome.startswith(Outcome.PLACED) != match.is_table):
        raise BadRequest
    seen = row.outcome
    context: dict[str, Any] = {"seen": seen, "match": match}
    context["about"] = f"{match.game.label}: {players_in_words(state, row)}"
    if "conflict" in request.GET:
        saved, wanted = (would_be_result(state, row, value) for value in (seen, outcome))
        context["conflict"] = {"saved": saved, "wanted": wanted, "by": match.decided_by}
    if row.in_bracket:
        context["later"] = later_results(state, row.game, row)
    elif outcome == Outcome.OPEN and row.stage < state.record.games[row.game].reached:
        context |= _finals_in_the_way(request, match.game)
    title = _("Undo the result?") if "undo" in request.GET else _("Correct the result")
    if "conflict" in context:
        title = _("Another desk has changed this result.")
    action = partial(enter_result, match=match, outcome=outcome, seen=request.POST.get("seen", seen))
    return confirm(request, Question(title, action), way_back(request), **context)


def _finals_in_the_way(request: StaffRequest, game: Game) -> dict[str, Any]:
    """What a refusal links to, where a later stage must be taken back first."""
    state, position, played = read_game(request.event, game)
    if not (played.stage.is_seeded or played.reached):
        return {}
    undo = reverse("undo_draw", args=[request.event.slug, game.pk, 1], query={"finals": 1})
    return {"later": later_results(state, position), "undo_finals": undo, "undo_label": undo_stage_button(game)}


def _in_game(
    request: StaffRequest, pk: int, title: str, service: Callable[..., object], **arguments: Any
) -> HttpResponseBase:
    game = get_object_or_404(request.event.games, pk=pk)
    back = reverse("game", args=[request.event.slug, pk])
    action = partial(service, game=game, **arguments)
    return confirm(request, Question(f"{game.label}: {title}", action), back, **_finals_in_the_way(request, game))


def _draw_finals_again(request: StaffRequest, game: Game) -> HttpResponseBase:
    """Takes the finals back, and leads to drawing them from the rounds as they now stand."""
    scoreboard, slug = read_scoreboard(request.event), request.event.slug
    title = _("Draw the finals again") if game.has_seeds else _("Draw this stage again")
    return confirm(
        request,
        Question(f"{game.label}: {title}", partial(stages.undo_stage, game=game)),
        reverse("game", args=[slug, game.pk]),
        then=lambda: redirect("finals", slug, game.pk),
        about=who_would_go_through(scoreboard.game(game), scoreboard.state.names()),
        way_out=_("Keep the finals as drawn") if game.has_seeds else _("Keep the stage as drawn"),
        later=_finals_in_the_way(request, game).get("later"),
    )


@for_desk
def undo_draw(request: StaffRequest, event: Event, pk: int, number: int) -> HttpResponseBase:
    """Takes back a round's draw or, with `?finals`, that of the latest stage, whatever the number."""
    game, state = get_object_or_404(event.games, pk=pk), read_state(event)
    if "finals" in request.GET and "again" in request.GET:
        return _draw_finals_again(request, game)
    if "finals" in request.GET:
        return _in_game(request, pk, undo_stage_button(game), stages.undo_stage)
    title = format_of(state.record.games[state.position(game)].stage.rules).undo_button(number, _)
    return _in_game(request, pk, title, rounds.undo_draw, number=number)


@for_organiser
def end_game(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    return _in_game(request, pk, _("End the game early"), ending.end_game)


@for_organiser
def reopen_game(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    return _in_game(request, pk, _("Reopen the game"), ending.reopen_game)
