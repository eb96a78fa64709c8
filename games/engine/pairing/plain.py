"""Pairs a larger field that has no teams or sides, quickly and still at the least cost."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from games.engine.pairing.field import BYE, Field, Pair, ordered
from games.engine.pairing.matching import cheapest_matching

SHUFFLES = 40


def neighbours(field: Field) -> list[Pair] | None:
    """Pairs neighbours by points, or gives None if every shuffle has a repeat.

    Neighbours have the least gaps there are, so any such pairing without a repeat is a best one.
    """
    claims = {player: field.cost((BYE, player)) for player in field.points}
    best_claim = min(claims.values())
    groups = field.groups(0)
    for attempt in range(SHUFFLES):
        order = list(chain(*groups.values()))
        if len(order) % 2:
            holder = next(player for player in order if claims[player] == best_claim)
            order.remove(holder)
            order += [BYE, holder]
        pairs = list(map(ordered, order[::2], order[1::2]))
        if field.met.isdisjoint(pairs):
            return pairs
        for points in {field.points[e] for pair in pairs if pair in field.met for e in pair if e != BYE}:
            groups[points] = field.shuffled(groups[points], f"{attempt}/{points}")
    return None


def in_bands(field: Field) -> list[Pair]:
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
                index = next(i for i in reversed(range(len(group))) if ordered(player, group[i]) not in field.met)
                pairs.append(ordered(player, group.pop(index)))
            band = [claimant]
        band += group
    return pairs + _exact_matching(field, band, most_met)


def _exact_matching(field: Field, players: Sequence[int], most_met: int) -> list[Pair]:
    """The best pairing of one band, whose players come in order of points.

    Two who are over 4m + 4 places apart can swap partners with some pair between them at no cost, so they need no edge.
    """
    reach = 4 * most_met + 4
    pairs = [ordered(a, b) for index, a in enumerate(players, 1) for b in players[index : index + reach]]
    pairs += [(BYE, player) for player in players] if len(players) % 2 else []
    return cheapest_matching(field, players, pairs, field.cost)
