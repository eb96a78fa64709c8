"""Finding, adding and removing the files in folders of backups. Nothing removes a file that turniej did not name."""

import re
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import psutil
from django.conf import settings
from filelock import FileLock

from tournament.storage.backups.snapshots import is_backup
from tournament.storage.data_folder import BACKUPS_FOLDER, DATABASE_FILES, UNFINISHED, write_private_file

KEPT_NEWEST = 5
# The last backup of so many periods is kept. A period is a beginning of the time in a backup's name, and only those
# that have a backup count, so neither a month's break nor a wrong clock empties the folder.
KEPT_PERIODS = {"yyyy-mm-dd-hhm": 6, "yyyy-mm-dd-hh": 6, "yyyy-mm-dd": 14, "yyyy-mm": 6}
# Each of these has an allowance of its own besides, so an evening never pushes out the backup from before a migration.
MILESTONES = ("migration", "update", "restore", "manual")
KEPT_OTHERS = 5
# Backups are ordered by number, as a laptop's clock may be put back.
NAME = re.compile(r"turniej-(?P<number>\d{4,})-(?P<time>\d{4}-\d\d-\d\d-\d{4})-(?P<reason>[a-z]+)\.sqlite3")
DAMAGED = "damaged-database-"
RESTORING = ".restoring-"


@dataclass(frozen=True)
class Backup:
    path: Path
    number: int
    reason: str
    named_time: str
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
            found.append(Backup(path, int(name["number"]), name["reason"], name["time"], made_at, facts.st_size))
    return sorted(found, key=lambda backup: -backup.number)


def newest_backup(folder: Path) -> Path | None:
    """The newest in the folder, or in its subfolders of backups: it may be a whole stick, or a data folder."""
    places = [folder, *folder.glob(f"{BACKUPS_FOLDER}*")]
    # Within one computer's backups the numbers decide, as its clock may have been put back.
    found = [backups[0].path for backups in map(list_backups, places) if backups]
    found += [path for path in folder.iterdir() if not NAME.fullmatch(path.name) and is_backup(path)]
    return max(found, key=lambda path: path.stat().st_mtime, default=None)


def backups_on_sticks() -> list[Backup]:
    """The newest backup of each computer, from the top folder of every disk that is plugged in. The newest first."""
    found = []
    for disk in _disks():
        with suppress(OSError):
            for subfolder in disk.glob(f"{BACKUPS_FOLDER}-*"):
                found += list_backups(subfolder)[:1]
    return sorted(found, key=lambda backup: backup.made_at, reverse=True)


def _disks() -> list[Path]:
    """psutil leaves out network drives, which can take a minute to say that they are not there."""
    return [Path(disk.mountpoint) for disk in psutil.disk_partitions()]


def add_backup(folder: Path, content: bytes, reason: str, now: datetime) -> None:
    remove_all(folder, UNFINISHED)
    older = list_backups(folder)
    number = older[0].number + 1 if older else 1
    write_private_file(folder / f"turniej-{number:04}-{now:%Y-%m-%d-%H%M}-{reason}.sqlite3", content)


def thin_out(folder: Path, spared: Collection[Backup]) -> None:
    """Leaves many backups of the last hour, and ever fewer of earlier times."""
    backups = list_backups(folder)
    kept = {*spared, *backups[:KEPT_NEWEST]}
    for period, count in KEPT_PERIODS.items():
        last_of: dict[str, Backup] = {}
        for backup in backups:
            last_of.setdefault(backup.named_time[: len(period)], backup)
        kept.update(list(last_of.values())[:count])
    for reason in MILESTONES:
        kept.update([backup for backup in backups if backup.reason == reason][:KEPT_OTHERS])
    remove_backups(set(backups) - kept)


def remove_backups(backups: Iterable[Backup]) -> None:
    # The oldest first, so that if this is cut short the best one is still there.
    for backup in sorted(backups, key=lambda backup: backup.number):
        backup.path.unlink(missing_ok=True)


def remove_leftovers(folder: Path) -> None:
    """What damage and interrupted restores left. It cannot be read, so it may hold anybody."""
    remove_all(folder, DAMAGED)
    remove_all(folder, RESTORING)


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


def remove_all(folder: Path, prefix: str) -> None:
    for path in folder.glob(f"{prefix}*"):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, BACKUPS_FOLDER)


def backups_lock() -> FileLock:
    """Held, against other threads and processes, by whoever changes the backups."""
    backups_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(backups_folder() / "backups.lock", timeout=60, mode=0o600)
