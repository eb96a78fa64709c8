"""The files in a folder of backups. Nothing here removes a file that turniej did not name."""

import re
import shutil
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from tournament.datafolder import DATABASE_FILES, UNFINISHED, write_private_file

# Each reason has its own allowance, so an evening's rounds never push out the backup from before a migration.
KEPT_ROUNDS = 20
KEPT_OTHERS = 5
# Backups are ordered by number, as a laptop's clock may be put back.
NAME = re.compile(r"turniej-(?P<number>\d{4,})-\d{4}-\d\d-\d\d-\d{4}-(?P<reason>[a-z]+)\.sqlite3")
DAMAGED = "damaged-database-"
RESTORING = ".restoring-"


@dataclass(frozen=True)
class Backup:
    path: Path
    number: int
    reason: str
    made_at: datetime
    size: int


def list_backups(folder: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in folder.glob("turniej-*"):
        if name := NAME.fullmatch(path.name):
            try:
                facts = path.stat()
            except FileNotFoundError:
                continue
            made_at = datetime.fromtimestamp(facts.st_mtime, UTC)
            found.append(Backup(path, int(name["number"]), name["reason"], made_at, facts.st_size))
    return sorted(found, key=lambda backup: -backup.number)


def add_backup(folder: Path, content: bytes, reason: str, now: datetime, *, replace_all: bool = False) -> None:
    """Older backups go only once the new one is safely on the disk."""
    _remove_all(folder, UNFINISHED)
    older = list_backups(folder)
    number = older[0].number + 1 if older else 1
    write_private_file(folder / f"turniej-{number:04}-{now:%Y-%m-%d-%H%M}-{reason}.sqlite3", content)
    seen = Counter([reason])
    for backup in older:
        seen[backup.reason] += 1
        if replace_all or seen[backup.reason] > (KEPT_ROUNDS if backup.reason == "round" else KEPT_OTHERS):
            backup.path.unlink(missing_ok=True)
    if replace_all:
        _remove_all(folder, DAMAGED)
        _remove_all(folder, RESTORING)


def mirror(folder: Path, second: Path) -> None:
    """Makes the second folder hold the same backups. It must exist already: otherwise the USB stick is out."""
    present = {entry.name for entry in second.iterdir() if NAME.fullmatch(entry.name)}
    wanted = [backup.path.name for backup in list_backups(folder)]
    _remove_all(second, UNFINISHED)
    for name in present.difference(wanted):
        (second / name).unlink()
    for name in wanted:
        if name not in present:
            write_private_file(second / name, (folder / name).read_bytes())


def set_aside(database: Path, folder: Path, now: datetime) -> Path:
    """Moves a damaged database's files out of the way as they are, for someone who knows how to mend them."""
    for old in sorted(folder.glob(f"{DAMAGED}*"), reverse=True)[KEPT_OTHERS - 1 :]:
        shutil.rmtree(old)
    place = folder / f"{DAMAGED}{now:%Y-%m-%d-%H%M%S-%f}"
    place.mkdir(mode=0o700)
    for name in DATABASE_FILES:
        if (path := database.with_name(name)).exists():
            path.rename(place / name)
    return place


def _remove_all(folder: Path, prefix: str) -> None:
    for path in folder.glob(f"{prefix}*"):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
