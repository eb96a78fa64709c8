"""The players to be paired, and what a pair of them costs."""

import dataclasses
from collections.abc import Callable, Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import groupby

from games.engine.lots import random_numbers, shuffled

BYE = 0

Pair = tuple[int, int]
# Repeats, the bye holder's points, the squared gap in points, the bye holder's byes in other games.
Cost = tuple[int, int, int, int]
# What a pair costs in each aim, the weightiest first.
Costing = Callable[[Pair], tuple[int, ...]]


@dataclass(frozen=True)
class Field:
    # Everyone to be paired. By lots they all have the same points.
    points: Mapping[int, int]
    # Pairs that have met, lower number first.
    met: Set[Pair]
    other_byes: Mapping[int, int]
    rounds_after: int
    lot: str
    # Filled only where team-mates are kept apart.
    teams: Mapping[int, str] = dataclasses.field(default_factory=dict)
    # Where sides are drawn: each player's played or open matches, oldest first, True where they started.
    sides: Mapping[int, Sequence[bool]] | None = None

    @property
    def entrants(self) -> list[int]:
        return [BYE] * (len(self.points) % 2) + sorted(self.points)

    def cost(self, pair: Pair) -> Cost:
        a, b = pair
        if a == BYE:
            return (pair in self.met, self.points[b], 0, self.other_byes.get(b, 0))
        return (pair in self.met, 0, (self.points[a] - self.points[b]) ** 2, 0)

    def lots(self, purpose: object, count: int) -> tuple[int, ...]:
        """Random numbers that are the same on every machine and Python version."""
        return random_numbers(f"{self.lot}/{purpose}", count)

    def shuffled(self, players: Collection[int], purpose: object) -> list[int]:
        return shuffled(players, f"{self.lot}/{purpose}")

    def groups(self, purpose: object) -> dict[int, list[int]]:
        """The players on each number of points, lowest first, in the order of a lot."""
        order = sorted(self.shuffled(self.points, purpose), key=self.points.__getitem__)
        return {points: list(group) for points, group in groupby(order, key=self.points.__getitem__)}


def ordered(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def total_cost(*costs: tuple[int, ...]) -> list[int]:
    """What those pairs cost together, in each aim."""
    return list(map(sum, zip(*costs, strict=True)))
