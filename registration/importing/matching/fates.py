"""What an import would do with each row."""

import hashlib
from dataclasses import dataclass, field

from registration.importing.entries import Decision, Entry
from registration.importing.findings import Cause, Finding
from registration.importing.matching.differences import Difference
from registration.models import Person, Seat
from registration.phones import readable_phone
from registration.services.signup import SignUp
from tournament.models import Game

# Such a row is imported if staff say so.
_HELD = (Cause.STRUCK, Cause.HIDDEN_ROW, Cause.RESIGNED, Cause.NOT_A_PERSON, Cause.NAMES_A_CHILD, Cause.ERASED)
_ALWAYS_SHOWN = (Cause.NOTE, Cause.COMMENT, Cause.UNKNOWN_CATEGORY, Cause.UNCLEAR_BAND, Cause.ERASED)


@dataclass(frozen=True)
class Newcomer:
    entry: Entry
    signup: SignUp
    seats: dict[Game, Seat.Status]
    remarks: list[Finding]
    # From an earlier row that this one replaces.
    differences: list[Difference] = field(default_factory=list)

    @property
    def phone_to_read(self) -> str:
        return readable_phone(self.signup.phone)


@dataclass(frozen=True)
class LeftOut:
    entry: Entry
    problems: list[Finding]
    # Whom the row is, or may be, and how it differs from them or from an earlier row.
    person: Person | None = None
    differences: list[Difference] = field(default_factory=list)

    @property
    def is_known(self) -> bool:
        """Already in the event, so there is nobody to add."""
        return self.problems[0].cause in (Cause.REGISTERED, Cause.CANCELLED, Cause.UPDATED)

    @property
    def is_settled(self) -> bool:
        """Left out by staff, or said again in another row."""
        return self.problems[0].cause in (Cause.SKIPPED, Cause.REPEATED, Cause.REPLACED)

    @property
    def is_update(self) -> bool:
        return self.problems[0].cause == Cause.UPDATED

    @property
    def awaits_decision(self) -> bool:
        """Only staff can say whether the row is a new person, a change to a known one, or nobody."""
        cause = self.problems[0].cause
        is_change = cause == Cause.REGISTERED and bool(self.differences or self.problems[1:])
        return is_change or cause in (Cause.LIKE_ROW, Cause.LIKE_PERSON, *_HELD)

    @property
    def choices(self) -> tuple[Decision, ...]:
        cause = self.problems[0].cause
        offered = {
            Decision.UPDATE: cause == Cause.LIKE_ROW or (self.person and self.differences and not self.is_update),
            Decision.ANOTHER: cause in (Cause.LIKE_ROW, Cause.REPEATED) or (self.person and not self.is_update),
            Decision.IMPORT: cause in _HELD,
            Decision.SKIP: self.awaits_decision or not (self.is_known or self.is_settled),
        }
        return tuple(decision for decision, applies in offered.items() if applies)

    @property
    def notes(self) -> list[Finding]:
        """What the row says in its own words, and a category that it lacks, where no problem says so already."""
        quoted = [problem.value for problem in self.problems if problem.value]
        shown = [r for r in self.entry.remarks if r.cause in _ALWAYS_SHOWN and r not in self.problems]
        return [remark for remark in shown if remark.value not in quoted]


@dataclass(frozen=True)
class Plan:
    # In order of sign-up.
    newcomers: list[Newcomer] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def waiting(self) -> int:
        return sum(Seat.Status.WAITING in newcomer.seats.values() for newcomer in self.newcomers)

    @property
    def updates(self) -> list[LeftOut]:
        return [row for row in self.left_out if row.is_update]

    @property
    def consents_kept(self) -> list[Person]:
        """Those who keep a consent that their row withdraws, because nobody said to update them."""
        rows = [row for row in self.left_out if not row.is_update and any(d.withdraws for d in row.differences)]
        return [row.person for row in rows if row.person]

    @property
    def digest(self) -> str:
        """A hash of what would be saved. The preview posts it, so that nothing is saved but what it showed."""
        facts = [(newcomer.signup, newcomer.entry.hidden) for newcomer in self.newcomers]
        updates = [(row.problems[0], row.differences) for row in self.updates]
        return hashlib.sha256(repr((facts, updates)).encode()).hexdigest()
