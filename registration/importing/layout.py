"""A list as a table of text, whichever kind of file it came from, and what each of its columns holds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

from xlsxwriter.utility import xl_col_to_name

from registration.importing.findings import Finding
from registration.importing.listed import ONE_GAME, WHOLE_NAMES, EventFacts, Role

# More than any column that is read can hold, so a cell cut here is refused or ignored anyway.
LONGEST_CELL = 2500
# A for 0, and AA for 26.
letter: Callable[[int], str] = xl_col_to_name


@dataclass
class Row:
    # As a spreadsheet shows it.
    number: int
    # The filled ones, by column.
    cells: dict[int, str]
    # With the blank ones.
    width: int
    # What a workbook shows beside the text: a strike-through, a comment, being hidden.
    flags: list[Finding] = field(default_factory=list)
    # The columns, left blank, in which a ditto mark or a merged cell stands for the cell above.
    repeats: frozenset[int] = frozenset()
    # Whether a typed line had a number or a bullet.
    numbered: bool | None = None
    is_title: bool = False

    def __post_init__(self) -> None:
        self.put({})

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())

    def cell(self, column: int) -> str:
        return self.cells.get(column, "")

    def put(self, cells: dict[int, str]) -> None:
        self.cells = {column: text for column, text in sorted((self.cells | cells).items()) if text}


@dataclass
class Sheet:
    name: str
    # Without the blank ones.
    rows: list[Row]
    # What could not be read of it.
    unread: Finding | None = None
    # Of a text file, which may turn out to be e-mails or typed lines.
    text: str = ""
    encoding: str = ""
    is_mail: bool = False


@dataclass
class Layout:
    """A sheet as it is read for an event, with a heading and a role for each of its columns."""

    sheet: Sheet
    facts: EventFacts
    # None, one, or two where a heading spans several columns.
    header: tuple[Row, ...]
    headings: list[str]
    roles: list[str]
    # The columns whose roles staff have set, or that hold what lines over blocks say.
    chosen: set[int] = field(default_factory=set)

    @property
    def last_header_row(self) -> int:
        return self.header[-1].number if self.header else 0

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.sheet.rows if row.number > self.last_header_row]

    @property
    def has_names(self) -> bool:
        return bool(self.columns(*WHOLE_NAMES) or (Role.FIRST in self.roles and Role.LAST in self.roles))

    @property
    def has_games(self) -> bool:
        return any(role in (Role.GAMES, Role.SOME_GAME) or role.startswith(ONE_GAME) for role in self.roles)

    def columns(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def values(self, column: int) -> list[str]:
        """The different texts below the column's heading, less the lines over blocks."""
        return list(dict.fromkeys(cell for row in self.body if not row.is_title and (cell := row.cell(column))))

    def give(self, role: str, columns: Iterable[int]) -> None:
        for column in columns:
            self.roles[column] = role

    def assign(self, role_of: Callable[["Layout", int], str | None]) -> None:
        """Gives each column in turn the role that the function finds for it, if the event has that role."""
        for column in range(len(self.roles)):
            if (role := role_of(self, column)) and role in self.facts.roles:
                self.roles[column] = role

    def choose(self, column: int, role: str) -> None:
        """Staff correct a column's role."""
        if role != self.roles[column]:
            self.roles[column] = role
            self.chosen.add(column)
