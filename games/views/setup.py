"""The event's games, in its settings."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.services import setup
from tournament.access import StaffRequest, for_organiser
from tournament.catalogue import SPARE_KINDS
from tournament.forms.base import EditForm, attempt, posted
from tournament.models import Event, Game

FIELDS = ["name", "kind", "seat_limit", "boards", "minutes", "time_limit", "own_rules"]


@for_organiser
def games(request: StaffRequest, event: Event) -> HttpResponseBase:
    return render(request, "games/setup.html", {"games": event.games.all()})


@for_organiser
def edit(request: StaffRequest, event: Event, pk: int | None = None) -> HttpResponseBase:
    game = Game(event=event, kind=_unused_kind(event)) if pk is None else get_object_or_404(event.games, pk=pk)
    form = EditForm(posted(request), game, FIELDS)
    form.initial["name"] = game.label
    if pk is None:
        attempt(form, lambda: setup.add_game(event=event, actor=request.user, **form.cleaned_data))
    else:
        attempt(form, lambda: setup.edit_game(game=game, actor=request.user, **form.edits()))
    if form.is_valid():
        messages.success(request, _("Saved."))
        return redirect("games", event.slug)
    return render(request, "games/edit.html", {"form": form, "game": game})


def _unused_kind(event: Event) -> str:
    """An icon of its own, since the general table heads each game's column with nothing else."""
    used = list(event.games.values_list("kind", flat=True))
    return min(SPARE_KINDS, key=used.count)


@for_organiser
def delete(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    if request.method == "POST":
        setup.delete_game(game=game, actor=request.user)
        messages.success(request, _("The game is deleted."))
        return redirect("games", event.slug)
    context = {"game": game, "obstacle": setup.obstacle_to_deleting(game), "seats": game.seats.count()}
    return render(request, "games/delete.html", context)
