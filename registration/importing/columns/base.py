"""What every column does, and what it is handed: one person's cells, and the reader that takes its questions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from operator import call
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.findings import Cause, Finding, Options, Question, Topic, Words
from registration.importing.layout import Layout, Row, letter
from registration.importing.listed import ONE_GAME, UNUSED, EventFacts, ListedPerson, Role
from registration.importing.phrases.marks import NO_MARKS, NOTHING, mark_key
from registration.importing.phrases.words import LONG_ASIDE, MEMBER_WORD, heading_words
from registration.models import Consent, Person
from registration.services.signup import edit_person
from tournament.models import Staff

YES, NO = "yes", "no"
YES_OR_NO = {YES: pgettext_lazy("mark", "yes"), NO: pgettext_lazy("mark", "no")}
OR_NONE: dict[str, Words] = {"-": _("None of them: leave it out")}
ABOVE_OR_NONE = {"above": _("The same as in the row above"), **OR_NONE}
# A role, and the patterns that must each start a word of the heading.
HeadingRule = tuple[Role, *tuple[str, ...]]
# Where a row's finding goes while a question has no answer, and its cause.
Until = tuple[list[Finding], Cause] | None


class Column:
    """One thing that a list says of a person. It may fill several columns of a sheet, each with a `Role`.

    A plain one, such as `Phone`, needs only its role, attribute, headings and `read`.
    """

    role: Role
    # Its roles in the export, if there are several.
    exports: Sequence[Role] = ()
    # What an update compares: an attribute of `ListedPerson`, and for a plain column a field of `Person`.
    attribute = ""
    # The first rule that fits decides.
    headings: Sequence[HeadingRule] = ()

    def read(self, cells: "PersonCells", listed: ListedPerson) -> None:
        raise NotImplementedError

    def differences(self, earlier: ListedPerson, later: ListedPerson) -> list["Difference"]:
        """What the later one changes. What it leaves open is no difference."""
        before, after = (getattr(one, self.attribute, None) for one in (earlier, later))
        return [] if after in (None, "", [], before) else [Difference(self, self.role, before, after)]

    def text(self, value: Any) -> str:
        if isinstance(value, bool):
            return str(YES_OR_NO[YES if value else NO])
        return ", ".join(value) if isinstance(value, list) else value or ""

    def exported(self, facts: EventFacts, *, blank: bool) -> list[Words]:
        """Its headings in the export, or in the blank list. They must read back as their roles, in both languages."""
        return [role.label for role in self.exports or [self.role] if role in facts.roles and role not in UNUSED]

    def export(self, person: Person, listed: ListedPerson) -> list[str]:
        """Its cells in the export. `listed` is the person as a list would give them."""
        return [self.text(getattr(listed, self.attribute))]

    def save(self, person: Person, actor: Staff | None, difference: "Difference") -> None:
        edit_person(person=person, actor=actor, **{self.attribute: difference.after})


class Difference(NamedTuple):
    """How a row differs from an earlier row, or from someone already signed up."""

    column: Column
    about: Role | Consent.Kind
    before: Any
    after: Any

    @property
    def withdraws(self) -> bool:
        return isinstance(self.about, Consent.Kind) and not self.after

    def describe(self, labels: Mapping[str, str]) -> str:
        """As in "Phone: 600 100 200 → 600 100 201". `labels` are the games' names for pages."""
        values = ([labels.get(name, name) for name in one] if self.about == Role.GAMES else one for one in self[2:])
        before, after = (self.column.text(value) or "—" for value in values)
        return f"{self.about.label}: {before} → {after}"


def match_heading(text: str, rules: Sequence[HeadingRule]) -> tuple[Role, int] | None:
    """The role that a heading gives, and its rule's rank: of two columns with one role, the lower rank is read."""
    # A long aside explains, and may mention anything. A short one, as in "Zgoda (wizerunek)", is part of the heading.
    for reading in dict.fromkeys((LONG_ASIDE.sub(" ", text), text)):
        words = heading_words(reading[:600])
        for rank, (role, *patterns) in enumerate(rules):
            if words and all(re.search(rf"(?<!\S)(?:{pattern})", words) for pattern in patterns):
                return role, rank
    return None


class Reader:
    """One reading of a list: its people's rows, the answers given, and the questions that it raises."""

    def __init__(self, layout: Layout, body: Sequence[Row], answers: Mapping[str, str]) -> None:
        self.layout, self.facts, self.body, self.answers = layout, layout.facts, body, answers
        self.questions: dict[str, Question] = {}
        # The columns whose headings name a member of a pair or team.
        self.of_members: set[int] = set()
        # Most cells repeat.
        self.columns, self.cell = cache(layout.columns), cache(partial(Cell, self))
        self.keys = cache(lambda column: {self.cell(column, row.cell(column)).key for row in body})
        # Calls a function, or recalls what it gave for those arguments.
        self.once = call if TYPE_CHECKING else cache(call)

    def ask(
        self, topic: Topic, column: int | None, example: Words, options: Options, until: Until = None, about: str = ""
    ) -> str:
        """Raises a question and returns its answer. While there is none it returns a blank, and adds the finding."""
        place = "" if column is None else letter(column)
        key = ":".join(part for part in (topic, place, about) if part)
        question = self.questions.setdefault(key, Question(key, topic, example, place, options))
        if question.accepts(answer := self.answers.get(key, "")):
            return answer
        if until:
            until[0].append(Finding(until[1], str(example), place, key))
        return ""

    def confirm(self, topic: Topic, column: int | None, example: Words, until: Until = None, about: str = "") -> bool:
        """Whether staff have said yes."""
        return self.ask(topic, column, example, YES_OR_NO, until, about) == YES


class Cell:
    """A text in a column. The same text in another row is the same object, so it is worked out once."""

    def __init__(self, reader: Reader, column: int, text: str) -> None:
        self.reader, self.column, self.text, self.key = reader, column, text, mark_key(text)
        self.heading, self.role = reader.layout.headings[column], reader.layout.roles[column]
        self.is_chosen, self.is_nothing = column in reader.layout.chosen, self.key in NOTHING
        # A form's tick box is saved as its own label.
        self.is_own_heading = bool(self.key) and self.key == reader.once(mark_key, self.heading)

    @property
    def subject(self) -> str:
        """Its heading, less the word that only says which of the row's members it is about."""
        is_of_member = self.column in self.reader.of_members
        return re.sub(rf"(?i)\b({MEMBER_WORD}|\d)\b", "", self.heading) if is_of_member else self.heading

    @cached_property
    def is_cross_among_ticks(self) -> bool:
        """Whether it is a cross where ticks say yes and nothing else says no, so that it may mean no."""
        # One game's column may hold nothing but crosses, so those for games are looked at together.
        games = [other for other, role in enumerate(self.reader.layout.roles) if role.startswith(ONE_GAME)]
        together = (games if self.column in games else [self.column]) if self.key in ("x", "×") else []
        keys = {key for column in together for key in self.reader.keys(column)}
        return bool(keys.intersection("+v✓✔√✅")) and not keys & NO_MARKS

    def finding(self, cause: Cause, value: str = "") -> Finding:
        return Finding(cause, value or self.text, letter(self.column))

    def ask(self, topic: Topic, options: Options, until: Until) -> str:
        """Asks what this text means in this column."""
        return self.reader.ask(topic, self.column, self.text, options, until, self.key)

    def settle(self, mark: bool | None, until: Until) -> bool | None:
        """The mark as it was read, or else as staff say."""
        return {YES: True, NO: False}.get(self.ask(Topic.MARK, YES_OR_NO, until)) if mark is None else mark

    def confirm_heading(self, remarks: list[Finding]) -> bool:
        """Asks whether its heading means its role, unless staff chose it. Until they say, it does not."""
        label, until = Role(self.role).label, (remarks, Cause.UNCLEAR_HEADING)
        return self.is_chosen or self.reader.confirm(Topic.HEADING, self.column, label, until)


@dataclass(frozen=True)
class PersonCells:
    """The cells of a row that are about one person."""

    reader: Reader
    row: Row
    # The columns about someone else in the row.
    others: frozenset[int] = frozenset()

    def under(self, *roles: str) -> list[Cell]:
        """Those that the person was asked to fill. A table asks everyone; a label that an e-mail lacks says nothing."""
        cells = (self.reader.cell(c, self.row.cell(c)) for c in self.reader.columns(*roles) if c not in self.others)
        return [cell for cell in cells if cell.text or cell.is_chosen or not self.reader.layout.sheet.is_mail]

    def filled(self, *roles: str) -> list[Cell]:
        return [cell for cell in self.under(*roles) if not cell.is_nothing]
