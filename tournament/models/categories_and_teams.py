from django.db import models
from django.utils.translation import gettext_lazy as _

from tournament.limits import MAX_NAME_LENGTH, OLDEST
from tournament.models.event import Event, between, fee_column


class Category(models.Model):
    """People who have a classification and a podium of their own: under 12, women, class 3a."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="categories")
    name = models.CharField(_("name of the category"), max_length=MAX_NAME_LENGTH)
    # An age typed at the door or in a list picks the category. The age itself is not kept.
    min_age = models.PositiveSmallIntegerField(_("from age"), null=True, blank=True, validators=between(0, OLDEST))
    max_age = models.PositiveSmallIntegerField(_("up to age"), null=True, blank=True, validators=between(0, OLDEST))
    # In place of the event's.
    fee = fee_column()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="category_name_once_per_event")]

    def __str__(self) -> str:
        return self.name


class Team(models.Model):
    """People whose points are added up: a school, a class or a family."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="teams")
    name = models.CharField(_("name of the team"), max_length=MAX_NAME_LENGTH)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="team_name_once_per_event")]

    def __str__(self) -> str:
        return self.name
