"""Finding and erasing a parent who does not play."""

import re

import pytest

from registration.models import Consent
from registration.privacy.erasure import erase_guardian
from registration.privacy.traces import guardian_of
from registration.requirements import in_force, missing_for_check_in
from standings.copying.services import copy_event
from tests.factories import arrive
from tests.pages import at, read, submit
from tests.registration.importing.test_erased_people import imported
from tests.tournament.disks import holding
from tournament.storage.backups.automatic import back_up
from tournament.storage.database import database_file

PHONE = "+48500000001"


def child(event, first_name, guardian="Halina Żak", phone=PHONE):
    details = {"last_name": "Sroka", "guardian": guardian, "phone": phone, "consents": Consent.Kind.values}
    return arrive(event, first_name=first_name, minor=True, **details)


def erase_as_ticked(client, ward):
    page = client.get(at("erase_guardian", ward.event, ward.number)).text
    ticked = re.findall(r'name="also" value="([^"]+)" checked', page)
    return submit(client, "erase_guardian", ward.event, ward.number, also=ticked)


def contacts(event):
    return list(event.people.values_list("guardian", "phone"))


@pytest.mark.parametrize("typed", ["zak", "Żak Halina", "500 000 001"])
def test_the_search_finds_a_parent_by_name_or_phone(door, event, typed):
    child(event, "Olek"), child(event, "Zuzia", "Żak Halina"), child(event, "Iga", "Jan Kos", "+48600000002")

    page = read(door, "people", event, query=f"q={typed}")

    assert "Halina Żak 500 000 001 · Olek Sroka (1) , Zuzia Sroka (2) · Erase the guardian's data" in page
    assert "Jan Kos" not in page


@pytest.mark.parametrize("typed", ["", "olek", "1"])
def test_any_other_search_names_no_parent(door, event, typed):
    child(event, "Olek")

    assert "Halina" not in read(door, "people", event, query=f"q={typed}")


def test_a_parent_is_cleared_from_all_their_children_who_stay_in_play(door, event):
    children = [child(event, "Olek"), child(event, "Zuzia", "mama Halina"), child(event, "Iga", "Żak Halina", "")]
    copy = copy_event(event=event, actor=None, name="Liga II", key="second", with_people=True)

    assert "stays" not in erase_as_ticked(door, children[0]).replace("stay in force", "")

    assert contacts(event) == contacts(copy) == [("", "")] * 3
    for ward in event.people.all():
        assert (ward.checked_in, missing_for_check_in(ward), len(in_force(ward))) == (True, [], 5)
    assert "Halina" not in read(door, "people", event, query="q=halina")


def test_a_guardian_of_that_name_with_another_phone_stays_unless_ticked(door, event):
    olek, iga = child(event, "Olek"), child(event, "Iga", phone="+48600000002")

    assert read(door, "people", event, query="q=halina").count("Erase the guardian's data") == 2

    assert "Their name stays as the guardian of: Iga Sroka (2)." in erase_as_ticked(door, olek)
    assert contacts(event) == [("", ""), ("Halina Żak", "+48600000002")]

    submit(door, "erase_guardian", event, iga.number, also=f"wards-{iga.pk}")
    assert contacts(event) == [("", ""), ("", "+48600000002")]


def test_with_no_phone_to_compare_a_child_of_another_surname_keeps_their_guardian(door, event):
    olek, stranger = child(event, "Olek"), child(event, "Iga", phone="")
    event.people.filter(pk=stranger.pk).update(last_name="Kos")

    assert "Their name stays as the guardian of: Iga Kos (2)." in erase_as_ticked(door, olek)


def test_a_name_that_only_the_phone_gave_away_is_said_to_stay_once_the_phone_is_cleared(door, event):
    olek, zuzia = child(event, "Olek"), child(event, "Zuzia", "mama Halina")

    page = submit(door, "erase_guardian", event, olek.number, also=[f"wards-{olek.pk}", f"same_phone-{zuzia.pk}"])

    assert "Their name stays as the guardian of: Zuzia Sroka (2)." in page


def test_a_parent_known_by_phone_alone_is_found_and_cleared(door, event):
    olek, _zuzia = child(event, "Olek", ""), child(event, "Zuzia", "")
    assert "Erase the guardian's data" in read(door, "people", event, query="q=500000001")

    erase_as_ticked(door, olek)

    assert contacts(event) == [("", "")] * 2


def test_a_second_click_or_a_stranger_on_the_form_erases_nothing_more(door, event):
    olek, iga = child(event, "Olek"), child(event, "Iga", "Jan Kos", "+48600000002")
    ticked = {"also": [f"{kind}-{ward.pk}" for kind in ("wards", "same_phone") for ward in (olek, iga)]}

    submit(door, "erase_guardian", event, olek.number, **ticked)

    assert "No guardian's name or phone is kept" in submit(door, "erase_guardian", event, olek.number, **ticked)
    assert contacts(event) == [("", ""), ("Jan Kos", "+48600000002")]


@pytest.mark.sqlite_only
def test_the_parent_leaves_the_database_and_every_backup(transactional_db, event, tmp_path):
    olek = child(event, "Olek", "Halina Zyxwutowska")
    back_up("migration")
    folders = (database_file().parent, tmp_path)
    assert sum(len(holding("Zyxwutowska", folder)) for folder in folders) > 1

    erase_guardian(guardian=guardian_of(olek), event=event, actor=None, chosen=["wards", "same_phone"])

    assert not any(holding(text, folder) for text in ("Zyxwutowska", PHONE) for folder in folders)


def test_the_old_list_does_not_bring_the_parent_back(door, event):
    headings = "Imię;Nazwisko;Telefon;Gry;Wiek;Opiekun;Zgoda opiekuna\n"
    olek, zuzia = (f"{name};Sroka;500000001;wszystkie;10;Halina Żak;tak\n" for name in ("Olek", "Zuzia"))
    imported(event, headings + olek)
    erase_as_ticked(door, event.people.get())

    imported(event, headings + olek + zuzia, {"row:2": "update"})

    assert contacts(event) == [("", "")] * 2
