"""Backups that make themselves. A failure to make one never raises: it becomes a warning, and is tried again."""

import logging
import time
from datetime import timedelta
from pathlib import Path
from typing import NoReturn

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from tournament.models import Event, PendingScrub, Staff
from tournament.storage.backups.deleted_events import deleted_events
from tournament.storage.backups.folders import (
    add_backup,
    backups_folder,
    backups_lock,
    list_backups,
    remove_backups,
    remove_leftovers,
    thin_out,
)
from tournament.storage.backups.second_folder import copy_backups_to, note_erasure, note_purge, scrub_former_folders
from tournament.storage.backups.snapshots import holds_the_same, take_snapshot
from tournament.storage.backups.state import Countdown, read_state, update_state
from tournament.storage.backups.vacuum import vacuum
from tournament.storage.database import database_file, uses_sqlite
from tournament.storage.failures import Cause, cause_of

# Leaves room, within the two minutes that a backup may be behind, for a slow stick and for a step that fails.
SECONDS_BETWEEN_STEPS = 30

logger = logging.getLogger(__name__)


def back_up(reason: str) -> bool:
    """True if the data folder has the backup, whatever became of the second folder."""
    return uses_sqlite() and catch_up(reason)


def back_up_for_new_release(*, made_already: bool) -> None:
    """Backs the data up before another version first serves it, even if its tables need no change."""
    if not uses_sqlite() or read_state().release == settings.CODE_DIGEST:
        return
    if made_already or not Event.objects.exists() or back_up("update"):
        update_state(release=settings.CODE_DIGEST)


def keep_backing_up() -> NoReturn:
    """Runs on a thread of the server's worker."""
    while True:
        catch_up()
        connection.close()
        time.sleep(SECONDS_BETWEEN_STEPS)


def finish_what_is_owed() -> None:
    """For a command's start: what a failure or a kill left undone."""
    if read_state().is_behind or _pending_scrubs():
        catch_up()


def catch_up(reason: str = "") -> bool:
    """Does whatever is owed, and makes a backup if the data has changed or a reason is given.

    True if the data folder has it.
    """
    try:
        with backups_lock():
            _take_on_pending_scrubs()
            _scrub_database()
            if uses_sqlite():
                _update_data_folder(reason)
                scrub_former_folders()
                _update_second_folder()
            update_state(failure=None)
    except Exception as error:
        update_state(failure=_report(error, backups_folder()))
        return False
    return True


def _pending_scrubs() -> list[PendingScrub]:
    # The backup before a migration is made of a database that may not have the table yet.
    has_table = PendingScrub._meta.db_table in connection.introspection.table_names()
    return list(PendingScrub.objects.all()) if has_table else []


def _take_on_pending_scrubs() -> None:
    """Moves them to the state, which follows the database, the data folder and the second folder separately."""
    if not (pending := _pending_scrubs()):
        return
    state, over = read_state(), Countdown(timedelta(0), timezone.now())
    erased = uses_sqlite() and any(not scrub.deleted_event for scrub in pending)
    unwanted = {scrub.deleted_event: over for scrub in pending if scrub.deleted_event and scrub.at_once}
    if update_state(
        erased_in_database=True,
        erased_in_backups=state.erased_in_backups or erased,
        countdowns=state.countdowns | unwanted,
    ):
        PendingScrub.objects.filter(pk__in=[scrub.pk for scrub in pending]).delete()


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
    content = take_snapshot(database_file())
    _remove_unwanted_backups(content)
    newest = list_backups(backups_folder())[:1]
    if reason or (_has_data() and not (newest and holds_the_same(newest[0].path, content))):
        add_backup(backups_folder(), content, reason or "change", timezone.localtime())
    deleted = deleted_events()
    update_state(countdowns={event.key: event.countdown for event in deleted})
    thin_out(backups_folder(), spared=[event.backups[0] for event in deleted])


def _has_data() -> bool:
    """An empty database, such as one made in place of a lost file, must not become the newest backup."""
    return Staff.objects.exists() or Event.objects.exists()


def _remove_unwanted_backups(fresh: bytes) -> None:
    state = read_state()
    overdue = [event for event in deleted_events() if event.countdown.is_over]
    if not (state.erased_in_backups or overdue):
        return
    holding = {backup for event in overdue for backup in event.backups}
    unwanted = list_backups(backups_folder()) if state.erased_in_backups else holding
    # They go only once a fresh one is safely on the disk, so there is always a backup.
    reason = "erasure" if state.erased_in_backups else "purge"
    add_backup(backups_folder(), fresh, reason, timezone.localtime())
    if state.erased_in_backups:
        note_erasure()
    else:
        note_purge([event.key for event in overdue])
    remove_leftovers(backups_folder())
    remove_backups(unwanted)
    update_state(erased_in_backups=False)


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


def scrub_erased_data() -> None:
    """Asks for what erased rows leave behind to go too: from the database's files, and from the automatic backups.

    Call it inside the transaction that removes the rows, so that no kill can come between the two. The work follows the
    commit. What cannot be done then becomes a warning, and is done at the next chance.
    """
    if not connection.in_atomic_block:
        raise RuntimeError("an erasure asks for its scrubbing inside its own transaction")
    PendingScrub.objects.create()
    transaction.on_commit(catch_up)


def scrub_deleted_events(keys: list[str], *, at_once: bool) -> None:
    """As `scrub_erased_data`, though the backups wait for their day unless it is `at_once`."""
    PendingScrub.objects.bulk_create(PendingScrub(deleted_event=key, at_once=at_once) for key in keys)
    transaction.on_commit(catch_up)
