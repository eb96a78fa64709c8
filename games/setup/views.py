"""The event's games, with their rules and stages, in its settings."""

from copy import copy
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.engine.formats import applies
from games.models import stages_of
from games.setup import services, stage_services
from games.setup.cautions import about_game_points, about_points, about_shared_boards
from games.setup.forms import EventRulesForm, GameForm, GameRulesForm, GroupsForm, StageForm
from games.setup.proposing import plan_of, set_groups
from games.setup.stage_services import drawn_stages, open_stage_settings
from games.state import read_state
from tournament.changes import change
from tournament.events.views import save_settings
from tournament.known_games import SPARE_KINDS
from tournament.limits import MAX_ROUNDS
from tournament.models import Event, Game, Staff
from tournament.web.access import StaffRequest, for_organiser, go_back
from tournament.web.forms import EditForm, number_in, posted, saved

FIELDS = ["name", "kind", "seat_limit", "boards", "first_board", "minutes", "time_limit", "sets_to_win", "own_rules"]


@for_organiser
def games(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = EditForm(posted(request), event, ["auto_draw"])
    context = {"games": event.games.all(), "form": form, "cautions": about_shared_boards(read_state(event))}
    return save_settings(request, event, form) or render(request, "games/setup/setup.html", context)


@for_organiser
def edit(request: StaffRequest, event: Event, pk: int | None = None) -> HttpResponseBase:
    game = _new_game(event) if pk is None else get_object_or_404(event.games, pk=pk)
    others = event.games.exclude(pk=pk) if pk else event.games.all()
    is_offered = {
        "sets_to_win": game.sets or (not game.rules.at_tables and (game.sport or game.rules.scores)),
        "first_board": game.first_board > 1 or any(game.looks_like(one) or not event.rules.general for one in others),
    }
    form = GameForm(posted(request), game, [name for name in FIELDS if is_offered.get(name, True)])
    if pk is None:
        rules = {"settings": game.settings, "stage_settings": game.stage_settings}
        saved(request, form, lambda: services.add_game(event=event, actor=request.user, **rules, **form.values()))
    else:
        saved(request, form, lambda: services.edit_game(game=game, actor=request.user, **form.edits()))
    if form.is_valid():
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
    game = Game(event=event, kind=_unused_kind(event), **{name: getattr(games[0], name) for name in shared})
    # The evening's games are told apart by their names. Those ranked apart may look alike.
    if games and not event.rules.general:
        game.first_board = max(other.board_numbers.stop for other in games)
    return game


@for_organiser
def event_rules(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = EventRulesForm(posted(request), event)
    context = {"form": form, "frozen": form.frozen, "games": form.games, "cautions": list(about_points(event))}
    return save_settings(request, event, form) or render(request, "games/setup/event_rules.html", context)


@for_organiser
def game_rules(request: StaffRequest, event: Event, pk: int, number: int | None = None) -> HttpResponseBase:
    """The rules of the stage with that `number`, or else the game's. Those of a game in stages are its first's."""
    game = get_object_or_404(event.games, pk=pk)
    if number is not None and not 1 <= number <= len(stages_of(game)):
        raise Http404
    number = number or (1 if game.stage_settings else None)
    form = StageForm(posted(request), game, number - 1) if number else GameRulesForm(posted(request), game)
    # A refusal must leave the game on this page as it is stored.
    if saved(request, form, lambda: _edit_rules(copy(game), request.user, number, form.edits())):
        if also_changed := form.also_changed():
            messages.warning(request, _("Changed to match: %(settings)s.") % {"settings": also_changed})
        return redirect("stages", event.slug, pk) if number else redirect(request.path)
    begun, cautions = drawn_stages(game) >= (number or 1), list(about_game_points(form.rules))
    context = {"form": form, "game": game, "number": number, "begun": begun, "cautions": cautions}
    return render(request, "games/setup/stages/stage_rules.html" if number else "games/setup/rules.html", context)


def _edit_rules(game: Game, actor: Staff, number: int | None, edits: dict[str, Any]) -> None:
    """Choosing all-play-all for a game also annuls the matches of early leavers, which only a stage can do."""
    with change(game.event, actor):
        if number or game.stage_settings:
            stage_services.edit_stage(game=game, actor=actor, index=(number or 1) - 1, **edits)
            return
        services.edit_game_rules(game=game, actor=actor, **edits)
        if "pairing" in edits and applies("annul_leavers", game.rules):
            stage_services.edit_stage(game=game, actor=actor, index=0, annul_leavers=True)


@for_organiser
@require_POST
def set_rounds(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    """Sets the number of rounds that the overview suggested."""
    game = get_object_or_404(event.games, pk=pk)
    rounds = number_in(request.POST, "rounds")
    if not 1 <= rounds <= MAX_ROUNDS:
        raise BadRequest
    _edit_rules(game, request.user, None, {"rounds": rounds})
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


@for_organiser
def stages(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    drawn, plan = drawn_stages(game), plan_of(game)
    form = GroupsForm(posted(request), game, plan) if plan else None
    if form and saved(request, form, lambda: set_groups(game=copy(game), actor=request.user, **form.cleaned_data)):
        return redirect(request.path)
    seeded = event.people.players().filter(number__in=game.seeded)
    context = {
        "game": game,
        "drawn": drawn,
        "form": form if not drawn or (form and form.is_bound) else None,
        "stages": [open_stage_settings(game, index) for index in range(len(stages_of(game)))],
        "can_add": stage_services.can_add_stage(game),
        "seeded": sorted(seeded, key=lambda one: game.seeded.index(one.number)),
    }
    return render(request, "games/setup/stages/stages.html", context)


@for_organiser
@require_POST
def add_stage(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    index = stage_services.add_stage(game=game, actor=request.user, seen=number_in(request.POST, "seen"))
    messages.success(request, _("The stage is added. Check its settings."))
    return redirect("stage_rules", event.slug, pk, index + 1)


@for_organiser
@require_POST
def remove_stage(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    index, seen = number_in(request.POST, "index"), number_in(request.POST, "seen")
    stage_services.remove_stage(game=game, actor=request.user, index=index, seen=seen)
    messages.success(request, _("The stage is removed."))
    return redirect("stages", event.slug, pk)
