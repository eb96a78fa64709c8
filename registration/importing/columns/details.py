"""A person's plain details: the phone, what staff tick, and the e-mail, town, note and fee, if the event asks."""

import re
import unicodedata
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from registration.importing.columns.base import Column, Difference, PersonCells, match_heading
from registration.importing.findings import Cause, Finding, Topic, Words
from registration.importing.layout import Layout
from registration.importing.listed import UNUSED, EventFacts, ListedPerson, Role
from registration.importing.phrases.marks import read_mark
from registration.importing.phrases.words import ABOUT_PARENT
from registration.models import Person
from registration.phones import normalise_phone, readable_phone

_PHONE = r"(telefon|tel\b|komork|kom\b|(tele)?phone|mobile|numer kontaktowy|nr kontaktowy|contact number)"
SCIENTIFIC = re.compile(r"(\d)(?:[.,](\d+))?E\+?(\d{1,2})", re.IGNORECASE)
_COUNTRIES = {"UA": _("Ukraine (+380)"), "PL": _("Poland (+48)")}
_PAID = {"paid", *(f"{start}placon{end}" for start in ("o", "za", "w") for end in "eoay")}


class Phone(Column):
    role, attribute = Role.PHONE, "phone"
    headings = ((role, _PHONE, rf"^(?!.*\b{ABOUT_PARENT})"), (role, _PHONE))

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        """Sets the first phone that can be read. One that cannot is only a remark."""
        for text in (cell.text for cell in cells.filled(Role.PHONE) if not listed.phone):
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

    def text(self, value: str) -> str:
        return readable_phone(value)


class Extra(Column):
    """A text, whose role is named after its field."""

    def __init__(self, role: Role, heading: str) -> None:
        self.role, self.attribute, self.headings = role, role.value, [(role, heading)]

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        text = "; ".join(dict.fromkeys(cell.text for cell in cells.filled(self.role)))
        longest = next(field.max_length for field in Person._meta.fields if field.name == self.role)
        setattr(listed, self.role, text[:longest])
        if text != text[:longest]:
            listed.remarks.append(Finding(Cause.CUT_SHORT, text))


class Email(Extra):
    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        for cell in cells.filled(self.role):
            try:
                Person._meta.get_field("email").run_validators(cell.text)
            except ValidationError:
                listed.remarks.append(cell.finding(Cause.BAD_EMAIL))
            else:
                listed.email = listed.email or cell.text


class Tick(Extra):
    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        also, until = _PAID if self.role == Role.PAID else (), (listed.remarks, Cause.UNKNOWN_MARK)
        marks = {cell.settle(cell.key in also or read_mark(cell.key), until) for cell in cells.filled(self.role)}
        setattr(listed, self.role, marks == {True})

    def differences(self, earlier: ListedPerson, later: ListedPerson) -> list[Difference]:
        """An update only ever adds a payment. It takes back nothing that staff have ticked since."""
        return super().differences(earlier, later) if self.role == Role.PAID and later.paid else []

    def exported(self, facts: EventFacts, *, blank: bool) -> list[Words]:
        return super().exported(facts, blank=blank) if self.role == Role.PAID or not blank else []


# These take only a column that nothing else reads, and only if the event asks for them.
EXTRA_COLUMNS = (
    Email(Role.EMAIL, r"^(twoj |your )?(adres |kontaktowy |contact |parents? )?(e ?)?mail"),
    Extra(Role.TOWN, r"^(miejscowosc|miasto|miejsce zamieszkania|town|city)\b(?! (i data|urodzenia|of birth))"),
    Extra(Role.STAFF_NOTE, r"^(notatk|uwagi|komentarz|staff note|notes?\b|comments?\b)"),
    Tick(Role.PAID, r"^(czy )?(wpisowe|oplac|oplata|zaplac|wplata|wplac|(entry )?fee\b|paid\b)"),
)


def extra_role(layout: Layout, column: int) -> Role | None:
    """The extra that an unused column holds, whether or not the event asks for it."""
    found = match_heading(layout.headings[column], [rule for extra in EXTRA_COLUMNS for rule in extra.headings])
    return found[0] if found and layout.roles[column] in UNUSED and column not in layout.chosen else None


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
    """Each phone in a text, as it is written there. Only a space may part two. "4,850000001E+10" holds none."""
    for run in re.findall(r"\(?\+?\d[\d ().-]{5,60}\d(?!\d*[eE]\+?\d)", text)[:20]:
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
