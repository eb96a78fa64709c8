"""The columns beyond the sign-up itself: what staff tick, and the e-mail, town, note and fee, if the event asks."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.base import Column, Difference, Turn, match_heading
from registration.importing.columns.reader import IGNORED, NOTES, Cell, Layout, PersonCells, Role
from registration.importing.findings import Cause, Finding, Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.phrases.yes_or_no import read_mark
from registration.models import Person

_PAID = {"paid", *(f"{start}placon{end}" for start in ("o", "za", "w") for end in "eoay")}


class _Extra(Column):
    """Its role is named after its field. It takes only a column that nothing else reads, if the event asks for it."""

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
        listed.paid = _is_ticked(cells.filled(self.role), listed, also=_PAID)

    def differences(self, earlier: ListedPerson, later: ListedPerson) -> list[Difference]:
        """A list never takes back a payment that staff have ticked since."""
        return super().differences(earlier, later) if later.paid else []


class _Tick(Column):
    """Only the export has it, and an update leaves it alone."""

    precedence, read_in = 2, Turn.LAST

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        setattr(listed, self.role, _is_ticked(cells.filled(self.role), listed))

    def stored(self, person: Person) -> Any:
        return getattr(person, self.role) or getattr(person.player, self.role)

    def blank(self, facts: EventFacts) -> list[Words]:
        return []


class Exempt(_Tick):
    role = Role("exempt", pgettext_lazy("column", "Exempt from the minimum"))
    headings = ((role, r"(exempt|zwolnien)"),)


class Hidden(_Tick):
    role = Role("hidden", pgettext_lazy("column", "Name hidden in public"))
    headings = ((role, r"(hidden|ukryt|ukryj)"),)


EXTRA_COLUMNS = (Email(), Town(), StaffNote(), Paid())
_RULES = [(column.role, column.heading) for column in EXTRA_COLUMNS]


def extras_among_unused(layout: Layout) -> Iterator[tuple[int, Role]]:
    for column in layout.columns(IGNORED, NOTES):
        if column not in layout.chosen and (found := match_heading(layout.headings[column], _RULES)):
            yield column, found[0]


def with_extra_columns(layout: Layout, facts: EventFacts) -> Layout:
    asked = {column: role for column, role in extras_among_unused(layout) if role in facts.extras}
    return replace(layout, roles=[asked.get(column, role) for column, role in enumerate(layout.roles)])


def _is_ticked(cells: list[Cell], listed: ListedPerson, also: Container[str] = ()) -> bool:
    """Whether there are cells, and each is a yes or one of those words."""
    marks = ((cell, cell.key in also or read_mark(cell.key)) for cell in cells)
    settled = [cell.settle(mark, (listed.remarks, Cause.UNKNOWN_MARK)) for cell, mark in marks]
    return bool(settled) and all(settled)
