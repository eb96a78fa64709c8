"""Pairs a field with teams or sides that is too large to be matched whole."""

from itertools import chain

from games.engine.pairing.field import BYE, Costing, Field, Pair, ordered, total_cost
from games.engine.pairing.matching import best_among
from games.engine.pairing.sides import Due, due_of

_BAND = 300
_EXCHANGES_A_PASS = 25_000


def piecemeal(field: Field, cost: Costing) -> list[Pair]:
    """Pairs the field part by part, with no promise of the best.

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
        pairs = [pair for pair in best_among(field, rest[:_BAND], cost) if not upper.isdisjoint(pair)]
        settled += pairs
        paired = set(chain(*pairs))
        rest = [entrant for entrant in rest if entrant not in paired]
    return _swap_out_faults(settled + best_among(field, rest, cost), cost)


def _set_aside_flawless(field: Field, cost: Costing) -> tuple[list[Pair], list[int]]:
    """Pairs that cost nothing, and the other players, among whom every group keeps some to give a matching room."""
    groups = field.groups("flawless").values()
    spare = max(3, _BAND // 4 // len(groups))
    settled: list[Pair] = []
    rest: list[int] = []
    for group in groups:
        rest += group[: 2 * spare]
        alike: dict[tuple[Due, str], list[int]] = {}
        for player in group[2 * spare :]:
            alike.setdefault((due_of(field, player), field.teams.get(player, "")), []).append(player)
        kinds = [(due.must_start or due.must_not_start, players) for (due, _), players in alike.items()]
        # The hardest to place go first: those with no choice of side, and then the most numerous.
        while kinds := sorted((kind for kind in kinds if kind[1]), key=lambda kind: (-kind[0], -len(kind[1]))):
            player = kinds[0][1].pop()
            for players, other in ((like, other) for _, like in kinds for other in like[-3:]):
                if not any(cost(ordered(player, other))):
                    players.remove(other)
                    settled.append(ordered(player, other))
                    break
            else:
                rest.append(player)
    return settled, rest


def _swap_out_faults(pairs: list[Pair], cost: Costing) -> list[Pair]:
    """Lets pairs that cost something in the first four aims exchange partners with other pairs, while that helps."""
    costs = list(map(cost, pairs))
    before: list[int] = []
    while (total := total_cost(*costs)[:4]) != before:
        before = total
        faults = [index for index, aims in enumerate(costs) if any(aims[:4])]
        stride = 1 + len(faults) * len(pairs) // _EXCHANGES_A_PASS
        for turn, index in enumerate(faults):
            for other in range(turn % stride, len(pairs), stride):
                (a, b), (c, d) = pairs[index], pairs[other]
                for ours, theirs in ((ordered(a, c), ordered(b, d)), (ordered(a, d), ordered(b, c))):
                    if other != index and total_cost(cost(ours), cost(theirs)) < total_cost(costs[index], costs[other]):
                        pairs[index], pairs[other] = ours, theirs
                        costs[index], costs[other] = cost(ours), cost(theirs)
    return pairs
