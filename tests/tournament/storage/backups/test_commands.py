import io
import json
import shutil
import sqlite3
from contextlib import closing, nullcontext

import pytest
from django.contrib.auth.hashers import check_password
from django.core.management import CommandError, call_command

from tests.factories import PASSWORD, crowd
from tests.playing import play_round
from tests.serving import turniej
from tests.tournament.disks import (
    contents,
    holding,
    is_current,
    make_newer,
    make_older,
    refusal,
    run,
    spoil,
    sql,
    with_files_up_to,
)
from tournament.models import Event
from tournament.storage.backups.folders import list_backups
from tournament.storage.backups.snapshots import take_snapshot
from tournament.storage.data_folder import BACKUPS_FOLDER, DATABASE_FILE, folder_lock


def backup_of(laptop, alter=None):
    """A backup file from a laptop like this one, whose event is called "wiosna"."""
    other = shutil.copyfile(laptop / DATABASE_FILE, laptop.with_name("other.sqlite3"))
    sql(other, "UPDATE tournament_event SET slug = 'wiosna'")
    if alter:
        alter(other)
    (file := laptop.with_name("kopia ż #1.sqlite3")).write_bytes(take_snapshot(other))
    return file


def overwrite(database):
    database.write_bytes(b"Nowak" * 999)


def garble_the_format(database):
    content = database.read_bytes()
    database.write_bytes(content[:44] + b"\x77" * 4 + content[48:])


def garble_the_schema(database):
    database.write_bytes(
        database.read_bytes().replace(b'TABLE "games_match"', b"TABLE \xff\xff \xff\xff \xff\xff \xff\xff\xff\xff")
    )


def slugs(database):
    return [slug for (slug,) in sql(database, "SELECT slug FROM tournament_event")]


def files_with_data(folder):
    return {path: content for path, content in contents(folder).items() if content and "-shm" not in path.name}


@pytest.mark.sqlite_only
def test_another_laptop_gets_the_evening_and_its_accounts(transactional_db, event, organiser, tmp_path, capsys):
    crowd(event, 5)
    play_round(event.games.first())
    call_command("backup", str(tmp_path / "kopia"))
    call_command("export", event.slug)
    spare = tmp_path / "spare"
    assert turniej(spare, "restore", tmp_path / "kopia").returncode == 0
    assert json.loads(turniej(spare, "export", event.slug).stdout) == json.loads(capsys.readouterr().out)
    [(name, password)] = sql(spare / DATABASE_FILE, "SELECT username, password FROM tournament_staff")
    assert (name, check_password(PASSWORD, password)) == ("Olga", True)
    assert {path.stat().st_mode & 0o077 for path in [spare, *spare.rglob("*"), tmp_path / "kopia"]} == {0}


@pytest.mark.sqlite_only
class TestOnADataFolder:
    def test_in_a_folder_that_is_in_use_backup_works_and_restore_is_refused(self, laptop, tmp_path):
        with folder_lock(laptop), closing(sqlite3.connect(laptop / DATABASE_FILE, isolation_level=None)) as writer:
            writer.executescript("UPDATE tournament_event SET slug = 'saved'; BEGIN; DELETE FROM games_match")
            assert turniej(laptop, "backup", tmp_path / "kopia").returncode == 0
            assert "is in use" in refusal(turniej(laptop, "restore", tmp_path / "kopia"))
        assert slugs(tmp_path / "kopia") == ["saved"]
        assert sql(tmp_path / "kopia", "SELECT count(*) FROM games_match WHERE outcome != 'open'") == [(1,)]

    def test_an_older_backup_is_migrated_and_what_it_replaces_is_kept(self, laptop, call_on, capsys):
        file = backup_of(laptop, make_older)
        before = file.read_bytes()
        call_on(laptop, "restore", file)
        [kept] = list_backups(laptop / BACKUPS_FOLDER)
        assert str(kept.path) in capsys.readouterr().err
        assert (slugs(laptop / DATABASE_FILE), slugs(kept.path)) == (["wiosna"], ["zima"])
        assert is_current(laptop / DATABASE_FILE)
        assert file.read_bytes() == before

    @pytest.mark.parametrize("damage", [spoil, overwrite, garble_the_format, garble_the_schema])
    def test_a_damaged_database_is_replaced_and_set_aside(self, laptop, call_on, damage):
        file = backup_of(laptop)
        damage(laptop / DATABASE_FILE)
        damaged = (laptop / DATABASE_FILE).read_bytes()
        with pytest.raises(CommandError, match="The database is damaged"):
            call_on(laptop, "backup", file)
        call_on(laptop, "restore", file)
        assert slugs(laptop / DATABASE_FILE) == ["wiosna"]
        assert damaged in contents(laptop / BACKUPS_FOLDER).values()

    def test_the_real_command_starts_on_a_file_that_is_no_database(self, laptop):
        file = backup_of(laptop)
        overwrite(laptop / DATABASE_FILE)
        assert turniej(laptop, "restore", file).returncode == 0
        assert slugs(laptop / DATABASE_FILE) == ["wiosna"]

    def test_the_files_from_a_dead_laptops_disk_will_do(self, laptop, tmp_path, call_on, capsys):
        with closing(sqlite3.connect(laptop / DATABASE_FILE, isolation_level=None)) as writer:
            writer.execute("UPDATE tournament_event SET slug = 'only-in-the-wal'")
            rescued = shutil.copytree(laptop, tmp_path / "rescued")
        assert holding("only-in-the-wal", rescued) == [f"{DATABASE_FILE}-wal"]
        call_on(tmp_path / "spare", "restore", rescued / DATABASE_FILE)
        assert "only-in-the-wal" in capsys.readouterr().err

    @pytest.mark.parametrize(
        ("alter", "message"),
        [
            (make_newer, "newer version"),
            (lambda file: sql(file, "DROP TABLE django_migrations"), "not a backup of turniej"),
            (lambda file: sql(file, "DROP TABLE games_match"), "damaged"),
            (lambda file: sql(file, "DELETE FROM registration_person"), "damaged"),
        ],
    )
    def test_a_database_that_will_not_do_harms_nothing(self, laptop, call_on, alter, message):
        file, before = backup_of(laptop, alter), files_with_data(laptop)
        with pytest.raises(CommandError, match=message):
            call_on(laptop, "restore", file)
        assert files_with_data(laptop) == before

    def test_a_disk_that_fills_up_keeps_the_earlier_backup_and_the_data(self, laptop):
        file = backup_of(laptop)
        before = files_with_data(laptop.parent)
        assert "too large" in refusal(run(with_files_up_to(100), laptop, "backup", file))
        assert "The disk is full" in refusal(run(with_files_up_to(100), laptop, "restore", file))
        assert files_with_data(laptop.parent) == before


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("alter", "message"),
    [
        (lambda content: content[: len(content) // 2], "damaged"),
        (lambda content: content[:50], "damaged"),
        (lambda content: content.replace(b"Nowak", b"Nowok"), "damaged"),
        (lambda content: content[:68] + bytes(9000), "damaged"),
        (lambda content: b"", "not a backup"),
        (lambda content: b"Anna;Nowak\n", "not a backup"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_before_anything_is_touched(laptop, settings, alter, message):
    file = backup_of(laptop)
    file.write_bytes(alter(file.read_bytes()))
    with pytest.raises(CommandError, match=f"{file.name}: .*{message}"):
        call_command("restore", str(file))
    assert list(settings.DATA_DIR.iterdir()) == []


@pytest.mark.sqlite_only
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_missing_place_is_named(transactional_db, event, tmp_path, command):
    with pytest.raises(CommandError, match="nowhere/kopia: No such file"):
        call_command(command, str(tmp_path / "nowhere" / "kopia"))


@pytest.mark.sqlite_only
def test_backup_replaces_an_earlier_backup_and_nothing_else(transactional_db, event, laptop, settings, tmp_path):
    call_command("backup", str(earlier := backup_of(laptop)))
    assert slugs(earlier) == [event.slug]
    (letter := tmp_path / "letter.txt").write_text("Dear all")
    for file, message in [(letter, "is not a backup"), (settings.DATA_DIR / DATABASE_FILE, "own files")]:
        with pytest.raises(CommandError, match=message):
            call_command("backup", str(file))
    assert letter.read_text() == "Dear all"


@pytest.mark.sqlite_only
def test_backup_typed_for_restore_does_not_destroy_the_only_copy(transactional_db, organiser, laptop):
    file = backup_of(laptop)
    with pytest.raises(CommandError, match="Did you mean"):
        call_command("backup", str(file))
    assert slugs(file) == ["wiosna"]


@pytest.mark.sqlite_only
def test_backup_into_a_folder_names_the_file_itself(transactional_db, event, tmp_path):
    call_command("backup", str(tmp_path))
    assert len(list(tmp_path.glob("turniej-*.sqlite3"))) == 1


@pytest.mark.postgres_only
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_on_postgresql_both_point_to_pg_dump(tmp_path, command):
    with pytest.raises(CommandError, match="pg_dump"):
        call_command(command, str(tmp_path / "kopia"))


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("language", "message"), [("en", "nothing to back up"), ("pl", "Nie ma czego kopiować")])
def test_backup_of_a_mistyped_data_folder_saves_nothing_and_makes_nothing(
    tmp_path, call_on, monkeypatch, language, message
):
    for name, value in {"TURNIEJ_LANGUAGE": "", "LANGUAGE": "", "LC_ALL": f"{language}_XX.UTF-8"}.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(CommandError, match=message):
        call_on(tmp_path / "dnae", "backup", tmp_path / "kopia")
    assert not any((tmp_path / name).exists() for name in ("dnae", "kopia"))


@pytest.mark.sqlite_only
def test_backup_of_an_empty_database_saves_nothing(transactional_db, tmp_path):
    with pytest.raises(CommandError, match="nothing to back up"):
        call_command("backup", str(tmp_path / "kopia"))


@pytest.mark.sqlite_only
def test_backup_into_a_mistyped_folder_does_not_make_a_file_of_that_name(transactional_db, event, tmp_path):
    with pytest.raises(CommandError, match="no such folder"):
        call_command("backup", f"{tmp_path}/kpoie/")


@pytest.mark.sqlite_only
class TestRestoringFromAFolder:
    @pytest.fixture
    def newest(self, laptop, tmp_path):
        (folder := tmp_path / "E" / "turniej-backups-0a1b2c").mkdir(parents=True)
        file = backup_of(laptop).rename(folder / "turniej-0010-2026-01-10-1700-round.sqlite3")
        (folder / "turniej-0009-2026-01-10-1800-round.sqlite3").touch()
        return file

    def test_a_script_is_told_the_command(self, newest, transactional_db):
        with pytest.raises(CommandError, match=f"restore {newest}"):
            call_command("restore", str(newest.parent))

    @pytest.mark.parametrize(("answer", "events"), [("tak\n", ["wiosna"]), ("\n", []), ("", [])])
    def test_a_person_is_asked(self, newest, transactional_db, monkeypatch, answer, events):
        monkeypatch.setattr("sys.stdin", typed := io.StringIO(answer))
        typed.isatty = lambda: True
        with nullcontext() if events else pytest.raises(CommandError, match="Nothing was changed"):
            call_command("restore", str(newest.parents[1]))
        assert [event.slug for event in Event.objects.all()] == events

    def test_a_folder_with_none_says_so(self, tmp_path):
        with pytest.raises(CommandError, match="no backup in the folder"):
            call_command("restore", str(tmp_path))
