"""What the columns share while a list is read: their roles, one person's cells, and the questions raised."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeVar

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.files.sheets import Row, Sheet, letter
from registration.importing.findings import Cause, Finding, Question, Topic, Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.phrases import dates
from registration.importing.phrases.yes_or_no import NO_MARKS, is_nothing, mark_key

YES, NO, NONE_OF_THEM = "yes", "no", "-"
YES_OR_NO = {YES: pgettext_lazy("mark", "yes"), NO: pgettext_lazy("mark", "no")}
OR_NONE = {NONE_OF_THEM: _("None of them: leave it out")}
# With a game's name after it, the role of a column of ticks for that game.
ONE_GAME = "game:"
_Fact = TypeVar("_Fact")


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

    @property
    def last_header_row(self) -> int:
        return self.header[-1].number if self.header else 0

    def columns(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.sheet.rows if row.number > self.last_header_row]


class Reader:
    """One reading of a list: its rows and layout, the answers given, and the questions that it raises."""

    def __init__(self, body: Sequence[Row], layout: Layout, facts: EventFacts, answers: Mapping[str, str]) -> None:
        self.body, self.layout, self.facts, self.answers = body, layout, facts, answers
        self.questions: dict[str, Question] = {}
        # Most cells repeat.
        self.columns, self.key, self.is_nothing = cache(layout.columns), cache(mark_key), cache(is_nothing)
        self.month_comes_first = cache(lambda column: dates.month_comes_first(self.column(column)))
        self._recalled: dict[tuple[Any, ...], Any] = {}

    def once(self, work_out: Callable[..., _Fact], *arguments: Any) -> _Fact:
        """Calls the function, or recalls what it gave for these arguments."""
        if (key := (work_out, *arguments)) not in self._recalled:
            self._recalled[key] = work_out(*arguments)
        fact: _Fact = self._recalled[key]
        return fact

    def column(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.body]

    def is_cross_among_ticks(self, column: int, cell: str) -> bool:
        """Whether the cell is a cross where ticks say yes and nothing else says no, so that it may mean no."""
        return self.key(cell) in ("x", "×") and self.once(self._has_ticks, column)

    def _has_ticks(self, column: int) -> bool:
        # One game's column may hold nothing but crosses, so those for games are looked at together.
        games = [other for other, role in enumerate(self.layout.roles) if role.startswith(ONE_GAME)]
        keys = {self.key(cell) for other in (games if column in games else [column]) for cell in self.column(other)}
        return bool(keys.intersection("+v✓✔√✅")) and not keys & NO_MARKS

    def ask(
        self, topic: Topic, column: int | None, example: Words, options: Mapping[str, Words], about: str = ""
    ) -> str:
        """Raises a question, and returns its answer, or a blank while there is none."""
        place = "" if column is None else letter(column)
        key = ":".join(part for part in (topic, place, about) if part)
        self.questions.setdefault(key, Question(key, topic, example, place, options))
        answer = self.answers.get(key, "")
        return answer if answer in options else ""

    def ask_mark(self, column: int, cell: str) -> bool | None:
        return {YES: True, NO: False}.get(self.ask(Topic.MARK, column, cell, YES_OR_NO, self.key(cell)))

    def settle_mark(self, listed: ListedPerson, column: int, cell: str) -> bool:
        """Asks what an unknown mark means. Until staff say, it is a no, with a remark."""
        if (mark := self.ask_mark(column, cell)) is None:
            listed.remarks.append(Finding(Cause.UNKNOWN_MARK, cell, letter(column)))
        return bool(mark)

    def settle_heading(self, listed: ListedPerson, column: int, role: Role) -> bool:
        """Asks whether a heading means that role. Until staff say, it does not, with a remark."""
        if not (answer := self.ask(Topic.HEADING, column, role.label, YES_OR_NO)):
            listed.remarks.append(Finding(Cause.UNCLEAR_HEADING, self.layout.headings[column], letter(column)))
        return answer == YES


@dataclass(frozen=True)
class PersonCells:
    """The cells of a row that are about one person."""

    reader: Reader
    row: Row
    # The columns about someone else in the row.
    others: frozenset[int] = frozenset()

    def under(self, *roles: str) -> list[tuple[int, str]]:
        return [(column, self.row.cell(column)) for column in self.reader.columns(*roles) if column not in self.others]

    def filled(self, *roles: str) -> list[tuple[int, str]]:
        return [(column, cell) for column, cell in self.under(*roles) if not self.reader.is_nothing(cell)]
