"""The note that a running server leaves in its data folder, so that a second start can open it."""

from contextlib import suppress
from pathlib import Path

import msgspec

from tournament.storage.data_folder import RUNNING_FILE, write_private_file


class Running(msgspec.Struct, frozen=True):
    address: str
    release: str
    # The path that creates the first account, if there was none at the start.
    first_link: str = ""


def leave_note(folder: Path, running: Running) -> None:
    # A server on a full disk is still worth starting.
    with suppress(OSError):
        write_private_file(folder / RUNNING_FILE, msgspec.json.encode(running))


def remove_note(folder: Path) -> None:
    with suppress(OSError):
        (folder / RUNNING_FILE).unlink()


def read_note(folder: Path) -> Running | None:
    try:
        return msgspec.json.decode((folder / RUNNING_FILE).read_bytes(), type=Running)
    except (OSError, ValueError, msgspec.DecodeError):
        return None
