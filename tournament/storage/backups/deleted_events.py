"""Events that are in a backup and no longer in the database.

The backups themselves are asked, so it does not matter which version deleted an event, or whether a restore did.
"""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import lru_cache

from django.utils import timezone

from tournament.models import Event
from tournament.storage.backups.folders import Backup, backups_folder, list_backups
from tournament.storage.backups.snapshots import connect
from tournament.storage.backups.state import Countdown, read_state

KEPT_FOR = timedelta(days=14)


@dataclass
class DeletedEvent:
    key: str
    name: str
    countdown: Countdown
    # The newest first.
    backups: list[Backup] = field(default_factory=list)


def event_key(pk: int, seed: str) -> str:
    """Neither will do alone: a restore frees later numbers for reuse, and a record loaded twice has one seed."""
    return f"{pk}:{seed}"


def deleted_events() -> list[DeletedEvent]:
    backups = list_backups(backups_folder())
    present = {event_key(*row) for row in Event.objects.values_list("pk", "seed")}
    noted, now = read_state().countdowns, timezone.now()
    found: dict[str, DeletedEvent] = {}
    for backup in backups:
        with suppress(sqlite3.Error):
            for key, name in events_in(backup).items():
                if key not in present:
                    countdown = noted.get(key, Countdown(KEPT_FOR, now)).at(now)
                    found.setdefault(key, DeletedEvent(key, name, countdown)).backups.append(backup)
    return list(found.values())


@lru_cache(maxsize=256)
def events_in(backup: Backup) -> dict[str, str]:
    """Their names, by key."""
    with connect(backup.path, "ro") as database:
        rows = database.execute("SELECT id, seed, name FROM tournament_event")
        return {event_key(pk, seed): name for pk, seed, name in rows}
