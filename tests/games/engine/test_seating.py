from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from games.engine.lots import shuffled
from games.engine.seating import tables as seating
from games.engine.seating.tables import seat_by_lots, table_sizes


def next_round(players, earlier, *, table_size=4, rounds_after=0, teams=None, lot="lot"):
    tables = seat_by_lots(
        players=players, table_size=table_size, earlier=earlier, rounds_after=rounds_after, teams=teams or {}, lot=lot
    )
    assert sorted(chain(*tables)) == sorted(players)
    assert list(map(len, tables)) == table_sizes(len(players), table_size)
    return tables


def played(counts, *, earlier=(), **settings):
    """A round for each of the counts, of the players numbered up to it."""
    rounds = list(earlier)
    for number, count in enumerate(counts, 1):
        rounds.append(next_round(range(1, count + 1), rounds, rounds_after=len(counts) - number, **settings))
    return rounds


def meetings(rounds):
    return [pair for table in chain(*rounds) for pair in combinations(sorted(table), 2)]


def repeats(rounds):
    return len(meetings(rounds)) - len(set(meetings(rounds)))


def spread(players, count):
    """How much more often one of so many players is named than another."""
    times = Counter(players)
    return max(times.values()) - min(times[player] for player in range(1, count + 1))


@pytest.fixture
def set_steps(monkeypatch):
    """Plans from a search of one length must not be kept for another."""
    seating._revised.cache_clear()
    yield lambda steps: monkeypatch.setattr(seating, "_STEPS", steps)
    seating._revised.cache_clear()


@pytest.fixture
def short_search(set_steps):
    """For games with no perfect plan, where the search uses every step that it has."""
    set_steps(3000)


@pytest.mark.parametrize(
    ("count", "table_size", "sizes"),
    [(0, 4, []), (2, 6, [2]), (5, 4, [3, 2]), (8, 4, [4, 4]), (13, 4, [4, 3, 3, 3]), (13, 6, [5, 4, 4])],
)
def test_table_sizes(count, table_size, sizes):
    assert table_sizes(count, table_size) == sizes


@pytest.mark.parametrize(
    ("count", "table_size", "rounds"),
    [(16, 4, 5), (20, 4, 4), (24, 4, 4), (28, 4, 5), (9, 3, 4), (15, 4, 5), (25, 5, 6), (32, 4, 8), (36, 4, 9)],
)
def test_no_pair_meets_again_and_first_seats_are_shared_out(count, table_size, rounds):
    for lot in range(8):
        game = played([count] * rounds, table_size=table_size, lot=str(lot))
        assert repeats(game) == 0
        assert spread((table[0] for table in chain(*game)), count) <= 1


@pytest.mark.parametrize(("count", "table_size", "rounds"), [(12, 3, 4), (18, 3, 7), (21, 4, 5)])
def test_the_search_finds_plans_that_no_design_gives(count, table_size, rounds):
    assert repeats(played([count] * rounds, table_size=table_size)) == 0


@pytest.mark.parametrize(
    ("teams", "members", "rounds"), [(4, 4, 4), (5, 4, 4), (6, 4, 4), (7, 4, 5), (10, 4, 6), (4, 6, 4), (9, 2, 3)]
)
def test_team_mates_never_meet_where_they_need_not(teams, members, rounds):
    team_of = {player: f"team {player % teams}" for player in range(1, teams * members + 1)}
    for lot in range(5):
        game = played([len(team_of)] * rounds, teams=team_of, lot=str(lot))
        assert repeats(game) == 0
        assert not any(team_of[a] == team_of[b] for a, b in meetings(game))


def test_team_mates_meet_sooner_than_anyone_meets_again(short_search):
    assert repeats(played([16] * 5, teams={player: str(player % 4) for player in range(1, 17)})) == 0


@pytest.mark.parametrize(("count", "rounds"), [(17, 4), (18, 4), (19, 4), (22, 4), (41, 6)])
def test_smaller_tables_are_shared_out(count, rounds):
    game = played([count] * rounds)
    assert repeats(game) == 0
    assert spread((player for table in chain(*game) if len(table) == 3 for player in table), count) <= 1


@pytest.mark.parametrize(
    "counts", [(16, 16, 15, 15, 15), (15, 16, 16, 16, 16), (15, 15, 15, 16, 16), (24, 25, 23, 23), (28, 27, 26, 29, 28)]
)
def test_leavers_and_latecomers_cause_no_repeat(counts):
    for lot in range(3):
        assert repeats(played(counts, lot=str(lot))) == 0


def test_a_first_round_seated_by_hand_still_leads_to_a_perfect_game():
    by_hand = [(1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16)]
    assert repeats(played([16] * 4, earlier=[by_hand])) == 0


def test_repeats_that_cannot_be_avoided_are_the_fewest(short_search):
    # A table of four takes two from each of the last round's two.
    assert repeats(played([8, 8])) == 4


@pytest.mark.parametrize("seed", range(40))
def test_everyone_gets_a_seat_whatever_went_before(set_steps, seed):
    set_steps(400)
    chance, earlier = Random(seed), []
    table_size, teams = chance.randint(3, 6), {player: chance.choice(["", "a", "b"]) for player in range(1, 20)}
    for _ in range(5):
        players = chance.sample(range(1, 31), chance.randint(0, 25))
        tables = next_round(players, earlier, table_size=table_size, rounds_after=chance.randrange(9), teams=teams)
        earlier.append(chance.sample([table[chance.randrange(2) :] for table in tables], len(tables)))


def test_rounds_drawn_ahead_take_one_search_and_a_walk_in_one_shorter_one(short_search, monkeypatch):
    steps, search = [], seating.improved
    monkeypatch.setattr(seating, "improved", lambda *args: steps.append(args[3]) or search(*args))

    first, *_ahead = played([40] * 6)
    assert steps == [3000]
    played([41] * 5, earlier=[first])
    assert steps == [3000, 500]


def test_the_same_facts_give_the_same_seating_on_any_machine():
    game = played([11, 12, 12], table_size=3, teams={1: "a", 2: "a", 3: "a"})
    assert game[-1] == [(8, 9, 1), (2, 4, 6), (5, 7, 10), (12, 11, 3)]
    seating._revised.cache_clear()
    assert next_round(list(range(12, 0, -1)), game[:2], table_size=3, teams={3: "a", 2: "a", 1: "a"}) == game[-1]
    assert shuffled({5, 3, 1, 2, 4}, "lot") == shuffled([1, 2, 3, 4, 5], "lot") == [1, 5, 4, 3, 2]


def test_the_lot_favours_no_neighbour_and_no_seat():
    tables = [next(t for t in next_round(range(1, 9), [], lot=str(lot)) if 1 in t) for lot in range(350)]
    neighbours, seats = Counter(chain(*tables)), Counter(table.index(1) for table in tables)
    assert all(115 < neighbours[other] < 185 for other in range(2, 9))
    assert all(60 < seats[seat] < 115 for seat in range(4))
