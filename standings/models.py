from django.db import models
from django.utils.translation import gettext_lazy as _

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
