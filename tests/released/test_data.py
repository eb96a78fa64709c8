"""What the release wrote opens whole, is shown, and plays on to the draws and standings that the release reached."""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from io import StringIO
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection

from tests.released.observe import APPS, play_on
from tests.serving import environment, turniej
from tournament.models import Event

RELEASE = Path(__file__).parent / "15c2bb9"
BUILD_RELEASED_SCHEMA = f"""
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
executor = MigrationExecutor(connection)
executor.migrate([(app, "0001_initial" if app in {APPS} else name) for app, name in executor.loader.graph.leaf_nodes()])
"""


def unpacked(name):
    return gzip.decompress((RELEASE / f"{name}.gz").read_bytes())


def unpack(name, folder):
    (folder / name).write_bytes(unpacked(name))
    return folder / name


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


def run_python(folder, *arguments, env=None):
    done = subprocess.run([sys.executable, *arguments], env=environment(folder, env), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_as_released(folder, env=None):
    now = json.loads(run_python(folder, Path(__file__).with_name("observe.py"), env=env))
    assert_kept(json.loads(unpacked("observed.json")), now)


@pytest.mark.parametrize("now", [{}, {"a": [1]}, {"a": [1, None]}, {"a": [True, 2]}, {"a": [2, 1]}])
def test_a_lost_or_altered_value_is_noticed(now):
    assert list(differences({"a": [1, 2]}, now))


@pytest.mark.sqlite_only
def test_the_database(tmp_path):
    unpack("turniej.sqlite3", tmp_path)
    assert_as_released(tmp_path)


@pytest.mark.sqlite_only
def test_the_backup(tmp_path):
    done = turniej(tmp_path / "data", "restore", unpack("backup.sqlite3", tmp_path))
    assert done.returncode == 0, done.stderr
    assert_as_released(tmp_path / "data")


def test_the_record_is_scored_as_it_was():
    assert_kept(json.loads(unpacked("score.json")), printed("score", RELEASE / "record.json", "--json"))


@pytest.mark.django_db(transaction=True)
def test_the_record_is_loaded_and_played_on():
    released = json.loads(unpacked("observed.json"))["z-zapisu"]
    call_command("load", RELEASE / "record.json", "--event", "zapis", stderr=StringIO())
    assert_kept(json.loads((RELEASE / "record.json").read_bytes()), printed("export", "zapis"))
    play_on(Event.objects.get())
    assert_kept(released["played on"]["record"], printed("export", "zapis"))


@pytest.fixture
def empty_postgresql(django_db_setup):
    """The address of a new database beside that of the tests."""
    name, address = f"{connection.settings_dict['NAME']}_released", os.environ["DATABASE_URL"]
    with psycopg.connect(address, autocommit=True) as server:
        server.execute(f'DROP DATABASE IF EXISTS "{name}"')
        server.execute(f'CREATE DATABASE "{name}"')
        yield urlsplit(address)._replace(path=f"/{name}").geturl()
        server.execute(f'DROP DATABASE "{name}" WITH (FORCE)')


def copy_rows(file, address):
    with closing(sqlite3.connect(file)) as source, psycopg.connect(address) as target:
        target.execute("SET TIME ZONE 'UTC'")
        for (table,) in source.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table.startswith(APPS):
                rows = source.execute(f"SELECT * FROM {table}")
                columns = ", ".join(f'"{column[0]}"' for column in rows.description)
                with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                    for row in rows:
                        copy.write_row(row)
                target.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


@pytest.mark.postgres_only
def test_the_same_rows_on_postgresql(tmp_path, empty_postgresql):
    folder, env = tmp_path / "data", {"DATABASE_URL": empty_postgresql}
    done = turniej(folder, "shell", "-c", BUILD_RELEASED_SCHEMA, env=env)
    assert done.returncode == 0, done.stderr
    copy_rows(unpack("turniej.sqlite3", tmp_path), empty_postgresql)
    assert_as_released(folder, env)
