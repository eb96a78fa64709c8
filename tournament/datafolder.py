"""The folder that holds the database, the secret key and the backups."""

import os
import secrets
from pathlib import Path

import platformdirs
from filelock import FileLock

DATABASE_FILE = "turniej.sqlite3"
KEY_FILE = "secret-key"


def data_folder() -> Path:
    named = os.environ.get("TURNIEJ_DATA")
    return Path(named).expanduser().resolve() if named else platformdirs.user_data_path("turniej", appauthor=False)


def read_secret_key(folder: Path) -> str:
    """The folder's key, or a new one that `prepare_folder` will keep. Reading creates nothing."""
    try:
        stored = (folder / KEY_FILE).read_text(encoding="ascii").strip()
    except OSError:
        stored = ""
    return stored or secrets.token_urlsafe(50)


def prepare_folder(folder: Path, secret_key: str) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder / KEY_FILE).exists():
        (folder / KEY_FILE).write_text(secret_key, encoding="ascii")


def folder_lock(folder: Path) -> FileLock:
    """Held for as long as a server runs on the folder. Acquiring it fails at once if another process has it."""
    return FileLock(folder / "in-use.lock", timeout=0)
