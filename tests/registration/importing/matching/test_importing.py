from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from registration.importing.findings import Cause
from registration.importing.matching.services import import_people, preview_import
from registration.models import Seat
from tests.factories import EventFactory, sign_up
from tests.registration.importing.helpers import DRAUGHTS, causes, read, sample
from tournament.models import Event
from tournament.refusals import Refused

HEADER = "Imię;Nazwisko;Telefon;Gry\n"


def imported(event, content, actor=None, **choices):
    return import_people(event=event, actor=actor, people=read(content).people, **choices)


def left_out(outcome):
    return {row.listed.row: causes(row.problems) for row in outcome.left_out}


def test_scenario_28_namesakes_with_different_phones_are_both_saved(event):
    imported(event, HEADER + "Jan;Nowak;500000001;all\nJan;Nowak;500000002;all")

    assert [(p.number, p.name, p.phone) for p in event.people.all()] == [
        (1, "Jan Nowak", "+48500000001"),
        (2, "Jan Nowak", "+48500000002"),
    ]


def test_scenario_29_a_second_import_adds_nobody_and_siblings_stay_separate(event):
    imported(event, sample("plain.csv"))
    again = imported(event, sample("clerk-cp1250.csv"))

    assert (event.people.count(), again.newcomers) == (7, [])
    assert [person.name for person in event.people.filter(phone="+48500000003")] == ["Zosia Żak", "Staś Żak"]


def test_a_longer_list_adds_only_the_new_people(event):
    sign_up(event, first_name="Łukasz", last_name="Śliwa")

    outcome = imported(event, HEADER + "SLIWA;lukasz;500000002;all\nIga;Lis;;all\nIga;Lis;500000003;all")

    assert [person.name for person in event.people.all()] == ["Łukasz Śliwa", "Iga Lis"]
    assert left_out(outcome) == {2: [Cause.REGISTERED], 3: [Cause.REPLACED]}


def test_importing_again_does_not_undo_a_cancellation(event):
    imported(event, HEADER + "Iga;Lis;;all")
    event.people.update(cancelled=True)

    assert left_out(imported(event, HEADER + "Iga;Lis;;all")) == {2: [Cause.CANCELLED]}


def test_seats_go_by_the_time_of_signup_as_the_preview_said(event):
    event.games.filter(name=DRAUGHTS).update(seat_limit=2)
    outcome = preview_import(event=event, actor=None, people=read(sample("web-form.csv")).people)
    assert not event.people.exists()

    imported(event, sample("web-form.csv"), seen=outcome.digest)

    seated = Seat.objects.filter(game__name=DRAUGHTS, status="seated").order_by("person__number")
    assert [seat.person.first_name for seat in seated] == ["Anna", "Łukasz"]
    assert [new.seats for new in outcome.newcomers] == [
        {seat.game: seat.status for seat in person.seats.all()} for person in event.people.all()
    ]
    assert outcome.waiting == 4


def test_consents_are_recorded_as_imported_and_rodo_is_not_promotion(event, door):
    imported(event, sample("plain.csv"), door.staff)

    assert list(event.people.first().consents.values_list("kind", "how", "recorded_by")) == [
        ("organising", "import", door.staff.pk),
        ("image", "import", door.staff.pk),
    ]


def test_only_an_organiser_admits_people_with_too_few_games(event, door, organiser):
    text = "Imię;Nazwisko;Gry;Exempt\nIga;Lis;Warcaby;\nJan;Kot;Warcaby;yes\nEwa;Paw;all;\nOla;Żak;;"

    at_door = preview_import(event=event, actor=door.staff, people=read(text).people, admit_short=True)
    imported(event, text, organiser.staff, admit_short=True)

    assert left_out(at_door) == {2: [Cause.TOO_FEW_GAMES], 3: [Cause.TOO_FEW_GAMES], 5: [Cause.NO_GAMES]}
    assert dict(event.people.values_list("first_name", "exempt")) == {"Iga": True, "Jan": True, "Ewa": False}


def test_a_game_that_is_over_is_left_out_with_a_remark(event):
    event.games.filter(name=DRAUGHTS).update(ended=True)

    (newcomer,) = imported(event, HEADER + "Iga;Lis;;all").newcomers

    assert (len(newcomer.seats), causes(newcomer.remarks)) == (3, [Cause.GAME_OVER])


def test_a_list_that_would_overfill_the_event_saves_nobody(event, monkeypatch):
    monkeypatch.setattr("registration.services.signup.MAX_PEOPLE", 7)
    sign_up(event, first_name="Iga")

    with pytest.raises(Refused, match="at most 7 people"):
        imported(event, sample("plain.csv"))
    assert event.people.count() == 1


def test_two_confirmations_at_once_add_everyone_once(transactional_db):
    event, listed_people, start = EventFactory(), read(sample("plain.csv")).people, Barrier(2)
    seen = preview_import(event=event, actor=None, people=listed_people).digest

    def confirm(_):
        try:
            own = Event.objects.get()
            start.wait()
            return len(import_people(event=own, actor=None, people=listed_people, seen=seen).newcomers)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(confirm, range(2))) == [0, 7]
    assert event.people.count() == 7
