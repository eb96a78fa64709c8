"""The event's games and rules, in its settings."""

from copy import copy
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.setup import services
from games.setup.cautions import about_game_points, about_points
from games.setup.forms import EventRulesForm, GameForm, GameRulesForm
from games.setup.stage_editing import edit_stage
from games.setup.stage_views import stage_page
from tournament.changes import change
from tournament.events.views import save_settings
from tournament.known_games import SPARE_KINDS
from tournament.limits import MAX_ROUNDS
from tournament.models import Event, Game, Staff
from tournament.web.access import StaffRequest, for_organiser, go_back
from tournament.web.forms import EditForm, attempt, number_in, posted

FIELDS = ["name", "kind", "seat_limit", "boards", "minutes", "time_limit", "sets_to_win", "own_rules"]


@for_organiser
def games(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = EditForm(posted(request), event, ["auto_draw"])
    context = {"games": event.games.all(), "form": form}
    return save_settings(request, event, form) or render(request, "games/setup/setup.html", context)


@for_organiser
def edit(request: StaffRequest, event: Event, pk: int | None = None) -> HttpResponseBase:
    game = _new_game(event) if pk is None else get_object_or_404(event.games, pk=pk)
    may_have_sets = game.sets or (not game.rules.at_tables and (game.sport or game.rules.scores))
    form = GameForm(posted(request), game, [name for name in FIELDS if may_have_sets or name != "sets_to_win"])
    if pk is None:
        rules = {"settings": game.settings, "stage_settings": game.stage_settings}
        attempt(form, lambda: services.add_game(event=event, actor=request.user, **rules, **form.values()))
    else:
        attempt(form, lambda: services.edit_game(game=game, actor=request.user, **form.edits()))
    if form.is_valid():
        messages.success(request, _("Saved."))
        return redirect("games", event.slug)
    return render(request, "games/setup/edit.html", {"form": form, "game": game})


def _new_game(event: Event) -> Game:
    """An unsaved game with what all the others share, so that a second category's starts like the first's."""
    games = list(event.games.all())
    shared = [name for name in ("boards", "minutes") if len({getattr(game, name) for game in games}) == 1]
    # Groups that follow the players differ only in their numbers.
    formats = [(game.settings, game.going_on or game.stage_settings) for game in games]
    if games and formats.count(formats[0]) == len(formats):
        shared += ["settings", "stage_settings", "sets_to_win"]
    return Game(event=event, kind=_unused_kind(event), **{name: getattr(games[0], name) for name in shared})


@for_organiser
def event_rules(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = EventRulesForm(posted(request), event)
    context = {"form": form, "frozen": form.frozen, "games": form.games, "cautions": list(about_points(event))}
    return save_settings(request, event, form) or render(request, "games/setup/event_rules.html", context)


@for_organiser
def game_rules(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    if game.stage_settings:
        return stage_page(request, game, 0)
    form = GameRulesForm(posted(request), game)
    # A refusal must leave the game on this page as it is stored.
    attempt(form, lambda: _edit_rules(copy(game), request.user, form.edits()))
    if form.is_valid():
        messages.success(request, _("Saved."))
        if also_changed := form.also_changed():
            messages.warning(request, _("Changed to match: %(settings)s.") % {"settings": also_changed})
        return redirect(request.path)
    context = {
        "form": form,
        "game": game,
        "begun": game.rounds.exists(),
        "cautions": list(about_game_points(game.rules)),
    }
    return render(request, "games/setup/rules.html", context)


def _edit_rules(game: Game, actor: Staff, edits: dict[str, Any]) -> None:
    """Choosing all-play-all here also annuls the matches of early leavers, which only a stage can do."""
    with change(game.event, actor):
        services.edit_game_rules(game=game, actor=actor, **edits)
        if edits.get("pairing") == "all_play_all":
            edit_stage(game=game, actor=actor, index=0, annul_leavers=True)


@for_organiser
@require_POST
def set_rounds(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    """Sets the number of rounds that the overview suggested."""
    game = get_object_or_404(event.games, pk=pk)
    rounds = number_in(request.POST, "rounds")
    if not 1 <= rounds <= MAX_ROUNDS:
        raise BadRequest
    if game.stage_settings:
        edit_stage(game=game, actor=request.user, index=0, rounds=rounds)
    else:
        services.edit_game_rules(game=game, actor=request.user, rounds=rounds)
    messages.success(request, _("Saved."))
    return go_back(request)


def _unused_kind(event: Event) -> str:
    """An icon of its own, since the general table heads each game's column with nothing else."""
    used = list(event.games.values_list("kind", flat=True))
    return min(SPARE_KINDS, key=used.count)


@for_organiser
def delete(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    if request.method == "POST":
        services.delete_game(game=game, actor=request.user)
        messages.success(request, _("The game is deleted."))
        return redirect("games", event.slug)
    context = {"game": game, "obstacle": services.obstacle_to_deleting(game), "seats": game.seats.count()}
    return render(request, "games/setup/delete.html", context)
