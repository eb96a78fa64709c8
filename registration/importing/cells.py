"""What the steps of reading a person share: that person's cells, facts about whole columns, and the questions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from registration.importing.entries import Setting
from registration.importing.findings import Question, Topic
from registration.importing.headings import ONE_GAME
from registration.importing.layout import Layout
from registration.importing.marks import NO_MARKS, is_nothing, mark_key
from registration.importing.sheets import Row, Sheet, letter

YES, NO, NO_GAME = "yes", "no", "-"
_Fact = TypeVar("_Fact")


class Table:
    """A list while it is being read."""

    def __init__(
        self, sheet: Sheet, body: Sequence[Row], layout: Layout, setting: Setting, answers: Mapping[str, str]
    ) -> None:
        self.sheet, self.body, self.layout, self.setting, self.answers = sheet, body, layout, setting, answers
        self.questions: dict[str, Question] = {}
        # Most cells repeat.
        self.columns, self.key, self.is_nothing = cache(layout.columns), cache(mark_key), cache(is_nothing)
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
        """Where ticks say yes and nothing else says no, a cross may well mean no."""
        return self.key(cell) in ("x", "×") and self.once(self._has_ticks, column)

    def _has_ticks(self, column: int) -> bool:
        # One game's column may hold nothing but crosses, so those for games are looked at together.
        games = [other for other, role in enumerate(self.layout.roles) if role.startswith(ONE_GAME)]
        keys = {self.key(cell) for other in (games if column in games else [column]) for cell in self.column(other)}
        return bool(keys.intersection("+v✓✔√✅")) and not keys & NO_MARKS

    def ask(self, topic: Topic, column: int | None, example: str, options: Sequence[str], about: str = "") -> str:
        """The answer, or a blank while there is none."""
        place = "" if column is None else letter(column)
        key = ":".join(part for part in (topic, place, about) if part)
        self.questions.setdefault(key, Question(key, topic, example, place, tuple(options)))
        answer = self.answers.get(key, "")
        return answer if answer in options else ""

    def ask_mark(self, column: int, cell: str) -> bool | None:
        return {YES: True, NO: False}.get(self.ask(Topic.MARK, column, cell, (YES, NO), self.key(cell)))


@dataclass(frozen=True)
class Cells:
    """The cells of a row that are about one person."""

    table: Table
    row: Row
    # The columns about someone else in the row.
    others: frozenset[int] = frozenset()

    def under(self, *roles: str) -> list[tuple[int, str]]:
        return [(column, self.row.cell(column)) for column in self.table.columns(*roles) if column not in self.others]

    def filled(self, *roles: str) -> list[tuple[int, str]]:
        return [(column, cell) for column, cell in self.under(*roles) if not self.table.is_nothing(cell)]
