import pytest

from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.services.adjustments import adjust, strike_out_adjustment
from games.services.stages import undo_stage
from registration.privacy.erasure import erase_person
from standings.loading import load_record
from standings.overview.personal_data import personal_data
from tests.formats import play_on
from tests.playing import evening, points
from tests.stages import GROUPS, staged_event
from tournament.refusals import Refused


@pytest.fixture
def cup(db):
    cup = staged_event([GROUPS, {"pairing": "knock_out", "field": 2}], players=6)
    play_on(cup, 1)
    return cup


def penalise(event, **others):
    values = {"player": 3, "stage": 0, "points": -1.5, "reason": "Telefon przy stole", "seen": 0} | others
    adjust(game=event.games.get(), actor=None, **values)


@pytest.mark.parametrize("stages", [[], [GROUPS]], ids=["rounds", "stages"])
def test_an_adjustment_counts_once_until_it_is_struck_out(db, stages):
    event = staged_event(stages, players=6)
    play_on(event, 2)
    game = event.games.get()
    before = points(event, game)
    penalise(event)
    penalise(event)
    assert points(event, game) == before | {3: before[3] - 1.5}
    text = to_json(evening(event).record)
    copy = load_record(record=read_record(text.encode()), slug="copy")
    assert "Telefon" not in text
    assert points(copy, copy.games.get()) == points(event, game)
    strike_out_adjustment(event=event, actor=None, pk=evening(event).state.adjustments[0].pk)
    assert points(event, game) == before


@pytest.mark.parametrize(
    "wrong",
    [
        {"points": 0},
        {"points": 0.3},
        {"points": float("nan")},
        {"reason": " "},
        {"reason": "x" * 201},
        {"stage": 1},
        {"player": 99},
    ],
)
def test_a_bad_adjustment_is_refused(cup, wrong):
    with pytest.raises(Refused):
        penalise(cup, **wrong)
    assert not evening(cup).state.adjustments


def test_undoing_a_stage_strikes_out_its_adjustments(cup):
    penalise(cup)
    undo_stage(game=cup.games.get(), actor=None)
    assert [one.struck_out for one in evening(cup).state.adjustments] == [True]


def test_erasure_clears_the_reasons_about_a_person_and_keeps_the_points(cup):
    erased = cup.people.get(number=3)
    penalise(cup)
    penalise(cup, player=4, reason=f"Kłótnia: {erased.first_name} {erased.last_name}")
    penalise(cup, player=5)
    assert personal_data(erased)["adjustments"][0]["reason"] == "Telefon przy stole"
    erase_person(person=erased, actor=None)
    kept = [(one.points, one.reason) for one in evening(cup).state.adjustments]
    assert kept == [(-1.5, ""), (-1.5, ""), (-1.5, "Telefon przy stole")]
