"""Pairs a small field by trying every pairing, and looks ahead to the rounds to come."""

from collections import Counter
from collections.abc import Sequence, Set
from functools import cache, lru_cache
from itertools import combinations

from games.engine.pairing.field import Costing, Field, Pair, ordered, total_cost


def best_of_all(field: Field, cost: Costing) -> list[Pair]:
    """Ranks every pairing (945 at most), and takes the best that leaves the most clean rounds to come."""
    entrants = field.entrants
    pairings = _every_pairing(tuple(entrants))
    costs = {pair: cost(pair) for pair in combinations(entrants, 2)}
    ranked = sorted(
        (total_cost(*map(costs.__getitem__, pairing)), lot, pairing)
        for pairing, lot in zip(pairings, field.lots("all", len(pairings)), strict=True)
    )
    if not field.rounds_after:
        return list(ranked[0][2])
    clean = [frozenset(pairing) for _, _, pairing in ranked if field.met.isdisjoint(pairing)]
    for rounds in range(min(field.rounds_after, len(entrants) - 2), 0, -1):
        if _has_clean_rounds(clean, rounds + 1):
            return sorted(next(first for first in clean if _has_clean_rounds(_apart_from(first, clean), rounds)))
    return list(ranked[0][2])


# A forecast pairs the same few players hundreds of times.
@lru_cache(maxsize=512)
def _every_pairing(entrants: tuple[int, ...]) -> tuple[tuple[Pair, ...], ...]:
    if not entrants:
        return ((),)
    first, *others = entrants
    return tuple(
        ((first, partner), *rest)
        for partner in others
        for rest in _every_pairing(tuple(other for other in others if other != partner))
    )


def _apart_from(taken: Set[Pair], pairings: list[frozenset[Pair]]) -> list[frozenset[Pair]]:
    return [pairing for pairing in pairings if taken.isdisjoint(pairing)]


def _has_clean_rounds(pairings: list[frozenset[Pair]], rounds: int) -> bool:
    """Whether that many of the pairings share no pair."""
    if rounds <= 1 or len(pairings) < rounds:
        return len(pairings) >= rounds
    pairs = frozenset[Pair]().union(*pairings)
    choices = Counter(entrant for pair in pairs for entrant in pair)
    tightest_first = sorted(choices, key=lambda entrant: (choices[entrant], entrant))
    if not _has_opponents_for_all(tightest_first, pairs, rounds):
        return False
    # Either one of the rounds holds this pair, or none does.
    pivot = min(pair for pair in pairs if tightest_first[0] in pair)
    return any(
        _has_clean_rounds(_apart_from(pairing, pairings), rounds - 1) for pairing in pairings if pivot in pairing
    ) or _has_clean_rounds(_apart_from({pivot}, pairings), rounds)


def _has_opponents_for_all(entrants: Sequence[int], pairs: Set[Pair], count: int) -> bool:
    """Whether some of the pairs give everyone exactly that many opponents.

    Nearly every dead end fails this, and finding that out by trying whole rounds can take minutes.
    """

    @cache
    def can_meet(needs: tuple[int, ...]) -> bool:
        """`needs` is how many opponents each of the last entrants still lacks."""
        if not needs:
            return True
        (entrant, *others), (need, *rest) = entrants[-len(needs) :], needs
        willing = [i for i, other in enumerate(others) if rest[i] and ordered(entrant, other) in pairs]
        return any(
            can_meet(tuple(lacking - (i in chosen) for i, lacking in enumerate(rest)))
            for chosen in combinations(sorted(willing, key=lambda i: -rest[i]), need)
        )

    return can_meet((count,) * len(entrants))
