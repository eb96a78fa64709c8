import resource
import shutil
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.factories import EventFactory, StaffFactory, arrive, crowd
from tests.playing import draw, open_matches, play_round, win
from tests.tournament.disks import holding, sql
from tests.tournament.storage.backups.looking import backups, reasons, warning, warning_a_minute_later
from tournament.events.services import delete_event
from tournament.staff.services import invite
from tournament.storage.backups import second_folder
from tournament.storage.backups.automatic import back_up, catch_up
from tournament.storage.backups.folders import (
    KEPT_OTHERS,
    add_backup,
    backups_folder,
    backups_lock,
    list_backups,
    thin_out,
)
from tournament.storage.backups.state import STATE_FILE, update_state
from tournament.storage.database import database_file

pytestmark = [pytest.mark.sqlite_only, pytest.mark.django_db(transaction=True)]


@contextmanager
def no_file_can_be_written():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def game():
    event = EventFactory(games=1)
    crowd(event, 4)
    return event.games.get()


def test_each_step_backs_up_whatever_has_changed_and_only_then(game):
    changes = [
        lambda: arrive(game.event),
        lambda: draw(game),
        lambda: win(open_matches(game)[0]),
        StaffFactory,
        lambda: sql(database_file(), "UPDATE tournament_event SET place = 'By another program'"),
    ]
    for made, make_change in enumerate(changes, 1):
        make_change()
        catch_up()
        catch_up()
        assert backups()[0].number == made
    assert sql(backups()[0].path, "SELECT place FROM tournament_event") == [("By another program",)]


def test_what_a_backup_leaves_out_is_no_change(game, organiser, client):
    catch_up()
    organiser.logout()
    invite(staff=organiser.staff)
    client.post("/login/", {"username": "Olga", "password": "wrong"})
    catch_up()
    assert reasons() == ["change"]


def test_an_empty_database_is_not_backed_up():
    catch_up()
    assert reasons() == []


def test_the_desk_does_not_wait_for_a_backup(game):
    with backups_lock():
        play_round(game)
    assert not open_matches(game)


def test_a_deleted_event_is_in_the_backup_made_before(event):
    delete_event(event=event, typed_name=event.name)
    assert reasons() == ["delete"]
    assert sql(backups()[0].path, "SELECT name FROM tournament_event") == [("Zimowy turniej",)]


def flood(folder, start, count, step, reason="change"):
    for n in range(count):
        add_backup(folder, b"", reason, start + n * step)
        thin_out(folder, spared=[])
    return [backup.named_time for backup in list_backups(folder)]


def test_a_busy_evening_pushes_out_neither_yesterdays_backup_nor_the_one_before_a_migration(tmp_path):
    (mine := tmp_path / "turniej-notes.sqlite3").touch()
    evening, minute = datetime(2040, 3, 9, 17, tzinfo=UTC), timedelta(minutes=1)
    flood(tmp_path, evening - timedelta(days=40), 3, minute, "round")
    flood(tmp_path, evening - timedelta(days=1), 1, minute, "migration")
    flood(tmp_path, evening - timedelta(hours=23), 30, minute)
    assert flood(tmp_path, evening, 180, minute) == [
        *(f"2040-03-09-{time}" for time in (1959, 1958, 1957, 1956, 1955, 1949, 1939, 1929, 1919, 1909, 1859, 1759)),
        *("2040-03-08-1829", "2040-03-08-1700", "2040-01-29-1702"),
    ]
    assert mine.exists()


@pytest.mark.parametrize("year", [2000, 2100])
def test_a_clock_that_jumps_costs_neither_the_newest_backup_nor_earlier_days(tmp_path, year):
    days = flood(tmp_path, datetime(2040, 3, 1, tzinfo=UTC), 7, timedelta(days=1))
    kept = flood(tmp_path, datetime(year, 1, 1, tzinfo=UTC), 30, timedelta(minutes=1))
    assert (kept[0], kept[-7:]) == (f"{year}-01-01-0029", days)


def test_a_backup_lets_nobody_in(organiser, client, settings):
    invite(staff=organiser.staff)
    client.post("/login/", {"username": "my password by mistake", "password": "x"})
    back_up("manual")
    assert holding("Olga", backups_folder())
    for secret in (organiser.cookies["sessionid"].value, settings.SECRET_KEY, "my password by mistake"):
        assert holding(secret, backups_folder()) == []
    assert sql(backups()[0].path, "SELECT * FROM tournament_invitation") == []


def test_backups_are_for_their_owner_alone():
    back_up("manual")
    assert {path.stat().st_mode & 0o077 for path in [backups_folder(), *backups_folder().iterdir()]} == {0}


def test_a_disk_too_full_even_to_note_the_failure_warns_until_there_is_room(desk, caplog):
    back_up("round")
    EventFactory()
    with no_file_can_be_written():
        made = catch_up()
    assert not made
    assert warning(desk) == "The last backup failed. The disk is full."
    assert reasons() == ["round"]
    assert warning_a_minute_later(desk) == ""
    assert reasons() == ["change", "round"]


def test_play_goes_on_when_backups_cannot_be_made(game, desk):
    backups_folder().write_text("a file is in the way")
    play_round(game)
    catch_up()
    assert reasons() == []
    assert "The last backup failed." in warning(desk)
    play_round(game)
    assert game.matches.exclude(outcome="open").count() == 4


def test_the_second_folder_holds_the_same_backups(still_clock, stick):
    for _ in range(KEPT_OTHERS + 1):
        back_up("manual")
    assert stick.backups() == sorted(backup.path.name for backup in backups())
    assert len(stick.backups()) == KEPT_OTHERS


def test_a_stick_that_was_out_warns_and_then_catches_up(stick, door):
    stick.pull_out()
    assert back_up("delete")
    assert warning(door) == "The second folder did not get the last backup. The folder is not there."
    assert list(stick.path.iterdir()) == []
    stick.plug_in()
    assert warning_a_minute_later(door) == ""
    assert [name.rpartition("-")[2] for name in stick.backups()] == ["manual.sqlite3", "delete.sqlite3"]


def test_a_garbled_state_file_stops_nothing(desk):
    back_up("manual")
    (backups_folder() / STATE_FILE).write_bytes(b"\xff{")
    assert warning(desk) == ""
    assert back_up("manual")


@pytest.mark.parametrize("with_a_list", [True, False], ids=["today's", "from before the list was kept"])
def test_a_copy_of_the_data_folder_leaves_the_originals_newer_backups_on_the_stick(
    still_clock, stick, settings, tmp_path, with_a_list
):
    original, copy = settings.DATA_DIR, shutil.copytree(settings.DATA_DIR, tmp_path / "copy")
    for _ in range(3):
        back_up("round")
    of_the_original = set(stick.path.rglob("*.sqlite3"))

    settings.DATA_DIR = copy
    if not with_a_list:
        update_state(sent=None)
    for _ in range(KEPT_OTHERS + 1):
        back_up("manual")
    of_the_copy = set(stick.path.rglob("*.sqlite3")) - of_the_original
    assert all(path.exists() for path in of_the_original)
    assert {path.name for path in of_the_copy} == {backup.path.name for backup in backups()}

    settings.DATA_DIR = original
    back_up("round")
    assert all(path.exists() for path in of_the_original | of_the_copy)
    assert len(list(stick.path.glob("*/README.txt"))) == 2


def test_the_note_on_the_stick_is_in_both_languages(stick):
    [note] = stick.path.glob("*/README.txt")
    assert all(text in note.read_text() for text in ("Restore a backup", "Przywróć kopię", f"restore {note.parent}"))


def test_on_windows_the_sticks_folder_is_not_closed_to_the_spare_laptops_user(tmp_path, monkeypatch):
    monkeypatch.setattr(second_folder, "sys", SimpleNamespace(platform="win32"))
    second_folder.prepare_subfolder(tmp_path / "ours")
    (tmp_path / "ordinary").mkdir()
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "ordinary").stat().st_mode
