import resource
import shutil
from contextlib import contextmanager
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from tests.factories import EventFactory, crowd
from tests.playing import draw, open_matches, play_round, win
from tests.tournament.backups.looking import backups, reasons, warning, warning_a_minute_later
from tests.tournament.disks import holding, sql
from tournament.backups import sticks
from tournament.backups.automatic import back_up, back_up_soon
from tournament.backups.folders import KEPT_OTHERS, KEPT_ROUNDS, add_backup, list_backups
from tournament.backups.state import STATE_FILE, backups_folder, backups_lock, update_state
from tournament.services.accounts import invite
from tournament.services.events import delete_event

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


def test_the_last_result_of_a_round_makes_a_backup_that_holds_it(game):
    draw(game)
    first, last = open_matches(game)
    win(first)
    assert reasons() == []
    win(last)
    assert reasons() == ["round"]
    assert sql(backups()[0].path, "SELECT count(*) FROM games_match WHERE outcome LIKE '%played'") == [(2,)]


def test_the_desk_does_not_wait_for_a_backup(game):
    with backups_lock():
        play_round(game)
        assert list_backups(backups_folder()) == []
    assert reasons() == ["round"]


def test_a_burst_of_rounds_does_not_queue_a_backup_each():
    with backups_lock():
        for _ in range(10):
            back_up_soon("round")
    assert len(reasons()) in (1, 2)


def test_a_deleted_event_is_in_the_backup_made_before(event):
    delete_event(event=event, typed_name=event.name)
    assert reasons() == ["delete"]
    assert sql(backups()[0].path, "SELECT name FROM tournament_event") == [("Zimowy turniej",)]


def test_a_flood_of_rounds_pushes_out_only_rounds_even_if_the_clock_goes_back(tmp_path):
    (mine := tmp_path / "turniej-notes.sqlite3").touch()
    for n, reason in enumerate(["migration", "restore", *["delete"] * 8, *["round"] * 50]):
        add_backup(tmp_path, str(n).encode(), reason, datetime(2100 - n, 1, 1, tzinfo=UTC))
    kept = list_backups(tmp_path)
    assert [b.reason for b in kept] == ["round"] * KEPT_ROUNDS + ["delete"] * KEPT_OTHERS + ["restore", "migration"]
    assert kept[0].path.read_text() == "59"
    assert mine.exists()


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
    with no_file_can_be_written():
        made = back_up("round")
    assert not made
    assert warning(desk) == "The last backup failed. The disk is full."
    assert reasons() == ["round"]
    assert warning_a_minute_later(desk) == ""
    assert reasons() == ["retry", "round"]


def test_play_goes_on_when_backups_cannot_be_made(game, desk):
    backups_folder().write_text("a file is in the way")
    play_round(game)
    assert reasons() == []
    assert "The last backup failed." in warning(desk)
    play_round(game)
    assert game.matches.exclude(outcome="open").count() == 4


def test_the_second_folder_holds_the_same_backups(stick):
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
    stick, settings, tmp_path, with_a_list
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
    monkeypatch.setattr(sticks, "sys", SimpleNamespace(platform="win32"))
    sticks.prepare_subfolder(tmp_path / "ours")
    (tmp_path / "ordinary").mkdir()
    assert (tmp_path / "ours").stat().st_mode == (tmp_path / "ordinary").stat().st_mode
