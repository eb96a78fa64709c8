"""Copying the backups to the second folder, such as a USB stick, without harming those of another computer."""

import secrets
import sys
from pathlib import Path

from django.utils.translation import gettext_lazy as _

from tournament.storage.backups.folders import NAME, Backup, backups_folder, list_backups, remove_all
from tournament.storage.backups.state import read_state, update_state
from tournament.storage.data_folder import BACKUPS_FOLDER, UNFINISHED, write_private_file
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
