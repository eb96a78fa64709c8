"""Backups that make themselves. Nothing here raises: a failure becomes a warning, and is tried again."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from tournament.backups.folders import add_backup
from tournament.backups.snapshots import take_snapshot
from tournament.backups.state import (
    backups_folder,
    backups_lock,
    database_file,
    note_erasure,
    read_state,
    update_state,
    uses_sqlite,
)
from tournament.backups.sticks import copy_backups_to
from tournament.backups.vacuum import vacuum
from tournament.models import Event
from tournament.storage_failures import Cause, cause_of

RETRY_AFTER = timedelta(seconds=20)

logger = logging.getLogger(__name__)
# Python lets it finish before exiting.
_worker = ThreadPoolExecutor(1, "backups")
_jobs: dict[str, Future[None]] = {}


def back_up(reason: str) -> bool:
    """True if the data folder has the backup, whatever became of the second folder."""
    return uses_sqlite() and catch_up(reason)


def back_up_for_new_release(*, made_already: bool) -> None:
    """Backs the data up before another version first serves it, even if its tables need no change."""
    if not uses_sqlite() or read_state().release == settings.RELEASE:
        return
    if made_already or not Event.objects.exists() or back_up("update"):
        update_state(release=settings.RELEASE)


def back_up_soon(reason: str) -> None:
    if uses_sqlite():
        _in_background(reason)


def retry_soon() -> None:
    """Cheap enough for every poll, so that a warning clears by itself once the USB stick is back."""
    state = read_state()
    if state.is_behind and (state.tried_at is None or abs(timezone.now() - state.tried_at) > RETRY_AFTER):
        _in_background("")


def wait_for_backups() -> None:
    for job in list(_jobs.values()):
        job.result()


def _in_background(reason: str) -> None:
    job = _jobs.get(reason)
    # A job that has not begun will see this change too.
    if job is None or job.running() or job.done():
        # Refused only while the program is exiting.
        with suppress(RuntimeError):
            _jobs[reason] = _worker.submit(_work, reason)


def _work(reason: str) -> None:
    catch_up(reason)
    connection.close()


def catch_up(reason: str = "", *, erased: bool = False) -> bool:
    """Does whatever is owed, and makes a backup if there is a reason for one. True if the data folder has it."""
    try:
        with backups_lock():
            if erased:
                # Whoever held the lock may have ticked this erasure off along with an earlier one.
                note_erasure()
            _scrub_database()
            if uses_sqlite():
                _update_data_folder(reason)
                _update_second_folder()
            update_state(failure=None, tried_at=timezone.now())
    except Exception as error:
        update_state(failure=_report(error, backups_folder()), tried_at=timezone.now())
        return False
    return True


def _scrub_database() -> None:
    if not read_state().erased_in_database:
        return
    try:
        vacuum()
    except Exception as error:
        update_state(vacuum_failure=_report(error, "the database"))
    else:
        update_state(vacuum_failure=None, erased_in_database=False)


def _update_data_folder(reason: str) -> None:
    state = read_state()
    if state.erased_in_backups:
        _add("erasure", replace_all=True)
        update_state(erased_in_backups=False, erased_in_second=bool(state.second_folder))
    elif state.failure and not reason:
        _add("retry")
    if reason:
        _add(reason)


def _add(reason: str, *, replace_all: bool = False) -> None:
    add_backup(backups_folder(), take_snapshot(database_file()), reason, timezone.localtime(), replace_all=replace_all)


def _update_second_folder() -> None:
    if not (second := read_state().second_folder):
        return
    try:
        copy_backups_to(Path(second))
    except OSError as error:
        update_state(second_failure=_report(error, second))
    else:
        update_state(second_failure=None, erased_in_second=False)


def _report(error: Exception, place: Path | str) -> Cause:
    cause = cause_of(error) or (Cause.MISSING if isinstance(error, FileNotFoundError) else Cause.DISK_ERROR)
    state = read_state()
    # Once, and not at every retry.
    if cause not in (state.failure, state.second_failure, state.vacuum_failure):
        is_bug = not cause_of(error) and not isinstance(error, OSError)
        logger.warning("Could not back up or scrub %s: %s", place, error, exc_info=is_bug)
    return cause
