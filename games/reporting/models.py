import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone

from tournament.models import Event, Game
from tournament.models.event import random_token


def new_secret() -> str:
    """96 random bits, short enough for a small QR code."""
    return secrets.token_urlsafe(12)


class Reporting(models.Model):
    """An event's settings for reporting from the table. Without a row it is off."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="+")
    on = models.BooleanField(default=False)
    # Seconds until an undisputed report is accepted by itself. None leaves every report to the desk.
    wait = models.PositiveSmallIntegerField(null=True)
    # Renewed by reports in place of the event's stamp, so that only the desk and the boards' pages render again.
    stamp = models.CharField(max_length=32, default=random_token)

    def __str__(self) -> str:
        return f"reporting of event {self.event_id}"

    @property
    def page_stamp(self) -> str:
        """The stamp of a page that shows reports: it changes with them, and with the event."""
        return self.event.stamp + self.stamp


class Code(models.Model):
    """What a QR code holds: the key to one board or, with no game, to the kiosk."""

    reporting = models.ForeignKey(Reporting, models.CASCADE, related_name="codes")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    board = models.PositiveSmallIntegerField(null=True)
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    # The server's address when it was last printed.
    printed_for = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "board"], name="one_code_per_board"),
            models.UniqueConstraint(fields=["reporting"], condition=Q(game=None), name="one_code_for_the_kiosk"),
        ]

    def __str__(self) -> str:
        return f"code {self.pk}"


class Report(models.Model):
    """A result proposed from the table. It counts only while its match is in the same `state`."""

    reporting = models.ForeignKey(Reporting, models.CASCADE, related_name="reports")
    # See `Sitting.state`. It names the match, whose row may go with no thought for reports.
    state = models.CharField(max_length=40)
    # As in `games.outcomes`.
    outcome = models.CharField(max_length=120)
    objected = models.BooleanField(default=False)
    # When it is to be accepted by itself.
    due = models.DateTimeField(null=True, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["reporting", "state", "outcome"], name="reported_once")]

    def __str__(self) -> str:
        return f"report {self.pk}"


class Receipt(models.Model):
    """Says that a result was reported. It outlasts the report, so the board's page can tell when that has gone."""

    reporting = models.ForeignKey(Reporting, models.CASCADE, related_name="receipts")
    # The match's key. Its row may go, as in a swap.
    match = models.PositiveBigIntegerField()
    outcome = models.CharField(max_length=120)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["reporting", "match", "outcome"], name="one_receipt_per_report")]

    def __str__(self) -> str:
        return f"receipt {self.pk}"


class RefereeCall(models.Model):
    reporting = models.ForeignKey(Reporting, models.CASCADE, related_name="calls")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    board = models.PositiveSmallIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "board"], name="one_call_per_board")]

    def __str__(self) -> str:
        return f"call to board {self.board}"
