"""How the database's tables compare with this version of turniej, and bringing them up to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _
from filelock import Timeout

from tournament.backups.automatic import back_up
from tournament.backups.state import read_state, uses_sqlite
from tournament.datafolder import folder_lock, preparing_lock
from tournament.refusals import Refused
from tournament.storage_failures import Cause, explain

# Any number that other users of the same PostgreSQL database will not choose.
ADVISORY_LOCK = int.from_bytes(b"turniej")


@dataclass(frozen=True)
class Schema:
    is_turniej: bool
    is_older: bool
    is_newer: bool


def read_schema() -> Schema:
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    return Schema(
        is_turniej=("tournament", "0001_initial") in applied,
        is_older=not applied.issuperset(loader.graph.nodes),
        is_newer=bool(applied.difference(loader.disk_migrations, squashed)),
    )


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


def migrate() -> None:
    """All or nothing. Django records a migration after committing it, so an interruption could come in between."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command("migrate", verbosity=0)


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


@contextmanager
def unused_folder() -> Iterator[None]:
    """Tables must not change under a running server, and none may start meanwhile."""
    lock = folder_lock(settings.DATA_DIR)
    try:
        held = lock.acquire()
    except Timeout:
        message = _("%(folder)s is in use: stop the running turniej first")
        raise Refused(message % {"folder": settings.DATA_DIR}) from None
    with held:
        yield
