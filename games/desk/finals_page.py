"""Who goes through to a game's finals, and drawing them."""

from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.cut import cut, seeds
from games.engine.draw import obstacle_to_seeding
from games.engine.formats.base import Obstacle
from games.engine.ranking.tally import tally
from games.engine.stages import bracket_of
from games.services.stages import draw_stage
from games.state import EventState, read_state
from games.words import obstacle_in_words
from tournament.models import Event, Game
from tournament.web.access import StaffRequest, for_desk
from tournament.web.live import live


@for_desk
def finals(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    if request.method != "POST":
        return live(_page)(request, event, game=game)
    shown = request.POST.get("seen", "").split(",")
    by_text = {str(number): number for number in read_state(event).people}
    draw_stage(game=game, actor=request.user, seen=[by_text.get(text, 0) for text in shown if text])
    return redirect("desk", event.slug)


def _page(request: StaffRequest, event: Event, game: Game) -> HttpResponseBase:
    state = read_state(event)
    position = state.position(game)
    obstacle = obstacle_to_seeding(state.record, state.record.games[position])
    if obstacle is Obstacle.ALL_DRAWN:
        return redirect("game", event.slug, game.pk)
    context: dict[str, Any] = {"game": game, "obstacle": obstacle and obstacle_in_words(state, position, obstacle)}
    if obstacle in (None, Obstacle.THROW_NEEDED):
        context |= _the_cut(state, position)
    return render(request, "games/desk/finals.html", context)


def _the_cut(state: EventState, position: int) -> dict[str, Any]:
    played, rules, in_play = state.record.games[position], state.rules[position], state.in_play[position]
    groups, tied, vacancies = cut(state.record, played)
    seeded, tallies = seeds(state.record, position), tally(played, rules)
    by_lot = {player for group in groups if len(group) > 1 for player in group}
    context: dict[str, Any] = {
        "through": [(state.people[player], tallies[player].points, player in by_lot) for player in seeded],
        "tied": [(state.people[player], tallies[player].points, player not in in_play) for player in tied],
        "seats_left": vacancies,
        "has_points": bool(played.rounds),
        "gone": [state.people[player] for player in played.players if player not in in_play and player not in tied],
    }
    if tied:
        query = {"players": ",".join(map(str, tied)), "game": state.games[position].pk}
        return context | {"throw": reverse("throw", args=[state.event.slug], query=query)}
    planned = bracket_of(played.with_stage(-1, seeds=seeded))
    assert planned
    return context | {
        "seen": ",".join(map(str, seeded)),
        "too_few": len(seeded) < rules.finalists,
        "first_round": planned.round_name(1, _),
        "opening": [[state.people[p] for p in slot.players if p] for slot in planned.slots if slot.round == 1],
    }
