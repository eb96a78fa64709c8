import resource
from contextlib import contextmanager

import pytest
from django.db import IntegrityError, OperationalError, connection, connections, transaction
from django.urls import reverse

from games.models import Match
from tests.factories import PASSWORD, EventFactory, crowd
from tests.playing import draw, open_matches
from tournament.models import Event, HistoryEntry, Invitation, Staff
from tournament.storage.failures import Cause, cause_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def fresh_connection():
    yield
    connection.close()


def execute(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)


@contextmanager
def read_only():
    execute("PRAGMA query_only=ON" if connection.vendor == "sqlite" else "SET default_transaction_read_only=on")
    yield
    connection.close()


@contextmanager
def disk_fails_at_commit():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    execute("PRAGMA wal_checkpoint(TRUNCATE)")
    # Room for the first of the change's pages, and not for the rest.
    resource.setrlimit(resource.RLIMIT_FSIZE, (6000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def another_writer_hangs():
    other = connections.create_connection("default")
    other.cursor().execute("BEGIN IMMEDIATE")
    execute("PRAGMA busy_timeout=10")
    yield
    other.close()


def everything():
    return [list(model.objects.values()) for model in (Event, Match, HistoryEntry, Staff, Invitation)]


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (read_only, "The folder is read-only."),
        pytest.param(disk_fails_at_commit, "The disk cannot be read or written.", marks=pytest.mark.sqlite_only),
        pytest.param(another_writer_hangs, "The database is busy.", marks=pytest.mark.sqlite_only),
    ],
)
def test_a_result_that_cannot_be_saved_says_why_and_can_be_sent_again(desk, trouble, cause):
    event = EventFactory(games=1)
    crowd(event, 4)
    draw(game := event.games.get())
    address = reverse("result", args=[event.slug, open_matches(game)[0].pk])
    before = everything()
    with trouble():
        response = desk.post(address, {"outcome": "first:played", "seen": "open"})
    assert response.status_code == 503
    assert f"<p data-cause>{cause}" in response.text
    assert "This change was not saved" in response.text
    assert everything() == before
    assert desk.post(address, {"outcome": "first:played", "seen": "open"}).status_code == 302
    assert len(open_matches(game)) == 1


@pytest.mark.sqlite_only
def test_a_disk_that_fills_up_in_mid_change_saves_none_of_it(organiser):
    execute("VACUUM")
    execute("PRAGMA max_page_count=1")
    for n in range(200):
        before = everything()
        response = organiser.post(reverse("team"), {"username": f"volunteer {n}", "role": "desk"})
        if response.status_code != 302:
            break
    assert response.status_code == 507
    assert "The disk is full. Free some space" in response.text
    assert everything() == before
    assert organiser.get(reverse("team")).status_code == 200


@pytest.mark.sqlite_only
def test_a_full_disk_is_recognised_inside_nested_transactions(event):
    execute("VACUUM")
    execute("PRAGMA max_page_count=1")
    with pytest.raises(OperationalError) as failure, transaction.atomic(), transaction.atomic():
        HistoryEntry.objects.create(event=event, people="1," * 50_000)
    assert cause_of(failure.value) == "full"


def test_signing_in_on_a_read_only_database_says_why(client, organiser):
    with read_only():
        response = client.post("/login/", {"username": "Olga", "password": PASSWORD})
    assert (response.status_code, "read-only" in response.text) == (503, True)


@pytest.mark.sqlite_only
def test_a_database_that_cannot_even_be_opened_gives_the_plain_page(organiser, event, tmp_path, monkeypatch):
    (garbage := tmp_path / "garbage").write_bytes(b"x" * 9000)
    connection.close()
    with monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "NAME", garbage)
        responses = [organiser.get(address) for address in ("/", f"/e/{event.slug}/", "/healthz")]
    assert [response.status_code for response in responses] == [503, 503, 503]
    assert all("The database is damaged." in response.text for response in responses[:2])


@pytest.mark.postgres_only
def test_postgresql_going_away_gives_the_plain_page(organiser):
    other = connections.create_connection("default")
    other.cursor().execute("SELECT pg_terminate_backend(%s, 5000)", [connection.connection.info.backend_pid])
    other.close()
    response = organiser.get("/")
    assert (response.status_code, "PostgreSQL server cannot be reached" in response.text) == (503, True)


def test_a_bug_is_not_blamed_on_the_disk(organiser):
    with pytest.raises(IntegrityError) as failure:
        Staff.objects.create(username="Olga")
    assert cause_of(failure.value) is None
    assert cause_of(FileNotFoundError(2, "a template")) is None


def test_a_file_that_another_program_holds_on_windows_is_no_read_only_folder():
    error = PermissionError(13, "The process cannot access the file")
    error.winerror = 32
    assert cause_of(error) == Cause.IN_USE


@pytest.mark.sqlite_only
def test_a_commit_is_flushed_past_the_drives_cache():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
