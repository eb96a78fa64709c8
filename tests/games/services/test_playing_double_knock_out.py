"""A double knock-out through the services and on the pages."""

import pytest

from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.services.stages import undo_stage
from games.words import round_of
from registration.services import attendance
from standings.loading import load_record
from standings.rankings.bracket import bracket, bracket_sheets
from standings.rankings.place_notes import PlaceNotes
from standings.scoring.document import standings_document
from standings.scoring.rows import Classification
from standings.scoring.standings import score
from tests.formats import DOUBLE_KNOCK_OUT, enter, play_on
from tests.games.services.test_playing_formats import begun, open_rows, person, played, wins
from tests.playing import evening
from tournament.refusals import Refused

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _in_english(settings):
    settings.LANGUAGE_CODE = "en"


def waiting(event):
    """The open matches by name, with their players as seeds."""
    seeds, state = played(event).stage.seeds, evening(event).state
    return sorted((round_of(state, r), *sorted(seeds.index(p) + 1 for p in r.facts.pair)) for r in open_rows(event))


def latest(event, *seeds):
    pair = {played(event).stage.seeds[seed - 1] for seed in seeds}
    return [row for row in evening(event).state.matches if set(row.facts.pair) == pair][-1]


def beats(event, *results):
    for winner, loser in results:
        wins(event, latest(event, winner, loser), played(event).stage.seeds[winner - 1])


def test_two_meet_three_times_and_every_place_is_explained():
    event, _game = begun(DOUBLE_KNOCK_OUT, 4)
    beats(event, (1, 4), (2, 3))
    assert waiting(event) == [("losers' round 1", 3, 4), ("winners' final", 1, 2)]
    beats(event, (1, 2), (3, 4))
    assert waiting(event) == [("losers' final", 2, 3)]
    beats(event, (2, 3), (2, 1))
    assert waiting(event) == [("second final", 1, 2)]
    beats(event, (2, 1))
    now = evening(event)
    rows, notes = now.standings.games[0].rows, PlaceNotes(now, Classification(0))
    assert [(rows[p].place, notes.note(rows[p])) for p in played(event).stage.seeds] == [
        (2, "lost the final"),
        (1, "won the final"),
        (3, "went as far as the losers' final"),
        (4, "went as far as the losers' round 1"),
    ]


def test_a_correction_moves_both_players_until_either_has_played_on():
    event, _game = begun(DOUBLE_KNOCK_OUT, 4)
    beats(event, (1, 4), (2, 3), (4, 1))
    assert waiting(event) == [("losers' round 1", 1, 3), ("winners' final", 2, 4)]
    beats(event, (1, 3))
    with pytest.raises(Refused, match="Take that one back first"):
        beats(event, (1, 4))


def test_results_and_then_the_draw_are_taken_back():
    event, game = begun(DOUBLE_KNOCK_OUT, 3)
    beats(event, (2, 3), (1, 2), (2, 3), (2, 1))
    for pair in ((1, 2), (2, 3), (1, 2), (2, 3)):
        enter(event, [row for row in evening(event).state.matches if not row.facts.is_open][-1], "open")
        assert [seeds[1:] for seeds in waiting(event)] == [pair]
    undo_stage(game=game, actor=None)
    assert not played(event).begun


def test_a_leaver_forfeits_in_both_brackets_and_may_return():
    event, _game = begun(DOUBLE_KNOCK_OUT, 4)
    leaver = played(event).stage.seeds[0]
    beats(event, (2, 3))
    attendance.go_home(person=person(event, leaver), actor=None)
    assert (waiting(event), latest(event, 1, 3).facts.how) == ([("winners' final", 2, 4)], "walkover")
    attendance.come_back(person=person(event, leaver), actor=None)
    assert waiting(event) == [("winners' round 1", 1, 4)]


def test_a_leaver_who_returns_after_their_opponent_has_played_on_is_in_the_losers_bracket():
    event, _game = begun(DOUBLE_KNOCK_OUT, 4)
    leaver = played(event).stage.seeds[0]
    attendance.go_home(person=person(event, leaver), actor=None)
    beats(event, (2, 3), (2, 4))
    attendance.come_back(person=person(event, leaver), actor=None)
    assert waiting(event) == [("losers' round 1", 1, 3)]


def test_its_record_is_loaded_again_with_the_same_matches_and_places():
    now = play_on(begun(DOUBLE_KNOCK_OUT, 13)[0])
    record = read_record(to_json(now.record).encode())
    again = evening(load_record(record=record, slug="again")).record
    assert (record.format, again.games[0].rounds) == (3, now.record.games[0].rounds)
    assert standings_document(score(again)) == standings_document(score(record))


@pytest.mark.parametrize(("count", "sheets"), [(5, 2), (13, 4), (32, 5)])
def test_the_sheets_have_a_line_for_the_loser_of_every_numbered_match(count, sheets):
    state = evening(begun(DOUBLE_KNOCK_OUT, count)[0]).state
    parts = bracket_sheets(state, 0, state.names())
    boxes = [box for part in parts for stage in part.stages for box in stage.boxes]
    numbers = set(range(1, count))
    assert {box.number for box in boxes if box.number} == numbers
    assert {one.awaited for box in boxes for one in box.entrants if one.awaited} == {
        "from the losers' final",
        *(f"loser of no. {n}" for n in numbers),
    }
    assert (len(parts), bracket(state, 0, state.names()).below.name) == (sheets, "second final")
