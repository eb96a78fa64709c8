import secrets
from typing import TYPE_CHECKING, Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournament.hooks import Hook
from tournament.limits import MAX_GAMES, MAX_NAME_LENGTH, MAX_PEOPLE, MAX_POINTS, MAX_ROUNDS
from tournament.rules import RULE_NAMES, RULEBOOK, Rules

if TYPE_CHECKING:
    from tournament.models.game import Game

has_a_round: "Hook[[Event], bool]" = Hook("has_a_round")
joinable_games: "Hook[[Event], list[Game]]" = Hook("joinable_games")


def random_token() -> str:
    return secrets.token_hex(16)


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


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

    rounds = models.PositiveSmallIntegerField(
        _("rounds in each game"),
        default=RULEBOOK.rounds,
        validators=between(1, MAX_ROUNDS),
        help_text=_("A game is finished when all its rounds have their results."),
    )
    pairing = models.CharField(
        _("the draw"),
        max_length=5,
        default=RULEBOOK.pairing,
        choices=[("swiss", _("Swiss system")), ("lots", _("Lots alone"))],
        help_text=_("Swiss pairs those on equal points. Lots can be drawn ahead, which shortens the evening."),
    )
    win = models.PositiveSmallIntegerField(
        _("points for a win"),
        default=RULEBOOK.win,
        validators=between(0, MAX_POINTS),
        help_text=_("Also for a win on dice, by the referee's decision or by walkover."),
    )
    loss = models.PositiveSmallIntegerField(
        _("points for a loss"),
        default=RULEBOOK.loss,
        validators=between(0, MAX_POINTS),
        help_text=_("Only for a match that was played: not coming pays nothing."),
    )
    bye = models.PositiveSmallIntegerField(
        _("points for a bye"),
        default=RULEBOOK.bye,
        validators=between(0, MAX_POINTS),
        help_text=_("In an odd field one player sits the round out. It does not count as a round win."),
    )
    winner_bonus = models.PositiveSmallIntegerField(
        _("bonus for winning a game"),
        default=RULEBOOK.winner_bonus,
        validators=between(0, MAX_POINTS),
        help_text=_("Paid when the game is finished, before the weakest game is dropped."),
    )
    minimum_games = models.PositiveSmallIntegerField(
        _("least number of games"),
        default=RULEBOOK.minimum_games,
        validators=between(1, MAX_GAMES),
        help_text=_("Someone in fewer games has no place in the general classification, unless exempt."),
    )
    counted_games = models.PositiveSmallIntegerField(
        _("games that count"),
        default=RULEBOOK.counted_games,
        validators=between(1, MAX_GAMES),
        help_text=_("Only this many of a player's best games are added up."),
    )
    podium = models.PositiveSmallIntegerField(
        _("places on the podium"),
        default=RULEBOOK.podium,
        validators=between(1, MAX_PEOPLE),
        help_text=_("A tie that reaches the podium is settled by a throw. Other ties may share a place."),
    )
    opponents_points_break_ties = models.BooleanField(
        _("opponents' points break ties in a game"),
        default=RULEBOOK.opponents_points_break_ties,
        help_text=_("Stronger opponents come before the dice. That settles most ties for first place."),
    )
    dropped_games_break_ties = models.BooleanField(
        _("the dropped game counts in tie-breaks"),
        default=RULEBOOK.dropped_games_break_ties,
        help_text=_("It favours those who play more games, and about halves how often the podium needs dice."),
    )
    general = models.BooleanField(
        _("one general classification over all the games"),
        default=RULEBOOK.general,
        help_text=_("Without it each game has a podium of its own, and there is no bonus."),
    )
    # Created or left with one game before the first draw, so a general classification would only repeat that game's.
    single_game = models.BooleanField(default=False)
    general_place_points = models.JSONField(_("general points for places in a game"), null=True, blank=True)
    team_counted = models.PositiveSmallIntegerField(
        _("members who count for a team"),
        null=True,
        blank=True,
        validators=between(1, MAX_PEOPLE),
        help_text=_("Only this many of the best are added up. Blank for all."),
    )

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
        return Rules(
            **{name: getattr(self, name) for name in RULE_NAMES},
            general=self.general and not self.single_game,
            general_place_points=None if self.general_place_points is None else tuple(self.general_place_points),
            team_counted=self.team_counted,
        )

    @property
    def takes_signups(self) -> bool:
        in_time = self.signup_deadline is None or timezone.now() <= self.signup_deadline
        return self.signup_open and in_time and not (self.locked or self.archived)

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
