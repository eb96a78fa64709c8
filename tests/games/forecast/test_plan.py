import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.management.commands import plan as plan_command


def plan(line):
    out = StringIO()
    call_command("plan", *line.split(), stdout=out)
    return out.getvalue()


def test_the_model_evening_takes_under_four_hours_instead_of_over_seven(monkeypatch):
    monkeypatch.setattr(plan_command, "repeat", lambda trial, times, seconds: list(map(trial, range(15))))
    answer = json.loads(plan("--players 37 --boards 8 --json"))
    assert set(answer) == {"minutes", "minutes_one_game_at_a_time"}
    assert 200 < answer["minutes"] < 240
    assert 420 < answer["minutes_one_game_at_a_time"] < 470


def test_other_games_and_rounds_can_be_given():
    answer = json.loads(plan("--players 4 --boards 1 --minutes 29 --rounds 3 --pairing lots --json"))
    assert answer["minutes"] == pytest.approx(6 * 30, rel=0.1)


@pytest.mark.parametrize(("language", "words"), [("en", "number 2, with its 10-minute"), ("pl", "numer 2, z partiami")])
def test_the_plain_answer_names_the_longest_game(monkeypatch, language, words):
    monkeypatch.setenv("TURNIEJ_LANGUAGE", language)
    assert words in plan("--players 6 --boards 3 1 --minutes 12 10 --rounds 2")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--players 1 --boards 8", "--players: '1' is not a whole number from 2"),
        ("--players 5001 --boards 8", "limit of 5000"),
        ("--players many --boards 8", "'many' is not a whole number"),
        ("--players 9 --boards 0", "--boards: '0'"),
        ("--players 9 --boards 8 8", "one for each of the 4 games"),
        ("--players 9 --boards 8 --minutes nan", "--minutes: 'nan'"),
        ("--players 9 --boards 8 --rounds 21", "limit of 20"),
        ("--players 9 --boards 8 --minutes" + " 5" * 21, "21 games, and the limit is 20"),
    ],
)
def test_bad_options_are_refused_with_the_cause(line, cause):
    with pytest.raises(CommandError, match=cause):
        plan(line)
