import json
import os
import random
import re
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from registration.services.attendance import check_in
from standings.demo.club_night import build_club_night
from standings.demo.evening import build_demo
from tests.formats import enter, play_on
from tests.pages import at, read
from tests.playing import evening, play_to_the_end, settle_ties
from tournament.changes import change
from tournament.models import Event

CASES = Path(__file__).parent / "scoring/cases"


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=StringIO())
    return output.getvalue()


def score_of_export(slug, folder):
    (folder / "record.json").write_text(run("export", slug), "utf-8")
    return json.loads(run("score", folder / "record.json", "--json"))


@pytest.mark.parametrize("name", ["whole-evening", "half-way", "not-classified", "cancelled-game", "podium-play-off"])
def test_load_then_export_gives_a_record_that_scores_the_same(db, tmp_path, name):
    run("load", CASES / f"{name}.json", "--event", "zima")
    assert score_of_export("zima", tmp_path) == json.loads(run("score", CASES / f"{name}.json", "--json"))


def test_loaded_people_can_play_on_though_nothing_is_recorded_of_them(door):
    run("load", CASES / "half-way.json", "--event", "zima")
    event = Event.objects.get()
    assert "age not recorded" in read(door, "person_details", event, 1)
    play_to_the_end(event)
    assert evening(event).standings.final


def test_a_bad_record_or_slug_loads_nothing(db, tmp_path):
    record = json.loads((CASES / "walkovers.json").read_text("utf-8"))
    record["games"][0]["rounds"][3]["matches"][2]["winner"] = 1
    (tmp_path / "bad.json").write_text(json.dumps(record))
    with pytest.raises(CommandError, match=r"bad\.json: game 'Warcaby', round 4, match 3: the winner"):
        run("load", tmp_path / "bad.json", "--event", "zima")
    with pytest.raises(CommandError, match="cannot be a slug"):
        run("load", CASES / "walkovers.json", "--event", "zima 2027")
    assert not Event.objects.exists()
    with pytest.raises(CommandError, match="no event 'zima'"):
        run("export", "zima")


def test_a_slug_in_use_is_refused(event):
    with pytest.raises(CommandError, match="already an event"):
        run("load", CASES / "walkovers.json", "--event", event.slug)


def test_score_prints_utf8_and_touches_no_data_folder(tmp_path):
    environment = os.environ | {"TURNIEJ_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, Path(__file__).parents[2] / "manage.py", "score"]
    done = subprocess.run([*command, CASES / "title-needs-dice.json"], env=environment, capture_output=True, check=True)
    assert "A throw is needed for place 1 in Warcaby" in done.stdout.decode()
    assert not done.stdout.isascii()
    failed = subprocess.run([*command, "missing.json"], env=environment, capture_output=True, text=True, check=False)
    assert (failed.returncode, failed.stdout, "Traceback" in failed.stderr) == (1, "", False)
    assert not (tmp_path / "data").exists()


def test_the_demo_is_half_played_and_its_37_players_end_with_the_same_scores_as_its_export(client, db, tmp_path):
    build_demo()
    event = Event.objects.get()
    play = evening(event).state
    assert (len(play.people), len(play.matches) - len(play.open_matches)) == (37, 110)
    for person in event.people.filter(checked_in=False):
        check_in(person=person, actor=None)
    chance = random.Random(37)
    while playing := [row for row in evening(event).state.open_matches if row.board]:
        with change(event, None):
            for row in playing:
                how = chance.choice(["played"] * 8 + ["dice", "walkover"])
                enter(event, row, f"{chance.choice(['first', 'second'])}:{how}")
    settle_ties(event)
    scored, shown = score_of_export(event.slug, tmp_path), client.get(at("standings_json", event)).json()
    assert scored["final"]
    assert [row["place"] for row in scored["general"][:3]] == [1, 2, 3]
    assert scored == {key: shown[key] for key in scored}


def test_the_demos_club_night_is_half_played_and_ends_with_finals(db):
    event = build_club_night()
    assert {row.game for row in evening(event).state.open_matches} == {0, 1}
    end = play_on(event)
    assert (end.standings.final, [len(game.stage.seeds) for game in end.record.games]) == (True, [4, 14])


def test_the_records_in_the_manual_are_sound(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")
    records = [block for block in re.findall(r"```json\n(.*?)```", manual, re.S) if '"format"' in block]
    for text in records:
        (tmp_path / "record.json").write_text(text, "utf-8")
        assert json.loads(run("score", tmp_path / "record.json", "--json"))["final"] is False
    assert {json.loads(text)["format"] for text in records} == {1, 2, 3}
