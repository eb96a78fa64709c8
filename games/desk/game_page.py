"""A game's own pages: all its rounds, and letting someone sit one out."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.desk.columns import Column, left_out_in_words
from games.engine.draw import repeats
from games.engine.formats import format_of
from games.engine.groups import group_name
from games.engine.pairing import BYE
from games.engine.stages import is_finished, stage_to_seed
from games.services.sitting_out import requested_points, round_to_sit_out, sit_out
from games.services.stages import swappable_entrants
from games.setup.cautions import about_shared_boards
from games.setup.services import edit_game
from games.sheets import pairings
from games.state import EventState, read_game
from games.words import group_of, round_heading, undo_stage_button
from tournament.models import Event, Game
from tournament.web.access import StaffRequest, for_desk
from tournament.web.forms import EditForm, posted, saved
from tournament.web.live import live
from tournament.web.point_fields import PointsField


@for_desk
def game_page(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    form = EditForm(posted(request), game, ["boards"])
    if not form.is_bound:
        return live(_game_page)(request, event, game=game, form=form)
    if saved(request, form, lambda: edit_game(game=game, actor=request.user, **form.edits())):
        return redirect(request.path)
    return _game_page(request, event, game, form)


def _game_page(request: StaffRequest, event: Event, game: Game, form: EditForm) -> HttpResponseBase:
    state, position, played = read_game(event, game)
    repeated = repeats(played)
    rounds: list[dict[str, Any]] = [
        {
            "number": number,
            "name": round_heading(played, number),
            "matches": [],
            "byes": [(state.people[holder], (number, (BYE, holder)) in repeated) for holder in round_.byes],
            "notes": left_out_in_words(state, position, number),
        }
        for number, round_ in enumerate(played.rounds, 1)
    ]
    # Group by group. A bracket's matches keep their order.
    for pairing in sorted(pairings(state, position, state.matches), key=lambda one: group_of(state, one.match)):
        rounds[pairing.match.round - 1]["matches"].append(pairing)
    in_order: list[dict[str, Any]] = []
    for stage in played.stages:
        own, rounds = rounds[: len(stage.rounds)], rounds[len(stage.rounds) :]
        # The latest draw comes first. Rounds that were drawn at once keep their order.
        in_order[:0] = own[::-1] if stage.rules.is_bracket or format_of(stage.rules).has_set_rounds else own
    undoes_the_stage = game.has_seeds or (played.stage.is_drawn and not played.stage.rounds)
    lists_stages = (played.stages[1:] and played.in_stages) or played.stage.rules.groups > 1
    context = {
        "game": game,
        "column": Column(state, position),
        "rounds": in_order,
        "form": form,
        "cautions": about_shared_boards(state),
        "latest": len(played.scored_rounds),
        "undo_button": format_of(played.stage.rules).undo_button(len(played.scored_rounds), _),
        "undo_stage": undo_stage_button(game) if undoes_the_stage else "",
        "has_finals": played.stages[-1].rules.is_bracket,
        "goes_on": bool(stage_to_seed(played)),
        "stages": _stages(state, position) if lists_stages else [],
        "may_swap": bool(swappable_entrants(state, position)),
        "may_seat_winners": not (played.begun or played.ended) and any(map(is_finished, state.record.games)),
    }
    return render(request, "games/desk/game.html", context)


def _stages(state: EventState, position: int) -> list[dict[str, Any]]:
    """Each one's format and, where it has several groups, who is in them."""
    played = state.record.games[position]
    return [
        {
            "format": _(format_of(stage.rules).label),
            "is_present": index == played.reached and played.begun and not is_finished(played),
            "players": len(stage.entrants) or stage.rules.field,
            "groups": [(group_name(at), state.listed(group)) for at, group in enumerate(stage.groups or ())],
        }
        for index, stage in enumerate(played.stages)
    ]


class _SitOutForm(forms.Form):
    points = PointsField(label=gettext_lazy("Points for that round"), initial=0)


@for_desk
def requested_bye(request: StaffRequest, event: Event, pk: int, number: int, player: int) -> HttpResponseBase:
    game, person = get_object_or_404(event.games, pk=pk), get_object_or_404(event.people.players(), number=player)
    save = partial(sit_out, game=game, actor=request.user, player=player, number=number)
    if "take_back" in request.POST:
        save(points=None)
        messages.success(request, _("Saved."))
        return redirect(person)
    state, position, played = read_game(event, game)
    form = _SitOutForm(posted(request))
    if not form.is_bound:
        if round_to_sit_out(state, position, player) != number:
            messages.info(request, _("Round %(round)d can no longer be changed for this player.") % {"round": number})
            return redirect(person)
        form.initial["points"] = requested_points(state, position, number, player) or 0
    if saved(request, form, lambda: save(**form.cleaned_data)):
        return redirect(person)
    context = {
        "game": game,
        "person": person,
        "subject": state.people[player].subject,
        "number": number,
        "form": form,
        "draw": played.stage.rules.draw,
    }
    return render(request, "games/desk/requested_bye.html", context)
