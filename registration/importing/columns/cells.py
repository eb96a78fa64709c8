"""What the steps of reading a person share: that person's cells, facts about whole columns, and the questions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from registration.importing.columns.layout import Layout
from registration.importing.entries import Entry, Setting
from registration.importing.findings import Cause, Finding, Question, Topic
from registration.importing.phrases import dates
from registration.importing.phrases.headings import ONE_GAME
from registration.importing.phrases.yes_or_no import NO_MARKS, is_nothing, mark_key
from registration.importing.sheets import Row, Sheet, letter

YES, NO, NO_GAME = "yes", "no", "-"
_Fact = TypeVar("_Fact")


class Reader:
    """One reading of a list: its rows and layout, the answers given, and the questions that it raises."""

    def __init__(
        self, sheet: Sheet, body: Sequence[Row], layout: Layout, setting: Setting, answers: Mapping[str, str]
    ) -> None:
        self.sheet, self.body, self.layout, self.setting, self.answers = sheet, body, layout, setting, answers
        self.questions: dict[str, Question] = {}
        # Most cells repeat.
        self.columns, self.key, self.is_nothing = cache(layout.columns), cache(mark_key), cache(is_nothing)
        self.month_comes_first = cache(lambda column: dates.month_comes_first(self.column(column)))
        self._facts: dict[tuple[Any, ...], Any] = {}

    def once(self, work_out: Callable[..., _Fact], *arguments: Any) -> _Fact:
        """Calls the function, or recalls what it gave for these arguments."""
        if (key := (work_out, *arguments)) not in self._facts:
            self._facts[key] = work_out(*arguments)
        fact: _Fact = self._facts[key]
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

    def ask(self, topic: Topic, column: int | None, example: str, options: Sequence[str], about: str = "") -> str:
        """Raises a question, and returns its answer, or a blank while there is none."""
        place = "" if column is None else letter(column)
        key = ":".join(part for part in (topic, place, about) if part)
        self.questions.setdefault(key, Question(key, topic, example, place, tuple(options)))
        answer = self.answers.get(key, "")
        return answer if answer in options else ""

    def ask_mark(self, column: int, cell: str) -> bool | None:
        return {YES: True, NO: False}.get(self.ask(Topic.MARK, column, cell, (YES, NO), self.key(cell)))

    def settle_mark(self, entry: Entry, column: int, cell: str) -> bool:
        """Asks what an unknown mark means. Until staff say, it is a no, with a remark."""
        if (mark := self.ask_mark(column, cell)) is None:
            entry.remarks.append(Finding(Cause.UNKNOWN_MARK, cell, letter(column)))
        return bool(mark)

    def settle_heading(self, entry: Entry, column: int, role: str) -> bool:
        """Asks whether a heading means that role. Until staff say, it does not, with a remark."""
        if not (answer := self.ask(Topic.HEADING, column, role, (YES, NO))):
            entry.remarks.append(Finding(Cause.UNCLEAR_HEADING, self.layout.headings[column], letter(column)))
        return answer == YES


@dataclass(frozen=True)
class Cells:
    """The cells of a row that are about one person."""

    reader: Reader
    row: Row
    # The columns about someone else in the row.
    others: frozenset[int] = frozenset()

    def under(self, *roles: str) -> list[tuple[int, str]]:
        return [(column, self.row.cell(column)) for column in self.reader.columns(*roles) if column not in self.others]

    def filled(self, *roles: str) -> list[tuple[int, str]]:
        return [(column, cell) for column, cell in self.under(*roles) if not self.reader.is_nothing(cell)]
