"""Measuring an ods file before it is opened. One tag there can stand for a million rows."""

from typing import IO
from xml.parsers import expat

from registration.importing.findings import Cause, Unreadable
from registration.importing.sheets import MAX_CELLS, MAX_COLUMNS, MAX_ROWS


def check_extent(content: IO[bytes]) -> None:
    """Refuses too large a sheet. Blank rows and columns may repeat without end, as long as nothing follows them."""
    row = column = cells = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, cells
        if tag == "table:table":
            row = 0
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column, cells = column + int(attributes.get("table:number-columns-repeated", 1)), cells + 1
            if cells > MAX_CELLS or ("office:value-type" in attributes and (row > MAX_ROWS or column > MAX_COLUMNS)):
                raise Unreadable(Cause.SHEET_TOO_LARGE)

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    parser.ParseFile(content)
