"""Adding up only the best few: a player's games (§2.5), a team's members, a season's events."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from tournament.points import Exact

_Key = TypeVar("_Key")


class Total(NamedTuple):
    place: int
    shared: bool
    points: Exact
    counted: list[int]


def best_few(merits: Mapping[int, Any], how_many: int | None) -> list[int]:
    """The keys of the highest merits, the best first; None takes them all. Equal ones keep their order."""
    return sorted(merits, key=merits.__getitem__, reverse=True)[:how_many]


def rank_totals(
    parts: Mapping[_Key, Mapping[int, Exact]], how_many: int | None, *, dropped_break_ties: bool
) -> dict[_Key, Total]:
    """Ranks by the sum of the best parts, then by single parts in turn (0 for one missing). The rest share a place."""
    longest = max(map(len, parts.values()), default=0)
    counted = {key: best_few(own, how_many) for key, own in parts.items()}
    merits = {}
    for key, own in parts.items():
        singles = sorted(own.values(), reverse=True)[: None if dropped_break_ties else how_many]
        merits[key] = (sum(singles[:how_many]), *singles, *[0] * (longest - len(singles)))
    in_order = sorted(merits.values(), reverse=True)
    places = {merit: place for place, merit in reversed(list(enumerate(in_order, 1)))}
    level = Counter(in_order)
    return {key: Total(places[merit], level[merit] > 1, merit[0], counted[key]) for key, merit in merits.items()}
