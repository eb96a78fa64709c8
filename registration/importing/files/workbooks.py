"""xlsx, xls and ods.

calamine lays a sheet out in full, so a tiny file with one far-off cell can ask for 3 GB, and a failed allocation
ends the whole process. It therefore runs in a process of its own, where that cannot stop the tournament.
"""

import io
import json
import subprocess
import sys
import zipfile
from itertools import islice
from pathlib import Path
from typing import IO
from xml.parsers import expat

from registration.importing.files.formatting import with_formatting
from registration.importing.files.sheets import DITTO, LONGEST_CELL, Sheet, make_sheet
from registration.importing.findings import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Cause, Finding, Unreadable
from tournament.limits import MAX_UNPACKED_BYTES, MEGABYTE

ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_MEMORY = 256 * MEGABYTE
MAX_SECONDS = 20
# By the sheet's name: the first row, the last row and the column of each merged cell, counted from 0.
_Merges = dict[str, list[tuple[int, int, int]]]


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, COMPOUND_FILE))


def read_workbook(content: bytes) -> list[Sheet]:
    in_ods = _check_archive(content) if content.startswith(ZIP) else {}
    limits = map(str, (MAX_MEMORY, MAX_ROWS, MAX_COLUMNS, MAX_CELLS, LONGEST_CELL))
    # -P keeps the script's neighbours from hiding modules of the same name.
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), *limits]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise Unreadable(Cause.SHEET_TOO_LARGE) from None
    if done.returncode:
        out_of_memory = b"memory" in done.stderr.lower()
        raise Unreadable(Cause.SHEET_TOO_LARGE if out_of_memory else Cause.DAMAGED)
    answer = json.loads(done.stdout)
    if isinstance(answer, str):
        raise Unreadable(Cause(answer))
    hidden = [Sheet(name, [], Finding(Cause.HIDDEN_SHEET, name)) for name, found in answer.items() if not found]
    sheets = [_sheet(name, found[0], found[1] + in_ods.get(name, [])) for name, found in answer.items() if found]
    return with_formatting(sheets, content) + hidden


def _sheet(name: str, records: list[list[str]], merges: list[tuple[int, int, int]]) -> Sheet:
    """A cell merged downwards is read as ditto marks under its first row."""
    covered = ((record, column) for top, bottom, column in merges for record in records[top + 1 : bottom + 1])
    for record, column in islice(covered, MAX_CELLS):
        if column < len(record):
            record[column] = DITTO
    return make_sheet(name, records)


def _check_archive(content: bytes) -> _Merges:
    """Refuses what is too large or no workbook. Returns the merges of an ods, which calamine does not give."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Unreadable(Cause.UNPACKS_TOO_LARGE)
            if "content.xml" in archive.namelist():
                if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                    raise Unreadable(Cause.PASSWORD)
                return _measure_ods(archive.open("content.xml"))
            if not any(name.lower().startswith("xl") for name in archive.namelist()):
                raise Unreadable(Cause.NOT_A_LIST)
    except Unreadable:
        raise
    except Exception:
        # zipfile and its decompressors have no common error for a damaged archive.
        raise Unreadable(Cause.DAMAGED) from None
    return {}


def _measure_ods(content: IO[bytes]) -> _Merges:
    """Measures an ods, where one tag can stand for a million rows. Blank ones may repeat if nothing follows them."""
    row = column = cells = 0
    merges: _Merges = {}
    name = ""

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, cells, name
        if tag == "table:table":
            row, name = 0, attributes.get("table:name", "")
        elif tag == "table:table-row":
            row, column = row + int(attributes.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                merges.setdefault(name, []).append((row - 1, row + height - 2, column))
            column, cells = column + int(attributes.get("table:number-columns-repeated", 1)), cells + 1
            if cells > MAX_CELLS or ("office:value-type" in attributes and (row > MAX_ROWS or column > MAX_COLUMNS)):
                raise Unreadable(Cause.SHEET_TOO_LARGE)

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    parser.ParseFile(content)
    return merges
