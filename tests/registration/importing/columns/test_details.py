from decimal import Decimal

import pytest

from registration.extras import EXTRA_NAMES, SWITCHES
from registration.importing.findings import Cause
from registration.importing.listed import EventFacts
from tests.factories import EventFactory, sign_up
from tests.pages import at
from tests.registration.importing.helpers import causes, located, previewed
from tests.registration.importing.pages.test_preview import upload

ASKING = dict.fromkeys(SWITCHES, True) | {"fee": Decimal(20)}
HEADINGS = "Imię;Nazwisko;Gry;Adres e-mail;Miejscowość;Uwagi;Wpisowe\n"
LIST = HEADINGS + "Anna;Nowak;wszystkie;anna@example.org;Olszynka;Przyjdzie po 17;opłacone"
ANNA = {"email": "anna@example.org", "town": "Olszynka", "note": "Przyjdzie po 17", "paid": True}


def extras(row):
    return {name: getattr(row.signup.members[0], name) for name in (*EXTRA_NAMES, "paid")}


def test_an_event_that_does_not_ask_keeps_none_and_says_how_to(event):
    assert not any(extras(previewed(event, LIST)[0].newcomers[0]).values())
    advice = located(LIST, EventFacts(event)).advice_on_extras
    assert ["Settings → Signing up" in line for line in advice] == [True] * 4


def test_an_event_that_asks_reads_them(db):
    outcome, questions = previewed(EventFactory(**ASKING), LIST)
    assert (extras(outcome.newcomers[0]), questions) == (ANNA, [])


def test_bad_cells_are_remarked_on_and_a_kept_note_can_still_resign(db):
    rows = f"Anna;Nowak;wszystkie;anna@;{'Wola' * 40};;\nJan;Sroka;wszystkie;;;rezygnuje;"
    outcome, _questions = previewed(EventFactory(**ASKING), HEADINGS + rows)
    assert causes(outcome.newcomers[0].remarks) == [Cause.BAD_EMAIL, Cause.CUT_SHORT]
    assert outcome.left_out[0].cause == Cause.RESIGNED


@pytest.mark.parametrize("language", ["pl", "en"])
def test_the_export_imports_again(door, language):
    event = EventFactory(**ASKING)
    sign_up(event, first_name="Anna", last_name="Nowak", **ANNA)
    door.cookies["django_language"] = language
    file = door.get(at("people_export", event, query="format=csv")).getvalue()
    assert ("Miejscowość" in file.decode()) == (language == "pl")
    assert extras(previewed(EventFactory(**ASKING), file)[0].newcomers[0]) == ANNA


def test_the_preview_shows_each_under_its_column_s_name(door):
    page = upload(door, EventFactory(**ASKING), LIST.encode()).text

    for shown in ("E-mail: anna@example.org", "Town: Olszynka", "Staff note: Przyjdzie po 17", "Fee paid: yes"):
        assert f"<div>{shown}</div>" in page
