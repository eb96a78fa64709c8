"""Pairs and teams at the door and online, through the pages."""

import re

import pytest

from registration.models import Consent
from registration.services.attendance import cancel
from tests.factories import event_of_lineups, lineup_of, member
from tests.pages import at, confirmed, read, submit, text
from tests.registration.forms import form_values
from tournament.models.event import random_token

pytestmark = pytest.mark.django_db
AGREED = {"rules": "on", "organising": "on"}


def person(place, first_name, last_name="", **fields):
    """The fields of an adult who has agreed, in that place on the form."""
    fields = {"first_name": first_name, "last_name": last_name, "age": "adult"} | AGREED | fields
    return {(f"member{place}-" if place > 1 else "") + name: value for name, value in fields.items() if value}


def typed(*people, **fields):
    filled = {name: value for one in people for name, value in one.items()}
    return {"key": random_token(), "how": "in_person", "check_in": "on"} | filled | fields


def rows(client, event, query=""):
    page = client.get(at("people", event, query=query)).text
    return [" ".join(re.sub(r"<[^>]*>", " ", row).split()) for row in re.findall(r'<tr id="person.*?</tr>', page, re.S)]


def test_a_family_is_typed_once_and_a_repeat_saves_nothing(door):
    event = event_of_lineups()
    child = person(2, "Zosia", age="minor", family="on", guardian="on", image="on")
    form = typed(person(1, "Halina", "Żak", phone="500000003"), child, own_name="Orły")
    for _ in range(2):
        assert "Orły : saved and checked in" in submit(door, "new_person", event, **form)
    mother, zosia = event.people.lineups().get().current_members
    assert (zosia.last_name, zosia.phone, zosia.guardian) == ("Żak", "+48500000003", "Halina Żak")
    assert [one.consents.filter(kind="image").exists() for one in (mother, zosia)] == [False, True]


def test_a_partner_who_is_not_family_takes_nothing_and_a_fault_keeps_the_form(door):
    event = event_of_lineups()
    first = person(1, "Halina", "Żak", phone="500000003")
    response = door.post(at("new_person", event), typed(first, person(2, "Jan")))
    assert not event.people.exists()
    assert re.search(r'name="member2-last_name"[^>]* autofocus', response.text)
    door.post(at("new_person", event), form_values(response, containing="key") | {"member2-last_name": "Kos"})
    assert [one.phone for one in event.people.members()] == ["+48500000003", ""]
    again = typed(person(1, "Ewa", "Lis"), person(2, "Jan", "Kos"))
    assert "already on the list: Jan Kos (1)" in submit(door, "new_person", event, **again)


def test_one_members_consent_does_not_check_another_in(door):
    event = event_of_lineups(1)
    form = typed(person(1, "Halina", "Żak"), person(2, "Jan", "Kos", organising=""))
    assert "2 Jan Kos" in submit(door, "new_person", event, **form)
    lineup = event.people.get(number=2)
    assert (lineup.checked_in, lineup.at_door) == (False, True)
    for query in ("q=kos", "q=halina+kos", "q=2", "only=consent"):
        (row,) = rows(door, event, query)
        assert re.search("Żak Halina checked in Kos Jan no consent for organising .* Fill in", row)
    said = submit(door, "complete", event, lineup.current_members[1].number, organising="on", how="in_person")
    assert "Jan Kos is checked in, with start number 2" in said
    assert "checked in: 2 of 2" in said


def test_a_team_is_typed_with_gaps_and_its_forms_are_recorded_together(door):
    event = event_of_lineups(members=(4, 5))
    unsigned = {"age": "minor", "rules": "", "organising": ""}
    pupils = [person(place, f"Ola{place}", "Żak", **unsigned) for place in (1, 2, 4, 5)]
    submit(door, "new_person", event, **typed(*pupils, {"member3-age": "minor"}, check_in=""))
    assert "Checked in: 4 of 4" in submit(door, "paper_forms", event, query="people=1", check_in="on")
    assert event.people.lineups().get().checked_in


def test_members_are_replaced_added_and_taken_off_and_can_still_be_found(door):
    event = event_of_lineups(members=(2, 3))
    lineup = lineup_of(event, member("Ola Żak", phone="+48500000003"), "Jan Kos")
    submit(door, "replace_member", event, lineup.current_members[1].number, **typed(person(1, "Iga", family="on")))
    submit(door, "add_member", event, 1, **typed(person(1, "Ewa", "Lis"), check_in=""))
    members = [(one.name, one.phone, one.checked_in) for one in lineup.current_members]
    assert members == [("Ola Żak", "+48500000003", True), ("Iga Żak", "+48500000003", True), ("Ewa Lis", "", False)]
    assert "Too many members" in submit(door, "add_member", event, 1, **typed(person(1, "Ada", "Bąk")))
    confirmed(door, at("cancel_signup", event, lineup.current_members[2].number))
    form = form_values(door.get(at("person_details", event, 1)), containing="own_name")
    submit(door, "person_details", event, 1, **form | {"own_name": "Orły"})
    assert rows(door, event, "q=kos")[0].startswith("1 Orły Żak Ola Żak Iga Kos Jan taken off Lis Ewa taken off")


def test_a_member_who_cancelled_is_put_back_while_there_is_a_place(door):
    event = event_of_lineups()
    lineup = lineup_of(event, "Ola Żak", "Jan Kos", here=False)
    ola, jan = lineup.current_members
    cancel(person=jan, actor=None)
    assert "Put back" in read(door, "person_details", event, 1)
    for _click in range(2):
        assert "taken off" not in submit(door, "restore_member", event, jan.number)
    submit(door, "check_in", event, 1)
    assert event.people.filter(checked_in=True).count() == 3
    assert "Put back" not in submit(door, "replace_member", event, ola.number, **typed(person(1, "Iga", "Lis")))
    assert "Too many members" in submit(door, "restore_member", event, ola.number)


def test_partners_are_shown_then_drawn_and_the_draw_is_undone(door):
    event = event_of_lineups(alone=5)
    assert "People without a partner: 5" in read(door, "home", event)
    shown = door.get(at("draw_partners", event))
    assert text(shown).count("nobody is left to play with") == 1
    assert len(rows(door, event)) == 5
    submit(door, "draw_partners", event, **form_values(shown, containing="mark"))
    assert "checked in: 2 of 3" in read(door, "people", event)
    submit(door, "draw_partners", event, undo="yes")
    submit(door, "join_partner", event, 2, loner=5)
    assert [len(one.current_members) for one in event.people.lineups()] == [1, 2, 1, 1]


def test_someone_alone_is_not_told_that_they_can_play(door):
    event = event_of_lineups()
    loner = lineup_of(event, "Ola Żak", here=False).current_members[0]
    assert "Ola Żak is here, and waits for partners" in submit(door, "check_in", event, loner.number)


def test_online_each_member_gets_a_link_that_opens_only_their_own_page(client):
    event = event_of_lineups(signup_open=True, games=3)
    partner = person(2, "Jan", "Kos", rules="", organising="")
    form = typed(person(1, "Ola", "Żak", phone="500000003"), partner, games=[game.pk for game in event.games.all()])
    for _ in range(2):
        done = client.post(at("sign_up", event), form, follow=True)
    ola, jan = event.people.members()
    assert f"/my/{jan.token}/" in text(done)
    assert not Consent.objects.filter(person=jan).exists()
    for one, other in ((ola, jan), (jan, ola)):
        page = client.get(f"/my/{one.token}/?with=guess").text
        assert other.name in page
        assert other.token not in page
    change = form_values(client.get(f"/my/{jan.token}/change/"), containing="first_name")
    client.post(f"/my/{jan.token}/change/", change | {"first_name": "Janek", "games": form["games"][:2]})
    assert (event.people.members().last().first_name, jan.lineup.seats.count()) == ("Janek", 3)
    again = typed(person(1, "Ewa", "Lis", phone="500000004"), person(2, "Janek", "Kos"), games=form["games"])
    assert "Janek Kos is already signed up" in text(client.post(at("sign_up", event), again))


def test_names_stay_text_on_a_lineups_pages(door):
    event = event_of_lineups(members=(2, 3))
    first, second = lineup_of(event, "<x-bad> Żak", "<x-bad> Kos", own_name="<x-bad>").current_members
    for route, *args in [("people",), ("person_details", 1), ("add_member", 1), ("replace_member", second.number)]:
        page = door.get(at(route, event, *args)).text
        assert "&lt;x-bad&gt;" in page
        assert not re.search("<x-bad|&amp;lt;", page + door.get(f"/my/{first.token}/").text), route


def test_a_pair_is_parted_from_its_page(door):
    event = event_of_lineups()
    lineup_of(event, "Ola Żak", "Jan Kos")
    assert at("part_lineup", event, 1) in door.get(at("person_details", event, 1)).text
    page = submit(door, "part_lineup", event, 1)
    assert "Each is now signed up alone: Ola Żak (1), Jan Kos (2)." in page
    assert "Part them" not in page
    assert "Ola Żak, Jan Kos: no longer play together" in read(door, "history", event)


def test_a_member_who_cannot_come_has_a_button_with_words(client):
    ola = lineup_of(event_of_lineups(), "Ola Żak", "Jan Kos", here=False).current_members[0]
    assert "Confirm Go back" in text(client.get(f"/my/{ola.token}/cancel/"))


def test_the_form_says_once_that_the_fee_is_per_person(door):
    assert "per person They are here" in read(door, "new_person", event_of_lineups(fee=10))
