"""Buchholz and Sonneborn-Berger, with unplayed rounds as in FIDE's rules of 1 March 2026."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from games.engine.ranking.tie_breaks.results import Results, Turn
from tournament.points import Exact, exact


class _Value(NamedTuple):
    """What one round gives."""

    value: Exact
    paid: Exact
    away: bool


def buchholz(results: Results) -> dict[int, Exact]:
    return {player: sum(own.value for own in values) for player, values in _values(results).items()}


def buchholz_cut1(results: Results) -> dict[int, Exact]:
    return {player: sum(_without_lowest(values)) for player, values in _values(results).items()}


def buchholz_median(results: Results) -> dict[int, Exact]:
    return {player: sum(sorted(_without_lowest(values))[:-1]) for player, values in _values(results).items()}


def sonneborn_berger(results: Results) -> dict[int, Exact]:
    return {player: sum(own.value * own.paid for own in values) for player, values in _values(results).items()}


def _without_lowest(values: list[_Value]) -> list[Exact]:
    """A round that the player was away from goes before any other."""
    return [own.value for own in sorted(values, key=lambda own: (not own.away, own.value))[1:]]


def _is_away(turn: Turn, player: int) -> bool:
    return turn.missed or (turn.match is not None and not turn.match.is_open and not turn.match.came(player))


def _values(results: Results) -> dict[int, list[_Value]]:
    rules = results.rules
    draw = exact(Fraction(rules.win + rules.loss) / 2 if rules.draw is None else rules.draw)
    points = {player: own.unadjusted for player, own in results.tallies.items()}

    def adjusted(player: int) -> Exact:
        """Each round missed after the player's last appearance counts as a draw."""
        gone = takewhile(lambda turn: turn.undrawn or _is_away(turn, player), reversed(results.turns[player]))
        return points[player] + sum(draw - turn.paid for turn in gone if turn.missed)

    worth = points if results.fixed_opponents else {player: adjusted(player) for player in points}

    def values_of(player: int) -> Iterator[_Value]:
        for turn in results.turns[player]:
            if turn.match is None:
                if not (results.fixed_opponents or turn.undrawn):
                    yield _Value(min(points[player], draw * results.game.scored_rounds_drawn), turn.paid, turn.missed)
            elif not turn.match.is_open:
                value = worth[turn.match.opponents(player)[0]]
                if results.counts_as_played(turn.match):
                    yield _Value(value, turn.paid, away=False)
                else:
                    yield _Value(min(value, points[player]), turn.paid, _is_away(turn, player))

    return {player: list(values_of(player)) for player in points}
