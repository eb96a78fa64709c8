"""Pairs one field for one round, meeting the aims of docs/rules.md in their order.

In an odd field the bye is a match against BYE, so a second bye is just a rematch.
"""

import hashlib
import struct
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import combinations

BYE = 0
LOOK_AHEAD_UP_TO = 10
SHUFFLES = 40

Pair = tuple[int, int]
# Repeats, the bye holder's points, the squared gap in points, the bye holder's byes in other games.
Cost = tuple[int, int, int, int]


@dataclass(frozen=True)
class Field:
    # Everyone to be paired. By lots they all have the same points.
    points: Mapping[int, int]
    # Pairs that have met, lower number first.
    met: Set[Pair]
    other_byes: Mapping[int, int]
    rounds_after: int
    lot: str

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
        stream = hashlib.shake_256(f"{self.lot}/{purpose}".encode()).digest(4 * count)
        return struct.unpack(f">{count}I", stream)

    def shuffled(self, attempt: int) -> list[int]:
        players = sorted(self.points)
        return sorted(players, key=dict(zip(players, self.lots(attempt, len(players)), strict=True)).__getitem__)


def pair_field(field: Field) -> list[Pair]:
    if len(field.points) <= LOOK_AHEAD_UP_TO:
        return _best_of_all(field)
    return _neighbours(field) or _exact_matching(field)


def _ordered(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def _best_of_all(field: Field) -> list[Pair]:
    """Ranks every pairing (945 at most), and takes the best that leaves the most clean rounds to come."""
    entrants = field.entrants
    pairings = list(_every_pairing(entrants))
    costs = {pair: field.cost(pair) for pair in combinations(entrants, 2)}
    ranked = sorted(
        ([sum(aim) for aim in zip(*map(costs.__getitem__, pairing), strict=True)], lot, pairing)
        for pairing, lot in zip(pairings, field.lots("all", len(pairings)), strict=True)
    )
    clean = [frozenset(pairing) for _, _, pairing in ranked if field.met.isdisjoint(pairing)]
    for rounds in range(min(field.rounds_after, len(entrants) - 2), 0, -1):
        if _has_clean_rounds(clean, rounds + 1):
            return sorted(next(first for first in clean if _has_clean_rounds(_apart_from(first, clean), rounds)))
    return ranked[0][2]


def _every_pairing(entrants: Sequence[int]) -> Iterator[list[Pair]]:
    if not entrants:
        yield []
    for partner in entrants[1:]:
        for rest in _every_pairing([other for other in entrants[1:] if other != partner]):
            yield [(entrants[0], partner), *rest]


def _apart_from(taken: Set[Pair], pairings: list[frozenset[Pair]]) -> list[frozenset[Pair]]:
    return [pairing for pairing in pairings if taken.isdisjoint(pairing)]


def _has_clean_rounds(pairings: list[frozenset[Pair]], rounds: int) -> bool:
    """Whether that many of the pairings share no pair."""
    if rounds <= 1 or len(pairings) < rounds:
        return len(pairings) >= rounds
    pairs = frozenset[Pair]().union(*pairings)
    choices, tightest = min((count, entrant) for entrant, count in Counter(e for p in pairs for e in p).items())
    if choices < rounds:
        return False
    # Either one of the rounds holds this pair, or none does.
    pivot = min(pair for pair in pairs if tightest in pair)
    return any(
        _has_clean_rounds(_apart_from(pairing, pairings), rounds - 1) for pairing in pairings if pivot in pairing
    ) or _has_clean_rounds(_apart_from({pivot}, pairings), rounds)


def _neighbours(field: Field) -> list[Pair] | None:
    """Neighbours by points have the least gaps there are, so any such pairing without a repeat is a best one."""
    for attempt in range(SHUFFLES):
        order = sorted(field.shuffled(attempt), key=field.points.__getitem__)
        if len(order) % 2:
            holder = min(order, key=lambda player: field.cost((BYE, player)))
            order.remove(holder)
            order += [BYE, holder]
        pairs = list(map(_ordered, order[::2], order[1::2]))
        if field.met.isdisjoint(pairs):
            return pairs
    return None


def _exact_matching(field: Field) -> list[Pair]:
    # Imported here: it brings NumPy, and most evenings never need it.
    import rustworkx

    settled, entrants = _thin_out(field)
    edges = list(combinations(range(len(entrants)), 2))
    costs = [
        (*field.cost((entrants[i], entrants[j])), lot % 256)
        for (i, j), lot in zip(edges, field.lots("edges", len(edges)), strict=True)
    ]
    # One unit of an aim outweighs everything that the later aims can add up to.
    weights = [0] * len(edges)
    for aim in zip(*costs, strict=True):
        worst = max(aim)
        scale = worst * len(entrants) + 1
        weights = [weight * scale + worst - cost for weight, cost in zip(weights, aim, strict=True)]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(entrants)
    graph.add_edges_from([(i, j, weight + 1) for (i, j), weight in zip(edges, weights, strict=True)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return settled + sorted(_ordered(entrants[i], entrants[j]) for i, j in matching)


def _thin_out(field: Field) -> tuple[list[Pair], list[int]]:
    """Pairs off most of each large group on equal points, and returns those pairs and everyone left.

    If nobody has met more than m others, a best pairing sends at most 2m + 1 of a group up and as many
    down, and any 2m + 2 can be paired among themselves. So a core of 6m + 6 loses nothing.
    """
    core = 6 * max(Counter(e for pair in field.met for e in pair if e != BYE).values(), default=0) + 6
    groups: dict[int, list[int]] = defaultdict(list)
    # Those with the best claim to the bye come first, and stay in the core.
    for player in sorted(field.shuffled(SHUFFLES), key=lambda player: field.cost((BYE, player))):
        groups[field.points[player]].append(player)
    settled = []
    for group in groups.values():
        while len(group) >= core + 2:
            player = group.pop()
            index = next(i for i in reversed(range(len(group))) if _ordered(player, group[i]) not in field.met)
            settled.append(_ordered(player, group.pop(index)))
    taken = {player for pair in settled for player in pair}
    return settled, [entrant for entrant in field.entrants if entrant not in taken]
