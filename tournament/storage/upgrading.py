"""Brings the database up to this version of turniej, after a backup and one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from tournament.refusals import Refused
from tournament.storage.backups.automatic import back_up
from tournament.storage.backups.state import read_state
from tournament.storage.data_folder import preparing_lock
from tournament.storage.database import Schema, migrate, read_schema, unused_folder, uses_sqlite
from tournament.storage.failures import Cause, explain

# Any number that other users of the same PostgreSQL database will not choose.
ADVISORY_LOCK = int.from_bytes(b"turniej")


def bring_up_to_date() -> None:
    if not _usable_schema().is_older:
        return
    with _one_at_a_time():
        # Another command may have done it while this one waited.
        schema = _usable_schema()
        if schema.is_older and schema.is_turniej and uses_sqlite():
            with unused_folder():
                _back_up_first()
                migrate()
        elif schema.is_older:
            migrate()


def _back_up_first() -> None:
    if not back_up("migration"):
        cause = explain(read_state().failure or Cause.DISK_ERROR)
        message = _("%(folder)s: the data needs an update, but the backup before it failed. %(cause)s")
        raise Refused(message % {"folder": settings.DATA_DIR, "cause": cause})


def _usable_schema() -> Schema:
    schema = read_schema()
    if schema.is_newer and schema.is_turniej:
        raise Refused(_("the database comes from a newer version of turniej; update turniej, or restore a backup"))
    if schema.is_newer:
        raise Refused(_("the database belongs to another program; give turniej an empty one"))
    return schema


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if uses_sqlite():
        with preparing_lock(settings.DATA_DIR):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
