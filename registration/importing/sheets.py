"""A table of text, whichever kind of file it came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from registration.importing.findings import Cause, Finding, Unreadable
from tournament.polish import fold, tidy

MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELLS = 500_000
# More than any column that is read can hold, so a cell cut here is refused or ignored anyway.
LONGEST_CELL = 2500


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

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    # Without the blank ones.
    rows: Sequence[Row]
    # What could not be read of it.
    unread: Finding | None = None


def make_sheet(name: str, records: Iterable[Sequence[str]]) -> Sheet:
    rows = []
    for number, record in enumerate(records, 1):
        cells = [cell and tidy(cell[:LONGEST_CELL]) for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if number > MAX_ROWS or len(cells) > MAX_COLUMNS:
            raise Unreadable(Cause.SHEET_TOO_LARGE)
        if cells:
            rows.append(Row(number, tuple(cells), len(record)))
    return Sheet(name, rows)


def has_columns(line: str) -> bool:
    """Whether a line of text holds a separator. A comma counts only with no space after it."""
    return bool(re.search(r"[\t;|]|,\S", line))


def letter(column: int) -> str:
    """A for 0, and AA for 26."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + ascii_uppercase[last]


def named_among(names: Sequence[str], heading: str, cell: str) -> str:
    """The one name that the cell spells, alone or with its heading: "4 A" under "Klasa" is "Klasa 4a"."""
    spellings = {plain_words(text).replace(" ", "") for text in (cell, f"{heading} {cell}")}
    found = [name for name in names if name == cell]
    found = found or [name for name in names if plain_words(name).replace(" ", "") in spellings]
    return found[0] if len(found) == 1 else ""


def plain_words(text: str) -> str:
    """For comparing: folded words and symbols, with one space between them and no punctuation."""
    return " ".join(re.findall(r"""[^\W_]+|[^\w\s.,;:!?'"`()\[\]{}/\\|*#‐-‧-]""", fold(text)))
