"""xlsx, xls and ods.

calamine lays a sheet out in full, so a tiny file with one far-off cell can ask for 3 GB, and a failed allocation
ends the whole process. It therefore runs in a process of its own, where that cannot stop the tournament.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import IO
from xml.parsers import expat

from registration.importing.files.formatting import with_formatting
from registration.importing.files.sheets import LONGEST_CELL, Sheet, make_sheet
from registration.importing.findings import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Cause, Finding, Unreadable
from tournament.limits import MAX_UNPACKED_BYTES, MEGABYTE

ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_MEMORY = 256 * MEGABYTE
MAX_SECONDS = 20


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, COMPOUND_FILE))


def read_workbook(content: bytes) -> list[Sheet]:
    if content.startswith(ZIP):
        _check_archive(content)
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
    sheets = [make_sheet(name, records) for name, records in answer.items() if records is not None]
    hidden = [Sheet(name, [], Finding(Cause.HIDDEN_SHEET, name)) for name, records in answer.items() if records is None]
    return with_formatting(sheets, content) + hidden


def _check_archive(content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Unreadable(Cause.UNPACKS_TOO_LARGE)
            if "content.xml" in archive.namelist():
                if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                    raise Unreadable(Cause.PASSWORD)
                _check_extent(archive.open("content.xml"))
            elif not any(name.lower().startswith("xl") for name in archive.namelist()):
                raise Unreadable(Cause.NOT_A_LIST)
    except Unreadable:
        raise
    except Exception:
        # zipfile and its decompressors have no common error for a damaged archive.
        raise Unreadable(Cause.DAMAGED) from None


def _check_extent(content: IO[bytes]) -> None:
    """Measures an ods, where one tag can stand for a million rows. Blank ones may repeat if nothing follows them."""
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
