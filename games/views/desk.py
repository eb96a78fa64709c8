"""The desk's page, and its one-click actions."""

from django.core.exceptions import BadRequest
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.finding import find
from games.hall import column, latest_result
from games.models import Outcome
from games.services import boards, pairs, rounds
from games.services.results import Conflict, enter_result, match_in
from games.services.setup import edit_game
from games.snapshot import read_play
from tournament.access import StaffRequest, for_desk, go_back
from tournament.forms.base import number_in
from tournament.live import live
from tournament.models import Event
from tournament.services.events import edit_event


@for_desk
@live
def desk(request: StaffRequest, event: Event) -> HttpResponseBase:
    play, query = read_play(event), request.GET.get("q", "").strip()
    context = {
        "columns": [column(play, position) for position in range(len(play.games))],
        "may_start_all": len(rounds.not_started(play)) > 1,
        "away": [person for person in play.people.values() if person.away],
        "query": query,
        "found": query and find(play, query),
        "begun": bool(play.matches),
        "latest": latest_result(play, request.user),
    }
    return render(request, "games/desk.html", context)


@for_desk
@require_POST
def result(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    outcome, seen = request.POST.get("outcome", ""), request.POST.get("seen", "")
    if not {outcome, seen} <= set(Outcome.values):
        raise BadRequest
    try:
        enter_result(match=match_in(event, pk), actor=request.user, outcome=outcome, seen=seen)
    except Conflict:
        return redirect(f"{reverse('correct', args=[event.slug, pk])}?outcome={outcome}&conflict=1")
    return redirect("desk", event.slug)


@for_desk
@require_POST
def draw(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    rounds.draw_round(game=game, actor=request.user, number=number_in(request.POST, "round"))
    return go_back(request)


@for_desk
@require_POST
def draw_all(request: StaffRequest, event: Event) -> HttpResponseBase:
    rounds.draw_first_rounds(event=event, actor=request.user)
    return redirect("desk", event.slug)


@for_desk
@require_POST
def pair_latecomer(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    pairs.pair_with_bye_holder(
        game=get_object_or_404(event.games, pk=pk),
        actor=request.user,
        number=number_in(request.POST, "round"),
        latecomer=number_in(request.POST, "latecomer"),
    )
    return go_back(request)


@for_desk
@require_POST
def away(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people, number=number)
    boards.set_away(person=person, actor=request.user, away=request.POST.get("away") == "yes")
    return redirect("desk", event.slug)


@for_desk
@require_POST
def pause(request: StaffRequest, event: Event) -> HttpResponseBase:
    """The game that is posted, or else the whole hall."""
    paused = request.POST.get("paused") == "yes"
    if "game" in request.POST:
        game = get_object_or_404(event.games, pk=number_in(request.POST, "game"))
        edit_game(game=game, actor=request.user, paused=paused)
    else:
        edit_event(event=event, actor=request.user, hall_paused=paused)
    return go_back(request)
