import pytest
from django.utils import timezone

from games.models import RefereeCall, Report
from games.reporting.accepting import accept_due_reports
from games.reporting.codes import set_reporting
from games.reporting.proposing import object_to_report, report_result
from games.services.boards import set_away
from games.services.results import enter_result
from registration.models import Seat
from tests.formats import KNOCK_OUT, TABLES
from tests.games.reporting.cast import Phone, hall, let_the_wait_pass, standing_reports
from tests.pages import read, submit
from tests.playing import people_in, win
from tests.test_races import at_once
from tournament.changes import change
from tournament.models import Event
from tournament.refusals import Refused

pytestmark = pytest.mark.django_db


def test_the_desk_accepts_a_report_and_the_history_says_where_it_came_from(desk):
    event = hall()
    phone = Phone(event)
    phone.send("second:played")
    report = Report.objects.get().pk
    submit(desk, "accept_report", event, report=report)
    assert phone.outcome == "second:played"
    assert "wins. Reported from the table. Dorota" in read(desk, "history", event)
    assert "no longer stands" in submit(desk, "accept_report", event, report=report)


def test_a_report_disputed_since_the_desk_saw_it_is_not_accepted_by_that_click(desk):
    event = hall()
    phone = Phone(event)
    phone.send(), phone.post(do="object")
    report = Report.objects.get().pk
    assert "has just been disputed" in submit(desk, "accept_report", event, report=report)
    assert phone.outcome == "open"
    submit(desk, "accept_report", event, report=report, disputed="yes")
    assert phone.outcome == "first:played"


def test_accepting_all_takes_the_undisputed_reports_that_the_desk_saw(desk):
    event = hall(boards=4)
    phones = [Phone(event, board) for board in (1, 2, 3, 4)]
    for phone in phones[:3]:
        phone.send()
    seen = ",".join(str(report.pk) for report in standing_reports(event))
    phones[2].send("second:played"), phones[3].send()
    assert "Accepted: 2 of 3." in submit(desk, "accept_reports", event, reports=seen)
    assert [phone.outcome for phone in phones] == ["first:played", "first:played", "open", "open"]


def test_a_report_is_accepted_after_the_wait_and_not_before(desk):
    event = hall(wait=120)
    phone = Phone(event)
    assert "unless someone objects" in phone.send()
    due = Report.objects.get().due
    phone.send(), accept_due_reports()
    assert (phone.outcome, Report.objects.get().due) == ("open", due)
    let_the_wait_pass()
    assert phone.outcome == "first:played"
    assert "Reported from the table, and accepted after the wait." in read(desk, "history", event)


def undo_a_result(event, phone):
    win(phone.match)
    enter_result(match=phone.match, actor=None, outcome="open", seen=phone.outcome)


def call_again(event, phone):
    for away in (True, False):
        set_away(person=people_in(phone.match)[0], actor=None, away=away)


def finish_the_others(event, phone):
    for match in phone.match.round.matches.exclude(pk=phone.match.pk):
        win(match)


@pytest.mark.parametrize(
    "meanwhile",
    [
        pytest.param(lambda event, phone: phone.post(do="object"), id="objection"),
        pytest.param(lambda event, phone: phone.send("second:played"), id="another report"),
        pytest.param(lambda event, phone: phone.post(do="referee"), id="referee"),
        pytest.param(lambda event, phone: set_reporting(event=event, actor=None, on=True), id="wait turned off"),
        pytest.param(lambda event, phone: set_reporting(event=event, actor=None, on=False), id="off"),
        pytest.param(lambda event, phone: Event.objects.update(locked=True), id="locked"),
        undo_a_result,
        call_again,
        finish_the_others,
    ],
)
def test_what_keeps_a_report_from_being_accepted_by_itself(meanwhile):
    event = hall(wait=30)
    phone = Phone(event)
    phone.send()
    meanwhile(event, phone)
    let_the_wait_pass()
    assert (phone.outcome, Report.objects.exclude(due=None).count()) == ("open", 0)


def test_of_a_rounds_last_two_reports_only_the_first_is_accepted_by_itself():
    event = hall(players=4, wait=30)
    phones = [Phone(event, 1), Phone(event, 2)]
    for phone in phones:
        phone.send()
    let_the_wait_pass()
    assert sorted(phone.outcome for phone in phones) == ["first:played", "open"]
    assert len(standing_reports(event)) == 1


def test_a_match_of_the_finals_always_goes_to_the_desk():
    phone = Phone(hall(KNOCK_OUT, wait=30))
    assert "The desk has it" in phone.send()
    let_the_wait_pass()
    assert phone.outcome == "open"


def test_a_report_lapses_when_someone_leaves_its_table():
    event = hall(TABLES, wait=30)
    phone = Phone(event)
    phone.post(**{f"place-{number}": place for place, number in enumerate(phone.match.numbers, 1)})
    assert len(standing_reports(event)) == 1
    with change(event, None):
        Seat.objects.filter(pk=phone.match.players.first().seat_id).update(withdrawn=True)
    let_the_wait_pass()
    assert (phone.outcome, standing_reports(event)) == ("open", [])


def test_a_report_dismissed_from_a_dispute_leaves_the_other_to_the_desk(desk):
    event = hall(wait=30)
    phone = Phone(event)
    phone.send(), phone.send("second:played"), phone.post(do="referee")
    submit(desk, "dismiss_reports", event, reports=Report.objects.last().pk, calls=RefereeCall.objects.get().pk)
    let_the_wait_pass()
    assert (phone.outcome, len(standing_reports(event)), RefereeCall.objects.count()) == ("open", 1, 0)


def test_lapsed_reports_do_not_pile_up():
    event = hall()
    for _ in range(3):
        phone = Phone(event)
        phone.send(), win(phone.match)
    assert Report.objects.count() == 1


def test_a_report_sent_while_the_referee_is_awaited_goes_to_the_desk():
    phone = Phone(hall(wait=30))
    phone.post(do="referee")
    assert "The desk has it" in phone.send()


@pytest.mark.postgres_only
@pytest.mark.django_db(transaction=True)
def test_two_different_reports_at_once_both_go_to_the_desk():
    seen = Phone(hall(wait=30)).seen
    sides = ("first:played", "second:played")
    at_once(*[lambda side=side: report_result(event=Event.objects.get(), state=seen, outcome=side) for side in sides])
    assert list(Report.objects.values_list("due", flat=True)) == [None, None]


@pytest.mark.postgres_only
@pytest.mark.django_db(transaction=True)
def test_an_objection_in_the_last_moment_either_stops_the_report_or_is_told_that_it_came_late():
    event = hall(wait=30)
    phone = Phone(event)
    phone.send()
    Report.objects.update(due=timezone.now())
    objection, *_workers = at_once(
        lambda: object_to_report(event=Event.objects.get(), state=phone.seen), accept_due_reports, accept_due_reports
    )
    saved = event.history.filter(action="result").count()
    assert (phone.outcome, saved) == (("first:played", 1) if isinstance(objection, Refused) else ("open", 0))
