import sqlite3

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from registration.actions import PersonAction
from registration.models import Consent, Person, Seat
from registration.privacy.erasure import erase_person
from registration.requirements import in_force
from registration.services.attendance import cancel, check_in_many, set_disqualified
from registration.services.consents import PaperForm, give_consent, record_paper_forms, withdraw_consent
from tests.factories import arrive, sign_up
from tests.pages import at, read, submit
from tests.registration.test_categories_and_teams import games_of, school
from tournament.limits import MAX_PEOPLE
from tournament.models import HistoryEntry

EVERYONE = "people=1&people=2&people=3"
FACTS = ("checked_in", "at_door", "cancelled", "team", "consents", "seats__status")


def test_the_ticked_are_checked_in_and_those_held_up_are_named(event, door):
    sign_up(event), sign_up(event, first_name="Ola", minor=True), arrive(event), sign_up(event)
    page = read(door, "check_in_selected", event, query=EVERYONE)
    assert "To check in: 1" in page
    assert "2 Ola Nowak no guardian's approval" in page
    for _click in range(2):
        page = submit(door, "check_in_selected", event, query=EVERYONE)
        assert "something is missing: Ola Nowak (2)." in page
    states = list(event.people.values_list("checked_in", "at_door"))
    assert states == [(True, False), (False, True), (True, False), (False, False)]


def test_nobody_ticked_is_explained(event, door):
    assert "Tick some people" in submit(door, "paper_forms", event, query="people=9")


def test_paper_forms_record_what_play_needs_and_only_the_optional_consents_ticked(event, door):
    people = [sign_up(event, minor=minor, consents=[]) for minor in (False, None, True)]
    give_consent(person=people[2], actor=None, kind="guardian", how="online")
    answers = {"image-2": "on", "guardian-2": "Halina Żak", "check_in": "on"}
    assert "Say whether Anna Nowak is under 18" in submit(door, "paper_forms", event, query=EVERYONE, **answers)
    assert not in_force(people[0])
    assert "Checked in: 3 of 3" in submit(door, "paper_forms", event, query=EVERYONE, age="minor", **answers)
    assert [sorted(in_force(person).keys() - {"rules", "organising"}) for person in people] == [
        [],
        ["guardian", "image"],
        ["guardian"],
    ]
    assert list(event.people.values_list("minor", "guardian")) == [(False, ""), (True, "Halina Żak"), (True, "")]
    assert {consent.how for consent in people[1].consents.all()} == {"paper"}


def test_a_paper_form_does_not_undo_a_withdrawal(event, door):
    withdraw_consent(person=(person := sign_up(event)), actor=None, kind="organising")
    assert "was withdrawn, and stays so" in read(door, "paper_forms", event, query="people=1")
    assert "still missing for: Anna Nowak (1)" in submit(door, "paper_forms", event, query="people=1")
    assert "organising" not in in_force(person)


def test_a_class_that_lacks_its_forms_is_led_to_them_and_checked_in_there(event, door):
    sign_up(event, minor=True)
    page = door.get(at("check_in_selected", event), {"people": 1}).text
    assert ">Confirm<" not in page
    assert f"{at('paper_forms', event)}?people=1&amp;here" in page
    forms = [door.get(f"{at('paper_forms', event)}?people=1{here}").context["form"] for here in ("&here", "")]
    assert [form["check_in"].value() for form in forms] == [True, False]


@pytest.mark.parametrize("route", ["check_in_selected", "paper_forms", "assign_selected"])
def test_the_cancelled_disqualified_and_erased_are_left_out_and_named(event, door, route):
    consents = [] if route == "paper_forms" else ["organising"]
    people = [sign_up(event, first_name=name, consents=consents) for name in ("Ola", "Ewa", "Iga", "Ala")]
    cancel(person=people[0], actor=None)
    set_disqualified(person=people[1], actor=None, disqualified=True)
    erase_person(person=people[2], actor=None)
    team = event.teams.create(name="4a")

    def stored():
        return [list(Person.objects.filter(pk=one.pk).values(*FACTS)) for one in people]

    before = stored()
    asked = read(door, route, event, query="people=1-4")
    done = submit(door, route, event, query="people=1-4", check_in="on", team=team.pk, **{"image-1": "on"})
    for page in (asked, done):
        for left_out in ("(sign-up cancelled): Ola Nowak (1)", "(disqualified): Ewa Nowak (2)", "(data erased): No. 3"):
            assert f"Left out {left_out}." in page
    assert [was == now for was, now in zip(before, stored(), strict=True)] == [True, True, True, False]


def test_someone_who_cancels_while_the_form_is_being_saved_stays_out(event):
    stale = sign_up(event, consents=["organising"])
    cancel(person=event.people.get(), actor=None)
    record_paper_forms(event=event, actor=None, forms=[PaperForm(person=stale)], shown={})
    check_in_many(event=event, actor=None, people=[stale])
    assert list(event.people.values_list("cancelled", "consents__kind")) == [(True, "organising")]


@pytest.fixture
def full_event(event):
    """As many people as an event holds, under SQLite's standard limit on variables, which Debian raises."""
    people = Person.objects.bulk_create(
        Person(event=event, number=number, first_name="Ola", last_name=f"Nowak{number}", minor=False)
        for number in range(1, MAX_PEOPLE + 1)
    )
    game = event.games.first()
    Seat.objects.bulk_create(Seat(person=person, game=game, status="seated") for person in people)
    if connection.vendor != "sqlite":
        yield event
        return
    before = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 32766)
    yield event
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, before)


def test_the_seats_of_a_full_event_are_released_at_once(full_event, door):
    page = submit(door, "release", full_event, people=list(range(1, MAX_PEOPLE + 1)))
    assert "seats of 5000 people" in page


def test_a_full_event_hands_in_its_forms_and_is_checked_in_at_once(full_event, door):
    boxes = {f"{kind}-{number}": "on" for kind in ("image", "promotion") for number in range(1, MAX_PEOPLE + 1)}
    page = submit(door, "paper_forms", full_event, query="people=1-2.3.4-5000", check_in="on", **boxes)
    assert "Checked in: 5000 of 5000" in page
    assert Consent.objects.count() == 4 * MAX_PEOPLE


def test_a_full_event_changes_its_category_and_team_at_once(full_event, door):
    team, (old, new) = full_event.teams.create(name="4a"), (full_event.categories.create(name=name) for name in "AB")
    old.people.add(*full_event.people.all())
    submit(door, "assign_selected", full_event, query="people=1-5000", team=team.pk, add=new.pk, remove=old.pk)
    assert [group.people.count() for group in (team, old, new)] == [MAX_PEOPLE, 0, MAX_PEOPLE]
    assert HistoryEntry.objects.filter(action=PersonAction.CATEGORIES_CHANGED).count() == MAX_PEOPLE


def test_more_than_an_event_holds_is_refused_in_words(event, door):
    assert "Tick at most 5000 people" in submit(door, "check_in_selected", event, query="people=1-999999999")


def test_paper_forms_and_categories_take_as_many_queries_for_a_class_as_for_a_few(door):
    def counts(size):
        event, young, older = school(3)
        for _child in range(size):
            child = sign_up(
                event, minor=None, consents=[], categories=[young], games=event.games.exclude(category=older)
            )
            give_consent(person=child, actor=None, kind="guardian", how="online")
        guardians = {f"guardian-{number}": "Halina Żak" for number in range(1, size + 1)}
        counted = []
        for route, fields in (
            ("paper_forms", {"age": "minor", "check_in": "on", **guardians}),
            ("assign_selected", {"add": older.pk, "remove": young.pk}),
        ):
            with CaptureQueriesContext(connection) as queries:
                door.post(at(route, event, query=f"people=1-{size}"), fields)
            counted.append(len(queries))
        done = event.people.filter(checked_in=True, minor=True, guardian="Halina Żak", categories=older)
        assert [games_of(child) for child in done] == [["Szachy IV–VI", "Młynek"]] * size
        return counted

    assert counts(2) == counts(8)


def test_a_paper_form_that_shows_a_child_whose_approval_was_withdrawn_takes_them_out_of_play(event):
    child = arrive(event)
    give_consent(person=child, actor=None, kind="guardian", how="paper")
    withdraw_consent(person=child, actor=None, kind="guardian")
    event.people.update(minor=None)

    record_paper_forms(event=event, actor=None, forms=[PaperForm(person=child, minor=True)], shown={})

    assert list(event.people.values_list("minor", "checked_in")) == [(True, False)]
