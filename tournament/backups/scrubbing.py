"""Removes what erased rows leave behind: in the database's files, and in the automatic backups."""

from django.db import transaction

from tournament.backups.automatic import catch_up
from tournament.backups.state import note_erasure


def scrub_erased_data() -> None:
    """Never raises. What could not be scrubbed becomes a warning, and is done at the next chance."""
    transaction.on_commit(_scrub)


def _scrub() -> None:
    # Noted first, so that the next start finishes the work if this one is cut short.
    note_erasure()
    catch_up(erased=True)
