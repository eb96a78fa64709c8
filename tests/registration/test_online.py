from datetime import timedelta

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from games.setup.services import edit_game
from registration.models import Person
from registration.services.attendance import cancel, check_in
from registration.services.signup import edit_person
from registration.terms.services import edit_wordings
from registration.views import online
from tests.factories import EventFactory, crowd, release_everyone_absent, sign_up
from tests.pages import at, confirmed, read, submit, text
from tests.playing import draw, match_of
from tests.registration.forms import form_values
from tournament.events.services import edit_event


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


def test_the_page_that_opens_it_gives_its_address(organiser, event, settings):
    settings.PUBLIC_URL = "http://192.168.0.2:8000"
    assert f"http://192.168.0.2:8000{at('sign_up', event)}" in read(organiser, "signup_settings", event)


def test_the_cursor_goes_to_the_first_missing_consent(client, event, form):
    shown = client.post(at("sign_up", event), form | {"rules": "", "organising": ""}).context["form"]
    assert [name for name, field in shown.fields.items() if field.widget.attrs.get("autofocus")] == ["rules"]


def test_the_private_page_leads_to_the_board_once_checked_in(client, event):
    person = sign_up(event, consents=["organising"])
    own, public = f"/my/{person.token}/", at("player", event, person.number)
    assert public not in client.get(own).text
    check_in(person=person, actor=None)
    assert public in client.get(own).text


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
    assert "Your sign-up is cancelled" in text(confirmed(client, f"{address}cancel/"))
    assert {seat.status for seat in person.seats.all()} == {"released"}


def test_a_page_opened_before_the_age_was_known_still_asks_before_the_approval_goes(client, event):
    person = sign_up(event, minor=None, guardian="Halina Żak", consents=["organising", "guardian"])
    address = f"/my/{person.token}/"
    assert "?kind=guardian" not in client.get(address).text
    edit_person(person=person, actor=None, minor=True)
    question = client.post(address, {"kind": "guardian"})
    assert person.consents.get(kind="guardian").withdrawn_at is None
    confirmed(client, question.url)
    assert person.consents.get(kind="guardian").withdrawn_at is not None


def test_a_guardians_approval_given_online_is_confirmed_at_check_in(client, door, event, form):
    form |= {"age": "minor", "guardian_name": "Halina Żak"}
    assert "This is needed to take part" in submit(client, "sign_up", event, **form)
    submit(client, "sign_up", event, **form, guardian="on")
    assert "approval to confirm" in submit(door, "check_in", event, 1)
    assert "Confirm approval and check in" in read(door, "people", event)
    submit(door, "check_in", event, 1, guardian_confirmed="yes")
    person = Person.objects.get()
    assert (person.checked_in, person.consents.get(kind="guardian").confirmed_by) == (True, door.staff)


def test_a_school_class_gets_in_from_one_address_and_a_flood_does_not(client, event, form, monkeypatch):
    assert online.SIGNUPS_AN_HOUR == 100
    monkeypatch.setattr(online, "SIGNUPS_AN_HOUR", 3)
    for pupil in range(4):
        response = client.post(at("sign_up", event), form | {"key": f"{pupil:032x}", "first_name": f"Ola{pupil}"})
    assert (event.people.count(), "Too many sign-ups" in response.text) == (3, True)
    assert client.post(at("sign_up", event), form, REMOTE_ADDR="127.0.0.2").status_code == 302


def test_a_form_sent_after_sign_up_was_switched_off_is_told_so(client, event, form):
    edit_event(event=event, actor=None, signup_open=False, public_pages=False)
    assert "has closed" in read(client, "sign_up", event)
    assert "was not saved. Online sign-up has closed" in submit(client, "sign_up", event, **form)
    assert not Person.objects.exists()


def test_a_consent_keeps_the_wording_that_was_shown(client, door, event, form):
    sign_up(event, consents=[])
    pages = [(client, at("sign_up", event)), (door, at("new_person", event)), (door, at("complete", event, 1))]
    shown = [form_values(viewer.get(address), containing="shown") for viewer, address in pages]
    edit_wordings(event=event, actor=None, texts={"organising": "Na wszystko."})
    for n, ((viewer, address), values) in enumerate(zip(pages, shown, strict=True)):
        viewer.post(address, form | values | {"first_name": f"Ola{n}", "last_name": "Żak", "phone": "500000003"})
    stored = [person.consents.get(kind="organising").wording[:12] for person in event.people.all()]
    assert stored == ["I consent to"] * 3


def test_so_does_one_given_on_the_private_page_and_in_its_language(client, event):
    person = sign_up(event, consents=[])
    address = f"/my/{person.token}/"
    values = form_values(client.get(address, headers={"accept-language": "pl"}), containing="shown") | {"how": "online"}
    assert "out of date" in text(client.post(address, values | {"shown": "torn"}))
    client.post(address, values)
    assert person.consents.get().wording.startswith("Akceptuję")


def test_withdrawing_a_consent_that_play_needs_says_first_what_it_will_do(client, door, event):
    anna, bartek = crowd(event, 2)
    draw(game := event.games.first())
    assert "/withdraw/?kind=organising" in client.get(f"/my/{anna.token}/").text
    for viewer, address in ((door, at("withdraw", event, 1)), (client, f"/my/{anna.token}/withdraw/")):
        question = viewer.get(f"{address}?kind=organising")
        assert all(words in text(question) for words in ("ends at once in: Chińczyk,", "walkover", "does not undo"))
    assert match_of(bartek, game).is_open
    page = text(confirmed(client, f"{address}?kind=organising"))
    assert ("You have left the tournament" in page, match_of(bartek, game).is_open) == (True, False)


def test_the_private_page_says_where_the_person_stands(client, event):
    anna, _bartek = crowd(event, 2)
    absent = sign_up(event, consents=[])
    assert "cannot play until" in text(client.get(f"/my/{absent.token}/"))
    release_everyone_absent(event)
    assert "seats have been released" in text(client.get(f"/my/{absent.token}/"))
    draw(event.games.first())
    assert "Leave the tournament?" in text(client.get(f"/my/{anna.token}/cancel/"))
    page = text(confirmed(client, f"/my/{anna.token}/cancel/"))
    assert ("You have left the tournament" in page, "You are signed up" in page) == (True, False)


@pytest.mark.parametrize("key", ["b" * 32, "c" * 32], ids=["the same form", "a fresh form"])
def test_going_back_to_change_a_game_makes_no_second_sign_up(client, event, form, key):
    links = {client.post(at("sign_up", event), form).url for _click in range(2)}
    again = client.post(at("sign_up", event), form | {"games": form["games"][1:], "key": key, "last_name": "ZAK"})
    assert "is already signed up" in text(again)
    assert (len(links), event.people.get().token in again.text) == (1, False)
    for _click in range(2):
        client.post(at("sign_up", event), form | {"first_name": "Jan", "key": key})
    assert event.people.count() == 2


def test_another_browser_learns_nothing_and_one_who_cancelled_may_sign_up_again(client, event, form):
    submit(client, "sign_up", event, **form)
    assert "already" not in submit(Client(), "sign_up", event, **form | {"key": "c" * 32})
    cancel(person=event.people.first(), actor=None)
    assert "You are signed up" in submit(client, "sign_up", event, **form)


def change_own(client, person, **changes):
    address = f"/my/{person.token}/change/"
    return text(client.post(address, form_values(client.get(address), containing="phone") | changes, follow=True))


def test_the_private_link_changes_games_name_and_phone_and_jumps_no_queue(client, event):
    games = list(event.games.all())
    for game in (games[0], games[3]):
        edit_game(game=game, actor=None, seat_limit=1)
    _holder, person, _later = sign_up(event), sign_up(event, games=games[:3]), sign_up(event)
    chosen = [games[0].pk, games[1].pk, games[3].pk]
    page = change_own(client, person, games=chosen, first_name="Hanna", phone="600-100-200")
    assert all(words in page for words in ("Saved.", "Hanna Nowak", "600 100 200"))
    assert "Chińczyk number 1 on the waiting list Warcaby you have a seat Kółko i krzyżyk number 2 on" in page
    assert "at least 3" in change_own(client, person, games=chosen[:2], first_name="Ewa")
    assert event.people.get(number=2).first_name == "Hanna"


@pytest.mark.parametrize("reason", ["closed", "checked in", "cancelled"])
def test_the_private_link_changes_nothing_later(client, event, form, reason):
    person = sign_up(event)
    if reason == "closed":
        edit_event(event=event, actor=None, signup_open=False)
    else:
        (cancel if reason == "cancelled" else check_in)(person=person, actor=None)
    assert "Change games" not in text(client.get(f"/my/{person.token}/"))
    assert "were not saved" in text(client.post(f"/my/{person.token}/change/", form))
    assert Person.objects.get().first_name == "Anna"
