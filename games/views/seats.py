"""Where one player sits in a round: at another table, or out of it."""

from django import forms
from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.services import tables
from games.services.sitting_out import requested_points, round_to_sit_out, sit_out
from games.sheets import sheet_lines
from games.snapshot import read_play
from tournament.access import StaffRequest, for_desk
from tournament.forms.base import attempt, number_in, posted
from tournament.forms.points import PointsField
from tournament.models import Event
from tournament.refusals import Refused


@for_desk
def reseat(request: StaffRequest, event: Event, pk: int, number: int, player: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    if request.method == "POST":
        other = number_in(request.POST, "other") if "other" in request.POST else None
        table = number_in(request.POST, "table")
        tables.reseat(game=game, actor=request.user, player=player, table=table, instead_of=other)
        messages.success(request, _("The players are swapped.") if other else _("The player has the seat."))
        return redirect("desk", event.slug)
    play = read_play(event)
    position = play.position(game)
    open_tables = tables.open_tables(play, position, number)
    if not open_tables or player not in play.in_play[position]:
        raise Refused(_("Only players in play, at tables that have no result, can be moved."))
    own = next((table for table in open_tables if player in table.facts.seats), None)
    context = {
        "game": game,
        "number": number,
        "name": play.people[player].name,
        "is_seated": own is not None,
        "may_leave": own is None or len(play.present(own)) > 2,
        "tables": [
            (table, sheet_lines(play, table), len(table.facts.seats) < play.rules[position].table_size)
            for table in open_tables
            if table != own
        ],
    }
    return render(request, "games/reseat.html", context)


class _SitOutForm(forms.Form):
    points = PointsField(label=gettext_lazy("Points for that round"), initial=0)


@for_desk
def requested_bye(request: StaffRequest, event: Event, pk: int, number: int, player: int) -> HttpResponseBase:
    game, person = get_object_or_404(event.games, pk=pk), get_object_or_404(event.people, number=player)

    def save(points: float | None) -> None:
        sit_out(game=game, actor=request.user, player=player, number=number, points=points)
        messages.success(request, _("Saved."))

    if "take_back" in request.POST:
        save(None)
        return redirect(person)
    play = read_play(event)
    position = play.position(game)
    form = _SitOutForm(posted(request))
    if not form.is_bound:
        if round_to_sit_out(play, position, player) != number:
            messages.info(request, _("Round %(round)d can no longer be changed for this player.") % {"round": number})
            return redirect(person)
        form.initial["points"] = requested_points(play, position, number, player) or 0
    attempt(form, lambda: save(form.cleaned_data["points"]))
    if form.is_valid():
        return redirect(person)
    context = {"game": game, "person": person, "number": number, "form": form, "draw": play.rules[position].draw}
    return render(request, "games/requested_bye.html", context)
