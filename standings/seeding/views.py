"""A game's seeded players: listed by hand, or taken from a season's ranking."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.people import by_surname
from games.setup.stage_services import drawn_stages, set_seeded
from registration.models import Person
from standings.models import Season
from standings.seasons.standings import read_season
from tournament.models import Event, Game
from tournament.points import Exact
from tournament.polish import fold
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import number_in


@for_organiser
def seeded(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    people = {seat.person.number: seat.person for seat in game.seats.select_related("person") if seat.is_wanted}
    listed = [people[number] for number in game.seeded if number in people]
    seasons = Season.objects.filter(meetings__event=event)
    if request.method == "POST":
        if "season" in request.POST:
            season = get_object_or_404(seasons, pk=number_in(request.POST, "season"))
            numbers = _in_order_of(season, game, people.values())
        else:
            numbers = _edited([person.number for person in listed], request.POST)
        set_seeded(game=game, actor=request.user, players=numbers)
        messages.success(request, _("Saved."))
        return redirect(request.path)
    others = [person for person in people.values() if person not in listed]
    context = {
        "game": game,
        "listed": listed,
        "others": sorted(others, key=by_surname),
        "seasons": seasons,
        "drawn": drawn_stages(game),
    }
    return render(request, "standings/seeding/seeded.html", context)


def _edited(numbers: list[int], data: QueryDict) -> list[int]:
    """A button names a player and their new place, or 0 for none, so pressing it twice does no more."""
    if "clear" in data:
        return []
    player, place = number_in(data, "player"), number_in(data, "place")
    others = [number for number in numbers if number != player]
    return [*others[: place - 1], player, *others[place - 1 :]] if place else others


def _in_order_of(season: Season, game: Game, people: Iterable[Person]) -> list[int]:
    """Those who are in its ranking: that of the game's category if it has one, or else the overall one.

    A lineup adds up its best members' totals, as many as must play, and then goes by its best member.
    """
    standings = read_season(season, for_public=False)
    rankings = {fold(one.category or ""): one.rows for one in standings.rankings if not one.teams}
    rows = rankings.get(fold(game.category.name if game.category else "")) or rankings.get("", [])
    numbers = {person.pk: person.number for person in people}
    totals: dict[int, list[Exact]] = {}
    for row in rows:
        for entry in standings.players[int(row.key)].entries:
            if entry.player.pk in numbers and not entry.removed:
                totals.setdefault(numbers[entry.player.pk], []).append(row.total)
    if not totals:
        raise Refused(_("Nobody in this game has a place in that season yet. Check who is who on the season's pages."))
    return sorted(totals, key=lambda number: -sum(totals[number][: game.event.least_members]))
