"""A stage's draw: who enters it and why, and its groups or bracket, before and after they are confirmed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.engine.dealing import entered
from games.engine.draw import obstacle_to_seeding
from games.engine.facts import Stage
from games.engine.formats import format_of
from games.engine.formats.base import Obstacle
from games.engine.groups import group_name
from games.engine.stages import stage_to_seed
from games.people import PersonRow
from games.services.stages import DrawChanged, draw_stage, swap_entrants, swappable_entrants, with_swap
from games.state import EventState, read_game
from games.words import obstacle_in_words
from standings.decisions.pairings import two_to_swap
from standings.rankings.place_notes import PlaceNotes
from standings.rankings.throws_needed import throw_address
from standings.results.throw_views import ThrowForm, finalists_from
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scored_game import ScoredGame
from standings.scoring.rows import Classification
from standings.words import stake_in_words, tie_in_words
from tournament.changes import change
from tournament.models import Event, Game, Staff
from tournament.points import Exact
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk
from tournament.web.forms import number_in, numbers_in_order
from tournament.web.live import live

Swap = tuple[int, int]


class Claim(NamedTuple):
    """What a player did in the stage before."""

    person: PersonRow
    points: Exact
    why: str


@for_desk
def next_stage(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    """Until it is confirmed, the swaps travel in the page's forms and are stored nowhere."""
    game = get_object_or_404(event.games, pk=pk)
    if request.method != "POST":
        return live(_next_stage_page)(request, event, game=game)
    seen, swaps = numbers_in_order(request.POST, "seen"), _in_pairs(numbers_in_order(request.POST, "swaps"))
    if not _draw_with_swaps(game, request.user, number_in(request.POST, "stage"), seen, swaps):
        messages.info(request, _("This stage was already drawn, so nothing has changed."))
    return redirect("desk", event.slug)


def _in_pairs(numbers: list[int]) -> list[Swap]:
    return list(zip(numbers[::2], numbers[1::2], strict=False))


def _draw_with_swaps(game: Game, actor: Staff, index: int, seen: Sequence[int], swaps: list[Swap]) -> bool:
    with change(game.event, actor) as this:
        _state, _position, played = read_game(this.event, game)
        if any(stage.is_drawn for stage in played.stages[index:]):
            return False
        draw_stage(game=game, actor=actor, seen=seen, index=index)
        for one, other in swaps:
            _state, _position, played = read_game(this.event, game)
            swap_entrants(game=game, actor=actor, one=one, other=other, seen=played.stages[index].entrants)
        return True


def _next_stage_page(request: StaffRequest, event: Event, game: Game) -> HttpResponseBase:
    scoreboard = read_scoreboard(event)
    state, scored = scoreboard.state, scoreboard.game(game)
    position, played = scored.position, scored.played
    obstacle, index = obstacle_to_seeding(state.record, played), stage_to_seed(played)
    if index is None:
        return redirect("game", event.slug, game.pk)
    context: dict[str, Any] = {"game": game, "index": index, "rules": played.stages[index].rules}
    context["obstacle"] = obstacle and obstacle_in_words(state, position, obstacle)
    if index and obstacle in (None, Obstacle.THROW_NEEDED):
        context |= _the_cut(scoreboard, scored)
    if obstacle is Obstacle.THROW_NEEDED:
        context |= _the_throws(scoreboard, position)
    if obstacle is None:
        context |= _preview(request, state, entered(state.record, position))
    return render(request, "standings/results/stage_draw.html", context)


def _the_cut(scoreboard: Scoreboard, game: ScoredGame) -> dict[str, Any]:
    state, played, in_play, notes = scoreboard.state, game.played, game.in_play, PlaceNotes(scoreboard, game.of)
    groups = [group for group in game.groups if group.stage_index == played.reached]
    levels, claims, next_in_line = game.ranking.cut.through, {}, []
    through = [player for level in levels for player in level]
    for group in groups:
        for player, row in group.rows.items():
            place = _("place %(place)d") % {"place": row.place} if row.place else ""
            why = (group.title if groups[1:] else "", place, notes.in_group(group, row))
            claims[player] = Claim(state.people[player], row.points, ", ".join(filter(None, why)))
        next_in_line += [player for player in group.rows if player in in_play and player not in through][:1]
    return {
        "through": [claims[player] for player in through],
        "next_in_line": [claims[player] for player in next_in_line],
        "by_group_places": played.stage.has_even_groups,
        "has_equals": any(level[1:] for level in levels),
        "gone": [claim.person for player, claim in claims.items() if player not in in_play],
    }


def _the_throws(scoreboard: Scoreboard, position: int) -> dict[str, Any]:
    """The first has its form."""
    first, *later = [tie for tie in scoreboard.standings.dice_needed if tie.classification == Classification(position)]
    return {
        "stake": stake_in_words(scoreboard, first),
        "form": ThrowForm(None, scoreboard, first.classification, first.players),
        "seats_left": finalists_from(scoreboard, first),
        "throw": throw_address(scoreboard, first),
        "later_throws": [tie_in_words(scoreboard, tie, scoreboard.state.names()) for tie in later],
    }


def _preview(request: StaffRequest, state: EventState, dealt: Stage) -> dict[str, Any]:
    stage, swaps, fault = dealt, [], ""
    try:
        earlier = _in_pairs(numbers_in_order(request.GET, "swaps"))
        if "seen" in request.GET and tuple(numbers_in_order(request.GET, "seen")) != dealt.entrants:
            raise DrawChanged
        for pair in earlier:
            stage = with_swap(stage, *pair)
            swaps.append(pair)
        if "seen" in request.GET:
            stage = with_swap(stage, *(pair := two_to_swap(request.GET)))
            swaps.append(pair)
    except Refused as refusal:
        fault = refusal.message
    return _laid_out(state, stage) | {
        "seen": dealt.entrants,
        "swaps": [player for pair in swaps for player in pair],
        "swapped": [state.listed(pair) for pair in swaps],
        "fault": fault,
        "swappable": set(stage.entrants) if len(stage.groups or stage.entrants) > 1 else set(),
        "too_few": len(stage.entrants) < (stage.rules.field or 0),
    }


def _laid_out(state: EventState, stage: Stage) -> dict[str, Any]:
    """Its groups, or the matches that open its bracket, each as a title and its people."""
    if course := format_of(stage.rules).course(stage):
        opening = [slot for slot in course.slots if slot.round == 1]
        boxes = [(course.note_on(s, _) or course.name_of(s, _), s.players) for s in opening]
    else:
        groups = stage.groups or ()
        title = _("Group %(name)s") if groups[1:] else _("Players")
        boxes = [(title % {"name": group_name(at)}, group) for at, group in enumerate(groups)]
    return {"boxes": [(title, [state.people[player] for player in players if player]) for title, players in boxes]}


@for_desk
def drawn_stage(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    state, position, played = read_game(event, game)
    if not (swappable := swappable_entrants(state, position)):
        messages.info(request, _("Two players of a stage can change places only until it has a result."))
        return redirect("game", event.slug, game.pk)
    context = {"game": game, "seen": played.stage.entrants, "swappable": swappable}
    return render(request, "standings/results/stage_swap.html", context | _laid_out(state, played.stage))
