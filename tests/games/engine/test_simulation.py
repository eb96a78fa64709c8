from statistics import fmean, median

import pytest
from msgspec.structs import replace

from games.engine.calling import Caller
from games.engine.draw import with_next_round
from games.engine.facts import stages_for
from games.engine.simulation import evening as simulation
from games.engine.simulation import scaling
from games.engine.simulation.estimate import estimate_length, repeat
from games.engine.simulation.evening import GameSetup, Running, Scenario, each_game_alone, side_by_side
from games.engine.simulation.lengths import Pace
from games.engine.simulation.model_evening import model_evening
from games.engine.simulation.scaling import MOST_MATCHES, scale_model
from tournament.rules import GameSettings, Rules


@pytest.fixture
def punctual(monkeypatch):
    """Every match takes exactly its mean."""
    monkeypatch.setattr(simulation, "minutes_left", lambda mean, luck, elapsed: mean - elapsed)


@pytest.mark.parametrize(("pairing", "share"), [("swiss", 0.51), ("lots", 0.47)])
def test_the_caller_halves_the_model_evening(pairing, share):
    halls = [(model_evening(seed, rules=Rules(pairing=pairing)), seed) for seed in range(15)]
    one_by_one = median(sum(each_game_alone(*scenario)) for scenario in halls)
    assert 430 < one_by_one < 460
    assert 0.4 < median(side_by_side(*scenario) for scenario in halls) / one_by_one <= share


@pytest.mark.parametrize(("pairing", "minutes"), [("swiss", 80), ("lots", 60)])
def test_only_swiss_drawn_by_hand_waits_for_a_rounds_last_result(punctual, pairing, minutes):
    scenario = model_evening(0, players=12, boards=[4], minutes=[10], rules=Rules(pairing=pairing))
    assert side_by_side(scenario, 0) == 60
    assert each_game_alone(scenario, 0) == [80]
    by_hand = scenario._replace(setups=(scenario.setups[0]._replace(automatic=False),))
    assert side_by_side(by_hand, 0) == minutes


def test_two_people_play_their_games_one_after_another(punctual):
    assert side_by_side(model_evening(0, players=2, boards=[8, 8], minutes=[10, 3]), 0) == 4 * 13


def test_an_evening_goes_on_from_the_matches_at_the_boards(punctual):
    record = with_next_round(model_evening(0, players=2, boards=[1], minutes=[10]).record, 0)
    scenario = Scenario(record, (GameSetup(1, Pace(10), (Running(round=1, first_player=1, board=1, elapsed=7),)),))
    assert scenario.matches_left(0) == 4
    assert side_by_side(scenario, 0) == 33


@pytest.mark.parametrize("details", [{"ended": True}, {"withdrawn": (1,)}])
def test_a_game_that_cannot_be_drawn_takes_no_time(details):
    record, setups = model_evening(0, players=2, boards=[1], minutes=[10])
    scenario = Scenario(replace(record, games=(replace(record.games[0], **details),)), setups)
    assert (scenario.matches_left(0), side_by_side(scenario, 0)) == (0, 0)


@pytest.mark.parametrize("boards", [2, 15])
def test_a_scale_model_takes_about_as_long_as_the_scenario(monkeypatch, boards):
    monkeypatch.setattr(scaling, "MOST_MATCHES", MOST_MATCHES // 2)
    scenario = model_evening(0, players=120, boards=[boards] * 4)
    scenario = Scenario(with_next_round(scenario.record, 1), scenario.setups)
    assert scale_model(scenario).matches_left(0) < 0.6 * scenario.matches_left(0)
    model, full = (fmean(side_by_side(each, seed) for seed in range(3)) for each in (scale_model(scenario), scenario))
    assert model == pytest.approx(full, rel=0.12)


def test_the_largest_scenario_is_cut_down_and_a_small_one_is_left_alone():
    model = scale_model(model_evening(0, players=5000))
    assert sum(map(model.matches_left, range(4))) < 1.1 * MOST_MATCHES
    assert scale_model(model_evening(0)) == model_evening(0)


def test_the_estimate_names_the_game_short_of_boards_and_what_more_would_save(punctual):
    estimate = estimate_length(model_evening(0, players=16, boards=[8, 1], minutes=[12, 10], rules=Rules(rounds=2)))
    assert estimate.slowest == 1
    assert 160 <= estimate.soonest <= estimate.likely <= estimate.latest
    assert [saving[:2] for saving in estimate.savings] == [(1, 1), (1, 2)]
    assert estimate.savings[0].minutes == pytest.approx(80, abs=15)


def test_spare_boards_save_nothing():
    assert estimate_length(model_evening(0, players=4, rules=Rules(rounds=2))).savings == ()


def test_trials_stop_early_when_their_time_is_up():
    assert repeat(str, times=5, seconds=60) == list("01234")
    assert repeat(str, times=5, seconds=0) == list("012")


def of_formats(*settings, players=16, boards=8, minutes=10):
    scenario = model_evening(0, players=players, boards=[boards] * len(settings), minutes=[minutes] * len(settings))
    everyone = tuple(range(1, players + 1))
    games = (
        replace(g, players=everyone, settings=s, stages=stages_for(scenario.record.rules.with_settings(s)))
        for g, s in zip(scenario.record.games, settings, strict=True)
    )
    return scenario._replace(record=replace(scenario.record, games=tuple(games)))


@pytest.mark.parametrize(
    ("settings", "matches", "in_a_row"),
    [
        (GameSettings(pairing="knock_out", third_place=True), 16, 4),
        (GameSettings(pairing="all_play_all", sides=True), 120, 15),
        (GameSettings(rounds=2, finalists=4), 19, 4),
        (GameSettings(rounds=3, table_size=4, scores=True, finalists=8), 15, 5),
        (GameSettings(rounds=3, table_size=4, scores=True, pairing="lots"), 12, 3),
    ],
)
def test_every_format_is_played_to_its_last_match(punctual, settings, matches, in_a_row):
    scenario = of_formats(settings)
    assert (scenario.matches_left(0), side_by_side(scenario, 0)) == (matches, 10 * in_a_row)


def test_a_double_knock_out_is_played_to_its_first_or_second_final(punctual):
    scenario = of_formats(GameSettings(pairing="double_knock_out"))
    assert {side_by_side(scenario, seed) for seed in range(8)} == {80, 90}


def test_a_table_is_not_starved_by_duels_that_keep_taking_its_players(monkeypatch):
    scenario = of_formats(
        GameSettings(rounds=2, table_size=6, scores=True), *[GameSettings(pairing="lots")] * 3, players=12
    )
    calls = []

    def watched(games, just_played):
        made = Caller(games, (), just_played)
        at_tables = {match.key for match in games[0].matches}
        calls.extend(call.key in at_tables for call in made.calls)
        return made

    monkeypatch.setattr(simulation, "Caller", watched)
    for seed in range(10):
        calls.clear()
        side_by_side(scenario, seed)
        # Of 76 calls, the four to tables all come among the first twenty.
        assert (len(calls), sum(calls[:20])) == (76, 4)


def test_a_huge_table_game_is_simulated_on_a_scale_model():
    scenario = of_formats(GameSettings(rounds=4, table_size=4, scores=True, finalists=16), players=2000, boards=100)
    model = scale_model(scenario._replace(record=with_next_round(scenario.record, 0)))
    assert model.matches_left(0) <= MOST_MATCHES + 5
    assert side_by_side(model, 0) > 4 * 5 * 10
