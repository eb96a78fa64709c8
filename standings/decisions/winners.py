"""Seating the winners of several games in another, such as a final between the classes' champions."""

from collections.abc import Collection
from functools import partial

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from registration.categories import not_open, open_to
from registration.services.seats import free_seats, join_game, require_open
from standings.decisions.asking import Question, confirm
from standings.scoreboard import read_scoreboard
from tournament.changes import change_to
from tournament.models import Event, Game, Staff
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk


def seat_winners(*, game: Game, actor: Staff | None, won: Collection[Game]) -> None:
    """Gives the winner of each of those games a seat in this one. Either all get theirs, or nobody does."""
    with change_to(game, actor) as this:
        scoreboard, free = read_scoreboard(this.event), free_seats(this.event)
        if scoreboard.game(game).played.begun:
            raise Refused(_("%(game)s is drawn. Undo its draw first.") % {"game": game.label})
        require_open([game], free)
        for other in won:
            if (winner := scoreboard.game(other).ranking.winner) is None:
                raise Refused(_("%(game)s has no winner yet.") % {"game": other.label})
            person = this.event.people.players().get(number=winner)
            if person.seats.filter(game=game).in_play().exists():
                continue
            if scoreboard.has_gone_home(winner):
                raise Refused(_("%(name)s has gone home. Choose “Back in play” on their card.") % {"name": person.name})
            if not open_to([game], person.categories.all()):
                raise not_open(game)
            if free[game] == 0:
                raise Refused(_("%(game)s has too few seats. Raise its limit first.") % {"game": game.label})
            join_game(this, person, game, free, queue_last=False)


@for_desk
def winners(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game, scoreboard = get_object_or_404(event.games, pk=pk), read_scoreboard(event)
    people, back = scoreboard.state.people, reverse("game", args=[event.slug, pk])
    others = {one.stored: people.get(one.ranking.winner or 0) for one in scoreboard.games if one.stored != game}
    if won := [other for other in others if str(other.pk) in request.GET.getlist("games")]:
        title = f"{game.label}: {_('Seat the winners of other games')}"
        return confirm(request, Question(title, partial(seat_winners, game=game, won=won)), back)
    context = {"game": game, "others": others.items(), "has_winners": any(others.values()), "back": back}
    return render(request, "standings/decisions/winners.html", context)
