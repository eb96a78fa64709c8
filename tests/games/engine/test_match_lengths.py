from random import Random
from statistics import fmean

import pytest

from games.engine.simulation.lengths import estimate_pace, minutes_left


def lengths(mean, count):
    return [minutes_left(mean, (index + 0.5) / count) for index in range(count)]


def test_matches_average_their_mean_and_a_minute_to_change_over():
    assert fmean(lengths(15, 2000)) == pytest.approx(16, abs=0.05)


def test_a_match_under_way_has_less_left_but_always_something():
    assert minutes_left(15, 0.5) > minutes_left(15, 0.5, elapsed=10) > 0
    assert minutes_left(15, 0.999, elapsed=10_000) > 0


def test_the_setting_stands_until_a_match_is_played():
    assert estimate_pace(10, [], [3, 200]).minutes == pytest.approx(10)


@pytest.mark.parametrize("real", [2, 20, 60])
def test_real_matches_take_over_from_the_setting(real):
    few, many = estimate_pace(10, lengths(real, 2)), estimate_pace(10, lengths(real, 100))
    assert min(10, real) < few.minutes < max(10, real)
    assert many.minutes == pytest.approx(real, rel=0.08)
    assert many.doubt < few.doubt


def test_a_result_forgotten_for_hours_hardly_moves_the_pace():
    assert estimate_pace(10, [*lengths(10, 20), 600], [900]).minutes < 11


def test_results_typed_in_from_paper_are_not_match_lengths():
    assert estimate_pace(10, [*lengths(12, 10), *[0.1] * 30, -5]) == estimate_pace(10, lengths(12, 10))


def test_the_first_to_finish_do_not_make_the_game_look_quick():
    chance = Random(1)
    begun = [minutes_left(15, chance.random()) for _ in range(100)]
    finished = [length for length in begun if length < 12]
    assert estimate_pace(15, finished).minutes < 11
    assert estimate_pace(15, finished, [12] * (100 - len(finished))).minutes == pytest.approx(15, rel=0.1)
