"""What the backups still owe, and how they last failed. It is a file, as it belongs to this computer, not the data."""

import threading
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec

from tournament.storage.backups.folders import backups_folder
from tournament.storage.data_folder import read_json, write_private_file
from tournament.storage.failures import Cause

STATE_FILE = "state.json"


class Countdown(msgspec.Struct, frozen=True):
    """Counts the gaps between readings of the clock, all but the longest: that one may be a jump of the clock."""

    left: timedelta
    read_at: datetime
    longest_gap: timedelta = timedelta(0)

    def at(self, now: datetime) -> "Countdown":
        gap = now - self.read_at
        if gap < timedelta(0):
            # A clock that has fallen back will jump forward again.
            return Countdown(self.left, now)
        return Countdown(self.left - min(gap, self.longest_gap), now, max(gap, self.longest_gap))

    @property
    def is_over(self) -> bool:
        return self.left <= timedelta(0)

    @property
    def earliest_end(self) -> datetime:
        return self.read_at + self.left


class BackupState(msgspec.Struct, frozen=True):
    second_folder: str = ""
    failure: Cause | None = None
    second_failure: Cause | None = None
    vacuum_failure: Cause | None = None
    # Where erased text may still be.
    erased_in_database: bool = False
    erased_in_backups: bool = False
    erased_in_second: bool = False
    # Until the backups that hold each deleted event go, by the event's key.
    countdowns: dict[str, Countdown] = {}
    # The backups that this data folder has put in the second folder. None if no list has been kept yet.
    sent: tuple[str, ...] | None = None
    # Those that were sent and then not found. They are on another stick, which may come back.
    sent_elsewhere: frozenset[str] = frozenset()
    # The paths of those that were left in former second folders, and of the ones among them that may hold erased text.
    left_behind: frozenset[str] = frozenset()
    erased_left_behind: frozenset[str] = frozenset()
    # The keys of deleted events whose backups have gone since some were left behind.
    purged_events: frozenset[str] = frozenset()
    # The version that last served this data.
    release: str = ""

    @property
    def is_behind(self) -> bool:
        return bool(self.failure or self.second_failure or self.erased_in_database or self.erased_in_backups)


# A full disk cannot record that it is full, so the state waits here until it can be written.
_unwritten: dict[Path, BackupState] = {}
_updating = threading.RLock()


def read_state() -> BackupState:
    path = backups_folder() / STATE_FILE
    # Windows cannot replace a file that is being read.
    with _updating:
        return _unwritten.get(path) or read_json(path, BackupState) or BackupState()


def update_state(**changes: Any) -> bool:
    """True if the state is on the disk."""
    path = backups_folder() / STATE_FILE
    with _updating:
        before = read_state()
        state = msgspec.structs.replace(before, **changes)
        if state == before and path not in _unwritten:
            return True
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            write_private_file(path, msgspec.json.encode(state))
            _unwritten.pop(path, None)
        except OSError:
            _unwritten[path] = state
        return path not in _unwritten
