"""What an import does with each row, in the words that the preview and the command share."""

import hashlib
from dataclasses import dataclass, field

from django.template.defaultfilters import truncatechars
from django.utils.translation import gettext as _

from registration.importing.columns.base import Difference
from registration.importing.findings import Cause, Finding
from registration.importing.listed import Decision, ListedPerson
from registration.models import Person, Seat
from registration.services.signup import SignUp
from tournament.models import Game

# Such a row is imported if staff say so.
_HELD = (Cause.STRUCK, Cause.HIDDEN_ROW, Cause.RESIGNED, Cause.NOT_A_PERSON, Cause.NAMES_A_CHILD, Cause.ERASED)
_ALWAYS_SHOWN = (Cause.NOTE, Cause.COMMENT, Cause.UNKNOWN_CATEGORY, Cause.UNCLEAR_BAND, Cause.ERASED)
SECTIONS = ("newcomers", "undecided", "updates", "known", "settled", "problems")
_ALIKE = (Cause.LIKE_ROW, Cause.LIKE_PERSON)
_CHANGED = (Cause.UPDATED, Cause.CANCELS)
_KNOWN = (Cause.REGISTERED, Cause.CANCELLED, *_CHANGED)
# Left out by staff, or said again in another row.
_SETTLED = (Cause.SKIPPED, Cause.REPEATED, Cause.REPLACED, Cause.NOT_COMING)


@dataclass(eq=False)
class RowOutcome:
    listed: ListedPerson
    # Why the row adds nobody. The first decides what is done with it.
    problems: list[Finding] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)
    # Whom the row is, or may be, and how it differs from them or from an earlier row.
    person: Person | None = None
    differences: list[Difference] = field(default_factory=list)
    # Of a new person. The one-time key is needed only for a row that staff called another person.
    key: str = ""
    signup: SignUp | None = None
    seats: dict[Game, Seat.Status] = field(default_factory=dict)

    @property
    def cause(self) -> Cause | None:
        return self.problems[0].cause if self.problems else None

    @property
    def resigns(self) -> bool:
        """Whether it may cancel a sign-up that still stands."""
        causes = (Cause.RESIGNED, Cause.NOT_COMING, Cause.STRUCK)
        return bool(self.person and not self.person.cancelled) and any(p.cause in causes for p in self.listed.problems)

    @property
    def section(self) -> str:
        """Its place in the preview. Only staff can say whether an undecided row is new, a change, or nobody."""
        is_change = self.cause in (Cause.REGISTERED, Cause.CANCELLED) and bool(self.differences or self.problems[1:])
        if is_change or self.cause in (*_ALIKE, *_HELD, Cause.IN_TWO_LINEUPS, Cause.MATE_WAITS):
            return "undecided"
        if self.cause in _KNOWN:
            return "updates" if self.cause in _CHANGED else "known"
        return "settled" if self.cause in _SETTLED else "problems" if self.problems else "newcomers"

    @property
    def choices(self) -> tuple[Decision, ...]:
        may_be_known = self.person and self.cause not in _CHANGED
        is_merged = self.signup and any(remark.cause == Cause.REPLACES for remark in self.remarks)
        is_like_a_row = self.cause in (Cause.LIKE_ROW, Cause.REPEATED, Cause.IN_TWO_LINEUPS)
        offered = {
            Decision.RESIGN: self.resigns and self.section == "undecided",
            Decision.UPDATE: self.cause in _ALIKE or (may_be_known and self.differences),
            Decision.ANOTHER: may_be_known or is_like_a_row or is_merged,
            Decision.IMPORT: self.cause in (*_HELD, Cause.NOT_COMING),
            Decision.SKIP: self.section in ("undecided", "problems", "newcomers"),
        }
        return tuple(decision for decision, applies in offered.items() if applies)

    @property
    def sentences(self) -> list[str]:
        """A new person's remarks. Of any other row, its problems, and the notes that no problem quotes."""
        quoted = [problem.value for problem in self.problems if problem.value]
        notes = [r for r in self.listed.remarks if r.cause in _ALWAYS_SHOWN and r not in self.problems]
        notes = [note for note in notes if note.value not in quoted]
        return list(dict.fromkeys(map(str, self.problems + notes if self.problems else self.remarks)))


@dataclass(frozen=True)
class Outcome:
    # The newcomers under each new start number, in order of sign-up.
    players: list[list[RowOutcome]] = field(default_factory=list)
    left_out: list[RowOutcome] = field(default_factory=list)

    @property
    def newcomers(self) -> list[RowOutcome]:
        return [row for mates in self.players for row in mates]

    @property
    def signups(self) -> list[SignUp]:
        return [mates[0].signup for mates in self.players if mates[0].signup]

    @property
    def waiting(self) -> int:
        return sum(Seat.Status.WAITING in mates[0].seats.values() for mates in self.players)

    @property
    def updates(self) -> list[RowOutcome]:
        return [row for row in self.left_out if row.cause in _CHANGED]

    @property
    def failed(self) -> int:
        return sum(row.cause not in (*_KNOWN, *_SETTLED) for row in self.left_out)

    @property
    def open_withdrawals(self) -> str:
        """Why nothing can be saved yet, if a row takes back a consent and nobody has said what to do with it.

        It is not withdrawn unasked, since the row may be a namesake's or an old one, and no list gives it back.
        """
        rows = (row for row in self.left_out if Decision.UPDATE in row.choices)
        names = [row.listed.name for row in rows if any(found.withdraws for found in row.differences)]
        text = _("The list withdraws a consent of: %(names)s. Nothing is saved until you decide on those rows.")
        return text % {"names": truncatechars(", ".join(names), 200)} if names else ""

    @property
    def digest(self) -> str:
        """A hash of what would be saved. The preview posts it, so that nothing is saved but what it showed."""
        updates = [(row.person, row.cause, [found[1:] for found in row.differences]) for row in self.updates]
        return hashlib.sha256(repr((self.signups, updates)).encode()).hexdigest()
