from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from tests.tournament.lan.test_letting_phones_in import laptop, panel, press  # noqa: F401
from tournament.changes import change
from tournament.lan.switch import OPEN, SHUT, begin_run, let_in, present_opening, read_switch, shut_if_lapsed
from tournament.models import Staff


@pytest.fixture
def wait(monkeypatch, settings, laptop):  # noqa: F811
    """Moves the wall clock, as sleep does. It starts at 18:00 in Warsaw."""
    settings.PHONES, settings.PUBLIC_URL = OPEN, "http://10.12.0.7:8000"
    clock = [datetime(2026, 1, 10, 17, tzinfo=UTC)]
    monkeypatch.setattr(timezone, "now", lambda: clock[-1])
    return lambda **span: clock.append(clock[-1] + timedelta(**span))


@pytest.fixture
def change_by(event, django_capture_on_commit_callbacks):
    def make(actor, *, rolled_back=False):
        with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
            with change(event, actor):
                pass
            transaction.set_rollback(rolled_back)

    return make


@pytest.fixture
def volunteer(desk):
    return Staff.objects.get()


def test_it_lapses_12_hours_after_it_was_pressed_and_says_so_before_and_after(wait, organiser, settings):
    press(organiser, {"on": 1})
    assert "shut out automatically on 11 January at 06:00" in panel(organiser)
    wait(hours=11, minutes=59)
    assert present_opening()
    wait(minutes=1)
    assert present_opening() is None
    shut_if_lapsed()
    settings.PHONES, settings.PUBLIC_URL = SHUT, ""
    assert "Phones were shut out, because" in panel(organiser)
    press(organiser, {"on": 1})
    press(organiser, {"on": 0})
    assert "Phones were shut out" not in panel(organiser)


def test_a_change_by_staff_starts_the_12_hours_again(wait, change_by, volunteer):
    let_in()
    opening = present_opening()
    wait(hours=11)
    change_by(volunteer)
    wait(hours=11, minutes=59)
    assert present_opening() == opening
    wait(minutes=1)
    assert present_opening() is None


def test_neither_a_visitor_nor_a_preview_keeps_it_on(wait, change_by, volunteer):
    let_in()
    wait(hours=11)
    change_by(None)
    change_by(volunteer, rolled_back=True)
    wait(hours=1)
    assert present_opening() is None


def test_a_later_change_does_not_revive_it(wait, change_by, volunteer):
    let_in()
    wait(hours=13)
    change_by(volunteer)
    assert present_opening() is None


def test_putting_the_clock_back_neither_revives_it_nor_keeps_it_on(wait):
    let_in()
    wait(hours=13)
    shut_if_lapsed()
    wait(hours=-5)
    assert present_opening() is None
    let_in()
    wait(days=-400)
    assert present_opening() is None


def test_each_opening_is_new_and_a_second_press_is_none(wait, organiser):
    openings = []
    for on, hours in [(1, 0), (1, 0), (0, 0), (1, 13), (1, 0)]:
        press(organiser, {"on": on})
        openings.append(present_opening())
        wait(hours=hours)
    first, again, shut, second, after_lapse = openings
    assert (again, shut) == (first, None)
    assert len({first, second, after_lapse, None}) == 4


def test_a_restart_keeps_the_opening_and_its_time(wait):
    let_in()
    opening = present_opening()
    wait(hours=11)
    begin_run(let_phones_in=False)
    assert present_opening() == opening
    wait(hours=1)
    begin_run(let_phones_in=False)
    assert (present_opening(), read_switch().lapsed) == (None, True)


def test_hall_is_the_same_switch_for_one_run(wait):
    begin_run(let_phones_in=True)
    opening = present_opening()
    begin_run(let_phones_in=True)
    assert present_opening() == opening is not None
    begin_run(let_phones_in=False)
    assert present_opening() is None
    begin_run(let_phones_in=True)
    wait(hours=12)
    assert present_opening() is None


def test_hall_leaves_on_a_switch_that_was_pressed(wait):
    let_in()
    begin_run(let_phones_in=True)
    begin_run(let_phones_in=False)
    assert present_opening()


def test_a_switch_that_an_earlier_release_left_on_is_off(tmp_path):
    (tmp_path / "phones.json").write_text('{"on":true,"on_for_this_run":true,"address":"10.12.0.7","port_taken":false}')
    begin_run(let_phones_in=False)
    assert (present_opening(), read_switch().address) == (None, "10.12.0.7")
