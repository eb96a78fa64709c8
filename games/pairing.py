"""Pairs one field for one round, meeting the aims of the draw in their order.

They are the fewest repeats, team-mates who meet and players on a side that they must not have; the bye's points; the
squared gaps in points; the most changes of side; the bye holder's byes in other games; and the lot.

In an odd field the bye is a match against BYE, so a second bye is just a rematch.
"""

import dataclasses
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, groupby
from typing import NamedTuple

from games.lots import random_numbers, shuffled

BYE = 0
LOOK_AHEAD_UP_TO = 10
SHUFFLES = 40
_EXACT_UP_TO = 500
_BAND = 300
_EXCHANGES_A_PASS = 25_000

Pair = tuple[int, int]
# Repeats, the bye holder's points, the squared gap in points, the bye holder's byes in other games.
Cost = tuple[int, int, int, int]
# What a pair costs in each aim, the weightiest first.
_Costing = Callable[[Pair], tuple[int, ...]]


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


def pair_field(field: Field) -> list[Pair]:
    """The round's pairs, lower number first.

    They are the best there are, except in a field of over 500 with teams or sides: see `_piecemeal`.
    """
    plain = field.sides is None and not any(field.teams.values())
    cost = field.cost if plain else _with_teams_and_sides(field)
    if len(field.points) <= LOOK_AHEAD_UP_TO:
        return _best_of_all(field, cost)
    if plain:
        return _neighbours(field) or _in_bands(field)
    if len(field.points) <= _EXACT_UP_TO:
        return _best_among(field, field.entrants, cost)
    return _piecemeal(field, cost)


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
        cost = _side_cost(_due(field, way[0]), _due(field, way[1]))
        return cost, _lead(first) - _lead(second), list(first[::-1][:shared])

    a, b = field.shuffled(pair, f"sides/{min(pair)}")
    return min((a, b), (b, a), key=rank)


class _Due(NamedTuple):
    """What a player's sides so far ask of the next."""

    must_not_start: bool
    must_start: bool
    started_last: bool | None


def _lead(sides: Sequence[bool]) -> int:
    return 2 * sum(sides) - len(sides)


def _due(field: Field, player: int) -> _Due:
    sides = (field.sides or {}).get(player, ())
    return _Due(
        must_not_start=_lead(sides) >= 2 or _lead(sides[-2:]) == 2,
        must_start=_lead(sides) <= -2 or _lead(sides[-2:]) == -2,
        started_last=sides[-1] if sides else None,
    )


def _side_cost(first: _Due, second: _Due) -> tuple[int, int]:
    """How many of the two get a side that they must not have, and how many keep their last one."""
    return first.must_not_start + second.must_start, (first.started_last is True) + (second.started_last is False)


@cache
def _least_side_cost(a: _Due, b: _Due) -> tuple[int, int]:
    return min(_side_cost(a, b), _side_cost(b, a))


def _with_teams_and_sides(field: Field) -> _Costing:
    dues = {player: _due(field, player) for player in field.points}
    teams = {player: field.teams.get(player) or player for player in field.points}

    def cost(pair: Pair) -> tuple[int, ...]:
        a, b = pair
        repeat, bye_points, gap, other_byes = field.cost(pair)
        if a == BYE:
            return repeat, 0, 0, bye_points, gap, dues[b].started_last is not None, other_byes
        wrong_sides, unchanged = _least_side_cost(dues[a], dues[b])
        return repeat, teams[a] == teams[b], wrong_sides, bye_points, gap, unchanged, other_byes

    return cost


def _ordered(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def _best_of_all(field: Field, cost: _Costing) -> list[Pair]:
    """Ranks every pairing (945 at most), and takes the best that leaves the most clean rounds to come."""
    entrants = field.entrants
    pairings = list(_every_pairing(entrants))
    costs = {pair: cost(pair) for pair in combinations(entrants, 2)}
    ranked = sorted(
        (_total(*map(costs.__getitem__, pairing)), lot, pairing)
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
    reach = 4 * most_met + 4
    pairs = [_ordered(a, b) for index, a in enumerate(players, 1) for b in players[index : index + reach]]
    pairs += [(BYE, player) for player in players] if len(players) % 2 else []
    return _cheapest_matching(field, players, pairs, field.cost)


def _best_among(field: Field, entrants: Sequence[int], cost: _Costing) -> list[Pair]:
    players = [entrant for entrant in entrants if entrant != BYE]
    return _cheapest_matching(field, players, list(combinations(sorted(entrants), 2)), cost)


def _piecemeal(field: Field, cost: _Costing) -> list[Pair]:
    """Pairs a huge field with teams or sides, with no promise of the best.

    Most players get an opponent on equal points who costs nothing. The rest are matched exactly, from the top, in
    overlapping bands. Pairs with a fault then look for an exchange of partners in the whole field.
    """
    settled, rest = _set_aside_flawless(field, cost)
    bye = []
    if len(rest) % 2:
        holder = min(field.shuffled(field.points, "bye"), key=lambda player: cost((BYE, player)))
        own = next((pair for pair in settled if holder in pair), ())
        settled = [pair for pair in settled if pair != own]
        rest = [player for player in (*rest, *own) if player != holder]
        bye = [holder, BYE]
    rest = sorted(rest, key=lambda player: -field.points[player]) + bye
    while len(rest) > _BAND:
        upper = set(rest[: _BAND // 2])
        pairs = [pair for pair in _best_among(field, rest[:_BAND], cost) if not upper.isdisjoint(pair)]
        settled += pairs
        paired = set(chain(*pairs))
        rest = [entrant for entrant in rest if entrant not in paired]
    return _swap_out_faults(settled + _best_among(field, rest, cost), cost)


def _set_aside_flawless(field: Field, cost: _Costing) -> tuple[list[Pair], list[int]]:
    """Pairs that cost nothing, and the other players, among whom every group keeps some to give a matching room."""
    groups = field.groups("flawless").values()
    spare = max(3, _BAND // 4 // len(groups))
    settled: list[Pair] = []
    rest: list[int] = []
    for group in groups:
        rest += group[: 2 * spare]
        alike: dict[tuple[_Due, str], list[int]] = {}
        for player in group[2 * spare :]:
            alike.setdefault((_due(field, player), field.teams.get(player, "")), []).append(player)
        kinds = [(due.must_start or due.must_not_start, players) for (due, _), players in alike.items()]
        # The hardest to place go first: those with no choice of side, and then the most numerous.
        while kinds := sorted((kind for kind in kinds if kind[1]), key=lambda kind: (-kind[0], -len(kind[1]))):
            player = kinds[0][1].pop()
            for players, other in ((like, other) for _, like in kinds for other in like[-3:]):
                if not any(cost(_ordered(player, other))):
                    players.remove(other)
                    settled.append(_ordered(player, other))
                    break
            else:
                rest.append(player)
    return settled, rest


def _swap_out_faults(pairs: list[Pair], cost: _Costing) -> list[Pair]:
    """Lets pairs that cost something in the first four aims exchange partners with other pairs, while that helps."""
    costs = list(map(cost, pairs))
    before: list[int] = []
    while (total := _total(*costs)[:4]) != before:
        before = total
        faults = [index for index, aims in enumerate(costs) if any(aims[:4])]
        stride = 1 + len(faults) * len(pairs) // _EXCHANGES_A_PASS
        for turn, index in enumerate(faults):
            for other in range(turn % stride, len(pairs), stride):
                (a, b), (c, d) = pairs[index], pairs[other]
                for ours, theirs in ((_ordered(a, c), _ordered(b, d)), (_ordered(a, d), _ordered(b, c))):
                    if other != index and _total(cost(ours), cost(theirs)) < _total(costs[index], costs[other]):
                        pairs[index], pairs[other] = ours, theirs
                        costs[index], costs[other] = cost(ours), cost(theirs)
    return pairs


def _total(*costs: tuple[int, ...]) -> list[int]:
    return list(map(sum, zip(*costs, strict=True)))


def _cheapest_matching(field: Field, players: Sequence[int], pairs: Sequence[Pair], costing: _Costing) -> list[Pair]:
    # Imported here: it brings NumPy, and most evenings never need it.
    import rustworkx

    lots = field.lots(f"band/{players[0]}", len(pairs))
    costs = [(*costing(pair), lot % 256) for pair, lot in zip(pairs, lots, strict=True)]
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
