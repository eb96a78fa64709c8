"""Importing a list that still holds someone who was erased."""

import io
from datetime import date

import pytest
from django.core.management import call_command

from registration.importing.findings import Cause
from registration.importing.listed import EventFacts
from registration.importing.matching.services import import_people
from registration.importing.reading.rows import Reading
from registration.models import Fingerprint
from registration.privacy.erasure import erase_everyone, erase_person
from registration.privacy.lifetime import is_due_for_erasure
from registration.requirements import in_force
from registration.services.signup import edit_person
from standings.copying.services import copy_event
from tests.factories import sign_up
from tests.pages import read, submit
from tests.registration.importing.helpers import causes, located, previewed
from tests.registration.importing.pages.test_preview import names, press, upload

HEADINGS = "Imię;Nazwisko;Telefon;Gry;RODO;Wizerunek\n"
LIST = HEADINGS + "Łucja;Bąk-Wróbel;500000001;wszystkie;tak;tak\nJan;Kos;500000002;wszystkie;tak;tak\n"


def imported(event, content, answers=None):
    listed_people = Reading(located(content, EventFacts(event)).layout, answers or {}).people
    return import_people(event=event, actor=None, people=listed_people)


def waiting(event, content):
    """The rows that wait because of an erasure."""
    outcome, _questions = previewed(event, content)
    return [
        row.listed.row
        for row in outcome.left_out
        if row.section == "undecided" and Cause.ERASED in causes(row.problems)
    ]


@pytest.fixture
def erased(event):
    imported(event, LIST)
    erase_person(person=event.people.get(number=1), actor=None)


def test_the_row_waits_on_the_page_and_comes_in_without_consents_if_staff_say_so(door, event, erased):
    preview = upload(door, event, LIST.encode())
    assert [shown["listed"].row for shown in preview.context["undecided"]] == [2]
    assert preview.text.count("had their data erased") == 1
    assert not preview.context["newcomers"]

    press(door, press(door, preview, do="import:2"), "confirm")

    again = event.people.get(number=3)
    assert (again.name, in_force(again)) == ("Łucja Bąk-Wróbel", {})


def test_the_command_leaves_the_row_out_and_says_how_to_take_it(transactional_db, event, erased, tmp_path):
    (path := tmp_path / "list.csv").write_text(LIST, "utf-8")
    errors = io.StringIO()

    call_command("signups", str(path), "--event", event.slug, stdout=io.StringIO(), stderr=errors)

    assert names(event) == ["No. 1", "Jan Kos"]
    assert '--answer "row:2=…"' in errors.getvalue()
    assert "import, skip" in errors.getvalue()


@pytest.mark.parametrize("name", ["Bąk-Wróbel;Łucja", "LUCJA;bak wrobel", "Łucja;Wróbel-Bąk"])
def test_the_name_is_known_however_it_is_typed(event, erased, name):
    assert waiting(event, f"{HEADINGS}{name};;wszystkie;tak;tak") == [2]


def test_a_relative_with_the_same_phone_is_imported_as_ever(event, erased):
    imported(event, f"{HEADINGS}Olek;Bąk-Wróbel;500000001;wszystkie;tak;tak")

    assert set(in_force(event.people.get(first_name="Olek"))) == {"organising", "image"}


@pytest.mark.parametrize("decision", ["import", "another"])
def test_no_decision_brings_the_consents_back(event, erased, decision):
    imported(event, LIST, {"row:2": decision})

    assert in_force(event.people.get(number=3)) == {}


def test_an_old_row_gives_no_consent_to_someone_who_signed_up_again(event, erased):
    again = sign_up(event, first_name="Łucja", last_name="Bąk-Wróbel", consents=["organising"])

    imported(event, LIST, {"row:2": "update"})

    assert set(in_force(again)) == {"organising"}


def test_a_namesake_on_the_list_keeps_their_consents(event):
    both = LIST + "Jan;Kos;500000003;wszystkie;tak;tak"
    imported(event, both)
    erase_person(person=event.people.get(number=2), actor=None)

    assert waiting(event, both) == [3]
    imported(event, both, {"row:4": "update"})
    assert set(in_force(event.people.get(number=3))) == {"organising", "image"}


def test_a_name_corrected_after_the_import_is_known_by_both_spellings_once_erased(event):
    imported(event, LIST)
    person = event.people.get(number=2)
    edit_person(person=person, actor=None, first_name="Janusz", last_name="Kosowski")
    assert previewed(event, LIST)[0].left_out[-1].listed.consents == ["organising", "image"]

    erase_person(person=person, actor=None)

    assert waiting(event, LIST + "Janusz;Kosowski;;wszystkie;tak;tak") == [3, 4]


def test_a_name_corrected_in_the_preview_is_known_as_the_list_spells_it(door, event):
    opened = press(door, upload(door, event, LIST.encode()), do="edit:3")
    press(door, press(door, opened, do="save", typed={"last_name": "Kosowski", "age": "adult"}), "confirm")

    erase_person(person=event.people.get(last_name="Kosowski"), actor=None)

    assert waiting(event, LIST) == [3]


def test_the_row_waits_in_a_copy_too(event, erased):
    assert waiting(copy_event(event=event, actor=None, name="Liga II", key="second"), LIST) == [2]


def test_the_fingerprint_holds_no_name_or_number_and_needs_nothing_outside_the_database(event, erased, settings):
    dump = io.StringIO()
    call_command("dumpdata", "registration", "tournament", stdout=dump)
    assert "Kos" in dump.getvalue()
    assert not any(part in dump.getvalue().lower() for part in ("ucja", "wróbel", "wrobel", "500000001"))
    assert Fingerprint.objects.get().person is None

    settings.SECRET_KEY = "another laptop's"

    assert waiting(event, LIST) == [2]


def test_fingerprints_go_with_everyones_data(event, erased):
    edit_person(person=event.people.get(number=2), actor=None, last_name="Kosowski")

    erase_everyone(event=event, actor=None, typed_name=event.name)

    assert not Fingerprint.objects.exists()


def test_they_can_be_erased_when_no_name_is_left(organiser, event, erased):
    erase_person(person=event.people.get(number=2), actor=None)
    assert "holds no personal data" not in read(organiser, "erasure", event)
    event.keep_until = date(2020, 1, 1)
    assert is_due_for_erasure(event)

    assert "holds no personal data" in submit(organiser, "erasure", event, typed_name=event.name)
