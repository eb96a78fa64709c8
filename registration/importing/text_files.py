"""CSV and tab-separated text: its encoding, its separator and its cells."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from registration.importing.findings import Cause, Unreadable
from registration.importing.headings import read_heading
from registration.importing.sheets import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Sheet, make_sheet
from tournament.formulas import FORMULA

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
BYTE_ORDER_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
POLISH_LETTERS = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ"
# A tie goes to the one that is least likely to be part of a cell.
SEPARATORS = "\t;|,"
SAMPLE = 20_000
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
FORMULA_GUARD = re.compile(f"^'(?={FORMULA.pattern})")


def detect_encoding(content: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if content.startswith(mark):
            return encoding
    start = content[:SAMPLE]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(odd - even) > len(start) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    with suppress(UnicodeDecodeError):
        content.decode("utf-8")
        return "utf-8"
    if _is_cyrillic(content[: 10 * SAMPLE]):
        return "cp1251"
    accented = content.translate(None, bytes(range(128)))[:SAMPLE]
    # UTF-8 stays in the running, because one damaged byte should spoil one name and not all of them.
    return max(("cp1250", "iso-8859-2", "cp852", "utf-8"), key=lambda encoding: _polishness(accented, encoding))


def _is_cyrillic(content: bytes) -> bool:
    """Whether it is Windows-1251, where whole words are bytes past ASCII. A Polish word has Latin letters too."""
    words = re.findall(rb"[A-Za-z\x80-\xff]{4,}", content)
    accented = [word for word in words if not word.isascii()]
    cyrillic = [word for word in accented if re.fullmatch(r"[а-яёіїєґ’]+", word.decode("cp1251", "replace").lower())]
    return len(cyrillic) > max(1, len(accented) / 2)


def _polishness(accented: bytes, encoding: str) -> float:
    letters = accented.decode(encoding, "replace")
    return sum(map(letters.count, POLISH_LETTERS)) / len(letters)


def read_text(text: str) -> Sheet:
    # Excel can save a million rows of nothing but separators below a list.
    text = text.lstrip("\ufeff").rstrip(f"{SEPARATORS} \r\n\x1a")
    _refuse_other_formats(text[:SAMPLE])
    if declared := re.match(r'"?sep=([^"\r\n])"?[\t;,]*(?:\r\n?|\n)', text):
        # Excel does not show this line, so it has no row number.
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(SEPARATORS, key=lambda separator: _fit(text[:SAMPLE], separator))
    if text.count(separator) > MAX_CELLS:
        raise Unreadable(Cause.SHEET_TOO_LARGE)
    records = list(islice(_records(text, separator), MAX_ROWS + 1))
    if len(records) > MAX_ROWS:
        raise Unreadable(Cause.SHEET_TOO_LARGE)
    return make_sheet("", records)


def _refuse_other_formats(start: str) -> None:
    if re.match(r"\s*<(!doctype|html|table|\?xml|meta)", start, re.IGNORECASE):
        raise Unreadable(Cause.WEB_PAGE)
    controls = len(re.findall(r"[\x00-\x08\x0e-\x1f]", start))
    if controls > 3 + len(start) / 50 or re.match(r'%PDF|\{\\rtf|[\[{\s]*\{\s*"', start):
        raise Unreadable(Cause.NOT_A_LIST)


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """Scores a separator by the headings that it brings out, and then by the rows that it splits."""
    records = list(islice(csv.reader(io.StringIO(sample, newline=""), delimiter=separator), 30))
    headings = [{found.role for cell in cells[:MAX_COLUMNS] if (found := read_heading(cell))} for cells in records]
    return max([1, *map(len, headings)]), sum(len(cells) > 1 for cells in records)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """Each row's cells. A stray quotation mark would swallow the rows after it without a word, so that is refused."""
    lines: list[str] = []

    def remembered() -> Iterator[str]:
        for line in io.StringIO(text + "\n", newline=""):
            lines.append(line)
            yield line

    number = 1
    try:
        for cells in csv.reader(remembered(), delimiter=separator, skipinitialspace=True):
            if len(lines) > 1:
                list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
                # Two ditto marks make a well-formed cell of everything between them.
                if any(cell[:1] in (separator, "\r", "\n") and cell[-1] == separator for cell in cells):
                    raise Unreadable(Cause.OPEN_QUOTE, number)
            yield [FORMULA_GUARD.sub("", cell) if cell.startswith("'") else cell for cell in cells]
            lines.clear()
            number += 1
    except csv.Error:
        raise Unreadable(Cause.OPEN_QUOTE if len(lines) > 1 else Cause.NOT_A_LIST, number) from None
