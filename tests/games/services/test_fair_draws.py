"""Draws that players would dispute: walkovers in an all-play-all, sides, the bye, and who sits with whom."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.draw import with_next_round, with_what_comes_next
from games.engine.facts import Match, Round
from games.engine.formats.base import with_game, with_rounds
from games.engine.formats.duels import paired_by_hand
from games.engine.seating.tables import seat_by_standing
from games.services.ending import end_game, reopen_game
from games.services.pairs import pair_with_opponent, swap_players
from registration.services import attendance
from standings.loading import load_record
from tests.factories import arrive
from tests.formats import CHESS, LEAGUE, enter, play_on
from tests.games.engine.test_formats import at_tables, checked, event, through_the_rounds
from tests.games.services.test_playing_formats import begun, open_rows, person, played, wins


def sides(rounds, player):
    return "".join("WB"[m.players[1] == player] for round_ in rounds for m in round_.matches if player in m.players)


def walkovers(game):
    return Counter(match.winner for round_ in game.rounds for match in round_.matches if match.how == "walkover")


def round_of(*matches, bye=None):
    return Round(tuple(Match(match[:2], *match[2:]) for match in matches), (bye,) if bye else ())


@pytest.mark.parametrize("count", range(3, 21))
def test_two_cycles_give_nobody_one_side_three_times_running(count):
    rounds = with_next_round(event(count, **LEAGUE, cycles=2), 0).games[0].rounds
    assert sorted(m.players for round_ in rounds for m in round_.matches) == list(permutations(range(1, count + 1), 2))
    for player in range(1, count + 1):
        assert "WWW" not in sides(rounds, player)
        assert "BBB" not in sides(rounds, player)


@pytest.mark.parametrize("cycles", [1, 2])
def test_a_latecomer_gets_the_walkover_that_everyone_else_had(db, cycles):
    league, _game = begun(LEAGUE | {"cycles": cycles}, 4)
    attendance.go_home(person=person(league, 1), actor=None)
    arrive(league)
    assert walkovers(play_on(league).record.games[0]) == dict.fromkeys([2, 3, 4, 5], cycles)


def test_the_draw_command_gives_a_latecomer_that_walkover_too():
    record = event(5, **LEAGUE)
    rounds = with_next_round(with_game(record, 0, players=(1, 2, 3, 4)), 0).games[0].rounds
    drawn = checked(with_what_comes_next(with_game(with_rounds(record, 0, rounds), 0, withdrawn=(2,)), 0))
    assert walkovers(drawn.games[0]) == {5: 1}


def league_after_one_result(count):
    """The game, and those who are not in the match that was played."""
    league, game = begun(LEAGUE, count)
    row = open_rows(league)[0]
    wins(league, row, row.facts.players[0])
    return league, game, sorted(set(range(1, count + 1)) - set(row.facts.pair))


@pytest.mark.parametrize("count", [5, 6])
def test_ending_and_reopening_an_all_play_all_changes_nothing(db, count):
    league, game, others = league_after_one_result(count)
    for leaver in others[:2]:
        attendance.go_home(person=person(league, leaver), actor=None)
    enter(league, open_rows(league)[-1], "second:walkover")
    before = [set(round_.matches) for round_ in played(league).rounds]
    for _time in range(2):
        end_game(game=game, actor=None)
        assert len(played(league).rounds) == 1
        reopen_game(game=game, actor=None)
        assert [set(round_.matches) for round_ in played(league).rounds] == before


@pytest.mark.parametrize("while_ended", [True, False])
def test_a_leaver_who_returns_gets_the_reopened_rounds_back(db, while_ended):
    league, game, (leaver, *_others) = league_after_one_result(6)
    attendance.go_home(person=person(league, leaver), actor=None)
    end_game(game=game, actor=None)
    if while_ended:
        attendance.come_back(person=person(league, leaver), actor=None)
    reopen_game(game=game, actor=None)
    if not while_ended:
        attendance.come_back(person=person(league, leaver), actor=None)
    assert all(match.is_open for round_ in played(league).rounds[1:] for match in round_.matches)
    assert len(played(league).rounds) == 5


def test_pairing_the_bye_holder_gives_no_third_white(db):
    rounds = round_of((1, 2, 1), bye=3), round_of((1, 3, 1), bye=2), round_of((2, 3), bye=1)
    cup = load_record(record=with_rounds(event(4, **CHESS), 0, rounds), slug="cup")
    pair_with_opponent(game=cup.games.get(), actor=None, number=3, latecomer=4, opponent=1)
    assert sides(played(cup).rounds, 1) == "WWB"


def test_a_swap_gives_no_third_white(db):
    rounds = round_of((1, 2, 1), (3, 4, 3)), round_of((1, 4, 1), (2, 3, 2)), round_of((3, 1), (4, 2))
    cup = load_record(record=with_rounds(event(4, **CHESS), 0, rounds), slug="cup")
    swap_players(round_=cup.games.get().rounds.last(), actor=None, one=1, other=4, seen=3)
    assert [sides(played(cup).rounds, player) for player in (1, 4)] == ["WWB", "BBW"]


@pytest.mark.parametrize(("later", "starter"), [((1, 3), 2), ((3, 1), 1)])
def test_a_pair_made_by_hand_suits_the_rounds_drawn_ahead(later, starter):
    record = with_rounds(event(3, **CHESS, pairing="lots"), 0, (Round(), round_of(later), round_of(later)))
    assert paired_by_hand(record, 0, 1, 1, 2).players[0] == starter


@pytest.mark.parametrize(("bye", "holders"), [(1, {3, 4}), (0.5, {1})])
@pytest.mark.parametrize(
    "first",
    [
        round_of((1, 2, 1, "walkover"), (3, 4, None, "draw"), bye=5),
        replace(round_of((3, 4, None, "draw"), bye=5), requested_byes={1: 1, 2: 0}),
    ],
)
def test_a_bye_worth_a_win_avoids_whoever_has_had_a_free_point(first, bye, holders):
    rounds = first, round_of((4, 1, 4), (5, 3, 3), bye=2)
    record = with_rounds(event(5, **CHESS | {"bye": bye}), 0, rounds)
    assert with_next_round(record, 0).games[0].rounds[-1].byes[0] in holders


@pytest.mark.parametrize(("count", "size"), [(12, 4), (15, 5)])
def test_by_lots_no_pair_sits_together_in_every_round(count, size):
    rounds = through_the_rounds(at_tables(count, size, pairing="lots", rounds=3)).games[0].rounds
    met = Counter(pair for round_ in rounds for m in round_.matches for pair in combinations(sorted(m.players), 2))
    assert max(met.values()) == 2


@pytest.mark.parametrize("seed", range(20))
def test_swiss_tables_keep_the_order_and_seat_equals_with_the_fewest_repeats(seed):
    chance = Random(seed)
    earlier = [[order[:4], order[4:]] for order in (chance.sample(range(1, 9), 8) for _ in range(2))]
    met = Counter(pair for round_ in earlier for table in round_ for pair in combinations(sorted(table), 2))
    level = {2, 3, 4, 5, 6}

    def cost(top):
        tables = top, set(range(1, 9)) - set(top)
        return sum(met[pair] ** 2 - max(0, met[pair] - 1) ** 2 for t in tables for pair in combinations(sorted(t), 2))

    top, bottom = seat_by_standing(levels=[{1}, level, {7, 8}], table_size=4, earlier=earlier, lot=str(seed))
    assert 1 in top
    assert {7, 8} < set(bottom)
    assert cost(top) == min(cost((1, *others)) for others in combinations(level, 3))
