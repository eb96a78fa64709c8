"""Lists that were once misread or refused, each with its right reading."""

from datetime import datetime

import pytest

from registration.importing.findings import Cause
from tests.factories import GAME_NAMES
from tests.registration.importing.helpers import DRAUGHTS, LISTS, LUDO, MORRIS, NOUGHTS, ZONE, causes, previewed

FILES = {path.name.split("-")[0]: path for path in (LISTS / "misread").iterdir()}
THREE = [LUDO, DRAUGHTS, MORRIS]


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZONE)


def reads(*people, left_out=None, asks=0):
    """Each person is a name and what is true of them."""
    return people, left_out or {}, asks


def unsure(cause, *names):
    return [(name, {"consents": [], "remarks": [cause]}) for name in names]


UNANSWERED = {
    "01": reads(*unsure(Cause.UNCLEAR_CONSENTS, "Anna Wilk", "Jan Kos", "Ewa Dąb", "Ida Rak"), asks=4),
    "02": reads(*unsure(Cause.UNKNOWN_MARK, "Anna Wilk", "Jan Kos", "Ewa Dąb"), asks=3),
    "03": reads(
        ("Olek Sroka", {"minor": True}),
        ("Iga Wilk", {"minor": None, "remarks": [Cause.UNCLEAR_AGE]}),
        ("Maja Bór", {"minor": True}),
        asks=1,
    ),
    "04": reads(left_out={2: Cause.WHO_PLAYS}, asks=1),
    "05": reads(
        ("Olek Sroka", {"games": THREE}), ("Zuzia Sroka", {"games": [DRAUGHTS, MORRIS, NOUGHTS], "minor": True})
    ),
    "06": reads(("Anna Wilk", {"remarks": []}), left_out={3: Cause.RESIGNED}),
    "06b": reads(
        ("Anna Wilk", {}), left_out={3: Cause.STRUCK, 4: Cause.UNKNOWN_GAME_MARK, 5: Cause.HIDDEN_ROW}, asks=2
    ),
    "07": reads(left_out=dict.fromkeys([2, 3, 4], Cause.NAME_ORDER), asks=1),
    "08": reads(
        ("Anna Wilk", {"games": [LUDO, DRAUGHTS, NOUGHTS]}),
        ("Jan Kos", {"games": [LUDO, DRAUGHTS, NOUGHTS]}),
        ("Ewa Dąb", {"games": [LUDO, MORRIS, NOUGHTS]}),
        ("Maja Bór", {"games": [DRAUGHTS, MORRIS, NOUGHTS]}),
    ),
    "09": reads(
        ("Олена Ковальчук", {"phone": "", "remarks": [Cause.PHONE_COUNTRY]}),
        ("Іван Петренко", {"phone": "+380671234567"}),
        ("Jan Kos", {"phone": "+48600100201"}),
        asks=1,
    ),
    "10": reads(("Olek Sroka", {}), ("Iga Wilk", {}), ("Antoni Kowalski", {})),
    "12": reads(
        ("Anna Wilk", {"phone": "+48600100201", "consents": ["organising"], "guardian": ""}),
        ("Olek Sroka", {"phone": "+48600100202", "consents": ["organising"], "minor": True, "guardian": "Marta Sroka"}),
    ),
    "13": reads(("Jan Nowak", {"minor": False}), ("Jan Nowak", {"minor": True})),
    "14": reads(("Anna Wilk", {"consents": ["organising"]})),
    "15": reads(
        (
            "Anna Wilk",
            {"games": [DRAUGHTS, MORRIS, NOUGHTS], "consents": [], "signed_up_at": at("2026-12-01 18:02:11")},
        ),
        left_out={2: Cause.REPLACED},
    ),
    "16": reads(("Sean O'Brien", {}), ("Мар'яна Дем’яненко", {"remarks": []}), left_out={3: Cause.REPEATED}),
    "17": reads(("Olek Sroka", {"signed_up_at": at("2026-12-02")}), ("Jan Kos", {"signed_up_at": at("2026-12-03")})),
    "17b": reads(("Jan Kos", {"signed_up_at": at("2026-11-26 13:39:50")})),
    "18": reads(("Олена Ковальчук", {}), ("Іван Петренко", {})),
    "19": reads(
        ("Anna Wilk", {"phone": "+48600100201", "games": THREE}),
        ("Olek Sroka", {"phone": "+48600100202", "games": GAME_NAMES, "minor": True}),
        ("Jan Kos", {"phone": "+48600100203", "games": [DRAUGHTS, MORRIS, NOUGHTS]}),
    ),
    "21": reads(
        ("Anna Wilk", {"games": THREE, "minor": False, "consents": ["rules", "organising", "image"]}),
        ("Olek Sroka", {"games": [LUDO, MORRIS, NOUGHTS], "minor": True, "consents": ["rules", "organising"]}),
    ),
    "22": reads(left_out=dict.fromkeys([2, 3, 4], Cause.MAYBE_A_GAME), asks=3),
}
ANSWERED = {
    "01": (
        {"consents:D:rodo oprocz wizerunku": "organising", "row:2": "skip", "row:4": "skip", "row:5": "skip"},
        [("Jan Kos", {"consents": ["organising"], "remarks": []})],
    ),
    "04": ({"player:A:C": "rest-with-guardian"}, [("Olek Sroka", {"guardian": "Marta Sroka", "minor": True})]),
    "06b": ({"hidden-rows": "yes", "row:3": "import"}, [("Anna Wilk", {}), ("Jan Kos", {}), ("Ewa Dąb", {})]),
    "07": ({"name-order:A": "last_first"}, [("Jan Kowalski", {}), ("Anna Wiśniewska", {}), ("Piotr Nowak", {})]),
    "09": (
        {"phone:0671234567": "UA"},
        [("Олена Ковальчук", {"phone": "+380671234567"}), ("Іван Петренко", {}), ("Jan Kos", {})],
    ),
    "22": (
        {"game-column:F": LUDO, "game-column:G": DRAUGHTS, "game-column:H": MORRIS},
        [
            ("Anna Wilk", {"games": THREE, "minor": False}),
            ("Olek Sroka", {"games": [LUDO, MORRIS, NOUGHTS], "minor": True}),
            ("Jan Kos", {"games": THREE, "minor": False}),
        ],
    ),
}


@pytest.fixture
def event(event):
    event.starts_at = at("2026-12-19 16:00")
    return event


def assert_people(outcome, people):
    facts = [
        (new.listed.name, vars(new.listed) | {"consents": new.listed.consents, "remarks": causes(new.remarks)})
        for new in outcome.newcomers
    ]
    pairs = zip(facts, people, strict=True)
    assert [(name, {key: found[key] for key in wanted}) for (name, found), (_, wanted) in pairs] == list(people)


@pytest.mark.parametrize("number", sorted(FILES))
def test_a_list_is_read_rightly_or_asked_about(event, number):
    people, left_out, asks = UNANSWERED[number]

    outcome, questions = previewed(event, FILES[number].read_bytes())

    assert_people(outcome, people)
    assert {row.listed.row: row.problems[0].cause for row in outcome.left_out} == left_out
    assert len(questions) == asks


@pytest.mark.parametrize("number", ANSWERED)
def test_the_answers_give_the_right_reading(event, number):
    answers, people = ANSWERED[number]

    assert_people(previewed(event, FILES[number].read_bytes(), answers)[0], people)
