"""An e-mail, a town, a staff note and a fee, from the door to erasure."""

from decimal import Decimal

import pytest

from registration.extras import EXTRA_NAMES, SWITCHES
from registration.models import Person
from registration.privacy.erasure import erase_person
from registration.services.categories_and_teams import add_category
from registration.terms.wording import wordings
from standings.copying.services import copy_event
from standings.overview.personal_data import personal_data
from tests.factories import sign_up
from tests.pages import at, read, submit
from tests.registration.forms import form_values
from tournament.events.fees import fees_in_words
from tournament.events.services import edit_event

EXTRAS = {"email": "halina@example.org", "town": "Olszynka", "note": "Przyjdzie po 17"}


@pytest.fixture
def asking(event):
    edit_event(event=event, actor=None, fee=Decimal(20), signup_open=True, **dict.fromkeys(SWITCHES, True))
    return event


@pytest.fixture
def form(event):
    person = {"first_name": "Anna", "last_name": "Nowak", "phone": "500 000 001", "age": "adult", "key": "a" * 32}
    ticks = {"rules": "on", "organising": "on", "paid": "on", "how": "in_person"}
    return person | ticks | EXTRAS | {"games": [game.pk for game in event.games.all()]}


def stored():
    return Person.objects.values(*EXTRA_NAMES, "paid").get()


def test_by_default_nothing_more_is_asked_or_kept(event, door, form):
    assert not form_values(door.get(at("new_person", event)), containing="key").keys() & EXTRAS.keys()
    submit(door, "new_person", event, **form)
    assert not any(stored().values())
    assert "PLN" not in read(door, "people", event)


def test_the_door_keeps_them_all_and_the_person_can_download_them(asking, door, form):
    submit(door, "new_person", asking, **form)
    assert stored() == EXTRAS | {"paid": True}
    assert stored().items() <= personal_data(Person.objects.get())["person"].items()
    assert "e-mail, town, staff note, fee paid" in wordings(asking)["notice"]


def test_online_nobody_writes_a_staff_note_or_ticks_their_own_fee(asking, client, form):
    client.post(at("sign_up", asking), form)
    assert stored() == EXTRAS | {"note": "", "paid": False}


def test_a_bad_address_is_refused(asking, door, form):
    assert "valid email" in submit(door, "new_person", asking, **form | {"email": "halina@"})
    assert not Person.objects.exists()


def test_the_list_adds_the_fees_up(asking, door):
    junior = add_category(event=asking, actor=None, name="Junior", fee=Decimal("7.5"))
    senior = add_category(event=asking, actor=None, name="Senior", fee=Decimal(0))
    people = [sign_up(asking, categories=groups) for groups in ([], [junior], [junior, senior])]
    assert fees_in_words(asking) == "PLN 20 (Junior: PLN 7.50; Senior: no fee)"
    assert "fees paid: PLN 0, still to pay: PLN 27.50" in read(door, "people", asking)
    door.post(at("paid", asking, people[1].number))
    erase_person(person=people[1], actor=None)
    assert "fees paid: PLN 7.50, still to pay: PLN 20" in read(door, "people", asking)


def test_the_settings_take_a_fee_and_the_history_tells_it(event, organiser):
    values = form_values(organiser.get(at("signup_settings", event)), containing="fee")
    assert "Saved" not in submit(organiser, "signup_settings", event, **values | {"fee": "-1"})
    submit(organiser, "signup_settings", event, **values | {"fee": "12.5"})
    assert "entry fee (PLN): – → 12.50" in read(organiser, "history", event)


def test_a_copy_takes_what_people_gave_but_no_note_or_payment(asking):
    sign_up(asking, paid=True, **EXTRAS)
    copy = copy_event(event=asking, actor=None, name="Next", key="b" * 32, with_people=True)
    assert (copy.fee, copy.asks_note) == (20, True)
    assert copy.people.values(*EXTRA_NAMES, "paid").get() == EXTRAS | {"note": "", "paid": False}


@pytest.mark.parametrize("also", [[], ["same_email", "notes"]])
def test_erasure_clears_them_and_finds_them_on_other_entries(asking, door, also):
    mother = sign_up(asking, first_name="Halina", last_name="Żak", **EXTRAS)
    child = sign_up(asking, first_name="Ola", last_name="Sroka", email="Halina@example.org", note="Odbiera Halina")
    said = submit(door, "erase_person", asking, mother.number, also=also)
    mother.refresh_from_db()
    child.refresh_from_db()
    assert not any(getattr(mother, name) for name in EXTRA_NAMES)
    assert [bool(child.email), bool(child.note), "e-mail stays" in said, "staff note" in said] == [not also] * 4


def test_a_guardians_address_is_erased_from_their_child(asking, door):
    child = sign_up(asking, minor=True, guardian="Halina Żak", email=EXTRAS["email"])
    page = door.get(at("erase_guardian", asking, child.number))
    submit(door, "erase_guardian", asking, child.number, **form_values(page, containing="also"))
    assert stored()["email"] == ""
