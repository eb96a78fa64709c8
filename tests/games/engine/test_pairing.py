from functools import cache
from itertools import combinations, count, pairwise
from random import Random

import pytest
import rustworkx
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.pairing import BYE, Field, pair_field, small
from games.engine.pairing.plain import in_bands


def every_pairing(entrants):
    if not entrants:
        return [frozenset()]
    first = min(entrants)
    return [
        rest | {(first, other)} for other in entrants - {first} for rest in every_pairing(entrants - {first, other})
    ]


def entrants_of(field):
    return set(field.points) | ({BYE} if len(field.points) % 2 else set())


def aims(field, pairs):
    """Aims 2 to 5 of the rules, written out afresh."""
    holders = [b for a, b in pairs if a == BYE]
    return (
        sum(pair in field.met for pair in pairs),
        sum(field.points[holder] for holder in holders),
        sum((field.points[a] - field.points[b]) ** 2 for a, b in pairs if a != BYE),
        sum(field.other_byes.get(holder, 0) for holder in holders),
    )


def assert_is_the_best_there_is(field):
    pairings = every_pairing(entrants_of(field))

    @cache
    def can_go_on(clean, rounds):
        return not rounds or any(
            can_go_on(tuple(later for later in clean[index + 1 :] if not later & first), rounds - 1)
            for index, first in enumerate(clean)
        )

    def clean_rounds_after(pairs):
        if pairs & field.met:
            return 0
        clean = tuple(later for later in unplayed if not later & pairs)
        rounds = 0
        while rounds < field.rounds_after and can_go_on(clean, rounds + 1):
            rounds += 1
        return rounds

    unplayed = [pairs for pairs in pairings if not pairs & field.met]
    drawn = frozenset(pair_field(field))
    assert drawn in pairings
    ahead = clean_rounds_after(drawn)
    cost = aims(field, drawn)
    for rival in pairings:
        if aims(field, rival) < cost:
            assert clean_rounds_after(rival) < ahead
        elif ahead < field.rounds_after:
            assert clean_rounds_after(rival) <= ahead


def played_field(chance, size, *, rounds, swiss=True, left=0, rounds_after=0):
    """A field after some rounds by the real draw, which `left` people have since left."""
    points, met = dict.fromkeys(range(1, size + left + 1), 0), set()
    for _ in range(rounds):
        for a, b in pair_field(Field(points, met, {}, 0, str(chance.random()))):
            met.add((a, b))
            earned = (0, 2) if a == BYE else chance.choices([(3, 1), (1, 3), (3, 0), (0, 0)], [20, 20, 1, 1])[0]
            for player, gain in zip((a, b), earned, strict=True):
                if swiss and player != BYE:
                    points[player] += gain
    stayed = {player: points[player] for player in chance.sample(sorted(points), size)}
    return Field(stayed, met, {player: chance.randrange(3) for player in stayed}, rounds_after, str(chance.random()))


@pytest.mark.parametrize("size", range(2, 11))
@settings(max_examples=15)
@given(
    seed=st.integers(), rounds=st.integers(0, 9), swiss=st.booleans(), left=st.integers(0, 3), after=st.integers(0, 3)
)
def test_a_small_field_gets_the_brute_force_optimum(size, seed, rounds, swiss, left, after):
    field = played_field(Random(seed), size, rounds=rounds, swiss=swiss, left=left, rounds_after=after)
    assert_is_the_best_there_is(field)


@pytest.mark.parametrize("seed", range(60))
def test_the_look_ahead_is_exact_whoever_has_met_whom(seed):
    chance = Random(seed)
    size = chance.randint(5, 10)
    met = {pair for pair in combinations(range(size + 1), 2) if chance.random() < (0.4 if size > 8 else 0.2)}
    points = {player: chance.randrange(8) for player in range(1, size + 1)}
    assert_is_the_best_there_is(Field(points, met, {}, 3 if size > 8 else 19, str(seed)))


@pytest.mark.parametrize("size", [6, 9, 10])
def test_a_small_field_plays_a_whole_round_robin_without_a_repeat(size):
    chance, met = Random(size), set()
    rounds = size - 1 + size % 2
    for number in range(1, rounds + 1):
        points = {player: chance.randrange(10) for player in range(1, size + 1)}
        pairs = pair_field(Field(points, met, {}, rounds - number, str(number)))
        assert met.isdisjoint(pairs)
        met.update(pairs)


def test_the_look_ahead_gives_up_at_once_on_rounds_that_cannot_be_clean(monkeypatch):
    """All have seven opponents left, but nine of them need the tenth. A plain search is slow to see that."""
    steps, search = count(), small._has_clean_rounds

    def counted(pairings, rounds):
        assert next(steps) < 500
        return search(pairings, rounds)

    monkeypatch.setattr(small, "_has_clean_rounds", counted)
    met = {(1, 9), *pairwise(range(1, 10))}
    assert met.isdisjoint(pair_field(Field(dict.fromkeys(range(1, 11), 0), met, {}, 19, "lot")))


def best_on_the_full_graph(field):
    graph = rustworkx.PyGraph()
    node = {entrant: graph.add_node(entrant) for entrant in sorted(entrants_of(field))}
    for pair in combinations(node, 2):
        cost = sum(aim * 10**power for aim, power in zip(aims(field, [pair]), (16, 11, 3, 0), strict=True))
        graph.add_edge(node[pair[0]], node[pair[1]], 10**18 - cost)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [tuple(sorted((graph[i], graph[j]))) for i, j in matching]


def assert_matches_the_full_graph(field, pairs):
    assert sorted(entrant for pair in pairs for entrant in pair) == sorted(entrants_of(field))
    assert aims(field, pairs) == aims(field, best_on_the_full_graph(field))


@settings(max_examples=60)
@given(
    seed=st.integers(), size=st.integers(11, 90), rounds=st.integers(0, 14), swiss=st.booleans(), left=st.integers(0, 6)
)
def test_a_larger_field_gets_the_optimum_of_the_full_graph(seed, size, rounds, swiss, left):
    field = played_field(Random(seed), size, rounds=rounds, swiss=swiss, left=left)
    assert_matches_the_full_graph(field, pair_field(field))


@pytest.mark.parametrize("seed", range(60))
def test_cutting_the_field_into_bands_loses_nothing(seed):
    """Large groups lie between small ones whose members have all met, and some groups have all had a bye."""
    chance = Random(seed)
    clique, points, met = chance.randint(2, 4), {}, set()
    for level in chance.sample(range(15), 6):
        size = chance.choice([1, clique, clique, 6 * clique + 6 + chance.randrange(9)])
        group = range(len(points) + 1, len(points) + size + 1)
        points |= dict.fromkeys(group, level)
        met.update(pair for at in range(0, size, clique) for pair in combinations(group[at : at + clique], 2))
        met.update((BYE, player) for player in group[: chance.choice([0, 0, size - 1, size])])
    field = Field(points, met, {player: chance.randrange(30) for player in points}, 0, str(seed))
    assert_matches_the_full_graph(field, in_bands(field))


def test_five_thousand_players_are_paired_when_their_leaders_have_all_met():
    points = {player: 20 if player <= 4 else player % 5 for player in range(1, 5001)}
    met = set(combinations(range(1, 5), 2))
    field = Field(points, met, {}, 0, "lot")
    pairs = pair_field(field)
    assert sorted(player for pair in pairs for player in pair) == list(points)
    # Each leader drops 16 points, and the levels of 999 players each pass one down.
    assert aims(field, pairs) == (0, 0, 4 * 16**2 + 2, 0)


@pytest.mark.parametrize("size", [6, 12])
def test_the_lot_favours_no_opponent(size):
    fields = (Field(dict.fromkeys(range(1, size + 1), 0), set(), {}, 0, str(lot)) for lot in range(100 * (size - 1)))
    opponents = [dict(pair_field(field))[1] for field in fields]
    assert all(65 < opponents.count(other) < 135 for other in range(2, size + 1))
