"""Bringing a backup back. Everything that can go wrong with the file goes wrong on a copy."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournament.models import Event, PendingScrub, Staff
from tournament.refusals import Refused
from tournament.storage.backups.folders import (
    RESTORING,
    add_backup,
    backups_folder,
    backups_lock,
    list_backups,
    remove_backups,
    set_aside,
)
from tournament.storage.backups.second_folder import note_erasure
from tournament.storage.backups.snapshots import (
    SQLITE_MAGIC,
    connect,
    is_marked,
    matches_checksum,
    table_names,
    take_snapshot,
)
from tournament.storage.backups.state import read_state, update_state
from tournament.storage.data_folder import create_private_file, preparing_lock, write_private_file
from tournament.storage.database import database_file, migrate, read_schema, unused_folder
from tournament.storage.failures import Cause, cause_of, in_words

FOREIGN = gettext_noop("this is not a backup of turniej")
DAMAGED = gettext_noop("this backup is damaged; try an earlier one")
NEWER = gettext_noop("this backup comes from a newer version of turniej; update turniej first")


def read_backup(file: Path) -> bytes:
    """Reads a backup, or a database with its -wal file beside it, as saved from a dead laptop's disk."""
    try:
        with file.open("rb") as opened:
            content = opened.read(100)
            if not content.startswith(SQLITE_MAGIC):
                raise Refused(f"{file}: {_(FOREIGN)}")
            if not is_marked(content):
                return take_snapshot(file)
            content += opened.read()
    except OSError as error:
        raise Refused(f"{file}: {in_words(error)}") from None
    except (sqlite3.Error, UnicodeDecodeError) as error:
        problem = _("this file is damaged or cannot be read")
        raise Refused(f"{file}: {problem} ({error})") from None
    return read_uploaded_backup(content, str(file))


def read_uploaded_backup(content: bytes, name: str) -> bytes:
    """The content, if it is a whole backup. A bare database is refused: its latest results are in its -wal file."""
    if not is_marked(content):
        raise Refused(f"{name}: {_(FOREIGN)}")
    if not matches_checksum(content):
        raise Refused(f"{name}: {_(DAMAGED)}")
    return content


def restore(*, content: bytes, name: str) -> Path | None:
    """Returns where the replaced data is kept, if there was any."""
    with preparing_lock(settings.DATA_DIR), unused_folder(), _checked_copy(content, name) as copy:
        connection.close()
        kept = _keep_present_data()
        _put_in_place(copy)
    return kept


def restore_before_first_account(*, content: bytes, name: str) -> None:
    """Restores under a running server. That is safe only while nobody can sign in, and so nobody is at work."""
    with _checked_copy(content, name) as copy:
        if Staff.objects.exists():
            raise Refused(_("This link has already been used."))
        if Event.objects.exists():
            _keep_present_data()
        _put_in_place(copy)


@contextmanager
def _checked_copy(content: bytes, name: str) -> Iterator[Path]:
    with backups_lock(), tempfile.TemporaryDirectory(prefix=RESTORING, dir=backups_folder()) as scratch:
        copy = Path(scratch, "copy.sqlite3")
        write_private_file(copy, content)
        if problem := _check_and_migrate(copy):
            raise Refused(f"{name}: {problem}")
        yield copy


def _put_in_place(copy: Path) -> None:
    create_private_file(database_file())
    # One transaction, so a failure half-way leaves the present data in place.
    with connect(copy, "ro") as source, connect(database_file(), "rw") as target:
        source.backup(target)


def _check_and_migrate(copy: Path) -> str:
    try:
        with _as_the_database(copy):
            schema = read_schema()
            if not schema.is_turniej:
                return _(FOREIGN)
            if schema.is_newer:
                return _(NEWER)
            migrate()
            # Every table and column is there, and every reference leads somewhere.
            for model in apps.get_models():
                model._base_manager.first()
            connection.check_constraints()
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA application_id=0")
                cursor.execute("PRAGMA user_version=0")
    except DatabaseError as error:
        if cause_of(error) not in (None, Cause.DAMAGED):
            raise
        return f"{_(DAMAGED)} ({error})"
    return ""


@contextmanager
def _as_the_database(file: Path) -> Iterator[None]:
    """Under the default alias, so that no migration can reach the real database by forgetting to name another."""
    real = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = type(real)(real.settings_dict | {"NAME": file})
    try:
        yield
    finally:
        connection.close()
        connections[DEFAULT_DB_ALIAS] = real


def _keep_present_data() -> Path | None:
    if not database_file().exists():
        return None
    try:
        with connect(database_file(), "ro") as present:
            if not table_names(present):
                return None
            owes_erasure = read_state().erased_in_backups or _has_pending_erasure(present)
        content = take_snapshot(database_file())
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if cause_of(error) != Cause.DAMAGED:
            raise
        return set_aside(database_file(), backups_folder(), timezone.localtime())
    add_backup(backups_folder(), content, "restore", timezone.localtime())
    kept, *older = list_backups(backups_folder())
    if owes_erasure:
        # Left for later, it would be forgotten with this database, or would take the backup just made.
        note_erasure()
        remove_backups(older)
        update_state(erased_in_backups=False)
    return kept.path


def _has_pending_erasure(database: sqlite3.Connection) -> bool:
    table = PendingScrub._meta.db_table
    erasures = f"SELECT 1 FROM {table} WHERE deleted_event = ''"
    return table in table_names(database) and bool(database.execute(erasures).fetchone())
