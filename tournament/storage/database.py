"""The database: where it is, how its tables compare with this version of turniej, and migrating them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _
from filelock import Timeout

from tournament.refusals import Refused
from tournament.storage.data_folder import folder_lock

USE_PG_DUMP = "the data is in PostgreSQL: back it up with pg_dump, and bring it back with pg_restore"


def uses_sqlite() -> bool:
    return connection.vendor == "sqlite"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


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


def migrate() -> None:
    """All or nothing. Django records a migration after committing it, so an interruption could come in between."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        call_command("migrate", verbosity=0)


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
