from django.db import models
from django.db.models import F, Q

from registration.models import Seat
from tournament.models import Game, Staff


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    bye = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="byes")
    # Drawn by the setting, so undoing the result that set it off takes it back too.
    automatic = models.BooleanField(default=False)
    # Pairs of start numbers whose open matches were removed by ending the game. Reopening brings them back.
    set_aside = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="round_drawn_once")]

    def __str__(self) -> str:
        return f"round {self.number}"


class Outcome(models.TextChoices):
    """Who won and how, as one value, so that no column can contradict another."""

    OPEN = "open"
    FIRST_PLAYED = "first:played"
    FIRST_DICE = "first:dice"
    FIRST_REFEREE = "first:referee"
    FIRST_WALKOVER = "first:walkover"
    SECOND_PLAYED = "second:played"
    SECOND_DICE = "second:dice"
    SECOND_REFEREE = "second:referee"
    SECOND_WALKOVER = "second:walkover"
    BOTH_ABSENT = "neither:both_absent"


class Match(models.Model):
    """Its players never change: a swap makes new rows, so a stale form cannot score for the wrong person."""

    PARTIES = ("round", "game", "first__person", "second__person")

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    # The round's game again, for the constraint on boards.
    game = models.ForeignKey(Game, models.CASCADE, related_name="matches")
    first = models.ForeignKey(Seat, models.RESTRICT, related_name="matches_as_first")
    second = models.ForeignKey(Seat, models.RESTRICT, related_name="matches_as_second")
    outcome = models.CharField(max_length=20, choices=Outcome, default=Outcome.OPEN)
    # Settled by someone leaving play, so their return may open it again.
    forfeited = models.BooleanField(default=False)
    board = models.PositiveSmallIntegerField(null=True)
    called_at = models.DateTimeField(null=True)
    decided_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["game", "outcome"])]
        constraints = [
            models.CheckConstraint(condition=~Q(first=F("second")), name="two_different_players"),
            models.CheckConstraint(condition=Q(outcome__in=Outcome.values), name="known_outcome"),
            models.UniqueConstraint(fields=["round", "first"], name="first_once_per_round"),
            models.UniqueConstraint(fields=["round", "second"], name="second_once_per_round"),
            models.UniqueConstraint(fields=["game", "board"], condition=Q(outcome="open"), name="one_match_per_board"),
        ]

    def __str__(self) -> str:
        return f"match {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.outcome == Outcome.OPEN

    @property
    def numbers(self) -> tuple[int, int]:
        return self.first.person.number, self.second.person.number
