"""A person's phone."""

import re

from registration.importing.columns.cells import Cells
from registration.importing.entries import Entry
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.phrases.headings import Role
from registration.importing.phrases.phones import SCIENTIFIC, as_ukrainian, whole_phone, written_phones

POLISH, UKRAINIAN = "PL", "UA"


def read_phone(cells: Cells, entry: Entry) -> None:
    """Sets the first phone that can be read. One that cannot is only a remark."""
    for _, cell in cells.filled(Role.PHONE):
        phone = whole_phone(cell)
        written = cell if phone else next(written_phones(cell), cell)
        if ukrainian := as_ukrainian(written):
            readings = {UKRAINIAN: ukrainian, POLISH: whole_phone(written)}
            options = [country for country, reading in readings.items() if reading]
            phone = readings.get(cells.reader.ask(Topic.PHONE, None, written, options, re.sub(r"\D", "", written)))
            entry.remarks += [] if phone else [Finding(Cause.PHONE_COUNTRY, written)]
        elif not phone and (phone := whole_phone(written)):
            if not re.fullmatch(r"(?i)(tel|kom)\.?:?", cell.replace(written, "").strip()):
                entry.remarks.append(Finding(Cause.PHONE_PICKED, cell))
        elif not phone:
            entry.remarks.append(Finding(Cause.ROUNDED_PHONE if SCIENTIFIC.fullmatch(cell) else Cause.BAD_PHONE, cell))
        if phone:
            entry.phone = phone
            return
