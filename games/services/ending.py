"""Ending a game early, and reopening it."""

from typing import Any

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine.facts import Match
from games.engine.formats import format_of
from games.engine.formats.base import as_forfeit
from games.models import Outcome, RequestedBye, Round
from games.outcomes import with_result
from games.services.ahead import redraw_ahead
from games.services.results import forfeit
from games.services.rounds import add_to_round, bye_holder
from games.state import read_state
from registration.models import Seat
from registration.services.seats import fill_free_seats
from tournament.changes import Change, change, update_fields
from tournament.events.services import follow_game_count
from tournament.models import Game, Staff
from tournament.refusals import Refused


def end_game(*, game: Game, actor: Staff | None) -> None:
    """Removes the open matches, and every round in which nothing was played. With no round left it is cancelled."""
    with change(game.event, actor) as this:
        this.reload(game)
        if not update_fields(game, {"ended": True}):
            return
        if game.has_seeds:
            raise Refused(_("Finals cannot be ended early. Enter their results, or take their draw back first."))
        state = read_state(this.event)
        rounds = enumerate(state.record.games[state.position(game)].rounds, 1)
        played = {number: round_ for number, round_ in rounds if any(match.is_played for match in round_.matches)}
        if played and format_of(game.rules).fixed_opponents:
            removed = [_as_set_aside(round_) for round_ in game.rounds.exclude(number__in=played)]
            game.rounds.filter(number=max(played)).update(rounds_set_aside=removed)
        requested_byes = RequestedBye.objects.filter(seat__game=game)
        for rows in (game.rounds, requested_byes):
            rows.exclude(number__in=played).delete()
        game.matches.filter(outcome=Outcome.OPEN).delete()
        for number, (was, round_) in enumerate(played.items(), 1):
            set_aside = [match.players for match in round_.matches if match.is_open]
            game.rounds.filter(number=was).update(number=number, set_aside=set_aside)
            requested_byes.filter(number=was).update(number=number)
        this.log(PlayAction.GAME_ENDED if played else PlayAction.GAME_CANCELLED, game=game, rounds=len(played))
        follow_game_count(this.event)


def reopen_game(*, game: Game, actor: Staff | None) -> None:
    with change(game.event, actor) as this:
        this.reload(game)
        if not update_fields(game, {"ended": False}):
            return
        if game.has_seeds:
            raise Refused(_("The finals are drawn. Take their draw back first."))
        this.log(PlayAction.GAME_REOPENED, game=game)
        seats = Seat.objects.filter(game=game, status=Seat.Status.SEATED, person__checked_in=True)
        seated, in_play = (set(some.values_list("person__number", flat=True)) for some in (seats, seats.in_play()))
        for round_ in game.rounds.all():
            groups = ([player for player in players if player in seated] for players in round_.set_aside)
            matches = [Match(tuple(players), is_table=game.rules.at_tables) for players in groups if len(players) > 1]
            for match in add_to_round(round_, matches, bye_holder(round_)):
                forfeit(this, match, in_play)
            for removed in round_.rounds_set_aside:
                _bring_back(this, game, [match for match in removed if seated.issuperset(match["players"])], in_play)
            update_fields(round_, {"set_aside": [], "rounds_set_aside": []})
        if format_of(game.rules).fixed_opponents:
            # Latecomers may have come meanwhile, and a game loaded from a record has nothing set aside.
            redraw_ahead(this, game, even_if_over=True)
        fill_free_seats(this)
        follow_game_count(this.event)


def _as_set_aside(round_: Round) -> list[dict[str, Any]]:
    return [
        {"players": match.numbers, "outcome": match.outcome, "forfeited": match.forfeited}
        for match in round_.matches.all()
    ]


def _bring_back(this: Change, game: Game, set_aside: list[dict[str, Any]], in_play: set[int]) -> None:
    """Adds a round of duels as it was, but for the matches of those who have left or returned since."""
    if not set_aside:
        return
    round_ = game.stages.latest("number").rounds.create(game=game, number=game.rounds.count() + 1)
    for was in set_aside:
        empty = Match(tuple(was["players"]))
        has_returned = was["forfeited"] and not as_forfeit(empty, in_play)
        (match,) = add_to_round(round_, [empty if has_returned else with_result(empty, was["outcome"])], None)
        if match.is_open:
            forfeit(this, match, in_play)
        else:
            update_fields(match, {"forfeited": was["forfeited"]})
