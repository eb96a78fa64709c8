import secrets
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import facts
from registration.models import Seat, SeatQuerySet
from tournament.models import Event, Game, Staff
from tournament.models.event import random_token
from tournament.prepared import Prepared
from tournament.rules import Rules


def stages_of(game: Game) -> tuple[facts.Stage, ...]:
    """The game's stages with their rules, and with nothing drawn."""
    return facts.stages_for(game.rules, game.own_stage_settings)


class Stage(models.Model):
    """A stage of a game, from its first draw on. Its rules are in `stages_of`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    # It is a bracket, whose entrants are recorded, though there may be none.
    seeded = models.BooleanField(default=False)
    # How many were dealt. The rounds of a game that is not in stages have none, and are open to its whole field.
    groups = models.PositiveSmallIntegerField(default=0)
    # The stage before was ended early, and is so again if this one's draw is undone.
    follows_early_end = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="stage_drawn_once")]

    def is_followed(self) -> bool:
        """Whether a later stage is drawn."""
        return Stage.objects.filter(game=self.game_id, number__gt=self.number).exists()


class Entrant(models.Model):
    """A player in a bracket."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="entrants")
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="seeds")
    rank = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["rank"]
        constraints = [
            models.UniqueConstraint(fields=["stage", "rank"], name="rank_given_once"),
            models.UniqueConstraint(fields=["stage", "seat"], name="seeded_once_per_stage"),
        ]


class GroupMember(models.Model):
    """A player in a group. It goes with their seat, so a check-in can be undone until they are in a round."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="members")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    # 0 for group A.
    group = models.PositiveSmallIntegerField()
    annulled = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["stage", "seat"], name="in_one_group_per_stage")]


class Adjustment(models.Model):
    """The referee's plus or minus points for one player in one stage. A mistaken one is struck out."""

    LONGEST_REASON = 200

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="adjustments")
    # The stage's number.
    stage = models.PositiveSmallIntegerField()
    # In halves, so that they stay exact.
    half_points = models.SmallIntegerField()
    # It may name someone, so it stays out of the history and the record.
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    struck_out = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]


class Round(models.Model):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    # The stage's game again, since the numbers count on through its stages.
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # Drawn by the setting, so undoing the result that set it off takes it back too.
    automatic = models.BooleanField(default=False)
    # It holds only early pairs. Ending the stage leaves this set, so that reopening it draws the rest.
    partial = models.BooleanField(default=False, db_default=False)
    # The start numbers of each open match that was removed by ending the game. Reopening brings them back.
    set_aside = models.JSONField(default=list)
    # On the last round of an ended all-play-all: the whole rounds that ending removed, with their walkovers.
    rounds_set_aside = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="round_drawn_once")]


class Bye(models.Model):
    """The one left over in a round. Each group may have one."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="byes")
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="byes")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="one_bye_per_round")]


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
    DRAW = "neither:draw"
    # A table's result, whose places are in its players' rows.
    PLACED = "table:placed"


class Match(models.Model):
    """A duel or a table. Its players never change: a swap makes new rows, so no stale form scores for another."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="matches")
    # The round's game again, for the constraint on boards.
    game = models.ForeignKey(Game, models.CASCADE, related_name="matches")
    is_table = models.BooleanField(default=False)
    third_place = models.BooleanField(default=False)
    # In a double knock-out: "losers" or "final". Blank for the winners' bracket.
    bracket = models.CharField(max_length=6, default="", db_default="")
    outcome = models.CharField(max_length=20, choices=Outcome, default=Outcome.OPEN)
    # Settled by someone leaving play, so their return may open it again.
    forfeited = models.BooleanField(default=False)
    # Paired while its round was partial, so it stays if the draw of the rest is taken back.
    early = models.BooleanField(default=False, db_default=False)
    # Paired early by the draw, and never yet called or decided.
    provisional = models.BooleanField(default=False, db_default=False)
    board = models.PositiveSmallIntegerField(null=True)
    called_at = models.DateTimeField(null=True)
    decided_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    # Counts the results saved and taken back, so that an undo does not revive what the table had reported.
    revision = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["game", "outcome"])]
        constraints = [
            models.CheckConstraint(condition=Q(outcome__in=Outcome.values), name="known_outcome"),
            models.UniqueConstraint(fields=["game", "board"], condition=Q(outcome="open"), name="one_match_per_board"),
        ]

    @property
    def is_open(self) -> bool:
        return self.outcome == Outcome.OPEN

    @property
    def rules(self) -> Rules:
        """Those of its stage."""
        return stages_of(self.game)[self.round.stage.number - 1].rules

    @cached_property
    def numbers(self) -> tuple[int, ...]:
        """The players' start numbers, the starter's first."""
        return tuple(number for (number,) in _start_numbers(self))


class MatchPlayer(models.Model):
    """One player in one match, with their part of its result."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="players")
    # The match's round again, for the constraint.
    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="places")
    # 0 for the one who starts.
    order = models.PositiveSmallIntegerField()
    # At a table, for someone who came.
    place = models.PositiveSmallIntegerField(null=True)
    # Whole or a half, which a float holds exactly.
    score = models.FloatField(null=True)

    class Meta:
        ordering = ["match_id", "order"]
        constraints = [
            models.UniqueConstraint(fields=["round", "seat"], name="player_once_per_round"),
            models.UniqueConstraint(fields=["match", "order"], name="one_player_per_turn"),
        ]


_start_numbers = Prepared(lambda match: MatchPlayer.objects.filter(match=match).values_list("seat__person__number"))


class RequestedBye(models.Model):
    """Someone sits a round out. It names the round by number, since that may not be drawn yet."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requested_byes")
    number = models.PositiveSmallIntegerField()
    # In halves, so that they stay exact.
    half_points = models.PositiveSmallIntegerField(default=0)
    # Set if they did not ask, but the draw found them no seat. Then it goes with that draw.
    drawn_in = models.ForeignKey(Round, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["seat", "number"], name="sits_out_once_per_round")]


def has_results(round_: Round) -> bool:
    """Whether anyone has entered a result in it. A walkover that only follows from someone leaving does not count."""
    return round_.matches.exclude(outcome=Outcome.OPEN).filter(forfeited=False).exists()


_a_round = Prepared(lambda event: Round.objects.filter(game__event=event).order_by().values_list("pk")[:1])


def has_rounds(event: Event) -> bool:
    return bool(_a_round(event))


def drawn_seats(seats: SeatQuerySet) -> SeatQuerySet:
    seat = Seat.objects.filter(pk=models.OuterRef("pk"))
    match, bye, seed = (models.Exists(seat.filter(**{f"{way}__isnull": False})) for way in ("places", "byes", "seeds"))
    return seats.filter(match | bye | seed)


def seats_with_results(seats: SeatQuerySet) -> SeatQuerySet:
    decided = MatchPlayer.objects.filter(seat=models.OuterRef("pk")).exclude(match__outcome=Outcome.OPEN)
    return seats.filter(models.Exists(decided))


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


class Report(models.Model):
    """A result proposed from the table. It counts only while its match is in the same `state`."""

    reporting = models.ForeignKey(Reporting, models.CASCADE, related_name="reports")
    # See `BoardMatch.state`. It names the match, whose row may go with no thought for reports.
    state = models.CharField(max_length=40)
    # As in `games.outcomes`.
    outcome = models.CharField(max_length=120)
    objected = models.BooleanField(default=False)
    # When it is to be accepted by itself.
    due = models.DateTimeField(null=True, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["reporting", "state", "outcome"], name="reported_once")]


class Receipt(models.Model):
    """Says that a result was reported. It outlasts the report, so the board's page can tell when that has gone."""

    reporting = models.ForeignKey(Reporting, models.CASCADE, related_name="receipts")
    # The match's key. Its row may go, as in a swap.
    match = models.PositiveBigIntegerField()
    outcome = models.CharField(max_length=120)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["reporting", "match", "outcome"], name="one_receipt_per_report")]


class RefereeCall(models.Model):
    reporting = models.ForeignKey(Reporting, models.CASCADE, related_name="calls")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    board = models.PositiveSmallIntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "board"], name="one_call_per_board")]
