"""What each player did in each round of a game."""

from collections import defaultdict
from typing import NamedTuple

from games.engine.pairing import BYE
from games.engine.ranking.tally import match_points
from games.engine.record.facts import GameRecord, Match
from tournament.points import Exact, exact
from tournament.rules import Rules


class Turn(NamedTuple):
    # A start number, or BYE. None at a table, for someone who was not in the draw, or before the draw.
    opponent: int | None = None
    # None while it is still to be played.
    points: Exact | None = None
    won: bool = False
    # At a table: everyone else.
    others: tuple[int, ...] = ()
    # Only where the draw says who does.
    starts: bool = False
    # Only where scores are recorded.
    score: int | None = None

    @property
    def is_bye(self) -> bool:
        return self.opponent == BYE


def turns(game: GameRecord, rules: Rules) -> dict[int, list[Turn]]:
    """For each player, every round that the game has had or will have, but not its finals."""
    rules = rules.with_settings(game.settings)
    drawn: dict[int, dict[int, Turn]] = defaultdict(dict)
    for index, round_ in enumerate(game.rounds):
        if round_.bye is not None:
            drawn[round_.bye][index] = Turn(BYE, exact(rules.bye))
        for player, points in round_.requested_byes.items():
            drawn[player][index] = Turn(points=exact(points))
        for match in round_.matches:
            for player in match.players:
                drawn[player][index] = _turn(match, player, rules)
    to_come = [Turn()] * game.undrawn_rounds(rules)
    return {
        player: [drawn[player].get(index, Turn(points=0)) for index in range(len(game.rounds))] + to_come
        for player in game.players
    }


def _turn(match: Match, player: int, rules: Rules) -> Turn:
    others = match.opponents(player)
    return Turn(
        opponent=None if match.is_table else others[0],
        points=None if match.is_open else match_points(match, player, rules),
        won=match.won(player),
        others=tuple(others) if match.is_table else (),
        starts=rules.says_who_starts and match.players[0] == player,
        score=match.score(player) if match.scores and match.came(player) else None,
    )
