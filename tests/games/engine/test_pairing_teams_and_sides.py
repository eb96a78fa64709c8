from dataclasses import replace
from hashlib import sha256
from itertools import combinations, product
from random import Random

import pytest
import rustworkx

from games.engine import pairing
from games.engine.pairing import BYE, Field, pair_field, with_sides
from tests.games.engine.test_pairing import entrants_of, every_pairing


def is_wrong(sides, starts):
    after = [*sides, starts]
    return after[-3:] == [starts] * 3 or after.count(starts) - after.count(not starts) >= 3


def aims(field, matches):
    """The aims in their order, written out afresh, for matches with the starter first."""
    holders = [max(match) for match in matches if BYE in match]
    played = [match for match in matches if BYE not in match]
    seats = [(field.sides[p], p == a) for a, b in played for p in (a, b)] if field.sides is not None else []
    return (
        sum(tuple(sorted(match)) in field.met for match in matches),
        sum(a in field.teams and field.teams[a] == field.teams.get(b) for a, b in played),
        sum(is_wrong(sides, starts) for sides, starts in seats),
        sum(field.points[holder] for holder in holders),
        sum((field.points[a] - field.points[b]) ** 2 for a, b in played),
        -sum(sides[-1:] == [not starts] for sides, starts in seats),
        sum(field.other_byes.get(holder, 0) for holder in holders),
    )


def drawn(field):
    matches = [with_sides(field, pair) for pair in pair_field(field)]
    assert sorted(entrant for match in matches for entrant in match) == sorted(entrants_of(field))
    return matches


def any_field(seed, size, *, point=1):
    """Has teams, sides or both, and a past that no draw would have given."""
    chance, players = Random(seed), range(1, size + 1)
    has_teams, has_sides = [(True, True), (True, False), (False, True)][seed % 3]
    density, names = chance.choice([0.05, 0.3, 0.7]), chance.choice(["ab", "aaab", "abcdef"])
    return Field(
        points={player: point * chance.randrange(5) for player in players},
        met={pair for pair in combinations(range(size + 1), 2) if chance.random() < density},
        other_byes={player: chance.randrange(3) for player in players},
        rounds_after=0,
        lot=str(seed),
        teams={player: chance.choice(names) for player in players if has_teams and chance.random() < 0.9},
        sides={p: [chance.random() < 0.6 for _ in range(chance.randrange(6))] for p in players} if has_sides else None,
    )


def best_on_the_full_graph(field):
    graph = rustworkx.PyGraph()
    node = {entrant: graph.add_node(entrant) for entrant in sorted(entrants_of(field))}
    ways = {}
    for a, b in combinations(node, 2):
        own, ways[a, b] = min((aims(field, [way]), way) for way in ((a, b), (b, a)))
        cost = sum(aim * 10**power for aim, power in zip(own, (30, 27, 24, 19, 6, 2, 0), strict=True))
        graph.add_edge(node[a], node[b], 10**32 - cost)
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [ways[tuple(sorted((graph[i], graph[j])))] for i, j in matching]


def swiss(seed, size, rounds, teams=None):
    """Each round's field and matches. Points are doubled: a win pays 2 and a draw 1."""
    chance, players = Random(seed), range(1, size + 1)
    field = Field(dict.fromkeys(players, 0), set(), {}, 0, "", teams or {}, {player: [] for player in players})
    for number in range(1, rounds + 1):
        field = replace(field, rounds_after=rounds - number, lot=f"{seed}/{number}")
        matches = drawn(field)
        yield field, matches
        for a, b in matches:
            field.met.add((min(a, b), max(a, b)))
            earned = 0 if a == BYE else chance.choice([0, 0, 1, 2, 2, 2])
            field.points[b] += 2 - earned
            if a != BYE:
                field.points[a] += earned
                field.sides[a].append(True)
                field.sides[b].append(False)


@pytest.mark.parametrize("size", range(2, 9))
def test_a_small_field_gets_the_best_of_all_pairs_and_sides(size):
    for seed in range(15):
        field = any_field(seed, size)
        assert aims(field, drawn(field)) == min(
            aims(field, matches)
            for pairs in every_pairing(entrants_of(field))
            for matches in product(*((pair, pair[::-1]) for pair in pairs))
        )


@pytest.mark.parametrize("seed", range(45))
def test_a_larger_field_gets_the_optimum_of_the_full_graph(seed):
    field = any_field(seed, 9 + seed * 7 % 32, point=10_000 if seed % 2 else 1)
    assert aims(field, drawn(field)) == aims(field, best_on_the_full_graph(field))


@pytest.mark.parametrize("seed", range(6))
def test_looking_ahead_comes_before_teams_and_sides(seed):
    for field, matches in swiss(seed, 6, 5, teams={1: "a", 2: "a", 3: "a", 4: "b", 5: "b", 6: "b"}):
        assert aims(field, matches)[0] == 0


@pytest.mark.parametrize("size", range(16, 41))
def test_nobody_has_one_side_three_times_running_in_seven_rounds(size):
    for field, matches in swiss(size, size, 7):
        assert aims(field, matches)[:3] == (0, 0, 0)


@pytest.mark.parametrize("names", ["", "ab", "aaab", "abcdefg"])
def test_a_field_paired_piecemeal_meets_the_weightiest_aims_as_well_as_any(monkeypatch, names):
    monkeypatch.setattr(pairing, "_EXACT_UP_TO", 40)
    monkeypatch.setattr(pairing.huge, "_BAND", 24)
    teams = {player: names[player % len(names)] for player in range(1, 82) if names}
    for field, matches in swiss(names, 81, 4, teams):
        assert aims(field, matches)[:4] == aims(field, best_on_the_full_graph(field))[:4]


def test_a_thousand_players_nearly_all_change_sides_against_their_equals():
    for field, matches in swiss(0, 1001, 3):
        repeats, _, wrong_sides, bye_points, gaps, *_ = aims(field, matches)
        assert (repeats, wrong_sides, bye_points) == (0, 0, 0)
        assert gaps < len(set(field.points.values()))
        last_changes = -aims(field, matches)[5]
    assert last_changes > 900


@pytest.mark.parametrize(
    ("starter", "other"),
    [("wbb", "bwb"), ("b", ""), ("", "w"), ("bbwb", "wwbw"), ("bwb", "wb"), ("wbbw", "bwbw"), ("bbw", "bw")],
)
def test_who_starts(starter, other):
    for a, b, lot in ((1, 2, "x"), (2, 1, "x"), (1, 2, "y")):
        sides = {a: [side == "w" for side in starter], b: [side == "w" for side in other]}
        assert with_sides(Field({1: 0, 2: 0}, set(), {}, 0, lot, sides=sides), (1, 2)) == (a, b)


def test_the_lot_says_who_starts_in_the_first_round():
    starters = [with_sides(Field({1: 0, 2: 0}, set(), {}, 0, str(lot), sides={}), (1, 2))[0] for lot in range(200)]
    assert 75 < starters.count(1) < 125


def test_people_with_a_blank_team_are_no_team_mates():
    points = {1: 9, 2: 9, 3: 0, 4: 0}
    assert pair_field(Field(points, set(), {}, 0, "lot", {1: "", 2: "", 3: "a"})) == [(1, 2), (3, 4)]


def test_without_teams_and_sides_the_draws_are_those_of_the_first_release():
    """An event that was begun with it plays on with the same pairs."""
    draws = []
    for size in (*range(2, 24), 41, 120):
        points, met = dict.fromkeys(range(1, size + 1), 0), set()
        for number in range(7):
            pairs = pair_field(Field(points, met, {p: p % 3 for p in points}, 6 - number, f"{size}/{number}"))
            draws.append(pairs)
            met.update(pairs)
            for _, winner in pairs:
                points[winner] += 2
    assert sha256(repr(draws).encode()).hexdigest()[:16] == "78b1b4aaf92312e9"
