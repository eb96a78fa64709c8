"""What every column does: how it is recognised, read, compared, exported and saved."""

import re
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from registration.importing.columns.reader import NO, YES, YES_OR_NO, PersonCells, Role
from registration.importing.findings import Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.phrases.words import LONG_ASIDE, heading_words
from registration.models import Consent, Person
from tournament.models import Staff

# A role, and the patterns that must each start a word of the heading.
HeadingRule = tuple[Role, *tuple[str, ...]]


class Turn(IntEnum):
    """When a column is read or saved, where another depends on it."""

    FIRST, USUAL, LATE, LAST = range(4)


class Column:
    """One thing that a list says of a person. It may fill several columns of a sheet, each with a `Role`.

    A plain one, such as `Phone`, needs only its role, attribute, fields, headings and `read`.
    """

    role: Role
    # Its roles in the export, if there are several.
    exports: Sequence[Role] = ()
    # The attribute of `ListedPerson` that an update compares, and those that are plain fields of `Person` too.
    attribute = ""
    fields: Sequence[str] = ()
    # The first rule that fits decides, and columns of lower `precedence` go first. Vague rules come after all others.
    headings: Sequence[HeadingRule] = ()
    vague_headings: Sequence[HeadingRule] = ()
    precedence = 0
    # Whether several columns of one role are all read, and not just the likeliest.
    adds_up = False
    read_in = saved_in = Turn.USUAL

    def roles(self, facts: EventFacts) -> Mapping[str, Words]:
        """The roles that staff can choose in this event, with their words."""
        return {role: role.label for role in vars(type(self)).values() if isinstance(role, Role)}

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        raise NotImplementedError

    def stored(self, person: Person) -> Any:
        """The attribute's value for someone who is signed up."""
        return getattr(person, self.attribute)

    def differences(self, earlier: ListedPerson, later: ListedPerson) -> list["Difference"]:
        """What the later one changes. What it leaves open is no difference."""
        before, after = (getattr(one, self.attribute, None) for one in (earlier, later))
        return [] if after in (None, "", [], before) else [Difference(self, self.role, before, after)]

    def describe(self, difference: "Difference", labels: Mapping[str, str]) -> str:
        """As in "Phone: 600 100 200 → 600 100 201". `labels` are the games' names for pages."""
        before, after = (self.text(value) or "—" for value in (difference.before, difference.after))
        return f"{difference.about.label}: {before} → {after}"

    def text(self, value: Any) -> str:
        if isinstance(value, bool):
            return str(YES_OR_NO[YES if value else NO])
        return ", ".join(value) if isinstance(value, list) else value or ""

    def exported(self, facts: EventFacts) -> list[Words]:
        """Its headings in the export. They must read back as their roles, in both languages."""
        return [role.label for role in self.exports or [self.role] if role in self.roles(facts)]

    def blank(self, facts: EventFacts) -> list[Words]:
        """Its headings in the blank list."""
        return self.exported(facts)

    def export(self, person: Person) -> list[str]:
        return [self.text(getattr(person, name)) for name in self.fields] or [self.text(self.stored(person))]

    def save(self, person: Person, actor: Staff | None, difference: "Difference") -> None:
        """Updates what is not among the `fields`, which are saved together."""


class Difference(NamedTuple):
    """How a row differs from an earlier row, or from someone already signed up."""

    column: Column
    about: Role
    before: Any
    after: Any

    @property
    def withdraws(self) -> bool:
        return self.about in Consent.Kind.values and not self.after


def match_heading(text: str, rules: Sequence[HeadingRule]) -> tuple[Role, int] | None:
    """The role that a heading gives, and its rule's rank: of two columns with one role, the lower rank is read."""
    # A long aside explains, and may mention anything. A short one, as in "Zgoda (wizerunek)", is part of the heading.
    for reading in dict.fromkeys((LONG_ASIDE.sub(" ", text), text)):
        words = heading_words(reading[:600])
        for rank, (role, *patterns) in enumerate(rules):
            if words and all(re.search(rf"(?<!\S)(?:{pattern})", words) for pattern in patterns):
                return role, rank
    return None
