"""Dealing and drawing a game in stages."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.engine.cut import cut
from games.engine.dealing import swapped
from games.engine.draw import next_draw, repeats, with_what_comes_next
from games.engine.facts import GameRecord, Player, Record, Throw, stages_for
from games.engine.formats.base import Obstacle, with_game
from games.engine.groups import annuls, follow_field, group_name, group_of
from games.engine.record.checking import RecordError
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.engine.separating import separated
from games.engine.simulation.evening import GameSetup, Scenario, side_by_side
from games.engine.simulation.lengths import Pace
from games.engine.stages import bracket_of, can_be_joined, is_finished, undrawn_matches
from games.engine.swapping import swap_options
from standings.scoring.standings import score
from tests.games.engine.staged import BRACKET, GROUPS, decided, drawn, rounds, staged, thrown
from tournament.rules import GameSettings, Rules

TABLES = {"table_size": 4, "place_points": {"4": [5, 3, 2, 1]}}


def in_order(count, *stages, **game):
    return staged(count, *stages, seeded=list(range(1, count + 1)), **game)


def stage(record):
    return record.games[0].stage


@pytest.mark.parametrize(
    ("count", "settings", "groups"),
    [
        (7, {"groups": 3}, ((1, 6, 7), (2, 5), (3, 4))),
        (7, {"groups": 3, "grouping": "levels"}, ((1, 2, 3), (4, 5), (6, 7))),
        (5, {"groups": 4}, ((1, 4, 5), (2, 3))),
        (2, {"groups": 4, "cycles": 2}, ((1, 2),)),
    ],
)
def test_groups_are_dealt_in_the_entering_order(count, settings, groups):
    assert stage(drawn(in_order(count, GROUPS | settings))).groups == groups


def test_the_seeded_come_first_unless_it_is_all_by_lot():
    def seeds(**settings):
        return [stage(drawn(staged(8, BRACKET | settings, seeded=[7, 3], seed=s))).seeds for s in "abcdefgh"]

    assert {order[:2] for order in seeds()} == {(7, 3)}
    assert len(set(seeds())) > 1
    assert len({order[0] for order in seeds(seeding="lot")}) > 1


@pytest.mark.parametrize("seed", "abcdef")
def test_unseeded_team_mates_are_dealt_apart(seed):
    teams = "AAAABBBBCCCCDDDD"
    settings = GROUPS | {"groups": 4, "team_mates_apart": True}
    groups = stage(drawn(staged(16, settings, teams=teams, seeded=[1, 5], seed=seed))).groups
    assert [sorted(teams[player - 1] for player in group) for group in groups] == [list("ABCD")] * 4
    assert (groups[0][0], groups[1][0]) == (1, 5)


def test_each_odd_group_has_its_own_bye_and_its_own_swaps():
    record = drawn(in_order(10, {"groups": 2}))
    group, (first,) = group_of(stage(record).groups), stage(record).rounds
    assert sorted(group[player] for player in first.byes) == [0, 1]
    assert {group[player] for player in swap_options(record, record.games[0], 1, 1)} == {0}


@pytest.mark.parametrize("pairing", ["swiss", "lots", "all_play_all"])
def test_a_latecomer_joins_the_smallest_group(pairing):
    first = {"rules": {"pairing": pairing, "groups": 2}, "groups": [[1, 2, 3], [4, 5]]}
    record = with_game(drawn(staged(6, first, players=[1, 2, 3, 4, 5])), 0, players=(1, 2, 3, 4, 5, 6))
    record = drawn(decided(record) if pairing == "swiss" else record)
    assert stage(record).groups == ((1, 2, 3), (4, 5, 6))
    assert 6 in stage(record).rounds[1].players or 6 in stage(record).rounds[2].players


def test_rounds_drawn_ahead_follow_a_leaver_in_every_group():
    record = with_game(drawn(drawn(in_order(10, {"pairing": "lots", "groups": 2}))), 0, withdrawn=(1,))
    (amendment,) = follow_field(record, 0, ())
    second = amendment.applied_to(stage(record).rounds)[1]
    assert (sorted(second.players), group_of(stage(record).groups)[second.byes[0]]) == (list(range(2, 11)), 1)


@pytest.mark.parametrize("pairing", ["swiss", "lots"])
def test_those_who_cannot_be_seated_sit_out_in_turn(pairing):
    record = staged(5, {"pairing": pairing, "rounds": 5, "least_at_table": 3, **TABLES})
    for _ in range(5):
        record = decided(drawn(record))
    out = [one for round_ in stage(record).rounds for one in round_.requested_byes.items()]
    assert sorted(out) == [(player, 2) for player in range(1, 6)]


def test_a_latecomer_lets_everyone_be_seated_in_a_round_drawn_ahead():
    record = drawn(drawn(staged(6, {"pairing": "lots", "least_at_table": 3, **TABLES}, players=[1, 2, 3, 4, 5])))
    (amendment,) = follow_field(with_game(record, 0, players=(1, 2, 3, 4, 5, 6)), 0, ())
    assert ([len(match.players) for match in amendment.added], amendment.requested_byes) == ([3, 3], {})


def test_two_players_change_groups():
    assert swapped(stage(drawn(in_order(4, GROUPS))), 4, 2).groups == ((1, 2), (4, 3))


def test_a_leaver_is_annulled_below_half_of_their_matches():
    def is_annulled(played):
        matches = rounds(*((1, other) for other in range(2, 2 + played)))
        matches += [{"matches": [{"a": 1, "b": other}]} for other in range(2 + played, 6)]
        rules = {"pairing": "all_play_all", "annul_leavers": True}
        return annuls(stage(staged(5, {"rules": rules, "groups": [[1, 2, 3, 4, 5]], "rounds": matches})), 1)

    assert (is_annulled(1), is_annulled(2)) == (True, False)


def test_a_leavers_group_moves_up():
    record = with_game(decided(drawn(in_order(8, GROUPS, BRACKET | {"field": 4}))), 0, withdrawn=(1,))
    assert sorted(stage(drawn(record)).seeds) == [2, 3, 4, 5]


def test_ending_early_ends_only_the_present_stage_and_nobody_joins_a_later_one():
    record = with_game(decided(drawn(staged(4, {"rounds": 3}, {"rounds": 2}))), 0, ended=True)
    game = drawn(record).games[0]
    assert (game.reached, game.ended, len(game.stage.rounds), can_be_joined(game)) == (1, False, 1, False)


@pytest.mark.parametrize("later", [GROUPS, {"rounds": 2}, BRACKET])
def test_a_later_stage_is_drawn_even_for_one_player(later):
    record = with_game(decided(drawn(in_order(4, GROUPS, later))), 0, withdrawn=(2, 3, 4))
    assert score(drawn(record)).games[0].winner == 1


def test_meeting_again_in_a_later_stage_is_no_repeat():
    record = drawn(decided(drawn(staged(2, {"rounds": 1}, {"rounds": 1}))))
    assert repeats(record.games[0]) == set()


def test_a_group_too_large_for_all_play_all_is_not_drawn():
    assert with_what_comes_next(staged(41, GROUPS), 0) == Obstacle.TOO_MANY


def test_the_forecast_counts_and_plays_every_stage():
    record = staged(20, GROUPS | {"groups": 4}, GROUPS | {"field": 8}, BRACKET | {"field": 4})
    assert undrawn_matches(record, record.games[0]) == 40 + 12 + 3
    assert side_by_side(Scenario(record, (GameSetup(1, Pace(10)),)), 0) > 55 * 8


def test_groups_are_named_past_the_alphabet():
    assert list(map(group_name, (0, 25, 26, 63))) == ["A", "Z", "AA", "BL"]


@pytest.mark.parametrize("seed", range(40))
def test_a_groups_first_two_are_in_different_halves(seed):
    chance = Random(seed)
    groups = chance.randint(2, 12)
    count = chance.randint(3 * groups, 5 * groups)
    field = chance.choice([None, 2 * groups, chance.randint(2 * groups, count)])
    record = drawn(staged(count, GROUPS | {"groups": groups}, BRACKET | {"field": field}, seed=str(seed)))
    record = decided(record, lambda players: chance.sample(players, 2))
    record = thrown(record, *chance.sample(range(1, count + 1), count))
    entering = [player for level in cut(record, record.games[0]).through for player in level]
    game = drawn(record).games[0]
    opening = [slot for slot in bracket_of(game).slots if slot.round == 1]
    upper = {player for slot in opening[: len(opening) // 2] for player in slot.players}
    for group in score(record).games[0].stages[0].groups:
        first, second, *_rest = group.rows
        assert (first in upper) != (second in upper)
    assert list(game.stage.seeds[:groups]) == entering[:groups]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(("groups", "field"), [(6, 16), (4, 16), (2, 8), (8, 32)])
def test_up_to_four_group_mates_are_in_different_quarters(groups, field, seed):
    chance = Random(seed)
    order = [group + 100 * place for place in range(4) for group in chance.sample(range(1, groups + 1), groups)][:field]
    seeds = separated(order, {player: player % 100 for player in order}, Rules(pairing="knock_out"), str(seed))
    quarters = Counter((player % 100, "ABCDDCBA"[rank % 8]) for rank, player in enumerate(seeds))
    assert max(quarters.values()) == 1
    assert [player // 100 for player in seeds] == [player // 100 for player in order]


@pytest.mark.parametrize("seed", range(40))
def test_any_game_in_stages_is_played_to_its_end(seed):
    chance = Random(seed)
    count, at_tables = chance.randint(2, 18), seed % 3 == 0

    def of_rounds(**more):
        pairing = chance.choice(["swiss", "lots"] + ["all_play_all"] * (not at_tables))
        choices = {"groups": chance.randint(1, 4), "grouping": chance.choice(["snake", "levels"]), "rounds": 2}
        return {"pairing": pairing, "least_at_table": chance.randint(2, 4) if at_tables else 2, **choices, **more}

    later = [of_rounds(field=chance.choice([None, 5, 8]), carry=True), BRACKET | {"field": chance.choice([4, 8])}]
    stages = [of_rounds(), *(one for one in later if chance.random() < 0.7)]
    record = staged(count, *stages, rules=TABLES if at_tables else {"sides": True}, seed=str(seed))
    while not (standings := score(record)).final:
        if standings.dice_needed:
            assert is_finished(record.games[0]) or next_draw(record, record.games[0]).obstacle == Obstacle.THROW_NEEDED
            record = thrown(record, *standings.dice_needed[0].players)
        else:
            record = decided(drawn(record), lambda players: chance.sample(players, len(players)))
    for played in record.games[0].stages:
        group = group_of(played.groups or [played.seeds])
        assert all(
            group[a] == group[b] for r in played.rounds for m in r.matches for a, b in combinations(m.players, 2)
        )
    assert standings.games[0].winner in stage(record).entrants


PAIRS = {"rules": GROUPS, "groups": [[1, 2], [3, 4]]}


@pytest.mark.parametrize(
    ("stages", "game", "message"),
    [
        ([{}] * 4, {}, "stages: there are 4, and a game has 1 to 3"),
        ([{}], {"rounds": rounds((1, 2))}, "rounds: format 3 has stages in place of"),
        ([{}], {"rules": {"finalists": 2}}, "rules.finalists: in format 3"),
        ([{}], {"rules": {"groups": 2}}, "unknown field `groups`"),
        ([{}], {"seeded": [9]}, "seeded: unknown player 9"),
        ([{"finalists": 2}], {}, "unknown field `finalists`"),
        ([{"grouping": "hat"}], {}, r"stages\[0\].rules.grouping: .*it can be snake, levels"),
        ([BRACKET, {}], {}, "stage 1, rules.pairing: A bracket can only be the last"),
        ([BRACKET | {"groups": 2}], {}, "stage 1, rules.groups: A bracket has no groups"),
        ([{"field": 2}], {}, "stage 1, rules.field"),
        ([{"carry": True}], {}, "stage 1, rules.carry"),
        ([{"annul_leavers": True}], {}, "stage 1, rules.annul_leavers"),
        ([{"least_at_table": 5, **TABLES}], {}, "stage 1, rules.least_at_table"),
        ([{}, BRACKET | {"table_size": 4, "field": 6}], {}, "stage 2, rules.field: .* can be: 4, 8, 16"),
        ([{}, {"tie_breaks": ["score"]}], {}, "stage 2, rules.tie_breaks: .*needs scores"),
        ([{"rules": {}, "rounds": rounds((1, 2))}], {}, "stage 1: it has no groups"),
        ([{"rules": {}, "seeds": [1, 2]}], {}, "stage 1, seeds: a stage of swiss has none"),
        ([PAIRS | {"groups": [[1, 2], [2, 3]]}], {}, "stage 1, groups: player 2 appears twice"),
        ([PAIRS | {"groups": [[1], [2], [3]]}], {}, "stage 1, groups: there are 3"),
        ([PAIRS | {"rounds": rounds((1, 3))}], {}, "stage 1, round 1, match 1: its players are in different groups"),
        ([PAIRS | {"groups": [[1, 2]], "rounds": rounds((3, 4))}], {}, "round 1: player 3 is in none of the groups"),
        ([PAIRS | {"rules": {"groups": 2}, "rounds": [{"byes": [1, 2]}]}], {}, "round 1: one group has two byes"),
        ([PAIRS | {"annulled": [1]}], {}, "stage 1, annulled: .*rules.annul_leavers"),
        ([PAIRS | {"adjustments": [{"player": 9, "points": 1}]}], {}, "stage 1, adjustments: unknown player 9"),
        ([PAIRS, {"rules": BRACKET, "seeds": [1, 3]}], {}, "stage 2: it is drawn, and stage 1 is not over"),
        (
            [PAIRS | {"rounds": rounds((1, 2))}, {"rules": BRACKET | {"field": 2}, "seeds": [1, 2, 3]}],
            {},
            "stage 2: there are 3 seeds, and rules.field allows 2",
        ),
    ],
)
def test_a_bad_record_is_refused_with_the_place_and_the_cause(stages, game, message):
    with pytest.raises(RecordError, match=message):
        staged(4, *stages, **game)


def test_older_formats_refuse_stages():
    text = to_json(staged(4, GROUPS)).replace('"format": 3', '"format": 2')
    with pytest.raises(RecordError, match=r'stages: .*needs "format": 3'):
        read_record(text.encode())


def test_rounds_and_finals_score_the_same_when_written_as_stages():
    own, numbers = GameSettings(rounds=1, finalists=2), tuple(range(1, 7))
    throws = (Throw(scores={number: number for number in numbers}),)
    game = GameRecord("Go", numbers, stages_for(Rules().with_settings(own)), settings=own)
    game = game.with_stage(0, throws=throws).with_stage(1, throws=throws)
    record = Record(format=2, event="Puchar", rules=Rules(), players=tuple(map(Player, numbers)), games=(game,))
    record = decided(drawn(decided(drawn(record))))
    in_stages = read_record(to_json(with_game(record, 0, seeded=(1,))).encode())
    assert (record.least_format, in_stages.format) == (2, 3)
    assert [(r.player, r.place, r.points) for r in score(in_stages).games[0].rows.values()] == [
        (r.player, r.place, r.points) for r in score(record).games[0].rows.values()
    ]
