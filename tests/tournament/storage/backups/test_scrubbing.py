import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import connection, connections, transaction
from django.urls import reverse

from games.models import Adjustment
from registration.models import Person
from registration.privacy.erasure import erase_contacts, erase_everyone, erase_person
from standings.models import SpecialAward
from tests.factories import EventFactory, arrive, crowd
from tests.serving import eventually
from tests.tournament.disks import holding
from tests.tournament.storage.backups.looking import reasons, warning, warning_a_minute_later
from tournament.events.services import delete_event
from tournament.models import PendingScrub, Team
from tournament.storage.backups import automatic, vacuum
from tournament.storage.backups.automatic import back_up, catch_up
from tournament.storage.backups.folders import DAMAGED, RESTORING, backups_folder
from tournament.storage.backups.restoring import restore
from tournament.storage.backups.second_folder import choose_second_folder
from tournament.storage.backups.snapshots import take_snapshot
from tournament.storage.backups.state import STATE_FILE
from tournament.storage.data_folder import UNFINISHED
from tournament.storage.database import database_file

pytestmark = pytest.mark.django_db(transaction=True)
MARKER, PHONE = "Zyxwutowska", "+48500123987"


@pytest.fixture
def person(event):
    crowd(event, 3)
    return arrive(event, last_name=MARKER, phone=PHONE)


def traces(tmp_path, text=MARKER):
    return holding(text, database_file().parent) + holding(text, tmp_path)


@contextmanager
def a_long_read(monkeypatch):
    monkeypatch.setattr(vacuum, "PATIENCE_SECONDS", 0.2)
    other = connections.create_connection("default")
    with other.cursor() as cursor:
        cursor.execute("BEGIN" if other.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        cursor.execute("SELECT count(*) FROM tournament_staff").fetchall()
    try:
        yield
    finally:
        other.close()


@pytest.mark.sqlite_only
@pytest.mark.parametrize("erased", ["person", "everyone", "phones"])
def test_erased_text_leaves_the_database_and_every_backup(person, stick, tmp_path, erased):
    text = PHONE if erased == "phones" else MARKER
    back_up("migration")
    found = traces(tmp_path, text)
    assert f"{database_file().name}-wal" in found
    assert len([name for name in found if name.startswith("turniej-0")]) == 4
    if erased == "person":
        erase_person(person=person, actor=None)
    elif erased == "everyone":
        erase_everyone(event=person.event, actor=None, typed_name=person.event.name)
    else:
        erase_contacts(event=person.event, actor=None)
    assert traces(tmp_path, text) == []
    assert reasons() == ["erasure"]
    assert len(stick.backups()) == 1


@pytest.mark.sqlite_only
@pytest.mark.parametrize("given_up", ["before", "after"])
def test_a_former_second_folder_is_scrubbed_when_it_comes_back(person, stick, tmp_path, organiser, given_up):
    anothers = next(stick.path.iterdir()) / "turniej-0099-2026-01-01-1200-change.sqlite3"
    anothers.touch()
    stick.pull_out()
    if given_up == "before":
        choose_second_folder(folder="")
    erase_person(person=person, actor=None)
    choose_second_folder(folder="")
    assert warning_a_minute_later(organiser) == ""
    assert traces(tmp_path)

    stick.plug_in()
    catch_up()

    assert traces(tmp_path) == []
    assert stick.backups() == [anothers.name]


@pytest.mark.sqlite_only
def test_a_former_second_folder_keeps_its_backups_until_something_must_go(person, stick, tmp_path):
    kept = stick.backups()
    choose_second_folder(folder="")
    back_up("manual")
    assert stick.backups() == kept

    delete_event(event=person.event, typed_name=person.event.name, from_backups=True)

    assert traces(tmp_path) == []


@pytest.mark.sqlite_only
def test_a_restore_that_finishes_an_erasure_reaches_a_former_second_folder(person, stick):
    choose_second_folder(folder="")
    Person.objects.update(last_name="")
    PendingScrub.objects.create()
    restore(content=take_snapshot(database_file()), name="backup")
    catch_up()
    assert holding(MARKER, stick.path) == []


@pytest.mark.sqlite_only
@pytest.mark.parametrize("given_up", ["before", "after"])
def test_deleting_an_event_leaves_a_former_second_folder_the_backups_that_never_held_it(stick, tmp_path, given_up):
    kept = stick.backups()
    person = arrive(EventFactory(), last_name=MARKER)
    back_up("manual")
    stick.pull_out()
    if given_up == "before":
        choose_second_folder(folder="")
    delete_event(event=person.event, typed_name=person.event.name, from_backups=True)
    choose_second_folder(folder="")

    stick.plug_in()
    catch_up()

    assert (stick.backups(), traces(tmp_path)) == (kept, [])


@pytest.mark.sqlite_only
def test_what_crashes_and_restores_left_behind_goes_too(person, stick, tmp_path):
    (backups_folder() / f"{UNFINISHED}a").write_text(MARKER)
    (next(stick.path.iterdir()) / f"{UNFINISHED}b").write_text(MARKER)
    for prefix in (DAMAGED, RESTORING):
        (folder := backups_folder() / f"{prefix}c").mkdir()
        (folder / "turniej.sqlite3").write_text(MARKER)
    erase_person(person=person, actor=None)
    assert traces(tmp_path) == []


@pytest.mark.sqlite_only
def test_it_works_while_other_connections_poll(person, tmp_path):
    polling, done = threading.Barrier(4), threading.Event()

    def poll():
        list(Person.objects.all())
        polling.wait()
        while not done.is_set():
            list(Person.objects.all())
        connection.close()

    threads = [threading.Thread(target=poll) for _ in range(3)]
    for thread in threads:
        thread.start()
    try:
        polling.wait()
        assert traces(tmp_path)
        erase_person(person=person, actor=None)
        assert traces(tmp_path) == []
    finally:
        done.set()
        for thread in threads:
            thread.join()


@pytest.mark.sqlite_only
def test_a_backup_that_was_under_way_does_not_keep_the_name(person, tmp_path, monkeypatch):
    read, add_backup = threading.Event(), automatic.add_backup

    def write_after_the_erasure(folder, content, reason, now):
        if reason == "manual":
            read.set()
            eventually(PendingScrub.objects.exists)
            connection.close()
        add_backup(folder, content, reason, now)

    monkeypatch.setattr(automatic, "add_backup", write_after_the_erasure)
    with ThreadPoolExecutor() as pool:
        pool.submit(lambda: (back_up("manual"), connection.close()))
        eventually(read.is_set)
        erase_person(person=person, actor=None)
    assert reasons() == ["erasure"]
    assert traces(tmp_path) == []


@pytest.mark.sqlite_only
def test_a_stick_that_was_out_is_scrubbed_when_it_is_back(person, stick, organiser, tmp_path):
    stick.pull_out()
    erase_person(person=person, actor=None)
    assert holding(MARKER, stick.pocket)
    assert "Erased data is still in the second backup folder." in warning(organiser)
    assert "Erased data is still in the second backup folder." in organiser.get(reverse("backups")).text
    stick.plug_in()
    assert warning_a_minute_later(organiser) == ""
    assert traces(tmp_path) == []


@pytest.mark.sqlite_only
def test_a_long_read_delays_the_scrub_but_not_the_backups(person, organiser, tmp_path, monkeypatch):
    with a_long_read(monkeypatch):
        erase_person(person=person, actor=None)
        assert warning(organiser) == "Erased data is still on the disk. The database is busy."
        assert traces(tmp_path)
        assert back_up("round")
    assert warning_a_minute_later(organiser) == ""
    assert traces(tmp_path) == []
    assert reasons() == ["round", "erasure"]


@pytest.mark.sqlite_only
def test_an_erasure_that_is_rolled_back_costs_no_backup(person):
    back_up("manual")
    with transaction.atomic():
        erase_person(person=person, actor=None)
        transaction.set_rollback(True)
    automatic.catch_up()
    assert reasons() == ["manual"]


@pytest.mark.sqlite_only
def test_a_scrub_that_an_earlier_version_left_unfinished_is_finished(person, tmp_path):
    back_up("round")
    Person.objects.filter(pk=person.pk).update(last_name="")
    left = '{"tried_at": "2026-01-10T18:00:00Z", "erased_in_database": true, "erased_in_backups": true}'
    (backups_folder() / STATE_FILE).write_text(left)
    call_command("export", person.event.slug)
    assert traces(tmp_path) == []


@pytest.mark.sqlite_only
def test_inside_a_transaction_it_waits_for_the_commit(person, tmp_path):
    with transaction.atomic():
        erase_person(person=person, actor=None)
        assert reasons() == []
    assert traces(tmp_path) == []


def fetch(query, *values):
    with connection.cursor() as cursor:
        return cursor.execute(query, values).fetchone()[0]


def in_postgresql_files(tables=("registration_person", "pg_statistic")):
    """Reading the server's files takes a superuser, which the tests' own database has."""
    connection.cursor().execute("CHECKPOINT")
    read = "SELECT pg_read_binary_file(pg_relation_filepath(%s))"
    return [table for table in tables if MARKER.encode() in fetch(read, table)]


@pytest.mark.postgres_only
def test_postgresql_rewrites_the_tables_concerned_and_no_others(person, organiser):
    connection.cursor().execute("ANALYZE registration_person")
    matches_file = fetch("SELECT pg_relation_filepath('games_match')")
    assert in_postgresql_files() == ["registration_person", "pg_statistic"]
    erase_person(person=person, actor=None)
    # Tests that run beside this one may hold transactions open.
    eventually(lambda: warning_a_minute_later(organiser) == "")
    assert in_postgresql_files() == []
    assert fetch("SELECT pg_relation_filepath('games_match')") == matches_file
    assert reasons() == []


@pytest.mark.postgres_only
def test_postgresql_drops_a_name_from_the_texts_that_an_erasure_clears_too(person, organiser):
    person.event.teams.create(name=MARKER).people.add(person)
    SpecialAward.objects.create(event=person.event, title=f"Za fair play: {MARKER}")
    Adjustment.objects.create(seat=person.seats.first(), stage=1, half_points=2, reason=MARKER)
    tables = [model._meta.db_table for model in (Team, SpecialAward, Adjustment)]
    assert in_postgresql_files(tables) == tables
    erase_person(person=person, actor=None)
    eventually(lambda: warning_a_minute_later(organiser) == "")
    assert in_postgresql_files(tables) == []


@pytest.mark.postgres_only
def test_postgresql_drops_a_deleted_events_rows_from_its_files(person, organiser):
    assert "registration_person" in in_postgresql_files()
    delete_event(event=person.event, typed_name=person.event.name)
    eventually(lambda: warning_a_minute_later(organiser) == "")
    assert in_postgresql_files() == []
    assert not PendingScrub.objects.exists()


@pytest.mark.postgres_only
def test_postgresql_warns_while_an_older_transaction_keeps_the_row(person, organiser, monkeypatch):
    with a_long_read(monkeypatch):
        erase_person(person=person, actor=None)
        assert warning(organiser) == "Erased data is still on the disk. The database is busy."
        assert "registration_person" in in_postgresql_files()
    eventually(lambda: warning_a_minute_later(organiser) == "")
    assert in_postgresql_files() == []
