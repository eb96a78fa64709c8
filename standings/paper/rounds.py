"""What each player did in each round of a game."""

from collections import defaultdict
from typing import NamedTuple

from games.pairing import BYE
from games.tally import match_points
from tournament.record import GameRecord
from tournament.rules import Rules


class Turn(NamedTuple):
    # A start number, or BYE. None for someone who was not in the draw, or before the draw.
    opponent: int | None = None
    # None while it is still to be played.
    points: int | None = None
    won: bool = False

    @property
    def is_bye(self) -> bool:
        return self.opponent == BYE


def turns(game: GameRecord, rules: Rules) -> dict[int, list[Turn]]:
    """For each player, every round that the game has had or will have."""
    drawn: dict[int, dict[int, Turn]] = defaultdict(dict)
    for index, round_ in enumerate(game.rounds):
        if round_.bye is not None:
            drawn[round_.bye][index] = Turn(BYE, rules.bye)
        for match in round_.matches:
            for player, opponent in ((match.a, match.b), (match.b, match.a)):
                points = None if match.is_open else match_points(match, player, rules)
                drawn[player][index] = Turn(opponent, points, match.winner == player)
    to_come = [Turn()] * game.undrawn_rounds(rules)
    return {
        player: [drawn[player].get(index, Turn(points=0)) for index in range(len(game.rounds))] + to_come
        for player in game.players
    }
