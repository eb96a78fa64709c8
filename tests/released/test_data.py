"""What a release wrote opens whole, is shown at the same addresses, and plays on."""

import json
import os
import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection

from tests.released.releases import RELEASES, unpack, unpacked
from tests.serving import turniej

APPS = ("tournament", "registration", "games", "standings")
OBSERVE = f"import runpy; runpy.run_path({str(Path(__file__).with_name('observe.py'))!r})"
MIGRATE_TO = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
MigrationExecutor(connection).migrate({})
"""
# Each table or "table.column" that an upgrade rewrites or moves on purpose. It must show in a record or a page.
REWRITTEN = {
    "games_round.bye_id",
    "games_round.finals",
    "games_seed",
    "tournament_game.finals_drawn",
    "registration_wording.text",
    "games_match.first_id",
    "games_match.second_id",
}
# The present names of tables and columns that a release called otherwise.
RENAMED = {"tournament_look": "tournament_branding", "look_id": "branding_id"}

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def printed(*arguments):
    return json.loads(call_command(*arguments, stdout=StringIO(), stderr=StringIO()))


def differences(released, now, where=""):
    """Where `now` lacks or alters something of `released`. It may have more keys."""
    if isinstance(released, dict) and isinstance(now, dict):
        for key, value in released.items():
            yield from differences(value, now[key], f"{where}/{key}") if key in now else [f"{where}/{key} is gone"]
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, pair in enumerate(zip(released, now, strict=True)):
            yield from differences(*pair, f"{where}/{index}")
    elif (type(released), released) != (type(now), now):
        yield f"{where}: {now!r:.100}, not {released!r:.100}"


def assert_kept(released, now):
    found = list(differences(released, now))
    assert not found, "\n".join(found[:20])


def run(folder, *arguments, env=None):
    done = turniej(folder, *arguments, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def tables_of(file):
    with closing(sqlite3.connect(file)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return [name for (name,) in names if name.startswith(APPS)]


def values_in(database, tables, upgraded=False):
    """Every value, by the present name of its "table.column" and the row's key."""
    values = {}
    with closing(database):
        for table in set(tables) - REWRITTEN:
            present = RENAMED.get(table, table)
            rows = database.execute(f"SELECT * FROM {present if upgraded else table}")
            for row in rows.fetchall():
                cells = dict(zip((column[0] for column in rows.description), row, strict=True))
                for column, value in cells.items():
                    # A column of whole numbers may have come to hold halves too.
                    held = int(value) if isinstance(value, float) and value.is_integer() else value
                    values.setdefault(f"{present}.{RENAMED.get(column, column)}", {})[cells["id"]] = held
    return {column: held for column, held in values.items() if column not in REWRITTEN}


def dump(file):
    """Every table and row, less what no two upgrades share: when they ran, and the marks that they drew by chance."""
    with closing(sqlite3.connect(file)) as database, closing(sqlite3.connect(":memory:")) as copy:
        database.backup(copy)
        copy.execute("UPDATE django_migrations SET applied = ''")
        first_with_the_mark = "SELECT mark, min(id) FROM standings_sameperson GROUP BY mark"
        for mark, first in copy.execute(first_with_the_mark).fetchall():
            copy.execute("UPDATE standings_sameperson SET mark = ? WHERE mark = ?", (first, mark))
        return set(copy.iterdump())


def assert_shown_as_released(release, folder, env):
    env = env | {"RELEASE": str(release), "WALK": "1"}
    now = json.loads(run(folder, "shell", "-v", "0", "-c", OBSERVE, env=env))
    released = json.loads(unpacked(release, "observed.json"))
    played = released.pop("took a result")
    assert_kept(released, now)
    assert now["took a result"] == played
    assert len(now["walked"]) > 20 * len(now["events"])
    assert {address: status for address, status in now["walked"].items() if status >= 500} == {}


def upgrade(folder, env=None):
    """Any command that needs the database brings it up to date first."""
    assert "there is no event" in turniej(folder, "export", "none", env=env).stderr


@pytest.mark.parametrize("now", [{}, {"a": [1]}, {"a": [1, None]}, {"a": [True, 2]}, {"a": [2, 1]}])
def test_a_lost_or_altered_value_is_noticed(now):
    assert list(differences({"a": [1, 2]}, now))


@each_release
@pytest.mark.sqlite_only
def test_the_database_and_its_backup(release, tmp_path):
    file, backup = unpack(release, "turniej.sqlite3", tmp_path), unpack(release, "backup.sqlite3", tmp_path)
    tables = tables_of(file)
    stored = values_in(sqlite3.connect(file), tables)
    upgrade(tmp_path)
    assert_kept(stored, values_in(sqlite3.connect(file), tables, upgraded=True))
    # The backup was made of this database, so restored it has the same rows, and shows the same.
    run(tmp_path / "spare", "restore", backup)
    assert dump(tmp_path / "spare" / "turniej.sqlite3") == dump(file)
    assert_shown_as_released(release, tmp_path, {})


@each_release
def test_the_record_is_scored_as_it_was(release):
    assert_kept(json.loads(unpacked(release, "score.json")), printed("score", release / "record.json", "--json"))


@each_release
@pytest.mark.django_db(transaction=True)
def test_the_record_is_loaded_whole(release):
    call_command("load", release / "record.json", "--event", "zapis", stderr=StringIO())
    assert_kept(json.loads((release / "record.json").read_bytes()), printed("export", "zapis"))


@pytest.fixture
def empty_postgresql(django_db_setup):
    """The address of a new database beside that of the tests."""
    name, address = f"{connection.settings_dict['NAME']}_released", os.environ["DATABASE_URL"]
    with psycopg.connect(address, autocommit=True) as server:
        server.execute(f'DROP DATABASE IF EXISTS "{name}"')
        server.execute(f'CREATE DATABASE "{name}"')
        yield urlsplit(address)._replace(path=f"/{name}").geturl()
        server.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


def last_migrations(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT app, max(name) FROM django_migrations GROUP BY app").fetchall()


def copy_rows(file, address):
    with closing(sqlite3.connect(file)) as source, psycopg.connect(address) as target:
        target.execute("SET TIME ZONE 'UTC'")
        for table in tables_of(file):
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            target.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


@each_release
@pytest.mark.postgres_only
def test_the_same_rows_on_postgresql(release, tmp_path, empty_postgresql):
    file, folder = unpack(release, "turniej.sqlite3", tmp_path), tmp_path / "data"
    env = {"DATABASE_URL": empty_postgresql}
    run(folder, "shell", "-c", MIGRATE_TO.format(last_migrations(file)), env=env)
    copy_rows(file, empty_postgresql)
    stored = values_in(psycopg.connect(empty_postgresql), tables_of(file))
    upgrade(folder, env)
    assert_kept(stored, values_in(psycopg.connect(empty_postgresql), tables_of(file), upgraded=True))
    assert_shown_as_released(release, folder, env)
