import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError

from tests.serving import serving, turniej
from tests.tournament.disks import AS_A_USER, is_current, make_newer, make_older, refusal, run, spoil, with_files_up_to
from tournament.refusals import Refused
from tournament.storage.backups.folders import list_backups
from tournament.storage.data_folder import (
    BACKUPS_FOLDER,
    DATABASE_FILE,
    KEY_FILE,
    folder_lock,
    prepare_folder,
    read_secret_key,
)


def mode(path):
    return path.stat().st_mode & 0o777


def test_reading_the_key_creates_nothing(tmp_path):
    assert len(read_secret_key(tmp_path / "data")) >= 50
    assert list(tmp_path.iterdir()) == []


def test_the_first_key_stays(tmp_path):
    assert [prepare_folder(tmp_path, key) for key in ("first", "second")] == ["first", "first"]
    assert read_secret_key(tmp_path) == "first"


@pytest.mark.parametrize("content", [b"", b"\xff\xfe"])
def test_a_spoilt_key_is_replaced(tmp_path, content):
    (tmp_path / KEY_FILE).write_bytes(content)
    key = read_secret_key(tmp_path)
    assert prepare_folder(tmp_path, key) == key == read_secret_key(tmp_path)


def test_a_folder_that_was_open_to_others_is_closed(laptop):
    for path in [laptop, *laptop.iterdir()]:
        path.chmod(0o777 if path.is_dir() else 0o666)
    prepare_folder(laptop, "key")
    assert mode(laptop) == 0o700
    assert {mode(path) for path in laptop.iterdir()} == {0o600}


def test_in_a_folder_with_other_things_only_our_files_are_closed(laptop):
    (photo := laptop / "photo.jpg").touch()
    for path in (laptop, photo, laptop / DATABASE_FILE):
        path.chmod(0o755)
    prepare_folder(laptop, "key")
    assert [mode(path) for path in (laptop, photo, laptop / DATABASE_FILE)] == [0o755, 0o755, 0o700]


def test_a_file_cannot_be_the_folder(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(Refused, match="it is a file"):
        prepare_folder(tmp_path / "data", "key")


@pytest.mark.sqlite_only
class TestPreparing:
    def test_commands_that_start_together_share_one_new_private_folder(self, first_laptop, tmp_path):
        folder, record = tmp_path / "new" / "data", first_laptop.with_name("record.json")
        with ThreadPoolExecutor() as pool:
            results = list(pool.map(lambda slug: turniej(folder, "load", record, "--event", slug), "abc"))
        assert [result.returncode for result in results] == [0, 0, 0], results
        assert {mode(path) & 0o077 for path in [folder, *folder.rglob("*")]} == {0}
        assert list_backups(folder / BACKUPS_FOLDER) == []

    def test_the_server_backs_up_before_it_migrates_and_commands_work_beside_it(self, laptop):
        make_older(laptop / DATABASE_FILE)
        with serving(laptop):
            assert "Nowak" in turniej(laptop, "export", "zima").stdout
            assert {mode(path) & 0o077 for path in laptop.rglob("*")} == {0}
        newest, backup = list_backups(laptop / BACKUPS_FOLDER)
        assert is_current(newest.path)
        assert (backup.reason, is_current(backup.path)) == ("migration", False)
        assert is_current(laptop / DATABASE_FILE)

    def test_nothing_is_migrated_under_a_running_server(self, laptop):
        make_older(laptop / DATABASE_FILE)
        with folder_lock(laptop):
            assert "is in use" in refusal(turniej(laptop, "export", "zima"))
        assert not is_current(laptop / DATABASE_FILE)

    def test_nothing_is_migrated_without_its_backup(self, laptop):
        make_older(laptop / DATABASE_FILE)
        message = refusal(run(with_files_up_to(100), laptop, "export", "zima"))
        assert "the backup before it failed. The disk is full." in message
        assert not is_current(laptop / DATABASE_FILE)

    def test_a_newer_database_is_refused(self, laptop, call_on):
        make_newer(laptop / DATABASE_FILE)
        with pytest.raises(CommandError, match="newer version"):
            call_on(laptop, "export", "zima")

    def test_a_damaged_database_points_to_the_last_backup(self, laptop):
        (laptop / BACKUPS_FOLDER).mkdir()
        (backup := laptop / BACKUPS_FOLDER / "turniej-0001-2026-01-10-1800-round.sqlite3").touch()
        spoil(laptop / DATABASE_FILE)
        message = refusal(turniej(laptop, "export", "zima"))
        assert "The database is damaged." in message
        assert f"manage.py restore {backup}" in message

    @pytest.mark.parametrize("name", [".", DATABASE_FILE])
    def test_a_read_only_folder_or_database_is_named(self, laptop, name):
        (laptop / name).chmod(0o500)
        message = refusal(run(AS_A_USER, laptop, "export", "zima"))
        assert str(laptop) in message
        assert "The folder is read-only." in message

    def test_a_full_disk_is_named_and_the_next_start_works(self, tmp_path):
        assert "The disk is full." in refusal(run(with_files_up_to(0), tmp_path, "export", "zima"))
        assert "free space" in refusal(run(with_files_up_to(100), tmp_path, "export", "zima"))
        assert "events: none yet" in refusal(turniej(tmp_path, "export", "zima"))


def test_postgresql_that_does_not_answer_is_named_without_its_password(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"postgres://olga:sekret@127.0.0.1:{not_listening.getsockname()[1]}/turniej"
        message = refusal(turniej(tmp_path, "export", "zima", env={"DATABASE_URL": url}))
    assert "The PostgreSQL server cannot be reached." in message
    assert "sekret" not in message
