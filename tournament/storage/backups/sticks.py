"""Backups on a USB stick: whose they are, the note beside them, and finding them on a spare laptop."""

import secrets
import sys
from contextlib import suppress
from pathlib import Path

import psutil
from django.utils.translation import gettext_lazy as _

from tournament.storage.backups.folders import NAME, Backup, backups_folder, list_backups, mirror
from tournament.storage.backups.snapshots import is_backup
from tournament.storage.backups.state import read_state, update_state
from tournament.storage.data_folder import BACKUPS_FOLDER, write_private_file
from tournament.terminal.announcements import in_both_languages
from tournament.terminal.launcher import command_on_this_data

_README = _(
    "Backups of turniej, with personal data. On a spare laptop, start turniej and choose “Restore a backup”. "
    "To go back to one on the laptop that made them, stop turniej and run:"
)


def prepare_subfolder(subfolder: Path) -> None:
    # On Windows a private mode would close an NTFS stick to the spare laptop's user.
    subfolder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, exist_ok=True)
    note = f"{in_both_languages(_README)}\n\n    {command_on_this_data('restore', subfolder)}\n"
    write_private_file(subfolder / "README.txt", note.encode())


def copy_backups_to(second: Path) -> None:
    """Brings the second folder up to date, but never at the cost of a backup that this data folder did not make.

    A copy of the data folder knows the same subfolder. Whichever finds the other's backups there moves to a new one.
    """
    own = list_backups(backups_folder())
    if _holds_anothers_backups(second, own):
        second = second.with_name(f"{BACKUPS_FOLDER}-{secrets.token_hex(3)}")
        prepare_subfolder(second)
    # Noted first, so that a stick pulled out half-way holds nothing that would seem another's.
    names, present = {backup.path.name for backup in own}, {backup.path.name for backup in list_backups(second)}
    state = read_state()
    update_state(
        second_folder=str(second),
        sent=tuple(sorted(names | present)),
        sent_elsewhere=state.sent_elsewhere | (set(state.sent or ()) - present),
    )
    mirror(backups_folder(), second)
    update_state(sent=tuple(sorted(names)))


def _holds_anothers_backups(second: Path, own: list[Backup]) -> bool:
    present = {entry.name for entry in second.iterdir() if NAME.fullmatch(entry.name)}
    if (sent := read_state().sent) is not None:
        return not present.issubset(read_state().sent_elsewhere.union(sent))
    # With no list to go by, only a gap in our own numbers can be a backup of ours that has since been removed.
    names, numbers = {backup.path.name for backup in own}, {backup.number for backup in own}
    unknown = [backup.number for backup in list_backups(second) if backup.path.name not in names]
    return any(number in numbers or number > max(numbers, default=0) for number in unknown)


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
