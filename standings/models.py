from collections.abc import Collection
from typing import cast

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.engine import facts
from registration.models import Person
from tournament.limits import MAX_NAME_LENGTH, MAX_PEOPLE
from tournament.models import Category, Event, Game, Team
from tournament.models.event import between, random_token


class Throw(models.Model):
    """A roll of dice, or a play-off. Throws are kept in order and never overwritten: a mistyped one is struck out."""

    class How(models.TextChoices):
        DICE = "dice", _("Dice")
        PLAY_OFF = "play_off", _("Play-off")

    event = models.ForeignKey(Event, models.CASCADE, related_name="throws")
    # None for the general classification.
    game = models.ForeignKey(Game, models.CASCADE, null=True)
    # Set if it counts for that category alone.
    category = models.ForeignKey(Category, models.RESTRICT, null=True, related_name="throws")
    # In a game in stages, the number of the stage that it serves.
    stage = models.PositiveSmallIntegerField(null=True)
    how = models.CharField(max_length=8, choices=How)
    # Pips or wins, by start number.
    scores = models.JSONField()
    struck_out = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    @property
    def by_player(self) -> dict[int, int]:
        return {int(number): score for number, score in self.scores.items()}

    def as_fact(self, players: Collection[int]) -> facts.Throw:
        """The throw for the record, with those players only: someone who threw may since have lost their seat."""
        return facts.Throw(
            how=cast("facts.ThrowHow", self.how),
            scores={player: pips for player, pips in self.by_player.items() if player in players},
            category=self.category.name if self.category else None,
        )


class Projector(models.Model):
    """What the organiser has chosen to show on an event's projector. Without a row the defaults hold."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="+")
    shows_finish = models.BooleanField(default=False)


def category_key(pk: int) -> str:
    """Names a category's prizes in a `PrizePlan`."""
    return f"category-{pk}"


def _at_most_three_lines(text: str) -> None:
    if len(text.splitlines()) > 3:
        raise ValidationError(_("There is room for three signatures at most."))


class PrizePlan(models.Model):
    """What the organiser has chosen about an event's prizes. Without a row the defaults hold."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="+")
    one_each = models.BooleanField(
        _("one prize each"),
        default=False,
        help_text=_("Prizes are given in the order below. Whoever has one is passed over, and the next moves up."),
    )
    # These four hold the keys of groups of prizes. `places` gives each category's podium its size.
    places = models.JSONField(default=dict)
    priority = models.JSONField(default=list)
    ceremony_order = models.JSONField(default=list)
    skipped = models.JSONField(default=list)
    full_names = models.BooleanField(
        _("full names at the ceremony, for those who consented to promotion"), default=False
    )
    lead_in = models.CharField(_("words before the name"), max_length=60, blank=True)
    for_taking_part = models.CharField(_("reason on a diploma for taking part"), max_length=100, blank=True)
    closing = models.CharField(_("a line under the event's name"), max_length=100, blank=True)
    signatures = models.TextField(
        _("signatures, one on each line"), blank=True, validators=[MaxLengthValidator(180), _at_most_three_lines]
    )

    @property
    def signature_lines(self) -> list[str]:
        return [line for line in self.signatures.splitlines() if line.strip()]


class SpecialAward(models.Model):
    """A prize whose holder the organiser chooses."""

    LONGEST_TITLE = 60

    event = models.ForeignKey(Event, models.CASCADE, related_name="awards")
    # Blank once someone whom it named is erased.
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    holder = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="awards")
    # It does not count for "one prize each".
    is_extra = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]


class Season(models.Model):
    """Events whose results are added up. It holds no name: people are read from the events."""

    class Counting(models.TextChoices):
        ALL = "all", _("All results")
        BEST = "best", _("Only the best ones")
        DROP = "drop", _("All but the worst ones")

    class TeamsBy(models.TextChoices):
        MEMBERS = "members", _("Their members' totals in the season")
        EVENTS = "events", _("The team's result in each event")

    slug = models.SlugField(unique=True, max_length=60)
    name = models.CharField(_("name of the season"), max_length=2 * MAX_NAME_LENGTH)
    # None adds up the events' own points.
    place_points = models.JSONField(null=True, blank=True)
    counting = models.CharField(_("which results count"), max_length=4, choices=Counting, default=Counting.ALL)
    how_many = models.PositiveSmallIntegerField(_("how many"), null=True, blank=True, validators=between(1, 1000))
    category_places = models.BooleanField(
        _("a category's table pays for places within the category"),
        default=True,
        help_text=_("The best child gets the points for first place, even behind ten adults."),
    )
    overall = models.BooleanField(
        _("one table of everyone, beside the categories"),
        default=True,
    )
    podium = models.PositiveSmallIntegerField(_("places on the podium"), default=3, validators=between(1, MAX_PEOPLE))
    teams_by = models.CharField(_("what teams add up"), max_length=7, choices=TeamsBy, default=TeamsBy.MEMBERS)
    team_counted = models.PositiveSmallIntegerField(
        _("members who count for a team"),
        null=True,
        blank=True,
        validators=between(1, MAX_PEOPLE),
        help_text=_("Only this many of the best are added up. Blank for all."),
    )
    keep_until = models.DateField(
        _("keep personal data until"),
        null=True,
        blank=True,
        help_text=_(
            "Choose a day after the season's last event. An event with nobody signed up yet takes this date. "
            "Any other keeps the date that its people were promised."
        ),
    )
    public_pages = models.BooleanField(
        _("public pages are on"),
        default=True,
        help_text=_("The projector and the standings for phones, which need no login."),
    )
    # The form's one-time key.
    key = models.CharField(max_length=32, unique=True, default=random_token)
    # Renewed by every change to the season itself: its write lock, and a part of its pages' ETag.
    stamp = models.CharField(max_length=32, default=random_token)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.slug])


class Meeting(models.Model):
    """An event as part of a season."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="meetings")
    event = models.ForeignKey(Event, models.CASCADE, related_name="meetings")
    # The game whose table counts. None for the event's main table.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = [models.F("event__starts_at").asc(nulls_last=True), "event_id"]
        constraints = [models.UniqueConstraint(fields=["season", "event"], name="event_once_per_season")]


class SamePerson(models.Model):
    """Entries with the same mark were confirmed to be one person. An entry without a row stands alone."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="same_people")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    mark = models.CharField(max_length=32, db_index=True)
    # The person asked to be erased. It is set on all their entries, so that it outlives the one where they asked.
    forgotten = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "person"], name="one_mark_per_entry")]


class SameTeam(models.Model):
    """Teams with the same mark had the same name, until an erasure took it from one of them."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="same_teams")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    mark = models.CharField(max_length=32)
    renamed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "team"], name="one_mark_per_team")]


class DifferentPeople(models.Model):
    """Two entries that were said not to be one person, so that they are not proposed again."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="different_people")
    one = models.ForeignKey(Person, models.CASCADE, related_name="+")
    other = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "one", "other"], name="told_apart_once")]
