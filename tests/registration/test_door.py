import re
from urllib.parse import urlencode

import pytest

from games.setup.services import edit_game
from registration.models import Person
from registration.services.attendance import check_in, undo_check_in
from registration.services.consents import give_consent
from registration.services.signup import edit_person
from tests.factories import arrive, crowd, sign_up
from tests.pages import at, read, submit, text
from tests.playing import draw
from tests.registration.forms import form_values
from tournament.events.services import edit_event
from tournament.refusals import Refused


@pytest.fixture
def form(event):
    return {
        "first_name": " Anna ",
        "last_name": "Nowak",
        "phone": "500 000 001",
        "age": "adult",
        "games": [game.pk for game in event.games.all()],
        "rules": "on",
        "organising": "on",
        "image": "on",
        "check_in": "on",
        "how": "in_person",
        "key": "a" * 32,
    }


def test_one_form_registers_a_walk_in_and_checks_them_in(event, door, form):
    assert "1 Anna Nowak : saved and checked in." in submit(door, "new_person", event, **form)
    person = Person.objects.get()
    assert (person.phone, person.checked_in, person.seats.count()) == ("+48500000001", True, 4)
    assert [consent.kind for consent in person.consents.all()] == ["rules", "organising", "image"]
    image = person.consents.get(kind="image")
    assert (image.how, image.recorded_by, image.wording[:17]) == ("in_person", door.staff, "I permit my image")


def test_no_consent_is_ticked_in_advance(event, door):
    form = door.get(at("new_person", event)).context["form"]
    assert [form[kind].value() for kind in ("rules", "guardian", "organising", "promotion", "image")] == [None] * 5


def test_a_double_click_saves_one_person_but_the_back_button_loses_nobody(event, door, form):
    for _click in range(2):
        assert "saved and checked in" in submit(door, "new_person", event, **form)
    assert event.people.count() == 1
    for _click in range(2):
        submit(door, "new_person", event, **form | {"first_name": "Jan"})
    assert [person.first_name for person in event.people.all()] == ["Anna", "Jan"]


def test_a_refused_form_keeps_what_was_typed(event, door, form):
    response = door.post(at("new_person", event), form | {"games": form["games"][:2]})
    assert response.context["form"].errors == {"games": ["Choose at least 3 games."]}
    assert "Choose at least 3 games." in text(response)
    assert 'value="500 000 001"' in response.text
    assert "That is not a phone number" in submit(door, "new_person", event, **form | {"phone": "500"})
    assert not Person.objects.exists()


def test_only_the_organiser_admits_someone_with_fewer_games(event, door, organiser, form):
    form |= {"games": form["games"][:2], "exempt": "on"}
    assert "Choose at least 3" in submit(door, "new_person", event, **form)
    assert "saved and checked in" in submit(organiser, "new_person", event, **form)


def test_a_child_with_no_approval_holds_seats_until_it_comes(event, door, form):
    assert "not checked in: something is missing" in submit(door, "new_person", event, **form | {"age": "minor"})
    assert Person.objects.get().at_door
    assert "no guardian's approval" in submit(door, "check_in", event, 1)
    submit(door, "consent", event, 1, kind="guardian", how="paper", guardian_name="Halina Żak")
    assert "is checked in, with start number 1" in submit(door, "check_in", event, 1)


def test_what_an_emailed_sign_up_left_out_is_asked_in_one_form(event, door):
    person = sign_up(event, minor=None, consents=["image"])
    assert "I permit my image" not in read(door, "complete", event, 1)
    answers = {"age": "minor", "guardian_name": "Halina Żak", "organising": "on", "how": "paper"}
    assert "This is needed to take part" in submit(door, "complete", event, 1, **answers)
    for _click in range(2):
        assert "is checked in" in submit(door, "complete", event, 1, **answers, guardian="on")
    person.refresh_from_db()
    assert (person.checked_in, person.minor, person.guardian) == (True, True, "Halina Żak")
    assert [(c.kind, c.how) for c in person.consents.all()][1:] == [("guardian", "paper"), ("organising", "paper")]


@pytest.mark.parametrize(
    ("details", "reason"),
    [({"minor": None}, "age not recorded"), ({"minor": True}, "no guardian"), ({"consents": ()}, "no consent")],
)
def test_the_service_itself_refuses_a_check_in_that_lacks_something(event, details, reason):
    person = sign_up(event, **details)
    with pytest.raises(Refused, match=reason):
        check_in(person=person, actor=None)
    assert person.seats.filter(status="seated").count() == 4


def test_someone_who_turns_out_to_be_a_child_waits_for_approval(event):
    person = arrive(event)
    edit_person(person=person, actor=None, minor=True)
    assert not Person.objects.get().checked_in


def test_a_check_in_can_be_undone_until_the_person_is_drawn(event):
    first, _second, third = crowd(event, 3)
    undo_check_in(person=third, actor=None)
    draw(event.games.first())
    with pytest.raises(Refused, match="already been drawn"):
        undo_check_in(person=first, actor=None)
    assert [person.checked_in for person in event.people.all()] == [True, True, False]


def test_a_family_member_keeps_the_surname_phone_and_guardian(event, door):
    parent = arrive(event, phone="+48500000001")
    form = door.get(at("new_person", event, query=f"family={parent.number}")).context["form"]
    values = [form[name].value() for name in ("first_name", "last_name", "phone", "guardian_name")]
    assert values == [None, "Nowak", "500 000 001", "Anna Nowak"]


def test_a_likely_duplicate_gets_a_warning(event, door, form):
    sign_up(event, first_name="ANNA", phone="+48500000001")
    assert "already on the list: ANNA Nowak (1)" in submit(door, "new_person", event, **form)
    submit(door, "new_person", event, **form, another_person="on")
    assert read(door, "people", event).count("possible duplicate") == 2


def test_the_door_sees_which_namesake_has_come(event, door):
    arrive(event, phone="+48500000009"), sign_up(event, phone="+48500000123"), sign_up(event, first_name="Ewa")
    page = read(door, "people", event)
    assert (page.count("has a namesake"), "has a namesake Phone: …123" in page) == (1, True)


def test_namesakes_with_different_phones_are_both_saved_and_told_apart(event, door, client, form):
    arrive(event, first_name="Jan", phone="+48500000009")
    submit(door, "new_person", event, **form | {"first_name": "Jan"})
    assert "possible duplicate" not in read(door, "people", event)
    for viewer, route, name in ((client, "public", "Jan N."), (door, "rankings", "Jan Nowak")):
        page = read(viewer, route, event)
        assert f"{name} (1)" in page
        assert f"{name} (2)" in page


def listed(door, event, query=""):
    rows = door.get(at("people", event, query=query)).context["rows"]
    return [row.person.last_name for row in rows]


def test_the_list_sorts_in_polish_order_and_finds_luczak(event, door):
    for surname in ("Żak", "Łuczak", "Zych", "Mazur", "Lis"):
        sign_up(event, last_name=surname)
    assert listed(door, event) == ["Lis", "Łuczak", "Mazur", "Zych", "Żak"]
    assert listed(door, event, "sort=-name")[0] == "Żak"
    assert listed(door, event, "q=luczak") == listed(door, event, "q=2") == ["Łuczak"]


def test_the_list_filters_by_game_and_by_what_is_missing(event, door):
    games = list(event.games.all())
    sign_up(event, last_name="Lis", games=games[1:])
    sign_up(event, last_name="Żak", minor=True)
    assert listed(door, event, f"game={games[0].pk}") == listed(door, event, "only=guardian") == ["Żak"]
    assert listed(door, event, "game=x&only=y&page=9&sort=z") == ["Lis", "Żak"]


def test_a_child_found_out_during_play_is_out_until_approved_and_then_offered_back(event, door):
    crowd(event, 2)
    draw(game := event.games.first())
    details = {"first_name": "Anna", "minor": "true", "signed_up_at": "2026-01-12T09:00"}
    assert "out of play until" in submit(door, "person_details", event, 1, **details)
    assert not game.matches.get().is_open
    assert "Back in play What will change" in submit(
        door, "consent", event, 1, kind="guardian", how="paper", guardian_name="Halina Żak"
    )


def test_a_stale_form_does_not_turn_a_child_into_an_adult(event, door):
    edit_person(person=sign_up(event, minor=None), actor=None, minor=True, guardian="Halina Żak")
    assert "has just recorded this age" in submit(door, "complete", event, 1, age="adult", how="paper")
    assert list(event.people.values_list("minor", "guardian", "checked_in")) == [(True, "Halina Żak", False)]


def test_filling_in_also_confirms_an_approval_given_online(event, door):
    child = sign_up(event, minor=True, guardian="Halina Żak", consents=[])
    give_consent(person=child, actor=None, kind="guardian", how="online")
    answers = {"guardian_name": "Halina Żak", "guardian": "on", "organising": "on", "how": "in_person"}
    assert "is checked in" in submit(door, "complete", event, 1, **answers)


def test_search_finds_a_phone_however_it_is_typed(event, door):
    sign_up(event, last_name="Lis", phone="+48502345678"), sign_up(event, phone="+48600678345"), sign_up(event)
    whole = ("502-345-678", "+48 502 345 678", "0048502345678", "(0) 502.345.678")
    for typed in (*whole, "345 678", "lis 502-345", "+48 50"):
        assert listed(door, event, urlencode({"q": typed})) == ["Lis"], typed


def test_the_list_names_built_in_games_in_the_readers_language(event, door):
    event.games.update(name_edited=False)
    sign_up(event)
    assert "Warcaby" not in read(door, "people", event)


def test_an_archived_event_registers_nobody(event, door, form):
    edit_event(event=event, actor=None, archived=True)
    assert "is archived" in read(door, "new_person", event)
    assert "is archived" in submit(door, "new_person", event, **form)
    assert not Person.objects.exists()


def test_details_refuses_two_empty_names(event, door):
    sign_up(event)
    assert "Type a name" in submit(door, "person_details", event, 1, **untouched(door, event) | NO_NAME)
    assert Person.objects.get().name == "Anna Nowak"


NO_NAME = {"first_name": "", "last_name": " "}


def untouched(door, event):
    return form_values(door.get(at("person_details", event, 1)), containing="first_name")


def test_details_refuses_an_approval_with_no_guardian(event, door):
    child = sign_up(event, minor=True)
    approval = {"kind": "guardian", "how": "paper"}
    assert "Say who gives the approval" in submit(door, "consent", event, 1, **approval, guardian_name=" ")
    assert not child.consents.filter(kind="guardian")
    submit(door, "consent", event, 1, **approval, guardian_name="Halina Żak")
    assert "or withdraw it first" in submit(
        door, "person_details", event, 1, **untouched(door, event) | {"guardian": ""}
    )
    assert (Person.objects.get().guardian, child.consents.filter(kind="guardian").count()) == ("Halina Żak", 1)


def test_filling_in_asks_for_acceptance_of_the_rules_but_does_not_wait_for_it(event, door):
    sign_up(event, consents=[])
    assert "I accept the rules of the event. Ask for this too" in read(door, "complete", event, 1)
    page = submit(door, "complete", event, 1, organising="on", how="paper")
    assert all(words in page for words in ("is checked in", "has not accepted the rules", "rules not accepted"))
    assert "not accepted" not in submit(door, "complete", event, 1, rules="on", how="paper")


def test_an_email_opens_the_form_filled_in_and_stays_beside_it(event, door):
    games = [str(game.pk) for game in event.games.all()[:3]]
    email = {"email_text": "Zgłaszam <b>Olka</b>", "phone": "600 100 200", "games": games}
    values = form_values(door.post(at("new_person", event), email | {"prefill": 1}), containing="first_name")
    assert {name: values[name] for name in [*email, "how"]} == email | {"how": "email"}
    assert not values.keys() & {"check_in", "age", "rules", "organising"}
    assert "Zgłaszam <b>Olka</b>" in submit(door, "new_person", event, **values)
    submit(door, "new_person", event, **values | {"first_name": "Olek", "last_name": "Sroka", "age": "minor"})
    assert list(event.people.values_list("first_name", "checked_in", "at_door")) == [("Olek", False, False)]


@pytest.mark.parametrize("route", ["check_in", "paid", "phoned"])
def test_a_button_in_the_list_is_answered_with_its_row_as_the_list_has_it(event, door, route):
    edit_event(event=event, actor=None, fee=10)
    sign_up(event, first_name="<i>Ola"), sign_up(event, first_name="<i>Ola")

    answer = door.post(at(route, event, 2), headers={"X-Quick": "1"})

    def parts(page):
        found = re.findall(r'<tr id="person-2".*?</tr>|<small[^>]*id="counts".*?</small>', page.text, re.DOTALL)
        return [re.sub(r'value="\w{64}"', "", part) for part in found]

    counts, row = parts(answer)
    assert [counts, row] == parts(door.get(at("people", event)))
    assert ("possible duplicate" in row, "&lt;i&gt;Ola" in row, "<i>" in row) == (True, True, False)
    # With an ETag, the list would never learn what another door did meanwhile.
    assert ("person-1" in answer.text, "ETag" in answer) == (False, False)


def kept_form(event, door, form):
    """What the page's script posts."""
    return form_values(door.get(at("new_person", event)), containing="key") | form


def test_the_kept_form_gets_its_confirmation_a_new_key_and_the_free_seats(event, door, form):
    game = event.games.first()
    edit_game(game=game, actor=None, seat_limit=3)
    values = kept_form(event, door, form | {"first_name": "<i>Anna"})
    for _repeat in range(2):
        answer = door.post(at("new_person", event), values, headers={"X-Quick": "1"})
        assert "1 <i>Anna Nowak : saved and checked in." in text(answer)
    assert event.people.count() == 1
    assert f'id="free-seats-{game.pk}">2 free seats<' in answer.text
    assert re.search(r'name="key" value="([0-9a-f]{32})"', answer.text)[1] != form["key"]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda event: edit_game(game=event.games.first(), actor=None, seat_limit=1),
        lambda event: edit_event(event=event, actor=None, organiser="Dom Kultury w Lipowie"),
        lambda event: edit_event(event=event, actor=None, fee=10),
    ],
    ids=["a game fills", "the notice", "the fee"],
)
def test_a_form_that_is_no_longer_true_is_not_kept(event, door, form, meanwhile):
    values = kept_form(event, door, form)
    meanwhile(event)
    assert door.post(at("new_person", event), values, headers={"X-Quick": "1"}).status_code == 204
    assert "saved and checked in" in submit(door, "new_person", event, **values)
    assert event.people.count() == 1


def test_a_search_marks_a_duplicate_and_counts_everyone(event, door):
    sign_up(event, first_name="Łukasz", last_name="Żak"), sign_up(event, first_name="Zak", last_name="Lukasz")
    sign_up(event)
    page = text(door.get(at("people", event, query="q=lukasz")))
    assert (page.count("possible duplicate"), "0 of 3" in page, "Nowak" in page) == (2, True, False)
