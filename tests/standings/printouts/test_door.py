import pytest

from games.setup.services import edit_game
from registration.models import Consent
from registration.services.attendance import cancel
from registration.terms.services import edit_wordings
from tests.factories import EventFactory, arrive, sign_up
from tests.pages import read
from tests.standings.printouts.reading import fetch, sheets, tables, text


def test_a_blank_form_has_the_events_own_wording_the_guardians_part_and_the_notice(door):
    event = EventFactory(organiser="Dom Kultury", contact="biuro@example.pl")
    edit_wordings(event=event, actor=None, texts={"image": "You may film me."})

    (form,) = sheets(fetch(door, event, "consent_form"))

    assert "You may film me." in form
    assert "I agree to the child taking part" in form
    assert "The controller of your personal data is Dom Kultury" in form
    assert "ticked 18" not in form


def test_a_filled_form_ticks_age_and_games_but_never_a_consent(door, event):
    details = {"first_name": "Zosia", "phone": "+48500000001", "minor": True, "guardian": "Ewa Nowak"}
    child = sign_up(event, games=list(event.games.all())[:3], consents=list(Consent.Kind), **details)

    response = fetch(door, event, "consent_form", person=child.number)

    (form,) = sheets(response)
    assert all(part in form for part in ("Zosia Nowak", "500 000 001", "Ewa Nowak", "ticked Under 18"))
    assert "ticked Chińczyk ticked Warcaby ticked Młynek Kółko i krzyżyk" in form
    assert response.text.count(">ticked<") == 4


def test_forms_for_all_who_lack_a_consent(door, event):
    sign_up(event, last_name="Ready")
    assert "Nobody on the list lacks a consent" in text(fetch(door, event, "consent_form", **{"for": "lacking"}))
    sign_up(event, last_name="Żak", consents=[])
    sign_up(event, last_name="Lis", minor=True)
    cancel(person=sign_up(event, last_name="Gone", consents=[]), actor=None)

    first, second = sheets(fetch(door, event, "consent_form", **{"for": "lacking"}))

    assert "Anna Lis" in first
    assert "Anna Żak" in second


@pytest.mark.parametrize(("number", "status"), [("1", 404), ("9" * 18, 404), ("one", 400), ("", 400)])
def test_a_form_for_nobody_in_this_event_is_refused(door, event, number, status):
    sign_up(EventFactory())

    assert fetch(door, event, "consent_form", person=number).status_code == status


def test_the_list_is_in_polish_order_with_seats_and_what_is_missing(door):
    event = EventFactory(games=1)
    edit_game(game=event.games.get(), actor=None, seat_limit=2)
    arrive(event, last_name="Mazur", phone="+48500000001")
    sign_up(event, last_name="Łuczak", minor=True, guardian="Ewa Łuczak")
    sign_up(event, last_name="Lis")
    cancel(person=sign_up(event, last_name="Gone"), actor=None)

    (rows,) = tables(fetch(door, event, "check_in_list"))

    assert rows[:4] == [
        ["", "3", "Lis Anna", "", "○", "too few games"],
        ["", "2", "Łuczak Anna", "", "●", "under 18 (Ewa Łuczak) no guardian's approval"],
        ["ticked", "1", "Mazur Anna", "500 000 001", "●", ""],
        [""] * 6,
    ]


def test_the_consent_form_has_its_notice_before_the_rules_which_may_go_overleaf(door, event):
    page = read(door, "consent_form", event)
    assert page.index("Signature") < page.index("Privacy notice") < page.index("The rules in brief")


def test_the_check_in_list_says_who_has_paid_and_who_owes(door):
    event = EventFactory(fee=20)
    sign_up(event, last_name="Lis", paid=True), sign_up(event, last_name="Żak")
    before, after = text(fetch(door, event, "check_in_list")).split("Żak")
    assert ("Fee paid: PLN 20" in before, "Fee to pay: PLN 20" in after) == (True, True)
