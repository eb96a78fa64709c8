"""Who starts a duel, and what sides and teams add to the cost of a pair."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.engine.pairing.field import BYE, Costing, Field, Pair


def with_sides(field: Field, pair: Pair) -> tuple[int, int]:
    """The pair with its starter first; a bye, or a pair in a game without sides, comes back as it is.

    Where the aims leave it open, the start goes to whoever has started less, then to whoever did not start when their
    sides last differed, then by lot.
    """
    if field.sides is None or BYE in pair:
        return pair
    sides = field.sides

    def rank(way: Pair) -> tuple[object, ...]:
        first, second = (sides.get(player, ()) for player in way)
        shared = min(len(first), len(second))
        cost = _side_cost(due_of(field, way[0]), due_of(field, way[1]))
        return cost, _lead(first) - _lead(second), list(first[::-1][:shared])

    a, b = field.shuffled(pair, f"sides/{min(pair)}")
    return min((a, b), (b, a), key=rank)


class Due(NamedTuple):
    """What a player's sides so far ask of the next."""

    must_not_start: bool
    must_start: bool
    started_last: bool | None


def _lead(sides: Sequence[bool]) -> int:
    """How many more times the player has started than not."""
    return 2 * sum(sides) - len(sides)


def wrong_sides(sides: Sequence[bool]) -> int:
    """How often a player with those sides had one that they should not have."""
    dues = (_due_after(sides[:played]) for played in range(len(sides)))
    return sum(due.must_not_start if started else due.must_start for due, started in zip(dues, sides, strict=True))


def due_of(field: Field, player: int) -> Due:
    return _due_after((field.sides or {}).get(player, ()))


def _due_after(sides: Sequence[bool]) -> Due:
    return Due(
        must_not_start=_lead(sides) >= 2 or _lead(sides[-2:]) == 2,
        must_start=_lead(sides) <= -2 or _lead(sides[-2:]) == -2,
        started_last=sides[-1] if sides else None,
    )


def _side_cost(first: Due, second: Due) -> tuple[int, int]:
    """How many of the two get a side that they must not have, and how many keep their last one."""
    return first.must_not_start + second.must_start, (first.started_last is True) + (second.started_last is False)


@cache
def _least_side_cost(a: Due, b: Due) -> tuple[int, int]:
    return min(_side_cost(a, b), _side_cost(b, a))


def cost_with_teams_and_sides(field: Field) -> Costing:
    dues = {player: due_of(field, player) for player in field.points}
    teams = {player: field.teams.get(player) or player for player in field.points}

    def cost(pair: Pair) -> tuple[int, ...]:
        a, b = pair
        repeat, bye_points, gap, other_byes = field.cost(pair)
        if a == BYE:
            return repeat, 0, 0, bye_points, gap, dues[b].started_last is not None, other_byes
        wrong, unchanged = _least_side_cost(dues[a], dues[b])
        return repeat, teams[a] == teams[b], wrong, bye_points, gap, unchanged, other_byes

    return cost
