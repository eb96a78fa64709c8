from collections.abc import Collection
from typing import cast

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournament import record as facts
from tournament.models import Category, Event, Game


class Throw(models.Model):
    """Kept in order and never overwritten. A mistyped one is struck out."""

    class How(models.TextChoices):
        DICE = "dice", _("Dice")
        PLAY_OFF = "play_off", _("Play-off")

    event = models.ForeignKey(Event, models.CASCADE, related_name="throws")
    # None for the general classification.
    game = models.ForeignKey(Game, models.CASCADE, null=True)
    # Set if it counts for that category alone.
    category = models.ForeignKey(Category, models.RESTRICT, null=True, related_name="throws")
    how = models.CharField(max_length=8, choices=How)
    # Pips or wins, by start number.
    scores = models.JSONField()
    struck_out = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"throw {self.pk}"

    @property
    def by_player(self) -> dict[int, int]:
        return {int(number): score for number, score in self.scores.items()}

    def as_fact(self, players: Collection[int]) -> facts.Throw:
        """Of those players only: someone who threw may since have lost their seat, after rounds were taken back."""
        return facts.Throw(
            how=cast("facts.ThrowHow", self.how),
            scores={player: pips for player, pips in self.by_player.items() if player in players},
            category=self.category.name if self.category else None,
        )
