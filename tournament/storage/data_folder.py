"""The folder that holds the database, the secret key and the backups."""

import errno
import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs
from filelock import FileLock

from tournament.refusals import Refused

DATABASE_FILE = "turniej.sqlite3"
DATABASE_FILES = (DATABASE_FILE, f"{DATABASE_FILE}-wal", f"{DATABASE_FILE}-shm")
KEY_FILE = "secret-key"
BACKUPS_FOLDER = "turniej-backups"
IN_USE_LOCK = "in-use.lock"
PREPARING_LOCK = "preparing.lock"
PHONES_FILE, PHONES_LOCK = "phones.json", "phones.lock"
RUNNING_FILE = "running.json"
_SERVER_FILES = (IN_USE_LOCK, PHONES_FILE, PHONES_LOCK, RUNNING_FILE)
OWN_NAMES = {*DATABASE_FILES, *_SERVER_FILES, KEY_FILE, BACKUPS_FOLDER, PREPARING_LOCK}
UNFINISHED = ".turniej-unfinished-"

T = TypeVar("T")


def data_folder() -> Path:
    named = os.environ.get("TURNIEJ_DATA")
    return Path(named).expanduser().resolve() if named else platformdirs.user_data_path("turniej", appauthor=False)


def read_secret_key(folder: Path) -> str:
    """The folder's key, or a new one that `prepare_folder` will keep. Reading creates nothing."""
    with suppress(OSError):
        if stored := _stored_key(folder):
            return stored
    return secrets.token_urlsafe(50)


def _stored_key(folder: Path) -> str:
    try:
        return (folder / KEY_FILE).read_text(encoding="ascii").strip()
    except (FileNotFoundError, UnicodeDecodeError):
        return ""


def prepare_folder(folder: Path, secret_key: str) -> str:
    """Returns the key in force, which is another process's if that one stored its own first."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Refused(f"{folder} cannot be the data folder ({cause}); name another in TURNIEJ_DATA") from None
    names = {entry.name for entry in folder.iterdir()}
    own = [folder / name for name in names & OWN_NAMES]
    if not all(os.access(path, os.W_OK) or not path.exists() for path in [folder, *own]):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
    # A folder that holds other things, such as /tmp, is not ours to close. Our files in it are.
    for path in [folder, *own] if names <= OWN_NAMES | {".DS_Store", "lost+found"} else own:
        _close_to_others(path)
    if not _stored_key(folder):
        with preparing_lock(folder):
            if not _stored_key(folder):
                write_private_file(folder / KEY_FILE, secret_key.encode("ascii"))
    return _stored_key(folder)


def _close_to_others(path: Path) -> None:
    # Some disks, such as a USB stick, have no permissions to set.
    with suppress(PermissionError, FileNotFoundError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def read_json(path: Path, kind: type[T]) -> T | None:
    """None if the file is missing or cannot be understood."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def create_private_file(path: Path) -> None:
    """SQLite would make the file readable by all. Its -wal and -shm files take their permissions from this one."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def write_private_file(path: Path, content: bytes) -> None:
    """The file is whole or as it was, even after a power cut."""
    descriptor, unfinished = tempfile.mkstemp(prefix=UNFINISHED, dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            _flush_to_disk(descriptor)
        Path(unfinished).replace(path)
    finally:
        Path(unfinished).unlink(missing_ok=True)
    # The new name is part of the folder, which Windows neither can nor needs to flush.
    with suppress(OSError):
        descriptor = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There fsync stops at the drive's own cache. Not every kind of disk can do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def folder_lock(folder: Path) -> FileLock:
    """Held for as long as a server runs on the folder. Acquiring it fails at once if another process has it."""
    # One lock for the process, so that a starting server may migrate while it holds it.
    return FileLock(folder / IN_USE_LOCK, timeout=0, mode=0o600, is_singleton=True)


def preparing_lock(folder: Path) -> FileLock:
    """Commands that start together take turns at making the key and migrating."""
    return FileLock(folder / PREPARING_LOCK, timeout=120, mode=0o600)
