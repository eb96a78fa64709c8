from django.db import models


class PendingScrub(models.Model):
    """Removed data that may still be on the disk. It is written by the transaction that removes the data."""

    # The key of an event that was deleted. Blank after an erasure, which may concern any backup.
    deleted_event = models.TextField(blank=True)
    # Otherwise the backups that hold the deleted event stay for their time.
    at_once = models.BooleanField(default=True)
