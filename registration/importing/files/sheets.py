"""A table of text, whichever kind of file it came from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from registration.importing.findings import MAX_COLUMNS, MAX_ROWS, Cause, Finding, Unreadable
from tournament.polish import tidy

# More than any column that is read can hold, so a cell cut here is refused or ignored anyway.
LONGEST_CELL = 2500
DITTO = "〃"
_DITTO = re.compile(
    r"""(?i)[-–—~ ]*(["”“„″〃]{1,2}|''|,,|\|\||//)[-–—~ ]*|[-–—] ?(ii|ll) ?[-–—]|j\.? ?w\.?|jak wyżej|ditto"""
)


@dataclass(frozen=True)
class Row:
    # As a spreadsheet shows it.
    number: int
    # Up to the last one that is filled.
    cells: tuple[str, ...]
    # With the blank ones after it.
    width: int
    # What a workbook shows beside the text: a strike-through, a comment, being hidden.
    flags: tuple[Finding, ...] = ()
    # The columns, left blank, in which a ditto mark or a merged cell stands for the cell above.
    repeats: frozenset[int] = frozenset()
    # Whether a typed line had a number or a bullet.
    numbered: bool | None = None

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    # Without the blank ones.
    rows: Sequence[Row]
    # What could not be read of it.
    unread: Finding | None = None


def make_sheet(name: str, records: Iterable[Sequence[str]], flags: Iterable[tuple[int, str, str]] = ()) -> Sheet:
    """`flags` are each a row's number, a cause's name and its text. Row 0 stands for the whole sheet."""
    rows, flagged = [], defaultdict[int, tuple[Finding, ...]](tuple)
    for number, cause, text in flags:
        flagged[number] += (Finding(Cause[cause], tidy(text[:LONGEST_CELL])),)
    for number, record in enumerate(records, 1):
        cells = [cell and tidy(cell[:LONGEST_CELL]) for cell in record]
        repeats = frozenset(c for c, cell in enumerate(cells) if 0 < len(cell) < 12 and _DITTO.fullmatch(cell))
        for column in repeats:
            cells[column] = ""
        while cells and not cells[-1]:
            cells.pop()
        if number > MAX_ROWS or len(cells) > MAX_COLUMNS:
            raise Unreadable(Cause.SHEET_TOO_LARGE)
        if cells:
            rows.append(Row(number, tuple(cells), len(record), flagged[number], repeats))
    return Sheet(name, rows, next(iter(flagged[0]), None))


def has_columns(line: str) -> bool:
    """Whether a line of text holds a separator. A comma counts only with no space after it."""
    return bool(re.search(r"[\t;|]|,\S", line))


def letter(column: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + ascii_uppercase[last]
