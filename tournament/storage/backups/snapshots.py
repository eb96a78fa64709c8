"""A backup's format: an ordinary SQLite file, with a mark and a checksum in two spare fields of its header.

Snapshots are made in memory, so that one can be downloaded from a laptop whose disk is full.
"""

import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

SQLITE_MAGIC = b"SQLite format 3\0"
MARK = b"TRNJ"
# Places in the header: https://www.sqlite.org/fileformat2.html#the_database_header
HEADER_SIZE = 100
JOURNAL_VERSIONS, USER_VERSION, APPLICATION_ID = slice(18, 20), slice(60, 64), slice(68, 72)
LEFT_OUT = (
    # A session's key signs its holder in, and a restored invitation would work a second time.
    "django_session",
    "tournament_invitation",
    # A failed login may hold a password that was typed as the name.
    "axes_accessattemptexpiration",
    "axes_accessattempt",
    # Restored, it would remove the backups of another computer's data.
    "tournament_pendingscrub",
)


def connect(database: Path, mode: str, timeout: float = 20) -> "closing[sqlite3.Connection]":
    """A connection apart from Django's, which never creates the file."""
    address = f"file:{quote(str(database))}?mode={mode}"
    return closing(sqlite3.connect(address, uri=True, timeout=timeout, isolation_level=None))


def take_snapshot(database: Path) -> bytes:
    """Everything committed so far. Writers do not wait for it."""
    with connect(database, "ro") as source, closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        source.backup(copy)
        # A copy of a damaged database must not push out the good ones.
        require_intact(copy)
        for table in table_names(copy).intersection(LEFT_OUT):
            copy.execute(f"DELETE FROM {table}")
            # Or its counter would make the data seem changed.
            copy.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
        copy.executescript("PRAGMA temp_store=MEMORY; VACUUM")
        content = bytearray(copy.serialize())
    # Not in WAL mode, so that it opens on a read-only disk too.
    content[JOURNAL_VERSIONS] = b"\1\1"
    content[APPLICATION_ID] = MARK
    content[USER_VERSION] = _checksum(content)
    return bytes(content)


def holds_the_same(backup: Path, content: bytes) -> bool:
    """Two snapshots of the same rows differ only in their headers."""
    return backup.read_bytes()[HEADER_SIZE:] == content[HEADER_SIZE:]


def is_marked(content: bytes) -> bool:
    return content.startswith(SQLITE_MAGIC) and content[APPLICATION_ID] == MARK


def matches_checksum(content: bytes) -> bool:
    """SQLite's own check would not notice a changed letter or score."""
    return content[USER_VERSION] == _checksum(content)


def _checksum(content: bytes | bytearray) -> bytes:
    view = memoryview(content)
    return zlib.crc32(view[USER_VERSION.stop :], zlib.crc32(view[: USER_VERSION.start])).to_bytes(4)


def require_intact(database: sqlite3.Connection, check: str = "integrity_check") -> None:
    (verdict,) = database.execute(f"PRAGMA {check}(1)").fetchone()
    if verdict != "ok":
        error = sqlite3.DatabaseError(verdict)
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error


def table_names(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def is_backup(file: Path) -> bool:
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                return is_marked(opened.read(100))
    return False
