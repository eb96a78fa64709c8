"""What staff tick for a person. Only the export has these columns, and an update leaves them alone."""

from typing import Any

from django.utils.translation import pgettext_lazy

from registration.importing.columns.base import Column, Turn
from registration.importing.columns.reader import PersonCells, Role
from registration.importing.findings import Cause, Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.phrases.yes_or_no import read_mark
from registration.models import Person


class _Tick(Column):
    precedence, read_in = 2, Turn.LAST

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        until = listed.remarks, Cause.UNKNOWN_MARK
        marks = [cell.ask_mark(until) if (m := read_mark(cell.key)) is None else m for cell in cells.filled(self.role)]
        setattr(listed, self.role, bool(marks) and all(marks))

    def stored(self, person: Person) -> Any:
        return getattr(person, self.role)

    def blank(self, facts: EventFacts) -> list[Words]:
        return []


class Exempt(_Tick):
    role = Role("exempt", pgettext_lazy("column", "Exempt from the minimum"))
    headings = ((role, r"(exempt|zwolnien)"),)


class Hidden(_Tick):
    role = Role("hidden", pgettext_lazy("column", "Name hidden in public"))
    headings = ((role, r"(hidden|ukryt|ukryj)"),)
