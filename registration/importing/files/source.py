"""From a file's bytes to its sheets. The content says what kind of file it is; its name may lie."""

from dataclasses import dataclass

from registration.importing.files.text import detect_encoding, read_text
from registration.importing.files.workbooks import is_workbook, read_workbook
from registration.importing.findings import Cause, Finding, Unreadable
from registration.importing.sheets import Sheet
from tournament.limits import MAX_FILE_BYTES


@dataclass(frozen=True)
class Source:
    # Only those that hold something.
    sheets: list[Sheet]
    # Blank for a workbook.
    encoding: str
    # Of a text file, which may turn out to be e-mails or typed lines.
    text: str = ""
    hidden_sheets: tuple[Finding, ...] = ()


def open_source(content: bytes, encoding: str = "") -> Source:
    if len(content) > MAX_FILE_BYTES:
        raise Unreadable(Cause.FILE_TOO_LARGE)
    if is_workbook(content):
        sheets, encoding, text = read_workbook(content), "", ""
    else:
        encoding = encoding or detect_encoding(content)
        text = content.decode(encoding, "replace")
        sheets = [read_text(text)]
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return Source(filled, encoding, text, tuple(s.unread for s in sheets if s.unread and not s.rows))
    raise Unreadable(Cause.EMPTY)
