"""Everyone who signed up, with their seats and what is missing, in Polish order: for the door's pages and paper."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import F, prefetch_related_objects

from registration.identity import is_likely_duplicate, name_key, name_words
from registration.models import Consent, Person, Seat
from registration.requirements import GameMinimum, Missing, missing_with
from tournament.events.fees import fee_for
from tournament.models import Category, Event
from tournament.polish import sort_key
from tournament.prepared import Prepared, PreparedModels


class SeatChip(NamedTuple):
    """All that is shown of a seat. Most people's are alike, so a list draws only a few."""

    kind: str
    label: str
    status: str
    withdrawn: bool


@dataclass
class RosterRow:
    person: Person
    seats: list[Seat]
    chips: tuple[SeatChip, ...]
    # Those in force, by kind.
    consents: dict[str, Consent]
    categories: list[Category]
    missing: list[Missing]
    short: bool
    has_namesake: bool
    duplicate: bool
    # A lineup's. Each has the lineup's seats and categories.
    members: list["RosterRow"]

    @property
    def humans(self) -> list["RosterRow"]:
        return self.members if self.person.is_lineup else [self]

    @property
    def places_to_fill(self) -> int:
        """How many more members a lineup needs before it can play."""
        return max(0, self.person.event.least_members - len(self.humans))

    @property
    def is_alone(self) -> bool:
        return len(self.members) == 1 and self.places_to_fill > 0

    @property
    def next_to_check_in(self) -> "RosterRow | None":
        """The member to see to, in a lineup that cannot be checked in as a whole: first whoever lacks something."""
        waiting = [member for member in self.members if not member.person.checked_in]
        if self.is_alone and self.person.at_door and not self.members[0].missing:
            return None
        return min(waiting, key=lambda member: not member.missing, default=None)

    @property
    def former_members(self) -> list[Person]:
        return [one for one in self.person.members.all() if one.removed and not one.erased]

    @property
    def phone_to_read(self) -> str:
        return next((one.person.phone_to_read for one in self.humans if one.person.phone), "")

    @property
    def fee(self) -> Decimal:
        return fee_for(self.person.event, self.categories, minor=self.person.minor)

    @property
    def membership_names(self) -> list[str]:
        """The names of their categories, then their team's."""
        return [one.name for one in (*self.categories, self.person.player.team) if one]

    @property
    def seats_to_tell(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.to_phone]

    def seats_with(self, status: Seat.Status) -> list[Seat]:
        return [seat for seat in self.seats if seat.status == status and not seat.withdrawn]

    @property
    def owes_fee(self) -> bool:
        person = self.person
        return bool(self.fee) and not person.is_lineup and _has_to_pay(person, self.seats_with(Seat.Status.SEATED))

    @property
    def rules_unaccepted(self) -> bool:
        """Whether they have yet to accept the rules. Staff should ask, but it never stops a check-in (§10.3)."""
        return not self.person.is_lineup and Consent.Kind.RULES not in self.consents

    @property
    def has_left(self) -> bool:
        """Whether they have withdrawn from every game in which they had a seat."""
        held = [seat for seat in self.seats if seat.status == Seat.Status.SEATED]
        return bool(held) and all(seat.withdrawn for seat in held)

    @property
    def is_expected(self) -> bool:
        """Whether they have yet to come, and lack nothing."""
        return not (self.person.checked_in or self.person.erased or self.missing)

    @property
    def may_check_in(self) -> bool:
        return not self.person.erased and set(self.missing) <= {Missing.CONFIRMATION}


def _has_to_pay(person: Any, holds_a_seat: object) -> bool:
    """Takes a person, or a row of their flags. Nobody owes for a place on a waiting list."""
    return not (person.paid or person.erased or person.cancelled) and bool(person.checked_in or holds_a_seat)


def fee_totals(event: Event) -> tuple[Decimal, Decimal]:
    """What has been paid, and what is owed. Every check-in shows them, so only the few columns they need are read."""
    paid = owed = Decimal(0)
    if event.fee is None:
        return paid, owed
    prefetch_related_objects([event], "categories")
    categories, joined = {category.pk: category for category in event.categories.all()}, defaultdict(list)
    for player, category in Category.objects.filter(pk__in=categories).values_list("people", "pk"):
        joined[player].append(categories[category])
    held = Seat.objects.filter(game__event=event, status=Seat.Status.SEATED, withdrawn=False)
    seated = set(held.order_by().values_list("person", flat=True))
    humans = event.people.members() if event.members else event.people.humans()
    for one in humans.values_list("pk", "lineup", "minor", "paid", "erased", "cancelled", "checked_in", named=True):
        player = one.lineup or one.pk
        fee = fee_for(event, joined[player], minor=one.minor)
        paid += fee if one.paid else 0
        owed += fee if _has_to_pay(one, player in seated) else 0
    return paid, owed


_names = Prepared(
    lambda event: Person.objects.filter(event=event).humans().values_list("pk", "first_name", "last_name")
)


def namesakes_of(event: Event, people: Collection[Person]) -> list[Person]:
    """The other humans who have the name of one of those. Of the rest, only the names are read."""
    names, own = {name_key(person) for person in people}, {person.pk for person in people}
    found = [pk for pk, first, last in _names(event) if name_words(f"{first} {last}") in names and pk not in own]
    return list(event.people.filter(pk__in=found).select_related("team")) if found else []


def roster(event: Event, *, of_players: bool = False) -> list[RosterRow]:
    everyone = in_order(event, of_players=of_players)
    return rows_of(event, everyone, among=everyone)


def in_order(event: Event, *, of_players: bool = False, only: Collection[int] | None = None) -> list[Person]:
    """Every human, or every player, with nothing of theirs read yet but their team, and their lineup or members."""
    people = (event.people.players() if of_players else event.people.humans()).select_related("team")
    if only is not None:
        people = people.filter(pk__in=only)
    if event.members:
        people = people.prefetch_related("members" if of_players else "lineup__team")
    return sorted(people, key=_place_in_list)


def _place_in_list(person: Person) -> tuple[object, object, int]:
    """A lineup is listed under its own name, or else under its first member's."""
    first = next(iter(person.humans), person)
    return sort_key(person.own_name or first.last_name), sort_key(first.first_name), person.number


def row_of(person: Person) -> RosterRow:
    """For a page about one person, which says nothing of duplicates."""
    return rows_of(person.event, [person], among=())[0]


_seats = PreparedModels(lambda *people: Seat.objects.filter(person__in=people))
_consents = PreparedModels(
    lambda *people: Consent.objects.filter(person__in=people, withdrawn_at=None).defer("wording", "given_at")
)
_categories = PreparedModels(lambda *people: Category.objects.filter(people__in=people).annotate(member=F("people")))


def rows_of(event: Event, people: Collection[Person], *, among: Iterable[Person]) -> list[RosterRow]:
    """The rows of those people alone. Their duplicates are looked for `among` those given, themselves included.

    A member's row has their lineup's seats and categories.

    Most queries are plain ones, as prefetching makes a queryset for each person, which takes longer than the reading.
    """
    if not people:
        return []
    prefetch_related_objects([person for person in people if person.is_lineup], "members__consents")
    minimum, keys = GameMinimum(event), {one.pk for person in people for one in (person.player, *person.humans)}
    if event.members and event.fee is not None:
        prefetch_related_objects([event], "categories")
    labels = {pk: game.label for pk, game in minimum.games.items()}
    seats, namesakes = defaultdict(list), defaultdict(list)
    categories: defaultdict[int, list[Category]] = defaultdict(list)
    consents: defaultdict[int, dict[str, Consent]] = defaultdict(dict)
    for seat in _seats(*keys):
        # Its game may have been added a moment ago.
        if seat.game_id in labels:
            seat.game = minimum.games[seat.game_id]
            seats[seat.person_id].append(seat)
    for consent in _consents(*keys):
        consents[consent.person_id][consent.kind] = consent
    for category in _categories(*keys):
        categories[category.member].append(category)
    for other in (human for person in among for human in person.humans):
        if not other.cancelled:
            namesakes[name_key(other)].append(other)

    def row(person: Person) -> RosterRow:
        if not Person.event.is_cached(person):
            # Or each member's would be read by itself.
            person.event = event
        held, given, joined = seats[person.player.pk], consents[person.pk], categories[person.player.pk]
        others = [] if person.cancelled else [other for other in namesakes[name_key(person)] if other != person]
        return RosterRow(
            person,
            seats=held,
            chips=tuple(SeatChip(seat.game.kind, labels[seat.game_id], seat.status, seat.withdrawn) for seat in held),
            consents=given,
            categories=joined,
            missing=missing_with(person, given),
            short=minimum.is_short(person, held, joined),
            has_namesake=bool(others and name_key(person)),
            duplicate=any(is_likely_duplicate(person, other) for other in others),
            members=[row(member) for member in person.current_members],
        )

    return [row(person) for person in people]
