"""Puts players in order: by points and tie-breaks, then by throws, and never arbitrarily."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from games.engine.facts import Throw
from tournament.points import Exact


class Parting(NamedTuple):
    """The rule that parted a player from a neighbour on the same points."""

    rule: str
    own: Exact
    rival: Exact
    # For one who won here: what they had lost before, and so why they are no higher.
    lost: "Parting | None" = None


class Placing(NamedTuple):
    place: int
    # Everyone on this place; more than one is a tie.
    players: list[int]
    parting: Parting | None
    # Positions of the throws that bear on this place.
    throws: tuple[int, ...]


class Level(NamedTuple):
    """Players whom nothing has parted so far."""

    # The values that set their order, each with the name of its rule.
    trail: tuple[tuple[str, Exact], ...]
    players: list[int]
    throws: tuple[int, ...] = ()

    def parted(self, rule: str, values: Mapping[int, Exact]) -> list["Level"]:
        """These players split by their values under that rule, the highest first."""
        value = values.__getitem__
        return [
            Level((*self.trail, (rule, shared)), list(players), self.throws)
            for shared, players in groupby(sorted(self.players, key=value, reverse=True), value)
        ]


def by_values(values: Mapping[int, tuple[Exact, ...]], rules: Sequence[str]) -> list[Level]:
    """The players, higher values first. `rules` names the values."""
    in_order = sorted(sorted(values), key=values.__getitem__, reverse=True)
    return [
        Level(tuple(zip(rules, key, strict=True)), list(players))
        for key, players in groupby(in_order, values.__getitem__)
    ]


def after_throws(levels: list[Level], throws: Sequence[Throw], category: str | None = None) -> list[Level]:
    """A tie is split by the first throw that all its members took part in, then by the throws after that one."""
    for position, throw in enumerate(throws):
        if throw.category == category:
            levels = [part for level in levels for part in _after_throw(level, throw, position)]
    return levels


def _after_throw(level: Level, throw: Throw, position: int) -> list[Level]:
    if len(level.players) == 1 or any(player not in throw.scores for player in level.players):
        return [level]
    return level._replace(throws=(*level.throws, position)).parted(throw.how, throw.scores)


def placings(levels: Iterable[Level]) -> list[Placing]:
    """Numbers the places (1, 2, 2, 4). Each is explained against the neighbour that it was hardest to part from.

    Where that is the one below, what put it behind the one above is kept too.
    """
    levels = list(levels)
    partings: list[tuple[int, Parting | None]] = [(0, None)] * len(levels)
    for index, (upper, lower) in enumerate(pairwise(levels)):
        if upper.trail[0] != lower.trail[0]:
            continue
        depth = next(i for i, (a, b) in enumerate(zip(upper.trail, lower.trail, strict=False)) if a != b)
        (rule, high), (_, low) = upper.trail[depth], lower.trail[depth]
        if rule != "points":
            if depth > partings[index][0]:
                partings[index] = depth, Parting(rule, high, low, lost=partings[index][1])
            partings[index + 1] = depth, Parting(rule, low, high)
    numbered, place = [], 1
    for level, (_depth, parting) in zip(levels, partings, strict=True):
        numbered.append(Placing(place, level.players, parting, level.throws))
        place += len(level.players)
    return numbered
