"""People, their seats and consents, and the terms that they agree to."""

import secrets
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import reduce
from operator import or_
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from registration.extras import EXTRA_NAMES
from registration.phones import readable_phone
from tournament.events.fees import fee_for
from tournament.hooks import Hook
from tournament.lan.masking import Masked, mask_fields
from tournament.limits import MAX_NAME_LENGTH
from tournament.models import Category, Event, Game, Staff, Team
from tournament.models.history import touching

only_drawn: "Hook[[SeatQuerySet], SeatQuerySet]" = Hook("only_drawn")
only_with_results: "Hook[[SeatQuerySet], SeatQuerySet]" = Hook("only_with_results")

# Members are numbered from here, for addresses and the history. No record can hold so high a start number.
FIRST_MEMBER_NUMBER = 1_000_000_001


def private_token() -> str:
    return secrets.token_urlsafe(18)


def full_name(number: int, first_name: str, last_name: str) -> str:
    if name := f"{first_name} {last_name}".strip():
        return name
    return gettext("No. %(number)s") % {"number": number} if number < FIRST_MEMBER_NUMBER else gettext("(no name)")


def name_with_number(number: int, first_name: str, last_name: str) -> str:
    """For staff: the start number tells namesakes apart."""
    name = full_name(number, first_name, last_name)
    return f"{name} ({number})" if (first_name or last_name) and number < FIRST_MEMBER_NUMBER else name


def joined_names(names: Iterable[str]) -> str:
    """As in "Ola, Jan and Ewa", in the reader's language. Blanks are left out."""
    *others, last = [name for name in names if name.strip()] or [""]
    return gettext("%(names)s and %(last)s") % {"names": ", ".join(others), "last": last} if others else last


class PersonKind(models.TextChoices):
    """What a row of `Person` stands for. An event has single people, or else the other kinds."""

    SINGLE = "single"
    LINEUP = "lineup"
    MEMBER = "member"
    # The lineup of someone who came alone and has joined another. It keeps its number from being given out again.
    VACATED = "vacated"


class PersonQuerySet(models.QuerySet["Person"]):
    def players(self) -> "PersonQuerySet":
        """Those who have a start number, seats, categories and a team: single people, and lineups."""
        return self.filter(kind__in=[PersonKind.SINGLE, PersonKind.LINEUP])

    def humans(self) -> "PersonQuerySet":
        """Those who have personal data and consents: single people, and members."""
        return self.filter(kind__in=[PersonKind.SINGLE, PersonKind.MEMBER])

    def lineups(self) -> "PersonQuerySet":
        """With the members, whom their names need."""
        return self.filter(kind=PersonKind.LINEUP).prefetch_related("members")

    def members(self) -> "PersonQuerySet":
        """Those who fill a place in a lineup, as in `Person.current_members`."""
        return self.filter(kind=PersonKind.MEMBER, removed=False, erased=False)


_NO_PERSONAL_DATA = Q(minor=None, **dict.fromkeys(("first_name", "last_name", "phone", "guardian", *EXTRA_NAMES), ""))
_NO_PLAY = Q(team=None, exempt=False, disqualified=False, away=False, own_name="")


class Person(models.Model):
    """A player, a human, or both: see `PersonKind`, and ask for `players()` or `humans()`."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="people")
    number = models.PositiveIntegerField(_("start number"))
    first_name = models.CharField(_("first name"), max_length=MAX_NAME_LENGTH, blank=True)
    last_name = models.CharField(_("surname"), max_length=MAX_NAME_LENGTH, blank=True)
    phone = models.CharField(_("phone"), max_length=20, blank=True)
    # None while it is not known.
    minor = models.BooleanField(_("under 18"), null=True)
    guardian = models.CharField(_("parent or guardian"), max_length=2 * MAX_NAME_LENGTH, blank=True)
    # Only if the event asks for them: see extras.py.
    email = models.EmailField(_("e-mail"), blank=True)
    town = models.CharField(_("town"), max_length=MAX_NAME_LENGTH, blank=True)
    note = models.CharField(_("staff note"), max_length=300, blank=True)
    paid = models.BooleanField(_("fee paid"), default=False)
    signed_up_at = models.DateTimeField(_("time of sign-up"), default=timezone.now)
    # Erasure keeps both, so that no podium moves.
    categories = models.ManyToManyField(Category, related_name="people", blank=True)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, blank=True, related_name="people")

    checked_in = models.BooleanField(default=False)
    # In the hall but not checked in, as while waiting for a signed form. Their seats are not released.
    at_door = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    # Out of the room for a while: not called to a board, and not forfeited either.
    away = models.BooleanField(default=False)
    exempt = models.BooleanField(_("exempt from the least number of games"), default=False)
    disqualified = models.BooleanField(default=False)
    hidden = models.BooleanField(_("only the start number is shown in public"), default=False)
    erased = models.BooleanField(default=False)

    kind = models.CharField(max_length=7, choices=PersonKind, default=PersonKind.SINGLE)
    # A lineup's. Without one it is called after its members.
    own_name = models.CharField(_("name of the pair or team"), max_length=MAX_NAME_LENGTH, blank=True)
    # The lineup of someone who signed up alone, which counts as a part of a seat.
    shares_seat = models.BooleanField(default=False)
    # What a lineup had before partners were drawn, in keys, for undoing that: see services/partners.py.
    before_lot = models.JSONField(null=True, blank=True)
    # A member's. They have their own `checked_in`, and are `cancelled` with the lineup.
    lineup = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="members")
    # A member who went home, while the lineup plays on.
    gone = models.BooleanField(default=False)
    # A member who was taken off or replaced. They are cancelled, and their data can still be read and erased.
    removed = models.BooleanField(default=False)

    # The sign-up form's one-time key.
    key = models.CharField(max_length=32, default=private_token)
    # Opens the person's private page.
    token = models.CharField(max_length=32, unique=True, default=private_token)

    objects = PersonQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="start_number_once_per_event"),
            models.UniqueConstraint(fields=["event", "key"], name="form_saved_once"),
            models.CheckConstraint(condition=~Q(checked_in=True, cancelled=True), name="cancelled_is_not_checked_in"),
            models.CheckConstraint(
                condition=Q(kind=PersonKind.MEMBER, lineup__isnull=False, number__gte=FIRST_MEMBER_NUMBER) & _NO_PLAY
                | Q(kind=PersonKind.SINGLE, lineup=None)
                | Q(kind__in=[PersonKind.LINEUP, PersonKind.VACATED], lineup=None) & _NO_PERSONAL_DATA,
                name="fields_suit_the_kind",
            ),
            models.CheckConstraint(condition=~Q(removed=True, cancelled=False), name="removed_is_cancelled"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("person_details" if self.is_member else "person", args=[self.event.slug, self.number])

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        person = super().from_db(*args, **kwargs)
        mask_fields(person, "phone", "guardian", *EXTRA_NAMES)
        return person

    @property
    def is_lineup(self) -> bool:
        return self.kind == PersonKind.LINEUP

    @property
    def is_member(self) -> bool:
        return self.kind == PersonKind.MEMBER

    @property
    def player(self) -> "Person":
        """Whose start number and seats they play under: their lineup's, or their own."""
        return self.lineup or self

    @property
    def start_number(self) -> int:
        """The one to show. A member's own `number` is only an address."""
        return self.player.number

    @property
    def current_members(self) -> list["Person"]:
        """Those who fill a lineup's places. For many lineups, prefetch `members`."""
        return [one for one in self.members.all() if not (one.removed or one.erased)] if self.is_lineup else []

    @property
    def humans(self) -> list["Person"]:
        """A lineup's members, or else the person themselves."""
        return self.current_members if self.is_lineup else [self]

    @property
    def _written_name(self) -> str:
        return self.own_name or joined_names(f"{one.first_name} {one.last_name}".strip() for one in self.humans)

    @property
    def name(self) -> str:
        return full_name(self.number, self._written_name, "")

    @property
    def numbered_name(self) -> str:
        return name_with_number(self.number, self._written_name, "")

    @property
    def all_names(self) -> str:
        """Every name by which a search finds them."""
        return " ".join([self.own_name, *(f"{one.first_name} {one.last_name}" for one in self.humans)])

    @property
    def phone_to_read(self) -> str:
        return self.phone if isinstance(self.phone, Masked) else readable_phone(self.phone)

    @property
    def fee(self) -> Decimal:
        return fee_for(self.event, self.player.categories.all(), minor=self.minor)

    @property
    def membership_names(self) -> list[str]:
        """The names of their categories, then their team's."""
        return [one.name for one in (*self.categories.all(), self.team) if one]


class SeatQuerySet(models.QuerySet["Seat"]):
    def drawn(self) -> "SeatQuerySet":
        """Seats that have a match, a bye or a seed. They are part of the results, so they are left, never freed."""
        return only_drawn(self)

    def with_results(self) -> "SeatQuerySet":
        """Seats that have a decided match."""
        return only_with_results(self)

    def in_play(self) -> "SeatQuerySet":
        return self.filter(
            status=Seat.Status.SEATED, withdrawn=False, person__checked_in=True, person__disqualified=False
        )


class Seat(models.Model):
    class Status(models.TextChoices):
        SEATED = "seated"
        WAITING = "waiting"
        # Given up by cancelling or never coming. The choice is kept in case they come after all.
        RELEASED = "released"

    person = models.ForeignKey(Person, models.CASCADE, related_name="seats")
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    status = models.CharField(max_length=8, choices=Status)
    withdrawn = models.BooleanField(default=False)
    # The person had left this game before going home, so coming back does not return them to it.
    stays_out = models.BooleanField(default=False)
    # Came off the waiting list, and has not been told yet.
    to_phone = models.BooleanField(default=False)
    # Set for a game that the person added by themselves later. It replaces their time of sign-up in this queue.
    queued_at = models.DateTimeField(null=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["game_id"]
        constraints = [
            models.UniqueConstraint(fields=["person", "game"], name="one_seat_per_game"),
            models.CheckConstraint(condition=Q(withdrawn=False) | Q(status="seated"), name="only_the_seated_withdraw"),
        ]

    @property
    def is_wanted(self) -> bool:
        """Held or waited for: neither released nor left."""
        return self.status != Seat.Status.RELEASED and not self.withdrawn


class Consent(models.Model):
    class Kind(models.TextChoices):
        RULES = "rules", _("Acceptance of the rules")
        GUARDIAN = "guardian", _("Guardian's approval")
        ORGANISING = "organising", _("Data for organising")
        PROMOTION = "promotion", _("Data for promotion")
        IMAGE = "image", _("Use of image")

    class How(models.TextChoices):
        IN_PERSON = "in_person", _("in person")
        PAPER = "paper", _("on paper")
        EMAIL = "email", _("by e-mail")
        IMPORT = "import", _("from an imported list")
        ONLINE = "online", _("online")

    person = models.ForeignKey(Person, models.CASCADE, related_name="consents")
    kind = models.CharField(max_length=10, choices=Kind)
    how = models.CharField(max_length=10, choices=How)
    wording = models.TextField()
    given_at = models.DateTimeField(default=timezone.now)
    recorded_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    # A guardian's approval given online counts once staff have confirmed it.
    confirmed_by = models.ForeignKey(Staff, models.PROTECT, null=True, related_name="+")
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["person", "kind"], condition=Q(withdrawn_at=None), name="one_in_force")
        ]

    @property
    def awaits_confirmation(self) -> bool:
        return self.kind == Consent.Kind.GUARDIAN and self.how == Consent.How.ONLINE and not self.confirmed_by_id


class Fingerprint(models.Model):
    """A keyed hash of a name, by which an import knows someone who was erased."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="fingerprints")
    # Set for an earlier spelling of someone who is still on the list. None once they are erased.
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    # In the database, so that a backup restored on another machine still knows them.
    key = models.CharField(max_length=32)
    digest = models.CharField(max_length=64)


class ErasedCounts(models.Model):
    """What stays of the ages and towns of people who were erased together. See privacy/headcount.py."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="erased_counts")
    children = models.PositiveIntegerField()
    adults = models.PositiveIntegerField()
    towns = models.JSONField()
    town_count = models.PositiveIntegerField()


class Wording(models.Model):
    """The organiser's own text for a consent, or for the privacy notice, in place of the standard one."""

    NOTICE = "notice"

    event = models.ForeignKey(Event, models.CASCADE, related_name="wordings")
    kind = models.CharField(max_length=10)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "kind"], name="one_wording_per_kind")]


class _RulebookManager(models.Manager[Any]):
    def get_queryset(self) -> models.QuerySet[Any]:
        """Leaves the file out: most readers only link to it."""
        return super().get_queryset().defer("pdf")


class RulebookVersion(models.Model):
    """The organiser's own rules, as a link or a PDF. The file is in the database so that backups hold it."""

    link = models.URLField(max_length=500, blank=True)
    file_name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    pdf = models.BinaryField(default=b"")
    saved_at = models.DateTimeField(default=timezone.now)

    objects = _RulebookManager()

    class Meta:
        abstract = True
        base_manager_name = "objects"

    def __str__(self) -> str:
        return self.link or self.file_name


class Rulebook(RulebookVersion):
    """The version in force."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="rulebook")


class EarlierRulebook(RulebookVersion):
    """A version that was replaced or removed, kept as proof of what people accepted."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="earlier_rulebooks")
    ended_at = models.DateTimeField(default=timezone.now)


def history_of(person: Person) -> Q:
    """The history that concerns them, and a lineup's members."""
    members = person.members.all() if person.is_lineup else ()
    return reduce(or_, (touching(one.number) for one in (person, *members)))


def names_in_brief(people: Sequence[Person]) -> str:
    """The first few names, for a message: those travel in a cookie, which drops a long one."""
    shown = ", ".join(person.numbered_name for person in people[:5])
    more = len(people) - 5
    return gettext("%(names)s and %(count)d more") % {"names": shown, "count": more} if more > 0 else shown
