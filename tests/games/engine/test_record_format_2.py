import json
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine.record import writing
from games.engine.record.checking import RecordError
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.management.commands import draw
from tests.games.engine.staged import with_values

FINAL = {"a": 1, "b": 2}
RECORD = {
    "format": 2,
    "event": "Puchar",
    "categories": ["Dzieci"],
    "players": [{"number": 1, "categories": ["Dzieci"], "team": "4a"}, {"number": 2}, {"number": 3}, {"number": 4}],
    "games": [
        {
            "name": "Szachy",
            "players": [1, 2, 3],
            "rules": {"rounds": 1, "draw": 0.5, "finalists": 2},
            "rounds": [{"matches": [{"a": 1, "b": 2, "how": "draw"}], "requested_byes": {"3": 0.5}}],
            "finals": {"seeds": [1, 2], "rounds": [{"matches": [FINAL]}]},
            "throws": [{"scores": {"1": 6, "2": 1}, "category": "Dzieci"}],
        },
        {
            "name": "Skat",
            "players": [1, 2, 3, 4],
            "rules": {"table_size": 4, "scores": True},
            "rounds": [{"matches": [{"players": [1, 2, 3], "places": {"1": 1, "2": 2}, "scores": {"1": 9, "2": -4}}]}],
        },
    ],
}
CHESS, SKAT = ("games", 0), ("games", 1)
DUEL, TABLE = (*CHESS, "rounds", 0, "matches", 0), (*SKAT, "rounds", 0, "matches", 0)
changed = partial(with_values, RECORD)


def test_it_is_written_as_it_was_read():
    record = read_record(changed(()))
    assert read_record(to_json(record).encode()) == record
    assert json.loads(to_json(record))["games"][0]["finals"] == RECORD["games"][0]["finals"]


@pytest.mark.parametrize(
    ("path", "values", "message"),
    [
        ((), {"format": 1}, 'categories: format 1 cannot hold this; it needs "format": 2'),
        ((), {"format": 1, "rules": {"win": 1.5}}, "rules.win: format 1 cannot hold"),
        ((), {"format": 1, "rules": {"pairing": "knock_out"}}, "rules.pairing: format 1 cannot hold"),
        ((), {"format": 1, "rules": {"sides": False}}, "rules.sides: format 1 cannot hold"),
        ((), {"categories": []}, "player 1: unknown category 'Dzieci'"),
        (CHESS, {"category": "Dzieci"}, "open to 'Dzieci' only, and player 2"),
        ((*CHESS, "rules"), {"win": 0.3}, r"games\[0\].rules.win: .*multiple of 0.5"),
        ((*CHESS, "rules"), {"draw": None}, "round 1, match 1: how is 'draw', and this game has no draws"),
        ((*CHESS, "rules"), {"tie_breaks": ["elo"]}, "rules.tie_breaks: There is no tie-break elo"),
        ((*CHESS, "rules"), {"tie_breaks": ["score"]}, "needs scores"),
        ((*CHESS, "rules"), {"tie_breaks": ["direct", "direct"]}, "listed twice"),
        ((*CHESS, "rules"), {"finalists": 1}, "at least two"),
        ((*CHESS, "rules"), {"finalists": 0}, "finals: the game has none"),
        ((*CHESS, "rules"), {"rounds": 2}, "the rounds are not over"),
        ((*CHESS, "rules"), {"pairing": "knock_out"}, "a knock_out has no rounds"),
        ((*CHESS, "rules"), {"pairing": "all_play_all"}, "no requested byes"),
        ((*CHESS, "rounds", 0), {"requested_byes": {"1": 0}}, "player 1 appears twice"),
        ((*CHESS, "finals"), {"seeds": [1, 3]}, "finals, round 1, match 1: .* do not lead to a match of 1, 2"),
        ((*CHESS, "finals"), {"seeds": [1, 2, 3]}, "3 seeds, and rules.finalists allows 2"),
        ((*CHESS, "finals", "rounds", 0, "matches", 0), {"how": "draw"}, "finals have no draws"),
        (DUEL, {"winner": 1}, "a draw, so there can be no winner"),
        (DUEL, {"scores": {"1": 3}}, "this game records none"),
        (DUEL, {"players": [1, 2]}, "table_size is 2"),
        (DUEL, {"third_place": True}, "only finals"),
        ((*SKAT, "rules"), {"tie_breaks": ["buchholz"]}, "matches of two only"),
        ((*SKAT, "rules"), {"pairing": "all_play_all"}, "Swiss system or by lots"),
        ((*SKAT, "rules"), {"finalists": 12}, "can be: 4, 8, 16"),
        ((*SKAT, "rules"), {"place_points": {"3": [3, 2, 1]}}, "table of 4 are missing"),
        ((*SKAT, "rules"), {"place_points": {"4": [3, 2, 1]}}, "and has 3"),
        ((*SKAT, "rounds", 0), {"bye": 4}, "no bye at tables"),
        (TABLE, {"players": [1]}, "seats 2 to 4, and this one has 1"),
        (TABLE, {"winner": 1}, "no a, b, winner or how"),
        (TABLE, {"places": {"1": 1, "2": 3}}, "must run like 1, 2, 2, 4"),
        (TABLE, {"places": {"1": 1, "4": 2}}, "player 4 has a place, but was not at the table"),
        (TABLE, {"places": {"1": 2, "2": 1}}, "player 1 scored more than player 2"),
        (TABLE, {"scores": {"1": 9, "3": 1}}, "player 3 has a score, but did not play"),
    ],
)
def test_a_bad_combination_is_refused_with_the_place_and_the_cause(path, values, message):
    with pytest.raises(RecordError, match=message):
        read_record(changed(path, **values))


def drawn(tmp_path, record):
    (tmp_path / "record.json").write_text(json.dumps(record))
    output = StringIO()
    call_command("draw", str(tmp_path / "record.json"), "--game", "Go", stdout=output, stderr=StringIO())
    return json.loads(output.getvalue())


def go(players, **rules):
    numbers = list(range(1, players + 1))
    game = {"name": "Go", "players": numbers, "rules": rules}
    return {"format": 2, "event": "Go", "players": [{"number": n} for n in numbers], "games": [game]}


def test_draw_adds_the_seeds_and_then_each_finals_match_as_it_becomes_known(tmp_path):
    record = drawn(tmp_path, go(5, pairing="knock_out"))
    finals = record["games"][0]["finals"]
    first, second, third, fourth, fifth = finals["seeds"]
    assert finals["rounds"] == [{"matches": [{"a": fourth, "b": fifth}]}, {"matches": [{"a": second, "b": third}]}]
    with pytest.raises(CommandError, match="waits for the result"):
        drawn(tmp_path, record)
    finals["rounds"][0]["matches"][0]["winner"] = fifth
    record["games"][0]["withdrawn"] = [first]
    semi_finals = drawn(tmp_path, record)["games"][0]["finals"]["rounds"][1]["matches"]
    assert {"a": first, "b": fifth, "winner": fifth, "how": "walkover"} in semi_finals


def test_draw_names_the_throw_that_the_cut_needs(tmp_path):
    record = drawn(tmp_path, go(6, rounds=1, finalists=2))
    for match in record["games"][0]["rounds"][0]["matches"]:
        match["winner"] = match["a"]
    with pytest.raises(CommandError, match="level across the cut"):
        drawn(tmp_path, record)


def test_draw_prints_no_record_too_large_to_be_read_again(tmp_path, monkeypatch):
    for module in (draw, writing):
        monkeypatch.setattr(module, "MAX_FILE_BYTES", 2000)
    assert len(drawn(tmp_path, go(10, pairing="all_play_all"))["games"][0]["rounds"]) == 9
    with pytest.raises(CommandError, match="larger than the limit"):
        drawn(tmp_path, go(20, pairing="all_play_all"))
