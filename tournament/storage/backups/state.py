"""Where backups go and what is still to be done. It is a file, as it belongs to this computer and not to the data."""

import threading
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from tournament.storage.backups.folders import backups_folder
from tournament.storage.data_folder import write_private_file
from tournament.storage.failures import Cause

STATE_FILE = "state.json"


class State(msgspec.Struct, frozen=True):
    second_folder: str = ""
    failure: Cause | None = None
    second_failure: Cause | None = None
    vacuum_failure: Cause | None = None
    # Where erased text may still be.
    erased_in_database: bool = False
    erased_in_backups: bool = False
    erased_in_second: bool = False
    # When the backups that hold each deleted event go, by the event's key.
    deleted_events: dict[str, datetime] = {}
    # The backups that this data folder has put in the second folder. None if no list has been kept yet.
    sent: tuple[str, ...] | None = None
    # Those that were sent and then not found. They are on another stick, which may come back.
    sent_elsewhere: frozenset[str] = frozenset()
    # The version that last served this data.
    release: str = ""

    @property
    def is_behind(self) -> bool:
        return bool(self.failure or self.second_failure or self.erased_in_database or self.erased_in_backups)


# A full disk cannot record that it is full, so the state waits here until it can be written.
_unwritten: dict[Path, State] = {}
_updating = threading.RLock()


def read_state() -> State:
    path = backups_folder() / STATE_FILE
    # Windows cannot replace a file that is being read.
    with _updating:
        try:
            return _unwritten.get(path) or msgspec.json.decode(path.read_bytes(), type=State)
        except (OSError, ValueError, msgspec.DecodeError):
            return State()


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
