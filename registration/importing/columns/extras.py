"""The columns that are read only in an event that asks for them: e-mail, town, staff note, and who has paid."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from registration.importing.columns.base import Column, Difference, match_heading
from registration.importing.columns.reader import IGNORED, NOTES, Layout, PersonCells, Role
from registration.importing.findings import Cause, Finding, Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.phrases.yes_or_no import read_mark
from registration.models import Person


class _Extra(Column):
    """Its role is named after its field. It takes only a column that nothing else reads."""

    heading: str

    def __init__(self) -> None:
        self.attribute, self.fields = self.role, (str(self.role),)

    def roles(self, facts: EventFacts) -> Mapping[str, Words]:
        return {self.role: self.role.label} if self.role in facts.extras else {}

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        text = "; ".join(dict.fromkeys(cell.text for cell in cells.filled(self.role)))
        longest = next(field.max_length for field in Person._meta.fields if field.name == self.role)
        setattr(listed, self.role, text[:longest])
        if text != text[:longest]:
            listed.remarks.append(Finding(Cause.CUT_SHORT, text))


class Email(_Extra):
    role = Role("email", _("E-mail"))
    heading = r"^(twoj |your )?(adres |kontaktowy |contact |parents? )?(e ?)?mail"

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        for cell in cells.filled(self.role):
            try:
                Person._meta.get_field("email").run_validators(cell.text)
            except ValidationError:
                listed.remarks.append(cell.finding(Cause.BAD_EMAIL))
            else:
                listed.email = listed.email or cell.text


class Town(_Extra):
    role = Role("town", _("Town"))
    heading = r"^(miejscowosc|miasto|miejsce zamieszkania|town|city)\b(?! (i data|urodzenia|of birth))"


class StaffNote(_Extra):
    role = Role("note", _("Staff note"))
    heading = r"^(notatk|uwagi|komentarz|staff note|notes?\b|comments?\b)"


class Paid(_Extra):
    role = Role("paid", _("Fee paid"))
    heading = r"^(czy )?(wpisowe|oplac|oplata|zaplac|wplata|wplac|(entry )?fee\b|paid\b)"

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        marks = []
        for cell in cells.filled(self.role):
            mark = True if re.fullmatch(r"(o|za|w)placon[eoay]|paid", cell.key) else read_mark(cell.key)
            marks.append(cell.ask_mark((listed.remarks, Cause.UNKNOWN_MARK)) if mark is None else mark)
        listed.paid = bool(marks) and all(marks)

    def differences(self, earlier: ListedPerson, later: ListedPerson) -> list[Difference]:
        """A list never takes back a payment that staff have ticked since."""
        return super().differences(earlier, later) if later.paid else []


EXTRA_COLUMNS = (Email(), Town(), StaffNote(), Paid())
_RULES = [(column.role, column.heading) for column in EXTRA_COLUMNS]


def extras_among_unused(layout: Layout) -> Iterator[tuple[int, Role]]:
    for column in layout.columns(IGNORED, NOTES):
        if column not in layout.chosen and (found := match_heading(layout.headings[column], _RULES)):
            yield column, found[0]


def with_extra_columns(layout: Layout, facts: EventFacts) -> Layout:
    asked = {column: role for column, role in extras_among_unused(layout) if role in facts.extras}
    return replace(layout, roles=[asked.get(column, role) for column, role in enumerate(layout.roles)])
