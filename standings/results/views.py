"""The staff's rankings and cross-tables, and locking the results."""

from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from standings.rankings.cross_table import cross_tables
from standings.rankings.lines import all_rankings
from standings.rankings.throws_needed import ties_to_throw
from standings.results.services import set_locked
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scoring.rows import GENERAL
from standings.screens.ceremony import time_to_hold_back
from standings.words import main_podiums
from tournament.models import Event
from tournament.web.access import StaffRequest, for_desk, for_organiser, for_staff, go_back
from tournament.web.live import live


def _names_of_those_who_came(scoreboard: Scoreboard) -> dict[int, str]:
    people = scoreboard.state.people
    return {number: name for number, name in scoreboard.state.names().items() if people[number].checked_in}


@for_staff
@live
def rankings(request: StaffRequest, event: Event) -> HttpResponseBase:
    scoreboard = read_scoreboard(event)
    names, games = _names_of_those_who_came(scoreboard), scoreboard.state.games
    shown = all_rankings(scoreboard, names, f"{event.get_absolute_url()}player/", hidden=())
    context = {
        "games": games,
        "games_with_rounds": [game.stored for game in scoreboard.games if game.played.scored_rounds],
        "general": next((ranking for ranking in shown if ranking.of == GENERAL), None),
        "rankings": [ranking for ranking in shown if ranking.whole_game],
        "categories": [ranking for ranking in shown if ranking.of.category],
        "teams": next((ranking for ranking in shown if ranking.of.teams), None),
        "final": scoreboard.standings.final,
        "needed": ties_to_throw(scoreboard, needed=True),
        "optional": ties_to_throw(scoreboard, needed=False),
        "time_to_hold_back": time_to_hold_back(scoreboard),
        "may_strike_out": request.user.at_desk and not event.locked,
    }
    return render(request, "standings/results/rankings.html", context)


@for_staff
@live
def game_cross_table(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    """With full names, and also while the public's is closed or held back."""
    game, scoreboard = get_object_or_404(event.games, pk=pk), read_scoreboard(event)
    crosses = cross_tables(scoreboard.game(game), _names_of_those_who_came(scoreboard))
    context = {"game": game, "cross_tables": crosses}
    return render(request, "standings/results/staff_cross_table.html", context)


@for_desk
@live
def verdict(request: StaffRequest, event: Event) -> HttpResponseBase:
    """The desk's one line on throws and the podium."""
    scoreboard = read_scoreboard(event)
    context = {
        "needed": ties_to_throw(scoreboard, needed=True),
        "final": scoreboard.standings.final,
        "podium": "; ".join(main_podiums(scoreboard)),
        "time_to_hold_back": time_to_hold_back(scoreboard),
    }
    return render(request, "standings/results/verdict.html", context)


@for_organiser
@require_POST
def lock(request: StaffRequest, event: Event) -> HttpResponseBase:
    set_locked(event=event, actor=request.user, locked=request.POST.get("locked") == "yes")
    return go_back(request)
