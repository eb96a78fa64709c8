import json
from datetime import date

import pytest

from games.setup.services import edit_game
from registration.models import Consent, Person
from registration.privacy.erasure import erase_everyone, erase_person
from registration.services.attendance import come_back
from registration.services.consents import give_consent, withdraw_consent
from registration.services.seats import change_games
from standings.results.services import set_locked
from standings.scoring.document import standings_document
from tests.factories import EventFactory, arrive, crowd, sign_up
from tests.formats import event_of, play_on
from tests.pages import at, read, submit
from tests.playing import draw, evening, match_of, play_round, play_to_the_end
from tournament.events.services import edit_event
from tournament.refusals import Refused


def test_the_notice_is_filled_in_from_the_event(event, client):
    details = {"organiser": "Dom Kultury", "contact": "zgłoszenia@example.pl", "keep_until": date(2027, 3, 1)}
    edit_event(event=event, actor=None, signup_open=True, **details)
    page = read(client, "sign_up", event)
    for item in ("controller of your personal data is Dom Kultury", "zgłoszenia@example.pl", "1 March 2027", "UODO"):
        assert item in page


def test_earlier_consents_keep_the_wording_they_were_given_for(event, organiser):
    early = sign_up(event)
    submit(organiser, "wording", event, organising="Zgadzam się w 100%.")
    late = sign_up(event)
    assert early.consents.get(kind="organising").wording.startswith("I consent to my personal data")
    assert late.consents.get(kind="organising").wording == "Zgadzam się w 100%."
    assert [wording.kind for wording in event.wordings.all()] == ["organising"]


def test_withdrawing_the_image_consent_puts_a_person_on_the_no_photos_list(event, door):
    person = arrive(event, consents=["organising", "image"])
    assert "Anna" not in read(door, "no_photos", event)
    assert "Use of image: given" in submit(door, "consent", event, person.number, kind="image")
    assert "Anna Nowak" in read(door, "no_photos", event)
    assert Person.objects.get().checked_in


def test_withdrawing_the_consent_for_organising_ends_play_and_offers_erasure(event, door, client):
    anna, bartek = crowd(event, 2)
    game = event.games.first()
    draw(game)
    assert "Erase the data of Anna Nowak?" in submit(door, "withdraw", event, anna.number, query="kind=organising")
    assert match_of(bartek, game).outcome == "second:walkover"
    assert "Anna" not in read(client, "public", event)
    with pytest.raises(Refused, match="no consent"):
        come_back(person=anna, actor=None)
    with pytest.raises(Refused, match="no consent"):
        change_games(person=anna, actor=None, games=list(event.games.all()))
    give_consent(person=anna, actor=None, kind="organising", how="paper")
    come_back(person=anna, actor=None)
    assert match_of(bartek, game).is_open


def test_a_consent_can_be_withdrawn_after_the_results_are_locked(db):
    event = EventFactory(games=2)
    anna, *_others = crowd(event, 4)
    play_to_the_end(event)
    set_locked(event=event, actor=None, locked=True)
    before = standings_document(evening(event).standings)
    withdraw_consent(person=anna, actor=None, kind="organising")
    assert standings_document(evening(event).standings) == before


def test_a_persons_data_holds_nobody_elses(event, door):
    child = arrive(event, phone="+48500000001", minor=True, guardian="Halina Żak", consents=Consent.Kind.values)
    arrive(event, first_name="Bartek", last_name="Lis", phone="+48500000002")
    play_round(event.games.first())
    document = door.get(at("person_data", event, child.number)).getvalue().decode()
    data = json.loads(document)
    assert (data["person"]["phone"], data["person"]["guardian"], len(data["consents"])) == (
        "+48500000001",
        "Halina Żak",
        5,
    )
    assert data["games"][0]["rounds"] == [{"round": 1, "opponent": "No. 2", "result": "won", "points": 3}]
    assert not any(other in document for other in ("Bartek", "Lis", "500000002"))


def test_erasure_leaves_every_point_and_place(client, organiser):
    event = EventFactory(games=2)
    people = crowd(event, 5, phone="+48500000001")
    absent = sign_up(event, first_name="Nieobecna")
    play_to_the_end(event)
    before = client.get(at("standings_json", event)).json()
    erase_person(person=people[0], actor=None)
    assert "Anna" not in read(organiser, "history", event)
    erase_everyone(event=event, actor=None, typed_name=event.name)
    after = client.get(at("standings_json", event)).json()
    assert (after["games"], after["general"]) == (before["games"], before["general"])
    kept = set(event.people.values_list("first_name", "last_name", "phone", "guardian", "minor"))
    assert kept == {("", "", "", "", None)}
    assert not Consent.objects.exists()
    assert client.get(f"/my/{absent.token}/").status_code == 404


def test_phones_alone_can_go_first(event, organiser):
    arrive(event, phone="+48500000001")
    submit(organiser, "erasure", event, contacts="yes")
    assert list(event.people.values_list("first_name", "phone")) == [("Anna", "")]


def test_the_home_page_reminds_of_erasure_until_it_is_done(event, organiser):
    arrive(event)
    assert "time to erase" not in read(organiser, "home", event)
    edit_event(event=event, actor=None, keep_until=date(2020, 1, 1))
    assert "time to erase" in read(organiser, "home", event)
    assert "Nothing was removed" in submit(organiser, "erasure", event, typed_name="yes")
    submit(organiser, "erasure", event, typed_name=event.name)
    assert "time to erase" not in read(organiser, "home", event)


def test_erasing_warns_of_someone_still_in_play_and_does_not_let_a_leaver_back(event, door):
    anna, _bartek = crowd(event, 2)
    draw(event.games.first())
    assert "still in play" in read(door, "erase_person", event, anna.number)
    withdraw_consent(person=anna, actor=None, kind="organising")
    assert "still in play" not in read(door, "erase_person", event, anna.number)
    erase_person(person=anna, actor=None)
    with pytest.raises(Refused, match="no consent"):
        come_back(person=anna, actor=None)


def test_erasing_warns_of_someone_still_in_a_bracket_and_not_of_those_who_are_out(door):
    event = event_of({"Go": {"pairing": "knock_out"}}, players=4)
    while len((state := play_on(event, 1).state).matches) < 3:
        pass
    warned = {number for number in state.people if "still in play" in read(door, "erase_person", event, number)}
    assert warned == set(state.open_matches[0].facts.players)


def test_erasing_the_contacts_says_first_what_it_will_do_and_takes_the_emails_too(event, organiser):
    arrive(event, phone="+48500000001")
    Person.objects.filter(pk=arrive(event, phone="").pk).update(email="ola@example.org")
    assert 'href="?contacts"' in organiser.get(at("erasure", event)).text
    assert "a phone or e-mail: 2. Nobody" in read(organiser, "erasure", event, query="contacts")
    assert Person.objects.exclude(phone="").exists()
    submit(organiser, "erasure", event, contacts="yes")
    assert set(Person.objects.values_list("phone", "email", "erased")) == {("", "", False)}


@pytest.fixture
def family(event):
    phone, child = "+48500000001", {"minor": True, "consents": Consent.Kind.values}
    arrive(event, first_name="Halina", last_name="Żak", phone=phone)
    arrive(event, first_name="Ola", last_name="Żak", phone=phone, guardian="mama Halina", **child)
    arrive(event, first_name="Jan", last_name="Lis", guardian="ZAK Halina", **child)
    arrive(event, first_name="Iga", last_name="Paw", guardian="Halina Paw", **child)
    edit_event(event=event, actor=None, announcement="Prosimy Halinę do stolika")


def test_erasing_a_mother_says_where_her_name_and_phone_stay(event, door, family):
    page = read(door, "erase_person", event, 1)
    assert all(words in page for words in ("Ola Żak (2) , Jan Lis (3) Clear", "reach: Ola Żak (2)", "Prosimy Halinę"))
    page = submit(door, "erase_person", event, 1, also="same_phone")
    assert "stays as the guardian of: Ola Żak (2), Jan Lis (3)." in page
    assert "message on the screens stays" in page
    assert not any(words in page for words in ("The data is erased", "phone stays"))


def test_and_clears_them_if_asked_while_her_children_play_on(event, door, family):
    assert "stays" not in submit(door, "erase_person", event, 1, also=["wards", "same_phone", "announcement"])
    kept = list(event.people.values_list("guardian", "phone", "checked_in"))
    assert kept == [("", "", True)] * 3 + [("Halina Paw", "", True)]
    event.refresh_from_db()
    assert event.announcement == ""


@pytest.mark.parametrize("general", [True, False])
def test_a_persons_data_holds_half_points_with_or_without_a_general_classification(event, door, general):
    edit_event(event=event, actor=None, general=general)
    edit_game(game=(game := event.games.first()), actor=None, settings={"win": 1.5})
    crowd(event, 2), play_round(game)
    data = json.loads(door.get(at("person_data", event, 1)).getvalue())
    assert (data["games"][0]["score"], data["games"][0]["rounds"][0]["points"]) == (1.5, 1.5)
    assert ("general" in data) == general


def test_erasure_shows_the_name_that_it_asks_for(organiser, event):
    sign_up(event)
    assert f"The event: {event.name} Type the event's name" in read(organiser, "erasure", event)
