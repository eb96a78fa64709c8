from django.db import models
from django.utils import timezone

from tournament.models.event import Event
from tournament.models.game import Game
from tournament.models.staff import Staff


class HistoryEntry(models.Model):
    """One change, in numbers and codes. It never holds a player's name, so erasure need not touch it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="history")
    at = models.DateTimeField(default=timezone.now)
    # None when a player, a command or the app itself acted.
    actor = models.ForeignKey(Staff, models.PROTECT, null=True)
    action = models.CharField(max_length=30)
    game = models.ForeignKey(Game, models.SET_NULL, null=True)
    # Start numbers as ",3,17,", which both databases can search.
    people = models.TextField(default=",")
    data = models.JSONField(default=dict)

    class Meta:
        ordering = ["-pk"]

    @property
    def numbers(self) -> list[int]:
        return [int(number) for number in self.people.split(",") if number]


def touching(number: int) -> models.Q:
    return models.Q(people__contains=f",{number},")
