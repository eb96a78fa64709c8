import json
from functools import partial

import pytest

from games.engine.record.checking import RecordError
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from tests.games.engine.staged import with_values
from tournament.limits import MAX_FILE_BYTES

RECORD = {
    "format": 1,
    "event": "Zimowy turniej",
    "players": [{"number": 1, "first_name": "Żaneta"}, {"number": 2}, {"number": 3}, {"number": 4}],
    "games": [
        {"name": "Warcaby", "players": [1, 2, 3], "rounds": [{"matches": [{"a": 1, "b": 2, "winner": 1}], "bye": 3}]}
    ],
}
GAME, ROUND = ("games", 0), ("games", 0, "rounds", 0)
MATCH = (*ROUND, "matches", 0)
changed = partial(with_values, RECORD)


@pytest.mark.parametrize(
    ("path", "values", "message"),
    [
        (MATCH, {"b": 9}, "'Warcaby', round 1: unknown player 9"),
        (MATCH, {"b": 4}, "round 1: unknown player 4, who is not among the players of this game"),
        (MATCH, {"b": 1}, "round 1: player 1 appears twice"),
        (ROUND, {"bye": 2}, "round 1: player 2 appears twice"),
        (MATCH, {"winner": 3}, "round 1, match 1: the winner, 3, was not in the match"),
        (MATCH, {"how": "both_absent"}, "there can be no winner"),
        (MATCH, {"winner": None, "how": "dice"}, "there is no winner"),
        (MATCH, {"winer": 1}, r"games\[0\].rounds\[0\].matches\[0\]: .*unknown field `winer`"),
        (MATCH, {"how": "PLAYED"}, "it can be played, dice, referee, walkover, both_absent"),
        (MATCH, {"a": "1"}, r"matches\[0\].a: Expected `int`"),
        (GAME, {"rounds": [{}] * 5}, "5 rounds, and rules.rounds allows 4"),
        (GAME, {"withdrawn": [4]}, "withdrawn: unknown player 4"),
        (GAME, {"name": " "}, "the name is empty"),
        (GAME, {"throws": [{"how": "dice", "scores": {"1": 7}}]}, "throw 1: player 1 has 7, and a die shows 1 to 6"),
        ((), {"throws": [{"how": "play_off", "scores": {"1": -1}}]}, "general classification, throw 1"),
        ((), {"rules": {"drow": 2}}, "rules: .*unknown field `drow`"),
        ((), {"rules": {"rounds": 21}}, "rules.rounds: .*<= 20"),
        ((), {"format": 4, "games": "of another shape"}, "format: 4 is newer"),
        ((), {"event": "a\0b"}, "NUL"),
        ((), {"players": [{"number": 1}] * 2}, "number 1 appears twice"),
        ((), {"players": [{"number": n + 1} for n in range(5001)]}, "the limit is 5000"),
        ((), {"games": [{"name": str(n), "players": []} for n in range(21)]}, "the limit is 20"),
        ((), {"games": [{"name": "Go", "players": []}] * 2}, "'Go' appears twice"),
    ],
)
def test_a_record_that_contradicts_itself_is_refused_with_the_place_and_the_cause(path, values, message):
    with pytest.raises(RecordError, match=message):
        read_record(changed(path, **values))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"[]", "Expected `object`"),
        (b'{"format": 1}', "missing required field `event`"),
        (b'{\n"format": 1,\n"event" "x"}', "line 3: not valid JSON"),
        (b'{\n"format": 1,', "line 2: not valid JSON"),
        ('{"format": 1,\n"event": "Młynek"}'.encode("cp1250"), "line 2: the text is not UTF-8"),
        (b'{"x": ' + b"[" * 100_000, "nested too deeply"),
        (b" " * (MAX_FILE_BYTES + 1), "20 MB"),
    ],
    ids=range(8),
)
def test_a_file_that_is_no_record_is_refused(data, message):
    with pytest.raises(RecordError, match=message):
        read_record(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_is_read_as_windows_saves_it(encoding):
    record = read_record(json.dumps(RECORD, ensure_ascii=False).encode(encoding))
    assert record.players[0].first_name == "Żaneta"
    assert read_record(to_json(record).encode()) == record


def test_a_missing_seed_is_the_events_name():
    assert read_record(changed(())).lot_seed == "Zimowy turniej"
