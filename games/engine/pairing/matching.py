"""The exact answer, as a weighted matching in a graph."""

from collections.abc import Sequence
from itertools import combinations

from games.engine.pairing.field import BYE, Costing, Field, Pair, ordered


def best_among(field: Field, entrants: Sequence[int], cost: Costing) -> list[Pair]:
    """The cheapest pairing of those entrants, any of whom may meet any other."""
    players = [entrant for entrant in entrants if entrant != BYE]
    return cheapest_matching(field, players, list(combinations(sorted(entrants), 2)), cost)


def cheapest_matching(field: Field, players: Sequence[int], pairs: Sequence[Pair], costing: Costing) -> list[Pair]:
    """The cheapest choice among those pairs that takes in everyone. The lot parts equal choices."""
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
    return sorted(ordered(graph[i], graph[j]) for i, j in matching)
