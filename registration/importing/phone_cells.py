"""Phones as spreadsheets and people leave them in a cell."""

import re
import unicodedata

from registration.phones import normalise_phone

SCIENTIFIC = re.compile(r"(\d)(?:[.,](\d+))?E\+?(\d{1,2})", re.IGNORECASE)


def whole_phone(cell: str) -> str | None:
    """The cell as one number, undoing what a spreadsheet does to numbers where no digit was lost."""
    text = unicodedata.normalize("NFKC", cell).strip("'=\"")
    if match := SCIENTIFIC.fullmatch(text):
        first, rest, power = match.groups("")
        return normalise_phone(first + rest) if len(rest) == int(power) else None
    text = re.sub(r"(?<=\d{3})[.,]0{1,2}$", "", text)
    return normalise_phone(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text) or None


def phone_among_words(cell: str) -> str | None:
    """The first number of "500 000 001 (mama), 500 000 002"."""
    if SCIENTIFIC.fullmatch(cell):
        return None
    first = re.search(r"\(?\+?\d[\d ().-]{5,}\d", cell)
    return normalise_phone(first[0]) if first else None
