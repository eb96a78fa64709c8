import gzip
from datetime import timedelta
from pathlib import Path

import pytest
from django.urls import reverse
from django.utils import dateformat, timezone

from registration.privacy.erasure import erase_person
from tests import released
from tests.factories import EventFactory, arrive
from tests.tournament.disks import holding, sql
from tests.tournament.storage.backups.looking import backups, reasons
from tournament.events.services import delete_event
from tournament.models import Event
from tournament.storage.backups.automatic import back_up, catch_up
from tournament.storage.backups.deleted_events import deleted_events
from tournament.storage.backups.folders import DAMAGED, backups_folder
from tournament.storage.backups.restoring import read_backup, restore
from tournament.storage.backups.second_folder import choose_second_folder
from tournament.storage.backups.state import STATE_FILE, read_state
from tournament.storage.backups.views import warning_line
from tournament.storage.database import database_file

pytestmark = [pytest.mark.sqlite_only, pytest.mark.django_db(transaction=True)]
MARKER = "Zyxwutowska"


@pytest.fixture
def event(event):
    arrive(event, last_name=MARKER)
    return event


@pytest.fixture
def later(monkeypatch):
    """Moves the clock on by each number of days, and takes the periodic step after each."""

    def move(*gaps):
        for days in gaps:
            now = timezone.now() + timedelta(days=days)
            monkeypatch.setattr(timezone, "now", lambda now=now: now)
            assert catch_up()

    return move


def delete(event):
    delete_event(event=event, typed_name=event.name)


def test_it_leaves_the_database_at_once_and_the_backups_after_14_days(event, stick, tmp_path, later):
    (damaged := backups_folder() / f"{DAMAGED}1").mkdir()
    (damaged / "turniej.sqlite3").write_text(MARKER)
    assert holding(MARKER, database_file().parent)
    delete(event)
    assert holding(MARKER, database_file().parent) == []
    later(7, 7, 6.9)
    assert holding(MARKER, stick.path)
    later(0.2)
    assert holding(MARKER, tmp_path) == []
    assert (reasons(), len(stick.backups())) == (["purge"], 1)


def test_backups_that_never_held_it_stay(stick, request, later):
    delete(request.getfixturevalue("event"))
    later(15, 15)
    assert reasons() == ["purge", "manual"]


def test_frequent_backups_do_not_push_out_the_last_that_holds_it(still_clock, event, organiser):
    delete(event)
    for _ in range(8):
        back_up("change")
    assert reasons() == ["change"] * 5 + ["delete"]


def test_a_stick_plugged_in_later_loses_it_too(event, stick, tmp_path, later):
    delete(event)
    stick.pull_out()
    later(15, 15)
    assert "Erased data is still in the second backup folder." in warning_line(read_state())
    stick.plug_in()
    later(1)
    assert warning_line(read_state()) == ""
    assert holding(MARKER, tmp_path) == []


def test_so_does_a_stick_that_another_stood_in_for(event, stick, tmp_path, later):
    delete(event)
    stick.pull_out()
    choose_second_folder(folder=str(stick.path))
    back_up("manual")
    later(15, 15)
    stick.path.rename(tmp_path / "the other stick")
    stick.pocket.rename(stick.path)
    later(1)
    assert holding(MARKER, tmp_path) == []


@pytest.mark.parametrize("release", ["15c2bb9", "bf15efa"])
def test_a_releases_backup_of_events_long_gone_goes_too(release, organiser, later):
    back_up("manual")
    old = backups_folder() / "turniej-0000-2026-01-10-1800-delete.sqlite3"
    old.write_bytes(gzip.decompress((Path(released.__path__[0]) / release / "backup.sqlite3.gz").read_bytes()))
    later(0)
    assert len(deleted_events()) == len(sql(old, "SELECT id FROM tournament_event")) > 0
    later(15, 15)
    assert reasons() == ["purge", "manual"]


def test_the_organiser_can_ask_while_deleting(event, stick, organiser, tmp_path):
    address = reverse("delete_event", args=[event.slug])
    assert "stay for at least 14 days" in organiser.get(address).text
    organiser.post(address, {"typed_name": event.name, "from_backups": "on"})
    assert holding(MARKER, tmp_path) + holding(MARKER, database_file().parent) == []
    assert len(stick.backups()) == 1


def test_the_organiser_can_ask_later_for_one_event(event, stick, organiser, tmp_path):
    delete(event)
    delete(EventFactory(name="Wiosenny turniej"))
    page = organiser.get(reverse("backups")).text
    assert event.name in page
    assert dateformat.format(timezone.localtime() + timedelta(days=14), "j E Y") in page
    [key] = [deleted.key for deleted in deleted_events() if deleted.name == event.name]
    for _twice in range(2):
        page = organiser.post(reverse("remove_deleted_event"), {"event": key}, follow=True).text
        assert (event.name in page, "Wiosenny turniej" in page) == (False, True)
    assert holding(MARKER, tmp_path) == []


def test_the_button_does_nothing_for_an_event_that_is_there(event, organiser):
    back_up("manual")
    organiser.post(reverse("remove_deleted_event"), {"event": f"{event.pk}:{event.seed}"})
    assert (reasons(), deleted_events()) == (["manual"], [])


def test_an_erasure_takes_those_backups_too(event, stick, tmp_path):
    delete(event)
    erase_person(person=arrive(EventFactory()), actor=None)
    assert holding(MARKER, tmp_path) == []
    assert deleted_events() == []


def test_restoring_it_ends_the_count_and_deleting_it_again_starts_anew(event, later):
    delete(event)
    later(10, 10)
    restore(content=read_backup(backups()[0].path), name="backup")
    later(10)
    assert "delete" in reasons()
    delete(Event.objects.get())
    later(13, 13)
    assert holding(MARKER, backups_folder())


def test_an_event_that_a_restore_replaced_has_its_14_days(stick, request, tmp_path, later):
    request.getfixturevalue("event")
    restore(content=read_backup(backups()[0].path), name="backup")
    # It may get the number that the replaced one had.
    EventFactory(seed="its own")
    later(0)
    assert holding(MARKER, stick.path)
    later(15, 15)
    assert holding(MARKER, tmp_path) == []


def test_one_that_an_earlier_version_deleted_has_14_days_from_now(event, tmp_path, later):
    back_up("delete")
    sql(backups()[0].path, "DROP TABLE tournament_pendingscrub")
    event.delete()
    (backups_folder() / STATE_FILE).write_text('{"second_folder": "", "tried_at": "2026-01-10T18:00:00Z"}')
    (backups_folder() / "turniej-0000-2026-01-10-1800-round.sqlite3").write_text("damaged")
    later(100, 13, 13)
    assert holding(MARKER, tmp_path)
    later(2)
    assert holding(MARKER, tmp_path) == []


def test_a_clock_that_was_years_fast_does_not_keep_it_for_years(event, tmp_path, later):
    later(9000)
    delete(event)
    later(-9000)
    assert holding(MARKER, tmp_path)
    later(15, 15)
    assert holding(MARKER, tmp_path) == []


@pytest.mark.parametrize("jumps", [[13], [9000], [-9000, 9000], [9000, -9000, 9000]])
def test_a_clock_that_jumps_takes_nothing_from_its_14_days(event, tmp_path, later, jumps):
    delete(event)
    later(*jumps, 7, 6.9)
    assert holding(MARKER, tmp_path)
    later(0.2)
    assert holding(MARKER, tmp_path) == []
