"""The second place for backups, such as a USB stick. Nothing here harms those of another computer."""

import secrets
import sqlite3
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.refusals import Refused
from tournament.storage.backups.deleted_events import events_in
from tournament.storage.backups.folders import NAME, Backup, backups_folder, backups_lock, list_backups, remove_all
from tournament.storage.backups.state import read_state, update_state
from tournament.storage.data_folder import BACKUPS_FOLDER, UNFINISHED, write_private_file
from tournament.storage.failures import Cause, cause_of
from tournament.terminal.announcements import in_both_languages
from tournament.terminal.launcher import command_on_this_data

_README = gettext_lazy(
    "Backups of turniej, with personal data. On a spare laptop, start turniej and choose “Restore a backup”. "
    "To go back to one on the laptop that made them, stop turniej and run:"
)


def choose_second_folder(*, folder: str) -> Path | None:
    """Blank stops the copying. Returns the former folder, whose backups stay until something is erased."""
    chosen = str(_claim(folder)) if folder else ""
    with backups_lock():
        former = read_state().second_folder
        if chosen != former:
            if former:
                _leave(Path(former))
            update_state(second_folder=chosen, second_failure=None, erased_in_second=False, sent=None)
    return Path(former) if former not in ("", chosen) else None


def _leave(folder: Path) -> None:
    state, own = read_state(), {backup.path.name for backup in list_backups(backups_folder())}
    names = state.sent_elsewhere.union(state.sent or ())
    # It still has what the data folder has been rid of.
    erased = names - own if state.erased_in_second else ()
    update_state(
        left_behind=state.left_behind | {str(folder / name) for name in names},
        erased_left_behind=state.erased_left_behind | {str(folder / name) for name in erased},
    )


def note_erasure() -> None:
    """Before the data folder's backups go: the second folder and the former ones owe the same."""
    state = read_state()
    update_state(erased_in_second=bool(state.second_folder), erased_left_behind=state.left_behind)


def note_purge(keys: Collection[str]) -> None:
    """As `note_erasure`, for only the backups that hold those deleted events."""
    state = read_state()
    purged = state.purged_events.union(keys) if state.left_behind else frozenset()
    update_state(erased_in_second=bool(state.second_folder), purged_events=purged)


def scrub_former_folders() -> None:
    """Removes our backups that hold what had to go. Those on a stick that is out wait for it, with no warning."""
    state, removed = read_state(), set()
    suspect = state.left_behind if state.purged_events else state.erased_left_behind
    for folder in {Path(path).parent for path in suspect}:
        with suppress(OSError):
            for backup in list_backups(folder):
                path = str(backup.path)
                if path in state.erased_left_behind or (path in suspect and _holds_any(backup, state.purged_events)):
                    backup.path.unlink()
                    removed.add(path)
    update_state(left_behind=state.left_behind - removed, erased_left_behind=state.erased_left_behind - removed)


def _holds_any(backup: Backup, keys: frozenset[str]) -> bool:
    with suppress(sqlite3.Error):
        return not keys.isdisjoint(events_in(backup))
    return False


def _claim(typed: str) -> Path:
    """Each computer has a subfolder of its own, so a spare laptop never removes the backups of the one that died."""
    # Windows copies a path with quotes around it, and "E:" alone does not mean the top of that drive.
    typed = typed.strip('"')
    folder = Path(f"{typed}/" if typed.endswith(":") else typed)
    if not folder.is_absolute():
        raise Refused(_("Give the folder's full path."), field="folder")
    own = folder / f"{BACKUPS_FOLDER}-{salted_hmac('second folder', '', algorithm='sha256').hexdigest()[:6]}"
    if (present := Path(read_state().second_folder)).parent == folder:
        own = present
    try:
        if not folder.is_dir():
            raise Refused(_("There is no such folder on the computer that runs turniej."), field="folder")
        if folder.resolve().is_relative_to(settings.DATA_DIR):
            raise Refused(_("That is turniej's own data folder. Choose one on another disk."), field="folder")
        prepare_subfolder(own)
    except OSError as error:
        raise Refused(str((cause_of(error) or Cause.DISK_ERROR).label), field="folder") from None
    return own


def other_computers_backups(second: Path) -> list[Path]:
    try:
        return sorted(path for path in second.parent.glob(f"{BACKUPS_FOLDER}-*") if path != second)
    except OSError:
        return []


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
    # The folder must exist already: otherwise the stick is out.
    present = {entry.name for entry in second.iterdir() if NAME.fullmatch(entry.name)}
    state, names = read_state(), {backup.path.name for backup in own}
    if state.sent is None:
        holds_anothers = _has_numbers_not_ours(second, own)
    else:
        holds_anothers = not present <= state.sent_elsewhere.union(state.sent)
    if holds_anothers:
        second, present = second.with_name(f"{BACKUPS_FOLDER}-{secrets.token_hex(3)}"), set()
        prepare_subfolder(second)
    # Noted first, so that a stick pulled out half-way holds nothing that would seem another's.
    update_state(
        second_folder=str(second),
        sent=tuple(sorted(names | present)),
        sent_elsewhere=state.sent_elsewhere | (set(state.sent or ()) - present),
    )
    remove_all(second, UNFINISHED)
    missing = [backup.path for backup in own if backup.path.name not in present]
    try:
        # The newest comes before any goes, so that a stick pulled out half-way still has a backup.
        for path in missing[:1]:
            write_private_file(second / path.name, path.read_bytes())
    finally:
        # Even from a full stick.
        for name in present - names:
            (second / name).unlink()
    for path in missing[1:]:
        write_private_file(second / path.name, path.read_bytes())
    update_state(sent=tuple(sorted(names)))


def _has_numbers_not_ours(second: Path, own: list[Backup]) -> bool:
    """With no list of what was sent, only a gap in our own numbers can be a backup of ours that has since gone."""
    names, numbers = {backup.path.name for backup in own}, {backup.number for backup in own}
    unknown = [backup.number for backup in list_backups(second) if backup.path.name not in names]
    return any(number in numbers or number > max(numbers, default=0) for number in unknown)
