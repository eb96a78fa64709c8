"""Everyone who signed up, with their seats and what is missing, in Polish order: for the door's pages and paper."""

from collections import defaultdict
from dataclasses import dataclass

from registration.identity import is_likely_duplicate, name_key
from registration.models import Consent, Person, Seat
from registration.requirements import GameMinimum, Missing, in_force, missing_for_check_in
from tournament.models import Event
from tournament.polish import sort_key


@dataclass
class RosterRow:
    person: Person
    seats: list[Seat]
    missing: list[Missing]
    short: bool
    duplicate: bool = False

    @property
    def order(self) -> tuple[object, ...]:
        return (sort_key(self.person.last_name), sort_key(self.person.first_name), self.person.number)

    @property
    def seats_to_tell(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.to_phone]

    def seats_with(self, status: Seat.Status) -> list[Seat]:
        return [seat for seat in self.seats if seat.status == status and not seat.withdrawn]

    @property
    def owes_fee(self) -> bool:
        """Nobody owes for a place on a waiting list."""
        person = self.person
        takes_part = (person.checked_in or self.seats_with(Seat.Status.SEATED)) and not person.cancelled
        return bool(takes_part and person.fee and not person.paid and not person.erased)

    @property
    def rules_unaccepted(self) -> bool:
        """Whether they have yet to accept the rules. Staff should ask, but it never stops a check-in (§10.3)."""
        return Consent.Kind.RULES not in in_force(self.person)

    @property
    def has_left(self) -> bool:
        """Whether they have withdrawn from every game in which they had a seat."""
        held = [seat for seat in self.seats if seat.status == Seat.Status.SEATED]
        return bool(held) and all(seat.withdrawn for seat in held)

    @property
    def may_check_in(self) -> bool:
        return not self.person.erased and set(self.missing) <= {Missing.CONFIRMATION}


def roster(event: Event) -> list[RosterRow]:
    minimum = GameMinimum(event)
    people = event.people.select_related("team").prefetch_related("seats__game", "consents", "categories")
    rows = [
        RosterRow(person, list(person.seats.all()), missing_for_check_in(person), minimum.is_short(person))
        for person in people
    ]
    namesakes = defaultdict(list)
    for row in rows:
        if not row.person.cancelled and (key := name_key(row.person)):
            namesakes[key].append(row)
    for group in namesakes.values():
        for row in group:
            row.duplicate = any(other is not row and is_likely_duplicate(row.person, other.person) for other in group)
    return sorted(rows, key=lambda row: row.order)
