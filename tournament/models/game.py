from typing import Any

import msgspec
from django.db import models
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from tournament.known_games import SPORTS, Kind, built_in_name, built_in_rules, sport_of, white_starts
from tournament.limits import MAX_BOARDS, MAX_NAME_LENGTH, MAX_PEOPLE
from tournament.models.categories_and_teams import Category
from tournament.models.event import Event, between
from tournament.prepared import PreparedModels
from tournament.rules import NO_SETTINGS, GameSettings, Rules, StageSettings

# Kept beside the first stage's settings. It is no rule of play, so it is not in the record.
GOING_ON = "going_on"


class Game(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="games")
    name = models.CharField(_("name of the game"), max_length=MAX_NAME_LENGTH)
    name_edited = models.BooleanField(default=False)
    kind = models.CharField(_("icon and colour"), max_length=10, choices=Kind, default=Kind.STAR)
    seat_limit = models.PositiveSmallIntegerField(
        _("seats"),
        null=True,
        blank=True,
        validators=between(1, MAX_PEOPLE),
        help_text=_("Blank for no limit. The order of sign-up decides, and the rest wait."),
    )
    boards = models.PositiveSmallIntegerField(
        _("boards"),
        default=8,
        validators=between(1, MAX_BOARDS),
        help_text=_("How many matches can be played at once. It can change during the evening."),
    )
    first_board = models.PositiveSmallIntegerField(
        _("number of the first board"),
        default=1,
        db_default=1,
        validators=between(1, MAX_BOARDS),
        help_text=_("So that games which share a hall do not share numbers."),
    )
    minutes = models.PositiveSmallIntegerField(
        _("minutes a match takes"), default=10, validators=between(1, 600), help_text=_("For the forecast.")
    )
    time_limit = models.PositiveSmallIntegerField(
        _("time limit in minutes"),
        null=True,
        blank=True,
        validators=between(1, 600),
        help_text=_("A longer match stands out at the desk."),
    )
    # Not among the `settings`, since it is only checked on entry and is not in the record.
    sets_to_win = models.PositiveSmallIntegerField(
        _("sets or legs to win a match"),
        null=True,
        blank=True,
        validators=between(2, 9),
        help_text=_("3 for the best of five. The desk then enters results such as 3:1. It can change for the finals."),
    )
    own_rules = models.TextField(
        _("rules for the players"),
        max_length=3000,
        blank=True,
        help_text=_("For phones and the cards at the boards. Blank uses the rulebook's text, if it has this game."),
    )
    # Numbers of boards that take no match, such as a broken one.
    closed_boards = models.JSONField(default=list, blank=True)
    # What the game sets for itself, as in a record's `rules`. Read `rules`.
    settings = models.JSONField(_("rules of the game"), default=dict, blank=True)
    # What each stage sets for itself. Empty for a game of rounds and finals, whose own settings say it all.
    stage_settings = models.JSONField(default=list, blank=True)
    # The start numbers that head the first stage's entering order, the strongest first.
    seeded = models.JSONField(default=list, blank=True)
    category = models.ForeignKey(
        Category,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="games",
        verbose_name=_("open to one category only"),
    )
    paused = models.BooleanField(_("paused"), default=False)
    # Its present stage of rounds was ended early.
    ended = models.BooleanField(default=False)
    # Set by undoing a draw, so that the round is not drawn again at once.
    auto_draw_paused = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["event", "name"], name="game_name_once_per_event")]

    def __str__(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        """The name for pages and printouts: a built-in game's follows the reader's language until it is edited."""
        return self.name if self.name_edited else built_in_name(self.name) or self.name

    @property
    def board_numbers(self) -> range:
        return range(self.first_board, self.first_board + self.boards)

    @property
    def open_boards(self) -> list[int]:
        """The numbers of those that take matches."""
        return [board for board in self.board_numbers if board not in self.closed_boards]

    def looks_like(self, other: "Game") -> bool:
        """Both are of categories, or of one sport, so only a board's number tells whose it is."""
        return bool((self.category_id and other.category_id) or (self.sport and self.sport == other.sport))

    @property
    def own_settings(self) -> GameSettings:
        return msgspec.convert(self.settings, GameSettings, str_keys=True) if self.settings else NO_SETTINGS

    @property
    def rules(self) -> Rules:
        return self.event.rules.with_settings(self.own_settings)

    @property
    def has_settings(self) -> bool:
        """It is not simply played by the event's rules."""
        return bool(self.settings or self.stage_settings)

    @property
    def going_on(self) -> int | None:
        """How many go on from each group, while the number of groups follows the number of players."""
        return self.stage_settings[0].get(GOING_ON) if self.stage_settings else None

    @property
    def stage_rules(self) -> list[dict[str, Any]]:
        """Each stage's settings, as in a record's `rules`."""
        return [{name: value for name, value in own.items() if name != GOING_ON} for own in self.stage_settings]

    @property
    def own_stage_settings(self) -> tuple[StageSettings, ...]:
        return msgspec.convert(self.stage_rules, tuple[StageSettings, ...], str_keys=True)

    @property
    def has_seeds(self) -> bool:
        """A bracket is drawn, which closes the game's rules, its field and any stage before."""
        return self.stages.filter(seeded=True).exists()

    @property
    def rules_text(self) -> str:
        return self.own_rules or built_in_rules(self.name, self.rules, self.sport)

    @property
    def sport(self) -> Kind | None:
        return sport_of(self.name, self.kind)

    @property
    def sets(self) -> int | None:
        """How many win a match, if its score is in sets or legs."""
        return self.sets_to_win if self.sets_to_win and not self.rules.at_tables else None

    @property
    def has_legs(self) -> bool:
        return self.sport == Kind.DARTS

    @property
    def score_name(self) -> str:
        """What a player's score in a match counts."""
        if not self.sets:
            return pgettext("in a match", "Score")
        return gettext("Legs") if self.has_legs else gettext("Sets")

    @property
    def settles_by_dice(self) -> bool:
        """A match that ends level may be decided by dice."""
        return not (self.sport or self.sets)

    @property
    def has_colours(self) -> bool:
        """Whoever starts has white."""
        return white_starts(self.name) and not self.rules.at_tables

    def side(self, seat: int) -> str:
        """What a duel's seat is called. Seat 1 starts."""
        if self.sport:
            return str(SPORTS[self.sport].sides[seat != 1])
        if self.has_colours:
            return pgettext("pieces", "white") if seat == 1 else pgettext("pieces", "black")
        return pgettext("moves first", "starts") if seat == 1 else gettext("second move")

    @property
    def first_side(self) -> str:
        return self.side(1)


_games = PreparedModels(lambda event: Game.objects.filter(event=event))


def read_games(event: Event) -> list[Game]:
    """As `event.games.all()`, for the paths that every change takes."""
    games = _games(event)
    for game in games:
        game.event = event
    return games
