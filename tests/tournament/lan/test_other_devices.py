"""What another device gets over "Let in phones"."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from registration.extras import SWITCHES
from registration.models import Consent
from registration.services.consents import give_consent
from registration.services.signup import edit_person
from standings.seasons.services import create_season
from tests.factories import EventFactory, StaffFactory, event_of_lineups, lineup_of, member, sign_up
from tests.pages import at
from tests.registration.forms import form_values
from tests.site import WHO_MAY, addresses, full_event
from tournament.lan import network, switch
from tournament.lan.masking import MASK
from tournament.lan.middleware import OPEN_DOOR_PAGES
from tournament.models import Event, Role, Staff
from tournament.staff.services import change_role, invite, reset_password

PHONE, GUARDIAN, PASSWORD = "+48500123456", "Halina Żak", "zielony-pionek-77"
CHILD = {"first_name": "Ola", "last_name": "Żak", "phone": PHONE, "minor": True, "guardian": GUARDIAN}
EXTRAS = {"email": "Halina@example.org", "town": "Olszynka", "note": "Alergia"}
SECRETS = re.compile(r'123 ?456|Halina|Olszynka|Alergia|type="password"|tel:')
# Some of the pages that show them at the laptop, which proves that they are there to be found.
SHOWN_AT_THE_LAPTOP = {
    "people",
    "person_details",
    "complete",
    "returning_person",
    "new_person?family",
    "check_in_list",
    "my_signup?waiting",
}


@pytest.fixture(autouse=True)
def phones_let_in(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.PHONES, settings.ALLOWED_HOSTS = tmp_path, switch.OPEN, ["*"]
    settings.PUBLIC_URL = "http://10.12.0.7:8000"
    monkeypatch.setattr(network, "own_addresses", lambda: [("wlan0", "10.12.0.7")])
    switch.let_in()


def device():
    return Client(REMOTE_ADDR="10.12.0.99", HTTP_HOST="10.12.0.7:8000")


def by_link(staff):
    client = device()
    assert client.post(invite(staff=staff)).status_code == 302
    return client


def is_signed_in(client):
    return client.get("/").status_code == 200


@pytest.fixture
def laptop():
    client = Client(HTTP_HOST="127.0.0.1:8000")
    client.force_login(StaffFactory(role=Role.ORGANISER, username="Olga"), "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def door_phone():
    return by_link(StaffFactory(role=Role.DOOR))


def text_of(response):
    return response.getvalue().decode(errors="replace")


@pytest.mark.parametrize("role", ["stranger", "door", "desk"])
def test_no_address_gives_a_phone_a_guardian_a_password_box_or_a_download(laptop, role):
    event = full_event(finished=False)
    waiting = sign_up(event, **CHILD)
    waiting.seats.update(to_phone=True)
    found = addresses(event)
    # A season fills the door's form in only for a child whose guardian has approved.
    for person in event.people.model.objects.exclude(event=event):
        edit_person(person=person, actor=None, minor=True, guardian=GUARDIAN)
        give_consent(person=person, actor=None, kind=Consent.Kind.GUARDIAN, how=Consent.How.PAPER)
    event.people.model.objects.update(phone=PHONE, minor=True, guardian=GUARDIAN, **EXTRAS)
    Event.objects.update(fee=20, **dict.fromkeys(SWITCHES, True))
    found |= {
        "new_person?family": at("new_person", event, query="family=1"),
        "edit_my_signup?waiting": reverse("edit_my_signup", args=[waiting.token]),
        "my_signup?waiting": reverse("my_signup", args=[waiting.token]),
    }
    tokens = set(event.people.values_list("token", flat=True))
    client = device() if role == "stranger" else by_link(StaffFactory(role=role))
    assert set(found) >= SHOWN_AT_THE_LAPTOP
    opened = set()
    for label, address in found.items():
        route = label.partition("?")[0]
        if role == "door" and label in SHOWN_AT_THE_LAPTOP:
            assert SECRETS.search(text_of(laptop.get(address))), label
        for response in (client.get(address), *([] if route == "join" else [client.post(address)])):
            text = text_of(response)
            assert response.status_code < 500, label
            assert not SECRETS.search(text), label
            assert "Content-Disposition" not in response or route in ("rulebook", "invitation_picture"), label
            assert all(token in address for token in tokens if token in text), label
            if response.status_code == 200:
                opened.add(route)
    assert all(role in WHO_MAY[route] for route in opened)
    assert len(opened) > {"stranger": 10, "door": 25, "desk": 25}[role]
    if role == "door":
        assert not opened & {"import", "people_export", "person_data", "check_in_list", "consent_form", "erase_person"}


def test_the_pages_named_as_open_are_the_doors():
    assert all(WHO_MAY[route] == {"organiser", "door"} for route in OPEN_DOOR_PAGES)


def test_a_closed_page_says_why(event, door_phone):
    response = door_phone.get(at("people_export", event))
    assert (response.status_code, "can overhear" in response.text) == (403, True)


@pytest.mark.parametrize("worker", [switch.OPEN, switch.SHUT])
@pytest.mark.parametrize("role", Role)
def test_a_right_password_signs_nobody_in(settings, role, worker):
    settings.PHONES = worker
    staff, client = StaffFactory(role=role), device()
    reset_password(staff=staff, password=PASSWORD)
    assert "one-time link" in client.get("/login/").text
    assert client.post("/login/", {"username": staff.username, "password": PASSWORD}).status_code == 403
    assert not is_signed_in(client)


def test_no_password_is_set_by_a_link_or_on_signing_out():
    staff = StaffFactory(role=Role.DESK)
    assert device().post(invite(staff=staff), {"password": PASSWORD}).status_code == 403
    client = by_link(staff)
    assert client.post("/logout/", {"password": PASSWORD}).status_code == 403
    staff.refresh_from_db()
    assert not staff.check_password(PASSWORD)
    client.post("/logout/", {"anyway": 1})
    assert not is_signed_in(client)


def test_the_first_link_and_an_organisers_are_refused_and_still_work_at_the_laptop():
    at_the_laptop, first = Client(HTTP_HOST="localhost"), invite(staff=None)
    for address in (first, f"{first}restore/"):
        assert device().get(address).status_code == device().post(address).status_code == 403
    assert at_the_laptop.post(first, {"username": "Olga", "password": PASSWORD}).status_code == 302
    link = invite(staff=Staff.objects.get())
    assert device().post(link).status_code == 403
    assert at_the_laptop.post(link).status_code == 302


def test_a_session_from_before_the_upgrade_and_one_made_an_organisers_end(laptop):
    older = device()
    older.force_login(StaffFactory(role=Role.DOOR), "django.contrib.auth.backends.ModelBackend")
    assert not is_signed_in(older)
    staff = StaffFactory(role=Role.DESK)
    reset_password(staff=staff, password=PASSWORD)
    client = by_link(staff)
    assert is_signed_in(client)
    change_role(staff=staff, actor=Staff.objects.get(username="Olga"), role=Role.ORGANISER)
    assert not is_signed_in(client)


def lapse():
    switch.set_switch(renewed_at=timezone.now() - switch.LAPSES_AFTER - timedelta(minutes=1))


def restart_after_one_run():
    switch.set_switch(for_this_run=True)
    switch.begin_run(let_phones_in=False)


@pytest.mark.parametrize("shut", [switch.shut_out, lapse, restart_after_one_run])
def test_sessions_end_with_the_switch_and_only_a_new_link_brings_them_back(laptop, shut):
    staff = StaffFactory(role=Role.DOOR)
    polling, asleep = by_link(StaffFactory(role=Role.DESK)), by_link(staff)
    switch.begin_run(let_phones_in=False)
    assert is_signed_in(polling)
    shut()
    assert not is_signed_in(polling)
    switch.let_in()
    assert (is_signed_in(asleep), is_signed_in(laptop)) == (False, True)
    asleep.post(invite(staff=staff))
    assert is_signed_in(asleep)


def test_the_organiser_gets_a_desk_link_for_their_own_phone_as_often_as_needed(laptop, event):
    assert "A desk link for my phone" in laptop.get("/team/").text
    for _evening in range(2):
        link, client = laptop.post(reverse("own_phone_link"), follow=True).context["link"], device()
        assert client.post(link, follow=True).request["PATH_INFO"] == at("desk", event)
        assert client.get(reverse("backups")).status_code == 403
    assert list(Staff.objects.values_list("username", "role")) == [("Olga", "organiser"), ("Olga (tel.)", "desk")]
    assert is_signed_in(laptop)


def test_a_volunteer_can_set_a_password_by_opening_their_link_at_the_laptop(laptop):
    staff = StaffFactory(role=Role.DESK)
    page = laptop.post(reverse("new_link", args=[staff.pk]), follow=True).text
    link = re.search(r'href="(http://127.0.0.1:8000/join/[^"]+)"', page)[1]
    Client(HTTP_HOST="127.0.0.1:8000").post(link, {"password": PASSWORD})
    staff.refresh_from_db()
    assert staff.check_password(PASSWORD)


@pytest.mark.parametrize("started", [switch.FIXED, ""], ids=["--host", "hosted"])
def test_without_the_switch_nothing_changes(settings, event, door_phone, started):
    settings.PHONES = started
    staff, client, person = StaffFactory(role=Role.ORGANISER), device(), sign_up(event, **CHILD)
    reset_password(staff=staff, password=PASSWORD)
    client.post("/login/", {"username": staff.username, "password": PASSWORD})
    assert GUARDIAN in client.get(at("person_details", event, person.number)).text
    assert client.get(at("people_export", event)).status_code == 200
    assert not is_signed_in(door_phone)


def send(client, address, **typed):
    """Sends the page's form as it was shown, but for what is typed."""
    page, fields = client.get(address), {}
    for box in page.context["form"]:
        if box.value() not in (None, False):
            fields[box.html_name] = fields[box.html_initial_name] = (
                box.value() if isinstance(box.value(), list) else str(box.value())
            )
    action = re.search(r'action="([^"]+)"\s+class="signup"', page.text)
    return client.post(action[1] if action else address, fields | typed)


def contact(person):
    person.refresh_from_db()
    return person.phone, person.guardian


def test_saving_the_details_keeps_what_is_behind_a_mask_and_takes_what_is_retyped(event, door_phone):
    person = sign_up(event, **CHILD)
    address = at("person_details", event, person.number)
    assert door_phone.get(address).text.count(f'value="{MASK}"') == 4
    assert send(door_phone, address, first_name="Iga").status_code == 302
    assert (contact(person), person.first_name) == ((PHONE, GUARDIAN), "Iga")
    assert "delete all the dots" in send(door_phone, address, guardian=f"{MASK[1:]}a").text
    assert contact(person) == (PHONE, GUARDIAN)
    send(door_phone, address, phone="500 000 002")
    assert contact(person) == ("+48500000002", GUARDIAN)
    send(door_phone, address, phone="", guardian="Ewa Lis")
    assert contact(person) == ("", "Ewa Lis")


def test_checking_in_and_the_private_page_keep_what_is_behind_a_mask(door_phone):
    event = EventFactory(signup_open=True)
    person = sign_up(event, **CHILD, consents=[])
    assert send(device(), reverse("edit_my_signup", args=[person.token]), first_name="Iga").status_code == 302
    send(door_phone, at("complete", event, person.number), how="paper", **dict.fromkeys(Consent.Kind.values, "on"))
    assert (contact(person), person.first_name, person.checked_in) == ((PHONE, GUARDIAN), "Iga", True)


def test_a_sibling_and_a_returning_player_get_the_real_phone_and_guardian(event, door_phone):
    person, later = sign_up(event, **CHILD, consents=Consent.Kind.values), EventFactory()
    create_season(actor=None, name="Liga", events=[event, later], key="liga")
    answers = {"age": "minor", "how": "paper"} | dict.fromkeys(Consent.Kind.values, "on")
    family = at("new_person", event, query=f"family={person.number}")
    assert "already on the list" in send(door_phone, family, first_name="Ola", **answers).text
    send(door_phone, family, first_name="Jaś", **answers)
    send(door_phone, at("returning_person", later, person.pk), **answers)
    assert contact(event.people.get(first_name="Jaś")) == contact(later.people.get()) == (PHONE, GUARDIAN)


def test_the_search_does_not_confirm_a_phones_digits(event, door_phone, laptop):
    person = sign_up(event, **CHILD)
    for typed in ("123", "%2B48500"):
        assert "Ola" in laptop.get(at("people", event, query=f"q={typed}")).text
        assert "Ola" not in door_phone.get(at("people", event, query=f"q={typed}")).text
    assert "Ola" in door_phone.get(at("people", event, query=f"q={person.number}")).text


@pytest.mark.parametrize("typed", ["halina", "500123456", MASK])
def test_a_search_finds_a_guardian_only_at_the_laptop(event, laptop, door_phone, typed):
    child = sign_up(event, **CHILD)
    erasing = at("erase_guardian", event, child.number)

    assert (erasing in laptop.get(at("people", event), {"q": typed}).text) == (typed != MASK)
    assert at("person_details", event, child.number) not in door_phone.get(at("people", event), {"q": typed}).text
    assert door_phone.get(erasing).status_code == 403


def test_the_door_sees_to_teams_without_being_shown_a_phone_or_a_guardian(door_phone):
    event = event_of_lineups(alone=2, members=(2, 3))
    lineup = lineup_of(event, member("Ola Żak", phone=PHONE, minor=True, guardian=GUARDIAN), "Jan Kos", here=False)
    lineup.seats.update(to_phone=True)
    ola, jan = lineup.current_members
    routes = [("people",), ("draw_partners",), ("person_details", 3), ("add_member", 3), ("replace_member", jan.number)]
    for route, *args in routes:
        response = door_phone.get(at(route, event, *args))
        assert response.status_code == 200
        assert not SECRETS.search(response.text), route

    address = at("new_person", event, query=f"family={ola.number}")
    sibling = {"member2-first_name": "Iga", "member2-age": "minor", "member2-family": "on"}
    form = form_values(door_phone.get(address), containing="key") | {"first_name": "Ada", "age": "minor"} | sibling
    assert not SECRETS.search(door_phone.post(address, form, follow=True).text)
    assert [(one.phone, one.guardian) for one in event.people.get(number=4).current_members] == [(PHONE, GUARDIAN)] * 2
