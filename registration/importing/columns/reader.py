"""What the columns share while a list is read: their roles, one person's cells, and the questions raised."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.files.sheets import Row, Sheet, letter
from registration.importing.findings import Cause, Finding, Question, Topic, Words
from registration.importing.listed import EventFacts
from registration.importing.phrases import dates
from registration.importing.phrases.words import MEMBER_WORD
from registration.importing.phrases.yes_or_no import NO_MARKS, NOTHING, mark_key

YES, NO = "yes", "no"
YES_OR_NO = {YES: pgettext_lazy("mark", "yes"), NO: pgettext_lazy("mark", "no")}
OR_NONE = {"-": _("None of them: leave it out")}
# With a game's name after it, the role of a column of ticks for that game.
ONE_GAME = "game:"
Options = Mapping[str, Words]
_Fact = TypeVar("_Fact")
# Where a row's finding goes while a question has no answer, and its cause.
Until = tuple[list[Finding], Cause] | None


class Role(str):
    """What a column of a sheet holds: the name that `--column` takes, and the words for it."""

    label: Words

    def __new__(cls, name: str, label: Words) -> "Role":
        role = super().__new__(cls, name)
        role.label = label
        return role


IGNORED = Role("ignored", pgettext_lazy("column", "Not imported"))
NOTES = Role("notes", pgettext_lazy("column", "Notes: shown, not imported"))


@dataclass(frozen=True)
class Layout:
    """A sheet, with a heading and a role for each of its columns."""

    sheet: Sheet
    # None, one, or two where a heading spans several columns.
    header: tuple[Row, ...]
    headings: list[str]
    roles: list[str]
    # The columns whose roles staff have set.
    chosen: frozenset[int] = frozenset()
    # False where people have no games to choose between.
    needs_games: bool = True
    is_mail: bool = False

    @property
    def last_header_row(self) -> int:
        return self.header[-1].number if self.header else 0

    def columns(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def values(self, column: int) -> list[str]:
        """The different texts below the column's heading."""
        return list(dict.fromkeys(cell for row in self.body if (cell := row.cell(column))))

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.sheet.rows if row.number > self.last_header_row]


class Reader:
    """One reading of a list: its rows and layout, the answers given, and the questions that it raises."""

    def __init__(self, body: Sequence[Row], layout: Layout, facts: EventFacts, answers: Mapping[str, str]) -> None:
        self.body, self.layout, self.facts, self.answers = body, layout, facts, answers
        self.questions: dict[str, Question] = {}
        # The columns whose headings name a member of a pair or team.
        self.of_members: set[int] = set()
        # Most cells repeat.
        self.columns, self.cell = cache(layout.columns), cache(partial(Cell, self))
        self.month_comes_first = cache(lambda column: dates.month_comes_first(row.cell(column) for row in body))
        self.once = cache(self.once)  # type: ignore[method-assign]

    def once(self, work_out: Callable[..., _Fact], *arguments: Any) -> _Fact:
        """Calls the function, or recalls what it gave for these arguments."""
        return work_out(*arguments)

    def column(self, column: int) -> list["Cell"]:
        return [self.cell(column, row.cell(column)) for row in self.body]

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


class Cell:
    """A text in a column. The same text in another row is the same object, so it is worked out once."""

    def __init__(self, reader: Reader, column: int, text: str) -> None:
        self.reader, self.column, self.text, self.key = reader, column, text, mark_key(text)
        self.heading, self.role = reader.layout.headings[column], reader.layout.roles[column]
        self.is_chosen, self.is_nothing = column in reader.layout.chosen, self.key in NOTHING

    @cached_property
    def subject(self) -> str:
        """Its heading, less the word that only says which of the row's members it is about."""
        return (
            re.sub(rf"(?i)\b({MEMBER_WORD}|\d)\b", "", self.heading)
            if self.column in self.reader.of_members
            else self.heading
        )

    @cached_property
    def is_own_heading(self) -> bool:
        """A form's tick box is saved as its own label."""
        return bool(self.key) and self.key == mark_key(self.heading)

    @property
    def is_cross_among_ticks(self) -> bool:
        """Whether it is a cross where ticks say yes and nothing else says no, so that it may mean no."""
        return self.key in ("x", "×") and self.reader.once(_has_ticks, self.reader, self.column)

    def finding(self, cause: Cause, value: str = "") -> Finding:
        return Finding(cause, value or self.text, letter(self.column))

    def ask(self, topic: Topic, options: Options, until: Until) -> str:
        """Asks what this text means in this column."""
        return self.reader.ask(topic, self.column, self.text, options, until, self.key)

    def settle(self, mark: bool | None, until: Until) -> bool | None:
        """The mark as it was read, or else as staff say."""
        return {YES: True, NO: False}.get(self.ask(Topic.MARK, YES_OR_NO, until)) if mark is None else mark

    def confirm_heading(self, role: Role, remarks: list[Finding]) -> bool:
        """Asks whether its heading means that role, unless staff chose it. Until they say, it does not."""
        until = remarks, Cause.UNCLEAR_HEADING
        return self.is_chosen or self.reader.ask(Topic.HEADING, self.column, role.label, YES_OR_NO, until) == YES


def _has_ticks(reader: Reader, column: int) -> bool:
    # One game's column may hold nothing but crosses, so those for games are looked at together.
    games = [other for other, role in enumerate(reader.layout.roles) if role.startswith(ONE_GAME)]
    keys = {cell.key for other in (games if column in games else [column]) for cell in reader.column(other)}
    return bool(keys.intersection("+v✓✔√✅")) and not keys & NO_MARKS


@dataclass(frozen=True)
class PersonCells:
    """The cells of a row that are about one person."""

    reader: Reader
    row: Row
    # The columns about someone else in the row.
    others: frozenset[int] = frozenset()

    def under(self, *roles: str) -> list[Cell]:
        return [self.reader.cell(c, self.row.cell(c)) for c in self.reader.columns(*roles) if c not in self.others]

    def filled(self, *roles: str) -> list[Cell]:
        return [cell for cell in self.under(*roles) if not cell.is_nothing]
