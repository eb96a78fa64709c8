"""Pairs one field for one round, meeting the aims of docs/rules.md in their order.

In an odd field the bye is a match against BYE, so a second bye is just a rematch.
"""

import hashlib
import struct
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, groupby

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

    def shuffled(self, players: Collection[int], purpose: object) -> list[int]:
        lots = dict(zip(sorted(players), self.lots(purpose, len(players)), strict=True))
        return sorted(lots, key=lots.__getitem__)

    def groups(self, purpose: object) -> dict[int, list[int]]:
        """The players on each number of points, lowest first, in the order of a lot."""
        order = sorted(self.shuffled(self.points, purpose), key=self.points.__getitem__)
        return {points: list(group) for points, group in groupby(order, key=self.points.__getitem__)}


def pair_field(field: Field) -> list[Pair]:
    if len(field.points) <= LOOK_AHEAD_UP_TO:
        return _best_of_all(field)
    return _neighbours(field) or _in_bands(field)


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
        willing = [i for i, other in enumerate(others) if rest[i] and _ordered(entrant, other) in pairs]
        return any(
            can_meet(tuple(lacking - (i in chosen) for i, lacking in enumerate(rest)))
            for chosen in combinations(sorted(willing, key=lambda i: -rest[i]), need)
        )

    return can_meet((count,) * len(entrants))


def _neighbours(field: Field) -> list[Pair] | None:
    """Neighbours by points have the least gaps there are, so any such pairing without a repeat is a best one."""
    claims = {player: field.cost((BYE, player)) for player in field.points}
    best_claim = min(claims.values())
    groups = field.groups(0)
    for attempt in range(SHUFFLES):
        order = list(chain(*groups.values()))
        if len(order) % 2:
            holder = next(player for player in order if claims[player] == best_claim)
            order.remove(holder)
            order += [BYE, holder]
        pairs = list(map(_ordered, order[::2], order[1::2]))
        if field.met.isdisjoint(pairs):
            return pairs
        for points in {field.points[e] for pair in pairs if pair in field.met for e in pair if e != BYE}:
            groups[points] = field.shuffled(groups[points], f"{attempt}/{points}")
    return None


def _in_bands(field: Field) -> list[Pair]:
    """Cuts the field through each large group on equal points, and matches every band by itself.

    If nobody has met more than m others, any 2m + 2 can be paired among themselves. So no best pairing leaps over a
    group of 6m + 6, or sends more than m + 1 of it either way, and 3m + 3 of it in each band lose nothing.
    """
    most_met = max(Counter(e for pair in field.met for e in pair if e != BYE).values(), default=0)
    share = 3 * most_met + 3
    pairs: list[Pair] = []
    band: list[int] = []
    for group in reversed(field.groups("bands").values()):
        claimant = min(group, key=lambda player: field.cost((BYE, player)))
        # The bye has to fall in the last band.
        if len(group) >= 2 * share + 2 and (BYE, claimant) not in field.met:
            group.remove(claimant)
            band += [group.pop() for _ in range(share + (len(band) + share) % 2)]
            pairs += _exact_matching(field, band, most_met)
            while len(group) >= share + 2:
                player = group.pop()
                index = next(i for i in reversed(range(len(group))) if _ordered(player, group[i]) not in field.met)
                pairs.append(_ordered(player, group.pop(index)))
            band = [claimant]
        band += group
    return pairs + _exact_matching(field, band, most_met)


def _exact_matching(field: Field, players: Sequence[int], most_met: int) -> list[Pair]:
    """The players come in order of points.

    Two who are over 4m + 4 places apart can swap partners with some pair between them at no cost, so they need no edge.
    """
    # Imported here: it brings NumPy, and most evenings never need it.
    import rustworkx

    reach = 4 * most_met + 4
    pairs = [_ordered(a, b) for index, a in enumerate(players, 1) for b in players[index : index + reach]]
    pairs += [(BYE, player) for player in players] if len(players) % 2 else []
    lots = field.lots(f"band/{players[0]}", len(pairs))
    costs = [(*field.cost(pair), lot % 256) for pair, lot in zip(pairs, lots, strict=True)]
    # One unit of an aim outweighs everything that the later aims can add up to.
    weights = [0] * len(pairs)
    for aim in zip(*costs, strict=True):
        worst = max(aim)
        scale = worst * len(players) + 1
        weights = [weight * scale + worst - cost for weight, cost in zip(weights, aim, strict=True)]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    node = {entrant: graph.add_node(entrant) for entrant in (BYE, *players)}
    graph.add_edges_from([(node[a], node[b], weight + 1) for (a, b), weight in zip(pairs, weights, strict=True)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(_ordered(graph[i], graph[j]) for i, j in matching)
