"""Ending a game early, and reopening it."""

from typing import Any

from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine.facts import Match
from games.engine.formats import format_of
from games.engine.formats.base import as_forfeit
from games.models import Outcome, RequestedBye, Round, has_results
from games.outcomes import with_result
from games.services.entrants import annul_leavers, forget_stage, place_latecomers
from games.services.results import forfeit
from games.services.rounds import add_to_round, redraw_ahead
from games.state import read_game, read_state
from registration.models import Seat
from registration.services.seats import fill_free_seats
from tournament.changes import Change, change_to, update_fields
from tournament.events.services import follow_game_count
from tournament.models import Game, Staff
from tournament.refusals import Refused


def end_game(*, game: Game, actor: Staff | None) -> None:
    """Ends the present stage: its open matches go, and every round in which nothing was played.

    A game with no round left is cancelled. Otherwise its next stage, if it has one, can be drawn.
    """
    with change_to(game, actor) as this:
        if not update_fields(game, {"ended": True}):
            return
        if game.has_seeds:
            raise Refused(_("Finals cannot be ended early. Enter their results, or take their draw back first."))
        _state, _position, record = read_game(this.event, game)
        first = record.rounds_before + 1
        rounds = enumerate(record.stage.rounds, first)
        played = {number: round_ for number, round_ in rounds if any(match.is_played for match in round_.matches)}
        own = game.rounds.filter(number__gte=first)
        if record.reached and record.stage.rounds and not any(map(has_results, own)):
            # Otherwise dice alone would rank its players, whatever they had won before.
            raise Refused(_("This stage has no result yet. Take its draw back, and then change or remove the stage."))
        if played and format_of(record.stage.rules).fixed_opponents:
            removed = [_as_set_aside(round_) for round_ in own.exclude(number__in=played)]
            own.filter(number=max(played)).update(rounds_set_aside=removed)
        requested_byes = RequestedBye.objects.filter(seat__game=game, number__gte=first)
        for rows in (own, requested_byes):
            rows.exclude(number__in=played).delete()
        game.matches.filter(outcome=Outcome.OPEN).delete()
        for number, (was, round_) in enumerate(played.items(), first):
            set_aside = [match.players for match in round_.matches if match.is_open]
            own.filter(number=was).update(number=number, set_aside=set_aside)
            requested_byes.filter(number=was).update(number=number)
        staying = record.rounds_before + len(played)
        this.log(PlayAction.GAME_ENDED if staying else PlayAction.GAME_CANCELLED, game=game, rounds=staying)
        if not (staying or record.reached):
            for stage in game.stages.all():
                forget_stage(this, game, stage)
        follow_game_count(this.event)


def reopen_game(*, game: Game, actor: Staff | None) -> None:
    with change_to(game, actor) as this:
        if not update_fields(game, {"ended": False}):
            return
        if game.has_seeds:
            raise Refused(_("The finals are drawn. Take their draw back first."))
        this.log(PlayAction.GAME_REOPENED, game=game)
        seats = Seat.objects.filter(game=game, status=Seat.Status.SEATED, person__checked_in=True)
        seated, in_play = (set(some.values_list("person__number", flat=True)) for some in (seats, seats.in_play()))
        _state, position, played = read_game(this.event, game)
        rules, first = played.stage.rules, played.rounds_before + 1
        place_latecomers(this, game)
        owed: set[int] = set()
        for round_ in game.rounds.filter(number__gte=first):
            groups = ([player for player in players if player in seated] for players in round_.set_aside)
            matches = [Match(tuple(players), is_table=rules.at_tables) for players in groups if len(players) > 1]
            owed.update(player for match in matches for player in match.players)
            for match in add_to_round(round_, matches):
                forfeit(this, match, in_play)
            for removed in round_.rounds_set_aside:
                owed.update(player for was in removed if was["outcome"] == Outcome.OPEN for player in was["players"])
                _bring_back(this, game, [match for match in removed if seated.issuperset(match["players"])], in_play)
            update_fields(round_, {"set_aside": [], "rounds_set_aside": []})
        if format_of(rules).fixed_opponents:
            annul_leavers(this, game, read_state(this.event).record.games[position], owed - in_play)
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
        (match,) = add_to_round(round_, [empty if has_returned else with_result(empty, was["outcome"])])
        if match.is_open:
            forfeit(this, match, in_play)
        else:
            update_fields(match, {"forfeited": was["forfeited"]})
