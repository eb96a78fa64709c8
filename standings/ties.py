"""Puts players in order: by the table's criteria, then by throws, and never arbitrarily."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from tournament.record import Throw


class Parting(NamedTuple):
    """The rule that parted a player from a neighbour on the same points."""

    rule: str
    own: int
    rival: int


class Placing(NamedTuple):
    place: int
    # Everyone on this place; more than one is a tie.
    players: list[int]
    parting: Parting | None
    # Positions of the throws that bear on this place.
    throws: tuple[int, ...]


class _Group(NamedTuple):
    # The values that set the group's order, each with the name of its rule.
    trail: tuple[tuple[str, int], ...]
    players: list[int]
    throws: tuple[int, ...] = ()


def rank(values: Mapping[int, tuple[int, ...]], rules: Sequence[str], throws: Sequence[Throw]) -> list[Placing]:
    """Higher values go first. `rules` names them, and the first is the points."""
    groups = [
        group
        for key, level in groupby(sorted(sorted(values), key=values.__getitem__, reverse=True), values.__getitem__)
        for group in _split(_Group(tuple(zip(rules, key, strict=True)), list(level)), throws)
    ]
    partings: list[Parting | None] = [None] * len(groups)
    for index, (upper, lower) in enumerate(pairwise(groups)):
        if upper.trail[0] == lower.trail[0]:
            (rule, high), (_, low) = next((a, b) for a, b in zip(upper.trail, lower.trail, strict=False) if a != b)
            partings[index], partings[index + 1] = Parting(rule, high, low), Parting(rule, low, high)
    placings, place = [], 1
    for group, parting in zip(groups, partings, strict=True):
        placings.append(Placing(place, group.players, parting, group.throws))
        place += len(group.players)
    return placings


def _split(group: _Group, throws: Sequence[Throw]) -> list[_Group]:
    """A tie is split by the first throw that all its members took part in, then by the throws after that one."""
    groups = [group]
    for position, throw in enumerate(throws if len(group.players) > 1 else ()):
        groups = [part for tied in groups for part in _split_once(tied, throw, position)]
    return groups


def _split_once(group: _Group, throw: Throw, position: int) -> list[_Group]:
    if len(group.players) == 1 or any(player not in throw.scores for player in group.players):
        return [group]
    score = throw.scores.__getitem__
    return [
        _Group((*group.trail, (throw.how, pips)), list(level), (*group.throws, position))
        for pips, level in groupby(sorted(group.players, key=score, reverse=True), score)
    ]
