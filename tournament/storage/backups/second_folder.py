"""Choosing the second place for backups, such as a USB stick."""

from pathlib import Path

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournament.refusals import Refused
from tournament.storage.backups.automatic import back_up
from tournament.storage.backups.folders import backups_lock
from tournament.storage.backups.state import read_state, update_state
from tournament.storage.backups.sticks import prepare_subfolder
from tournament.storage.data_folder import BACKUPS_FOLDER
from tournament.storage.failures import Cause, cause_of


def choose_second_folder(*, folder: str) -> Path | None:
    """Blank stops the copying. Returns the former folder, whose backups are now out of turniej's reach."""
    chosen = str(_claim(folder)) if folder else ""
    with backups_lock():
        former = read_state().second_folder
        if chosen != former:
            update_state(second_folder=chosen, second_failure=None, erased_in_second=False, sent=None)
    if chosen:
        back_up("manual")
    return Path(former) if former not in ("", chosen) else None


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
