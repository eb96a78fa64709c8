"""Changing a drawn round by hand: swapping players, moving one to another table, and giving a latecomer a match."""

from functools import partial

from django.http import HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.pairing import BYE
from games.engine.swapping import opponents, swap_options
from games.services import pairs
from games.services.pairs import in_one_group, pair_with_opponent, require_swappable, swap_players
from games.services.results import SLIP
from games.services.stages import swap_entrants
from games.sheets import sheet_lines
from games.state import read_game, read_state
from games.way_back import way_back
from standings.decisions.asking import Question, one_click, pressed, say_and_go
from tournament.models import Event, Game
from tournament.polish import sort_key
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk, go_back
from tournament.web.forms import number_in, numbers_in_order


def _rearrange(request: StaffRequest, question: Question, player: int, other: int | None) -> HttpResponseBase:
    """The button speaks of the player's match. The other's is broken up unasked only if it has just been called."""
    own = read_state(request.event).matches_by_player.get(other or BYE, ())
    is_playing = any(match.called_at and timezone.now() - match.called_at > SLIP for match in own)
    named, desk = [player, other] if other and not is_playing else [player], way_back(request)
    done = _("The players are swapped.") if other else _("The player has the seat.")
    return one_click(request, question, named, desk, then=partial(say_and_go, request, done, desk))


def _title(game: Game, number: int, words: str) -> str:
    return f"{game.label}, " + _("round %(number)s") % {"number": number} + f": {words}"


@for_desk
def pair_latecomer(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game, fields = get_object_or_404(event.games, pk=pk), pressed(request)
    number, latecomer, opponent = (number_in(fields, name) for name in ("round", "latecomer", "opponent"))
    action = partial(pair_with_opponent, game=game, number=number, latecomer=latecomer, opponent=opponent)
    question = Question(_title(game, number, _("Pair them")), action)
    return one_click(request, question, [latecomer], way_back(request), then=partial(go_back, request))


@for_desk
def swap(request: StaffRequest, event: Event, pk: int, number: int, player: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    round_ = get_object_or_404(game.rounds, number=number)
    if request.method == "POST" or "other" in request.GET:
        other, seen = (number_in(pressed(request), name) for name in ("other", "seen"))
        action = partial(swap_players, round_=round_, one=player, other=other, seen=seen)
        return _rearrange(request, Question(_title(game, number, _("Change places")), action), player, other)
    state, _position, played = read_game(event, game)
    require_swappable(state, played, number, player)
    names, options = state.names() | {BYE: _("bye")}, swap_options(state.record, played, number, player)
    context = {
        "game": game,
        "number": number,
        "name": names[player],
        "seen": opponents(played.rounds[number - 1])[player],
        "options": [
            (other, names[other], [(names[a], names[b], repeat) for a, b, repeat in options[other]])
            for other in sorted(options, key=lambda other: sort_key(names[other]))
        ],
    }
    return render(request, "standings/decisions/swap.html", context)


def two_to_swap(fields: QueryDict) -> tuple[int, int]:
    if len(picked := numbers_in_order(fields, "pick")) != 2:
        raise Refused(_("Tick exactly two players."))
    return picked[0], picked[1]


@for_desk
def swap_in_stage(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    """Swaps two players between groups, or in a bracket."""
    game, fields = get_object_or_404(event.games, pk=pk), pressed(request)
    (one, other), back = two_to_swap(fields), reverse("game", args=[event.slug, pk])
    action = partial(swap_entrants, game=game, one=one, other=other, seen=numbers_in_order(fields, "seen"))
    question = Question(f"{game.label}: {_('Change places')}", action)
    return one_click(
        request, question, (), back, then=partial(say_and_go, request, _("The players are swapped."), back)
    )


@for_desk
def reseat(request: StaffRequest, event: Event, pk: int, number: int, player: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    if request.method == "POST" or "table" in request.GET:
        fields = pressed(request)
        other = number_in(fields, "other") if "other" in fields else None
        action = partial(pairs.reseat, game=game, player=player, table=number_in(fields, "table"), instead_of=other)
        title = _title(game, number, _("Change places") if other else _("Give the seat"))
        return _rearrange(request, Question(title, action), player, other)
    state, position, played = read_game(event, game)
    open_tables = pairs.open_tables(state, position, number)
    if not open_tables or player not in state.in_play[position]:
        raise Refused(_("Only players in play, at tables that have no result, can be moved."))
    own = next((table for table in open_tables if player in table.facts.players), None)
    context = {
        "game": game,
        "number": number,
        "name": state.people[player].subject,
        "is_seated": own is not None,
        "may_leave": own is None or len(state.present(own)) > 2,
        "tables": [
            (table, sheet_lines(state, table), pairs.has_room(state, table))
            for table in open_tables
            if table != own and in_one_group(played, player, *table.facts.players)
        ],
    }
    return render(request, "standings/decisions/reseat.html", context)
