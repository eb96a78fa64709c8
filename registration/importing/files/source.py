"""From a file's bytes to its sheets. The content says what kind of file it is; its name may lie."""

import codecs
import csv
import io
import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice, tee
from pathlib import Path

from registration.importing.findings import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Cause, Finding, Unreadable
from registration.importing.layout import LONGEST_CELL, Row, Sheet
from tournament.limits import MAX_FILE_BYTES, MAX_UNPACKED_BYTES, MEGABYTE
from tournament.polish import tidy
from tournament.web.spreadsheets import FORMULA

ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1250": "Windows-1250",
    "iso-8859-2": "ISO-8859-2",
    "cp852": "DOS (852)",
    "mac-latin2": "Mac (Central European)",
    "cp1252": "Windows-1252",
    "cp1251": "Windows-1251 (Кирилиця)",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
}
# With more to choose from, Polish lists are taken for other languages.
DETECTED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1250", "iso8859_2", "cp852", "cp1251"]
SEPARATORS = "\t;|,"
ZIP, COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_MEMORY, MAX_SECONDS = 256 * MEGABYTE, 20
SAMPLE = 20_000
SAMPLE_LINES = 30
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
FORMULA_GUARD = re.compile(f"^'(?={FORMULA.pattern})")
_DITTO = re.compile(
    r"""(?i)[-–—~ ]*(["”“„″〃]{1,2}|''|,,|\|\||//)[-–—~ ]*|[-–—] ?(ii|ll) ?[-–—]|j\.? ?w\.?|jak wyżej|ditto"""
)


def read_sheets(content: bytes, encoding: str = "") -> list[Sheet]:
    if len(content) > MAX_FILE_BYTES:
        raise Unreadable(Cause.FILE_TOO_LARGE, MAX_FILE_BYTES // MEGABYTE)
    if content.startswith((ZIP, COMPOUND_FILE)):
        return _read_workbook(content)
    encoding = encoding or _encoding_of(content)
    text = content.decode(encoding, "replace").lstrip("\ufeff")
    # Excel can save a million rows of nothing but separators below a list.
    end = len(text.rstrip(f"{SEPARATORS} \r\n\x1a"))
    text = text[:end] + re.split(r"[\r\n]", text[end : end + MAX_COLUMNS])[0]
    start = text[:SAMPLE]
    if re.match(r"\s*<(!doctype|html|table|\?xml|meta)", start, re.IGNORECASE):
        raise Unreadable(Cause.WEB_PAGE)
    controls = len(re.findall(r"[\x00-\x08\x0e-\x1f]", start))
    if controls > 3 + len(start) / 50 or re.match(r'%PDF|\{\\rtf|[\[{\s]*\{\s*"', start):
        raise Unreadable(Cause.NOT_A_LIST)
    return [Sheet("", _sheet("", _records(*_with_separator(text))).rows, text=text, encoding=encoding)]


def _sheet(name: str, records: Iterable[Sequence[str]], flags: Iterable[tuple[int, str, str]] = ()) -> Sheet:
    """`flags` are each a row's number, a cause's name and its text. Row 0 stands for the whole sheet."""
    rows, flagged = [], defaultdict(list)
    for number, cause, text in flags:
        flagged[number].append(Finding(Cause[cause], tidy(text[:LONGEST_CELL])))
    for number, record in enumerate(records, 1):
        cells = {column: tidy(cell[:LONGEST_CELL]) for column, cell in enumerate(record) if cell}
        repeats = frozenset(c for c, cell in cells.items() if len(cell) < 12 and _DITTO.fullmatch(cell))
        row = Row(number, cells | dict.fromkeys(repeats, ""), len(record), flagged[number], repeats)
        if number > MAX_ROWS or max(row.cells, default=0) >= MAX_COLUMNS:
            raise Unreadable(Cause.SHEET_TOO_LARGE)
        rows += [row] if row.cells else []
    return Sheet(name, rows, next(iter(flagged[0]), None))


def _read_workbook(content: bytes) -> list[Sheet]:
    """calamine lays a sheet out in full, so a tiny file with one far-off cell can ask for 3 GB, and a failed allocation
    ends the whole process. It therefore runs in a process of its own, where that cannot stop the tournament.
    """
    limits = map(str, (MAX_MEMORY, MAX_UNPACKED_BYTES, MAX_ROWS, MAX_COLUMNS, MAX_CELLS, LONGEST_CELL))
    # -P keeps the script's neighbours from hiding modules of the same name.
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), *limits]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise Unreadable(Cause.SHEET_TOO_LARGE) from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()
        is_too_large = re.search("memory allocation|MemoryError|limit exceeded", said)
        cause = Cause.__members__.get(said, Cause.SHEET_TOO_LARGE if is_too_large else Cause.DAMAGED)
        # The limit is for the one sentence that names it.
        raise Unreadable(cause, MAX_UNPACKED_BYTES // MEGABYTE)
    return [_sheet(*sheet) for sheet in json.loads(done.stdout)]


def _encoding_of(content: bytes) -> str:
    """Its key in `ENCODINGS`."""
    from charset_normalizer import from_bytes

    matches = from_bytes(content, cp_isolation=DETECTED, preemptive_behaviour=False, threshold=1)
    # Of a short list with ticks or two alphabets, the library may rank a code page above valid UTF-8.
    found = next((one for one in matches if one.encoding == "utf_8" and one.multi_byte_usage), matches.best())
    name = codecs.lookup(found.encoding if found else "utf-8").name
    if name == "utf-16":
        return "utf-16-be" if content.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    return name.replace("iso8859", "iso-8859")


def _with_separator(text: str) -> tuple[str, str]:
    """The text of the rows, and what parts their cells."""
    from clevercsv import Detector

    if declared := re.match(r'"?sep=([^"\r\n])"?[\t;,]*(?:\r\n?|\n)', text):
        # Excel does not show this line, so it has no row number.
        return text[declared.end() :], declared[1]
    # The library refuses a null character.
    sample = "\n".join(reduce(_with_dittos, SEPARATORS, text[:SAMPLE]).replace("\0", "").splitlines()[:SAMPLE_LINES])
    dialect = Detector().detect(sample, delimiters=SEPARATORS)
    return text, (dialect and dialect.delimiter) or "\t"


def _with_dittos(text: str, separator: str) -> str:
    """Where every quotation mark is a cell of its own, they quote nothing.

    Two of them may also quote a lone separator or line break. They do, if that leaves their rows as wide as the rest.
    """
    ends = rf"{re.escape(separator)}\r\n"
    marked = re.sub(rf'(?<![^{ends}])[ -]{{0,3}}"[ -]{{0,3}}(?![^{ends}])', "〃", text)
    rows = re.sub(rf'(?<![^{ends}])"[ {ends}]+"(?![^{ends}])', "〃", text).splitlines()
    widest = max((row.count(separator) for row in rows if "〃" not in row), default=0)
    are_quotes = not any('"' in row or ("〃" in row and row.count(separator) != widest) for row in rows)
    return text if '"' in marked or are_quotes else marked


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """Each row's cells. A stray quotation mark would swallow the rows after it without a word, so that is refused."""
    if text.count(separator) > MAX_CELLS:
        raise Unreadable(Cause.SHEET_TOO_LARGE)
    lines, again = tee(io.StringIO(_with_dittos(text, separator) + "\n", newline=""))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, start = 1, 0
    try:
        for cells in reader:
            if (spanned := list(islice(again, reader.line_num - start)))[1:]:
                list(csv.reader(spanned, reader.dialect, strict=True))
                # Two ditto marks make a well-formed cell of everything between them.
                if any(cell[:1] in (separator, "\r", "\n") and cell[-1] == separator for cell in cells):
                    raise Unreadable(Cause.OPEN_QUOTE, number)
            yield [FORMULA_GUARD.sub("", cell) if cell.startswith("'") else cell for cell in cells]
            number, start = number + 1, reader.line_num
    except csv.Error:
        raise Unreadable(Cause.OPEN_QUOTE if reader.line_num > start + 1 else Cause.NOT_A_LIST, number) from None
