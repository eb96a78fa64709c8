from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from games.services.setup import edit_game
from registration.models import Person
from tests.factories import EventFactory, sign_up
from tests.pages import at, read, submit, text
from tournament.services.events import edit_event


@pytest.fixture
def event(db):
    cache.clear()
    return EventFactory(signup_open=True)


@pytest.fixture
def form(event):
    person = {"first_name": "Zosia", "last_name": "Żak", "phone": "500000003", "age": "adult", "key": "b" * 32}
    return person | {"games": [game.pk for game in event.games.all()], "rules": "on", "organising": "on"}


def test_it_is_off_until_the_organiser_opens_it(client, db):
    assert client.get(at("sign_up", EventFactory())).status_code == 404


def test_it_closes_at_the_deadline(client, event, form):
    edit_event(event=event, actor=None, signup_deadline=timezone.now() - timedelta(minutes=1))
    assert "has closed" in read(client, "sign_up", event)
    assert "has closed" in submit(client, "sign_up", event, **form)
    assert not Person.objects.exists()


def test_it_ends_on_a_private_page_with_seats_and_places_in_the_queue(client, event, form):
    edit_game(game=event.games.first(), actor=None, seat_limit=1)
    sign_up(event), sign_up(event)
    assert "Chińczyk full: waiting list" in read(client, "sign_up", event)
    page = submit(client, "sign_up", event, **form)
    assert "Chińczyk number 2 on the waiting list Warcaby you have a seat" in page
    assert "Anna" not in page


def test_it_does_not_reveal_that_someone_has_signed_up(client, event, form):
    earlier = sign_up(event, first_name="Zosia", last_name="Żak", phone="+48500000003")
    response = client.post(at("sign_up", event), form)
    assert response.url == f"/my/{event.people.last().token}/" != f"/my/{earlier.token}/"


def test_the_private_page_changes_consents_and_cancels(client, event):
    person = sign_up(event)
    address = f"/my/{person.token}/"
    client.post(address, {"kind": "promotion", "how": "paper"})
    assert person.consents.get(kind="promotion").how == "online"
    client.post(address, {"kind": "promotion"})
    assert person.consents.get(kind="promotion").withdrawn_at is not None
    assert "Your sign-up is cancelled" in text(client.post(address, {"cancel": "yes"}, follow=True))
    assert {seat.status for seat in person.seats.all()} == {"released"}


def test_a_guardians_approval_given_online_is_confirmed_at_check_in(client, door, event, form):
    form |= {"age": "minor", "guardian_name": "Halina Żak"}
    assert "This is needed to take part" in submit(client, "sign_up", event, **form)
    submit(client, "sign_up", event, **form, guardian="on")
    assert "approval to confirm" in submit(door, "check_in", event, 1)
    assert "Confirm approval and check in" in read(door, "people", event)
    submit(door, "check_in", event, 1, guardian_confirmed="yes")
    person = Person.objects.get()
    assert (person.checked_in, person.consents.get(kind="guardian").confirmed_by) == (True, door.staff)


def test_a_school_class_gets_in_from_one_address_and_a_flood_does_not(client, event, form):
    for pupil in range(101):
        response = client.post(at("sign_up", event), form | {"key": f"{pupil:032x}"})
    assert (event.people.count(), "Too many sign-ups" in response.text) == (100, True)
    assert client.post(at("sign_up", event), form, REMOTE_ADDR="127.0.0.2").status_code == 302
