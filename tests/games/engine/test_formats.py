import json
from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.draw import obstacle_to_draw, obstacle_to_seeding, with_next_round, with_what_comes_next
from games.engine.formats import format_of
from games.engine.formats.base import Obstacle, with_game, with_rounds
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.engine.stages import is_finished
from standings.scoring.standings import score

CHESS = {"win": 1, "draw": 0.5, "loss": 0, "bye": 1, "sides": True}


def event(count, *, teams=0, **rules):
    numbers = range(1, count + 1)
    players = [{"number": n} | ({"team": f"SP {n % teams}"} if teams else {}) for n in numbers]
    games = [{"name": "Gra", "players": list(numbers), "rules": rules}]
    record = {"format": 2, "event": "Puchar", "rules": {"general": False}, "players": players, "games": games}
    return read_record(json.dumps(record).encode())


def at_tables(count, size=4, **rules):
    return event(count, table_size=size, place_points={size: list(range(size, 0, -1))}, **rules)


def checked(record):
    """Whatever is drawn must be a record that can be read back."""
    assert read_record(to_json(record).encode()) == record
    return record


def lowest_wins(match):
    if match.is_table:
        return replace(match, places={player: place for place, player in enumerate(sorted(match.players), 1)})
    return replace(match, winner=min(match.players), how="played")


def decided(record, result=lowest_wins):
    game = record.games[0]
    rounds = (replace(r, matches=tuple(result(m) if m.is_open else m for m in r.matches)) for r in game.rounds)
    return checked(replace(record, games=(game.with_rounds(rounds),)))


def through_the_rounds(record, result=lowest_wins):
    while obstacle_to_draw(record, record.games[0]) is None:
        record = decided(checked(with_next_round(record, 0)), result)
    return record


def with_finals(record, position):
    drawn = with_what_comes_next(record, position)
    return record if isinstance(drawn, Obstacle) else drawn


def through_the_finals(record, result=lowest_wins):
    while (drawn := checked(with_finals(record, 0))) != record:
        record = decided(drawn, result)
    return record


def seeded(record, count):
    """Start numbers are the seeds."""
    return replace(record, games=(record.games[0].with_stage(-1, seeds=tuple(range(1, count + 1))),))


def line_ups(rounds):
    return [[match.players for match in round_.matches] for round_ in rounds]


def meetings(record):
    tables = (match.players for round_ in record.games[0].rounds for match in round_.matches)
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def places(record):
    return {player: row.place for player, row in score(record).games[0].rows.items()}


def sides_of(record, player):
    matches = (match for round_ in record.games[0].rounds for match in round_.matches)
    return "".join("w" if match.players[0] == player else "b" for match in matches if player in match.players)


@pytest.mark.parametrize("count", [16, 17, 23, 32, 40])
def test_seven_swiss_rounds_give_nobody_one_side_three_times_running(count):
    chance = Random(count)

    def any_result(match):
        winner = chance.choice([None, *match.players, *match.players])
        return replace(match, winner=winner, how="played" if winner else "draw")

    record = through_the_rounds(event(count, rounds=7, **CHESS), any_result)
    assert list(meetings(record).values()) == [1] * (7 * (count // 2))
    for player in range(1, count + 1):
        sides = sides_of(record, player)
        assert "www" not in sides
        assert "bbb" not in sides
        assert abs(sides.count("w") - sides.count("b")) <= 2


def test_half_a_point_counts_in_the_swiss_draw():
    record = with_next_round(event(8, rounds=2, win=0.5, loss=0, bye=0), 0)
    winners = {min(match.players) for match in record.games[0].rounds[0].matches}
    second = with_next_round(decided(record), 0).games[0].rounds[1]
    assert all((match.players[0] in winners) == (match.players[1] in winners) for match in second.matches)


def test_whoever_sits_out_is_not_drawn_and_gets_the_points_asked_for():
    record = decided(with_next_round(event(5, rounds=1, **CHESS), 0, {5: 0.5}))
    assert sorted(record.games[0].rounds[0].players) == [1, 2, 3, 4]
    assert score(record).games[0].rows[5].points == 0.5


@pytest.mark.parametrize("pairing", ["swiss", "lots"])
def test_team_mates_are_kept_apart_in_duels(pairing):
    record = through_the_rounds(event(12, teams=3, pairing=pairing, team_mates_apart=True))
    assert [(b - a) % 3 != 0 for a, b in meetings(record)] == [True] * 24


def test_six_players_follow_bergers_table():
    rounds = line_ups(with_next_round(event(6, pairing="all_play_all"), 0).games[0].rounds)
    (one, six), (two, five), (three, four) = rounds[0]
    number = {player: n for n, player in enumerate((one, two, three, four, five, six), 1)}
    assert [" ".join(f"{number[a]}-{number[b]}" for a, b in pairs) for pairs in rounds] == [
        "1-6 2-5 3-4",
        "6-4 5-3 1-2",
        "2-6 3-1 4-5",
        "6-5 1-4 2-3",
        "3-6 4-2 5-1",
    ]


@pytest.mark.parametrize("count", range(3, 21))
def test_everyone_meets_everyone_once_on_sides_shared_evenly(count):
    record = checked(with_next_round(event(count, pairing="all_play_all", **CHESS), 0))
    assert meetings(record) == Counter(combinations(range(1, count + 1), 2))
    assert [round_.byes for round_ in record.games[0].rounds] == [()] * (count - 1 + count % 2)
    for player in range(1, count + 1):
        sides = sides_of(record, player)
        assert "www" not in sides
        assert "bbb" not in sides
        assert abs(sides.count("w") - sides.count("b")) <= 1


@pytest.mark.parametrize(("count", "obstacle"), [(2, Obstacle.TOO_FEW), (21, Obstacle.TOO_MANY)])
def test_all_play_all_is_for_three_to_twenty(count, obstacle):
    record = event(count, pairing="all_play_all")
    assert obstacle_to_draw(record, record.games[0]) == obstacle


def with_latecomers(record, *, at_the_start):
    game = record.games[0]
    drawn = with_next_round(with_game(record, 0, players=game.players[:at_the_start]), 0).games[0].rounds
    rounds = drawn
    for amendment in format_of(record.rules_of(game)).follow_field(with_rounds(record, 0, drawn), 0, ()):
        rounds = amendment.applied_to(rounds)
    assert all(set(old.matches) <= set(new.matches) for old, new in zip(drawn, rounds, strict=False))
    return checked(with_rounds(record, 0, rounds))


@pytest.mark.parametrize("count", [5, 6, 7])
@pytest.mark.parametrize("late", [0, 1, 2])
def test_in_two_cycles_everyone_starts_once_against_everyone_latecomers_included(count, late):
    record = with_latecomers(event(count, pairing="all_play_all", cycles=2), at_the_start=count - late)
    matches = [match.players for round_ in record.games[0].rounds for match in round_.matches]
    assert sorted(matches) == list(permutations(range(1, count + 1), 2))


@pytest.mark.parametrize(("late", "cycles"), [(1, 1), (2, 1), (1, 2)])
def test_latecomers_give_nobody_one_side_three_times_running_or_three_times_more(late, cycles):
    for count in range(3 + late, 13):
        record = event(count, pairing="all_play_all", cycles=cycles, **CHESS)
        record = with_latecomers(record, at_the_start=count - late)
        for sides in (sides_of(record, player) for player in range(1, count + 1)):
            assert "www" not in sides
            assert "bbb" not in sides
            assert abs(sides.count("w") - sides.count("b")) <= 2


def test_a_latecomer_meets_whoever_would_have_rested():
    record = with_latecomers(event(6, pairing="all_play_all"), at_the_start=5)
    assert meetings(record) == Counter(combinations(range(1, 7), 2))
    assert len(record.games[0].rounds) == 5


def test_a_latecomer_is_drawn_against_a_leaver_too():
    record = event(5, pairing="all_play_all")
    rounds = with_next_round(with_game(record, 0, players=(1, 2, 3, 4)), 0).games[0].rounds
    record = with_game(with_rounds(record, 0, rounds), 0, withdrawn=(2,))
    amendments = format_of(record.rules_of(record.games[0])).follow_field(record, 0, ())
    assert sorted(match.pair for amendment in amendments for match in amendment.added) == [(n, 5) for n in range(1, 5)]


def test_eight_seeds_play_the_usual_bracket():
    record = through_the_finals(seeded(event(8, pairing="knock_out", third_place=True), 8))
    assert line_ups(record.games[0].stage.rounds) == [
        [(1, 8), (4, 5), (2, 7), (3, 6)],
        [(1, 4), (2, 3)],
        [(1, 2), (3, 4)],
    ]
    assert places(record) == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 5, 8: 5}


@pytest.mark.parametrize("count", range(2, 34))
def test_the_best_seeds_get_the_free_passes_and_meet_last(count):
    record = through_the_finals(seeded(event(count, pairing="knock_out"), count))
    rounds = line_ups(record.games[0].stage.rounds)
    for to_go, pairs in enumerate(reversed(rounds)):
        size = 2 << to_go
        assert sorted(pairs) == [(a, size + 1 - a) for a in range(1, size // 2 + 1) if size + 1 - a <= count]
    assert sum(map(len, rounds)) == count - 1
    assert places(record) == {1: 1} | {p: 2 ** ((p - 1).bit_length() - 1) + 1 for p in range(2, count + 1)}
    assert is_finished(record.games[0])


def test_three_finalists_have_no_match_for_third_place():
    record = through_the_finals(seeded(event(3, pairing="knock_out", third_place=True), 3))
    assert line_ups(record.games[0].stage.rounds) == [[(2, 3)], [(1, 2)]]


def test_the_better_seed_goes_on_when_neither_came():
    record = seeded(event(4, pairing="knock_out"), 4)
    record = decided(with_finals(record, 0), lambda match: replace(match, how="both_absent"))
    assert line_ups(with_finals(record, 0).games[0].stage.rounds)[1] == [(1, 2)]


def test_a_leaver_forfeits_their_next_match_in_the_finals():
    record = decided(with_finals(seeded(event(4, pairing="knock_out"), 4), 0))
    (final,) = checked(with_finals(with_game(record, 0, withdrawn=(1,)), 0)).games[0].stage.rounds[1].matches
    assert (final.winner, final.how) == (2, "walkover")


def test_the_finalists_are_the_best_still_in_play():
    record = through_the_rounds(event(6, pairing="all_play_all", finalists=4))
    assert with_finals(with_game(record, 0, withdrawn=(2,)), 0).games[0].stage.seeds == (1, 3, 4, 5)


def test_a_tie_across_the_cut_throws_first():
    record = through_the_rounds(event(6, rounds=1, finalists=2))
    assert obstacle_to_seeding(record, record.games[0]) == Obstacle.THROW_NEEDED


@pytest.mark.parametrize(
    ("size", "semi_finals"),
    [
        (4, [(1, 4, 5, 8), (2, 3, 6, 7)]),
        (4, [(1, 8, 9, 16), (2, 7, 10, 15), (3, 6, 11, 14), (4, 5, 12, 13)]),
        (3, [(1, 6, 7), (2, 5, 8), (3, 4, 9)]),
    ],
)
def test_tables_seeded_in_a_snake_send_their_best_to_the_final(size, semi_finals):
    count = size * len(semi_finals)
    record = through_the_finals(seeded(through_the_rounds(at_tables(count, size, rounds=1, finalists=count)), count))
    assert line_ups(record.games[0].stage.rounds) == [semi_finals, [tuple(range(1, size + 1))]]
    assert [places(record)[player] for player in range(1, size + 1)] == list(range(1, size + 1))


def test_with_too_few_for_semi_finals_the_best_go_straight_to_the_final_table():
    record = through_the_rounds(at_tables(7, rounds=1, finalists=8))
    best = {player for player, row in score(record).games[0].rows.items() if row.points >= 3}
    ((final,),) = line_ups(through_the_finals(record).games[0].stage.rounds)
    assert set(final) == best


def test_swiss_tables_are_filled_in_order_of_standing_with_the_smaller_last():
    record = decided(with_next_round(at_tables(14), 0))
    rows = score(record).games[0].rows
    tables = line_ups(checked(with_next_round(record, 0)).games[0].rounds)[1]
    assert [sorted(rows[player].points for player in table) for table in tables] == [
        [4] * 4,
        [3] * 4,
        [2] * 3,
        [1, 1, 2],
    ]


@pytest.mark.parametrize(("count", "size", "rounds"), [(16, 4, 5), (20, 4, 4), (24, 4, 4), (28, 4, 5), (9, 3, 4)])
def test_tables_by_lots_repeat_no_pair(count, size, rounds):
    record = through_the_rounds(at_tables(count, size, rounds=rounds, pairing="lots"))
    assert list(meetings(record).values()) == [1] * (rounds * count * (size - 1) // 2)


def test_tables_by_lots_keep_team_mates_apart():
    record = through_the_rounds(at_tables(16, teams=4, pairing="lots", team_mates_apart=True))
    assert [(b - a) % 4 != 0 for a, b in meetings(record)] == [True] * 96


def test_tables_drawn_ahead_follow_a_leaver_without_a_repeat():
    record = at_tables(16, rounds=5, pairing="lots")
    for _ in range(5):
        record = with_next_round(record, 0)
    record = with_game(record, 0, withdrawn=(16,))
    rounds = record.games[0].rounds
    for amendment in format_of(record.rules_of(record.games[0])).follow_field(record, 0, ()):
        rounds = amendment.applied_to(rounds)
    assert [sorted(round_.players) for round_ in rounds[1:]] == [list(range(1, 16))] * 4
    assert set(meetings(checked(with_rounds(record, 0, rounds))).values()) == {1}
