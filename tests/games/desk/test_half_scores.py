"""Scores that are halves, from the desk to the pages and the record."""

import json

import pytest
from django.core.management import call_command

from games.engine.record.checking import RecordError
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from tests.formats import SCORED_TABLES, TABLES, WORDS
from tests.games.desk.test_formats import begun, rows
from tests.games.desk.test_sets import post
from tests.pages import read, text
from tests.playing import evening
from tournament.changes import take_lock


def written(event):
    return json.loads(to_json(evening(event).record))


@pytest.mark.parametrize(
    ("typed", "saved"),
    [(("2,5", "1.5"), "2.5,1.5"), (("2 ½", "½"), "2.5,0.5"), (("3,0", "−0,5"), "3,-0.5"), (("+1", "-0"), "1,0")],
)
def test_a_half_is_read_as_people_type_it(desk, typed, saved):
    event, _game = begun(WORDS, 2)
    post(desk, event, typed)
    assert rows(event)[0].outcome == f"first:played//{saved}"


@pytest.mark.parametrize("typed", ["2,25", "1,500", "1.000", "nan", "1e3", "--1", "-", "999999,5"])
def test_anything_finer_or_doubtful_is_refused(desk, typed):
    event, _game = begun(WORDS, 2)
    assert "a score is a whole number or a half" in text(post(desk, event, (typed, 1)))
    assert rows(event)[0].facts.is_open


@pytest.mark.parametrize("rules", [WORDS, {"scores": True, "pairing": "knock_out"}])
def test_the_pages_write_halves_as_halves(organiser, rules):
    event, _game = begun(rules, 2, general=False)
    post(organiser, event, ("2,5", "1,5"))
    pages = [("player", 1), ("match", rows(event)[0].pk), ("history",), ("protocol",)]
    for route, *arguments in pages:
        page = read(organiser, route, event, *arguments)
        assert "2½" in page, route
        assert "5/2" not in page, route


def test_halves_at_a_table_are_exact_points_and_shares(desk):
    event, _game = begun(SCORED_TABLES, 4, general=False)
    post(desk, event, ("2,5", "1,5", "0,5", "0,5"))
    row = evening(event).standings.games[0].rows[rows(event)[0].facts.players[0]]
    assert (row.points * 2, row.tie_breaks["score_share"]) == (5, 50)


def test_only_format_3_holds_a_half(desk, tmp_path):
    event, _game = begun(WORDS, 2)
    post(desk, event, (2, 1))
    old = written(event)
    post(desk, event, ("2,5", 1))
    new = written(event)
    assert (old["format"], new["format"]) == (2, 3)
    (tmp_path / "record.json").write_text(json.dumps(new))
    call_command("load", tmp_path / "record.json", "--event", "again")
    assert written(type(event).objects.get(slug="again"))["games"] == new["games"]
    old["games"][0]["rounds"] = new["games"][0]["stages"][0]["rounds"]
    with pytest.raises(RecordError, match=r"round 1, the score 2\.5: formats 1 and 2 cannot hold this"):
        read_record(json.dumps(old).encode())


@pytest.mark.parametrize(("rules", "name"), [(WORDS, "mini_table"), (TABLES, "best_places")])
def test_only_format_3_holds_its_tie_breaks(db, rules, name):
    game = {"name": "Gra", "players": [], "rules": rules | {"tie_breaks": [name]}}
    record = {"event": "Puchar", "players": [], "games": [game]}
    assert read_record(json.dumps(record | {"format": 3}).encode()).format == 3
    with pytest.raises(RecordError, match=f"the tie-break {name}: formats 1 and 2 cannot hold this"):
        read_record(json.dumps(record | {"format": 2}).encode())
    event, _game = begun(rules, 4)
    event.games.update(settings=game["rules"])
    take_lock(event)
    assert written(event)["format"] == 3
