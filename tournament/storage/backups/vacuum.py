"""Rewrites the database's files, in which changed and deleted rows would otherwise linger."""

import time
from collections.abc import Callable

from django.db import connection

from tournament.storage.backups.snapshots import connect
from tournament.storage.database import database_file, uses_sqlite

PATIENCE_SECONDS = 5
# Each has a text that may name someone, and that an erasure clears.
PERSONAL_TABLES = """
    registration_person, registration_consent, tournament_event,
    tournament_team, games_adjustment, standings_specialaward
"""
OLDER_TRANSACTIONS_ENDED = """
    SELECT pg_snapshot_xmin(pg_current_snapshot()) > %(now)s::xid8 AND NOT EXISTS (
        SELECT FROM pg_stat_activity
        WHERE datname = current_database() AND age(backend_xmin) >= age(%(now)s::xid8::xid)
    )
"""


def vacuum() -> None:
    """Raises TimeoutError while a reader still needs the old rows."""
    if connection.in_atomic_block:
        raise TimeoutError("this thread's own transaction is in the way")
    if uses_sqlite():
        _vacuum_sqlite()
    else:
        _vacuum_postgresql()


def _vacuum_sqlite() -> None:
    with connect(database_file(), "rw") as database:
        database.executescript("PRAGMA synchronous=FULL; PRAGMA temp_store=MEMORY; VACUUM")
        # A checkpoint holds up the desk while it waits for readers, so it waits in short spells.
        database.execute("PRAGMA busy_timeout=250")
        _wait_until(lambda: database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0)


def _vacuum_postgresql() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = {round(PATIENCE_SECONDS * 1000)}")
        try:
            # The planner's statistics quote sample values, names among them.
            cursor.execute(f"ANALYZE {PERSONAL_TABLES}")
            # VACUUM FULL copies a dead row along for as long as some transaction could see it.
            now = {"now": cursor.execute("SELECT pg_current_xact_id()::text").fetchone()[0]}
            _wait_until(lambda: cursor.execute(OLDER_TRANSACTIONS_ENDED, now).fetchone()[0])
            cursor.execute(f"VACUUM FULL {PERSONAL_TABLES}, pg_statistic")
        finally:
            cursor.execute("RESET lock_timeout")


def _wait_until(done: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not done():
        if time.monotonic() > deadline:
            raise TimeoutError("a long read is under way")
        time.sleep(0.05)
