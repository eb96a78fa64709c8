"""Asks for what removed rows leave behind to go too: from the database's files, and from the automatic backups.

Call these inside the transaction that removes the rows, so that no kill can come between the two. The work follows
the commit. What cannot be done then becomes a warning, and is done at the next chance.
"""

from django.db import connection, transaction

from tournament.models import PendingScrub
from tournament.storage.backups.automatic import catch_up


def scrub_erased_data() -> None:
    if not connection.in_atomic_block:
        raise RuntimeError("an erasure asks for its scrubbing inside its own transaction")
    PendingScrub.objects.create()
    transaction.on_commit(catch_up)


def scrub_deleted_events(keys: list[str], *, at_once: bool) -> None:
    PendingScrub.objects.bulk_create(PendingScrub(deleted_event=key, at_once=at_once) for key in keys)
    transaction.on_commit(catch_up)
