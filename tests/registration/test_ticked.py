from registration.readiness import in_force
from registration.services.consents import give_consent, withdraw_consent
from tests.factories import arrive, sign_up
from tests.pages import at, read, submit

EVERYONE = "people=1&people=2&people=3"


def test_the_ticked_are_checked_in_and_those_held_up_are_named(event, door):
    sign_up(event), sign_up(event, first_name="Ola", minor=True), arrive(event), sign_up(event)
    page = read(door, "check_in_ticked", event, query=EVERYONE)
    assert "To check in: 1" in page
    assert "2 Ola Nowak no guardian's approval" in page
    for _click in range(2):
        page = submit(door, "check_in_ticked", event, query=EVERYONE)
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
    page = door.get(at("check_in_ticked", event), {"people": 1}).text
    assert ">Confirm<" not in page
    assert f"{at('paper_forms', event)}?people=1&amp;here" in page
    forms = [door.get(f"{at('paper_forms', event)}?people=1{here}").context["form"] for here in ("&here", "")]
    assert [form["check_in"].value() for form in forms] == [True, False]
