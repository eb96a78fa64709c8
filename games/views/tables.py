"""Moving a player to another table, or a latecomer to one."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.services import tables
from games.sheets import sheet_lines
from games.snapshot import read_play
from tournament.access import StaffRequest, for_desk
from tournament.forms.base import number_in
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
    own = next((table for table in open_tables if player in table.facts.players), None)
    context = {
        "game": game,
        "number": number,
        "name": play.people[player].name,
        "is_seated": own is not None,
        "may_leave": own is None or len(play.present(own)) > 2,
        "tables": [
            (table, sheet_lines(play, table), tables.has_room(play, table)) for table in open_tables if table != own
        ],
    }
    return render(request, "games/reseat.html", context)
