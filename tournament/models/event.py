import secrets
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from msgspec.inspect import BoolType, IntType, LiteralType

from tournament.hooks import Hook
from tournament.limits import MAX_NAME_LENGTH
from tournament.rules import EVENT_SETTING_NAMES, RULEBOOK, SETTINGS, Rules, types_of

if TYPE_CHECKING:
    from tournament.models.game import Game

has_a_round: "Hook[[Event], bool]" = Hook("has_a_round")
joinable_games: "Hook[[Event], list[Game]]" = Hook("joinable_games")


def random_token() -> str:
    return secrets.token_hex(16)


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def fee_column() -> "models.DecimalField[Decimal | None, Decimal | None]":
    return models.DecimalField(
        _("entry fee (PLN)"), max_digits=6, decimal_places=2, null=True, blank=True, validators=[MinValueValidator(0)]
    )


class Event(models.Model):
    slug = models.SlugField(unique=True, max_length=60)
    name = models.CharField(_("name of the event"), max_length=2 * MAX_NAME_LENGTH)
    organiser = models.CharField(
        _("organiser"),
        max_length=200,
        blank=True,
        help_text=_("The institution and its address. The privacy notice names it as the controller of the data."),
    )
    place = models.CharField(_("venue"), max_length=200, blank=True)
    contact = models.CharField(
        _("contact"), max_length=200, blank=True, help_text=_("An e-mail address or phone that players can use.")
    )
    starts_at = models.DateTimeField(_("start"), null=True, blank=True)
    signup_deadline = models.DateTimeField(
        _("sign-up deadline"), null=True, blank=True, help_text=_("Staff can still register a walk-in after it.")
    )
    keep_until = models.DateField(
        _("keep personal data until"),
        null=True,
        blank=True,
        help_text=_("After this day you are reminded to erase it."),
    )

    # The scoring settings' columns are added below, and read through `rules`.
    members: list[int] | None

    # Created or left with one game before the first draw, so a general classification would only repeat that game's.
    single_game = models.BooleanField(default=False)

    public_pages = models.BooleanField(
        _("public pages are on"),
        default=True,
        help_text=_("The projector and the standings for phones, which need no login."),
    )
    full_names = models.BooleanField(
        _("full names on public pages"),
        default=False,
        help_text=_("Only for those who consented to promotion. Everyone else stays “Anna N.”"),
    )
    signup_open = models.BooleanField(
        _("people can sign up online"), default=False, help_text=_("The form closes by itself at the deadline.")
    )
    asks_email = models.BooleanField(_("ask for an e-mail address"), default=False)
    asks_town = models.BooleanField(_("ask for a town"), default=False)
    asks_note = models.BooleanField(_("keep a staff note on each person"), default=False)
    # None where money is not mentioned at all. Then the categories' own fees do not count either.
    fee = fee_column()
    auto_draw = models.BooleanField(
        _("draw later rounds automatically"),
        default=False,
        help_text=_("Each round after the first is drawn as soon as it may be."),
    )

    hall_paused = models.BooleanField(_("the hall is paused"), default=False)
    announcement = models.CharField(_("message on the screens"), max_length=200, blank=True)
    # While this is set the public tables are held back, and this many of the honours have been revealed.
    revealed = models.PositiveSmallIntegerField(null=True, blank=True)
    locked = models.BooleanField(default=False)
    archived = models.BooleanField(_("archived"), default=False)

    seed = models.TextField(default=random_token)
    # Renewed by every change: the write lock, and the ETag of every live page.
    stamp = models.CharField(max_length=32, default=random_token)

    class Meta:
        ordering = ["archived", "-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("home", args=[self.slug])

    @property
    def rules(self) -> Rules:
        """The event's own. A game's are `Game.rules`."""
        held = {name: getattr(self, name) for name in EVENT_SETTING_NAMES}
        held["general"] &= not self.single_game
        held |= {name: tuple(value) for name, value in held.items() if isinstance(value, list)}
        return Rules(**held)

    @property
    def least_members(self) -> int:
        """How many people it takes to play under one start number."""
        return self.members[0] if self.members else 1

    @property
    def most_members(self) -> int:
        return self.members[1] if self.members else 1

    @property
    def player_heading(self) -> str:
        """Over a column of those who have start numbers."""
        if not self.members:
            return gettext("Player")
        return pgettext("a lineup", "Pair") if self.most_members == 2 else pgettext("a lineup", "Team")

    @property
    def opponent_heading(self) -> str:
        return gettext("Opponents") if self.members else gettext("Opponent")

    @cached_property
    def is_sport(self) -> bool:
        """It has only sports, so pawns and dice would be out of place on its posters and diplomas."""
        return {bool(game.sport) for game in self.games.all()} == {True}

    @property
    def takes_signups(self) -> bool:
        in_time = self.signup_deadline is None or timezone.now() <= self.signup_deadline
        return self.signup_open and in_time and not (self.locked or self.archived)

    @property
    def is_ahead(self) -> bool:
        """Its day has not come yet. An event with no date is taken to be today."""
        return self.starts_at is not None and timezone.localdate(self.starts_at) > timezone.localdate()

    @property
    def is_past_keeping(self) -> bool:
        """The day for erasing its personal data has come."""
        return self.keep_until is not None and self.keep_until < timezone.localdate()

    @property
    def public_announcement(self) -> str:
        """The message on the screens. It may name someone, so it goes when the names do."""
        return "" if self.is_past_keeping else self.announcement

    def has_begun(self) -> bool:
        return has_a_round(self)

    def games_to_join(self) -> "models.QuerySet[Game]":
        """Those that are not ended early, and have a round still to play."""
        if not self.has_begun():
            return self.games.filter(ended=False)
        return self.games.filter(pk__in=[game.pk for game in joinable_games(self)])


def _column(name: str) -> "models.Field[Any, Any]":
    """The column for one of the event's settings. Its points are whole."""
    setting, default = SETTINGS[name], getattr(RULEBOOK, name)
    label, help_text = _(setting.event_label or setting.label), _(setting.help)
    options: dict[str, Any] = {"null": True, "blank": True} if default is None else {"default": default}
    match types_of(name)[0]:
        case BoolType():
            return models.BooleanField(label, help_text=help_text, **options)
        case IntType(ge=int(least), le=int(most)):
            options["validators"] = between(least, most)
            return models.PositiveSmallIntegerField(label, help_text=help_text, **options)
        case LiteralType():
            choices = {str(value): _(words) for value, words in setting.choices}
            options["max_length"] = max(map(len, choices))
            return models.CharField(label, help_text=help_text, choices=choices, **options)
    return models.JSONField(label, **options)


for _name in EVENT_SETTING_NAMES:
    _column(_name).contribute_to_class(Event, _name)
