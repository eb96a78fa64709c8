"""A person's phone, as spreadsheets and people leave it in a cell."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.base import Column
from registration.importing.columns.reader import PersonCells, Role
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.listed import ListedPerson
from registration.importing.phrases.words import ABOUT_PARENT
from registration.phones import normalise_phone, readable_phone

_PHONE = r"(telefon|tel\b|komork|kom\b|(tele)?phone|mobile|numer kontaktowy|nr kontaktowy|contact number)"
SCIENTIFIC = re.compile(r"(\d)(?:[.,](\d+))?E\+?(\d{1,2})", re.IGNORECASE)
_COUNTRIES = {"UA": _("Ukraine (+380)"), "PL": _("Poland (+48)")}


class Phone(Column):
    role = Role("phone", pgettext_lazy("column", "Phone"))
    attribute, fields, precedence, adds_up = "phone", ("phone",), 4, True
    headings = ((role, _PHONE, rf"^(?!.*\b{ABOUT_PARENT})"), (role, _PHONE))

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        """Sets the first phone that can be read. One that cannot is only a remark."""
        for text in (cell.text for cell in cells.filled(Phone.role) if not listed.phone):
            written = text if (phone := whole_phone(text)) else next(written_phones(text), text)
            phone = phone or whole_phone(written)
            if ukrainian := as_ukrainian(written):
                readings, until = {"UA": ukrainian, "PL": phone}, (listed.remarks, Cause.PHONE_COUNTRY)
                options = {country: _COUNTRIES[country] for country, reading in readings.items() if reading}
                digits = re.sub(r"\D", "", written)
                phone = readings.get(cells.reader.ask(Topic.PHONE, None, written, options, until, digits))
            elif not phone:
                cause = Cause.ROUNDED_PHONE if SCIENTIFIC.fullmatch(text) else Cause.BAD_PHONE
                listed.remarks.append(Finding(cause, text))
            elif not re.fullmatch(r"(?i)((tel|kom)\.?:?)?", text.replace(written, "").strip()):
                listed.remarks.append(Finding(Cause.PHONE_PICKED, text))
            listed.phone = phone or ""

    def text(self, value: Any) -> str:
        return readable_phone(value)


def whole_phone(cell: str) -> str | None:
    """The cell as one number, undoing what a spreadsheet does to numbers where no digit was lost."""
    text = unicodedata.normalize("NFKC", cell).strip("'=\"")
    if match := SCIENTIFIC.fullmatch(text):
        first, rest, power = match.groups("")
        return whole_phone(first + rest) if len(rest) == int(power) else None
    text = re.sub(r"(?<=\d{3})[.,]0{1,2}$", "", text)
    # A spreadsheet drops the plus. Polish numbers are read without it anyway.
    text = re.sub(r"^(?=380(\D*\d){9}$)", "+", text)
    return normalise_phone(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text) or None


def written_phones(text: str) -> Iterator[str]:
    """Each phone in a text, as it is written there. Only a space may part two of them."""
    if SCIENTIFIC.fullmatch(text):
        return
    for run in re.findall(r"\(?\+?\d[\d ().-]{5,60}\d", text)[:20]:
        groups = run.split()
        while groups:
            starts = (" ".join(groups[:count]) for count in range(min(len(groups), 7), 0, -1))
            found = next((start for start in starts if len(re.findall(r"\d", start)) >= 9 and whole_phone(start)), "")
            if not found:
                break
            yield found
            groups = groups[len(found.split()) :]


def as_ukrainian(written: str) -> str | None:
    """The number as a Ukrainian mobile, if it is written like one: 067 123 45 67.

    Poles who still add a zero set it apart: 0 500 000 001.
    """
    digits = re.sub(r"\D", "", written)
    if len(digits) == 10 and re.match(r"\(?0\d", written) and re.match(r"0(39|50|6[3678]|7[357]|9)", digits):
        return normalise_phone(f"+38{digits}")
    return None
