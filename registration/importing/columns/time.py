"""The time of sign-up, which sets the order for seats."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.base import Column
from registration.importing.columns.reader import PersonCells, Role
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.listed import ListedPerson
from registration.importing.phrases import dates
from registration.models import Person

_ORDERS = {"day-first": _("day/month/year"), "month-first": _("month/day/year")}


class Time(Column):
    role = Role("time", pgettext_lazy("column", "Time of sign-up"))
    HOUR = Role("clock", pgettext_lazy("column", "Hour, beside a date"))
    precedence = 8
    headings = (
        (role, r"(sygnatura czasowa|znacznik czasu|time ?stamp|(godzina|czas) ukonczenia|completion time|submitted)"),
        (role, r"(data|czas|date|time|kiedy)\b", r"(zglosz|zapis|rejestr|wplyn|wplyw|wysla|sign|regist|submi)"),
        (role, r"^(data|date|data i (godzina|czas)|date (and )?time|signed up( at| on)?|created( at)?|received)$"),
        (role, r"^(godzina rozpoczecia|start time|zgloszono|wyslano|wyslane|sent)$"),
        (HOUR, r"^(godzina|godz|czas|time|hour)( zgloszenia| zapisu)?$"),
    )

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader, filled = cells.reader, cells.filled(Time.role)
        if not filled:
            listed.remarks += [Finding(Cause.NO_TIME)] if reader.columns(Time.role) else []
            return
        column, text = filled[0].column, filled[0].text
        month_first = reader.month_comes_first(column)
        if month_first is None and dates.depends_on_order(text):
            if not (order := reader.ask(Topic.DATE_ORDER, column, text, _ORDERS, (listed.remarks, Cause.DATE_ORDER))):
                return
            month_first = order == "month-first"
        if ":" not in text:
            text = " ".join([text, *(hour.text for hour in cells.filled(Time.HOUR))])
        listed.signed_up_at = dates.time_of_signup(text, bool(month_first), reader.facts.day, reader.facts.zone)
        listed.remarks += [] if listed.signed_up_at else [Finding(Cause.BAD_TIME, text)]

    def export(self, person: Person) -> list[str]:
        return [timezone.localtime(person.player.signed_up_at).strftime("%Y-%m-%d %H:%M:%S")]


def place_unread_times(people: Sequence[ListedPerson]) -> None:
    """Gives a row whose time cannot be read its neighbour's, so that it does not go to the back of the queue."""
    neighbour = next((listed.signed_up_at for listed in people if listed.signed_up_at), None)
    for listed in people:
        if any(remark.cause in (Cause.BAD_TIME, Cause.DATE_ORDER) for remark in listed.remarks):
            listed.signed_up_at = neighbour
        neighbour = listed.signed_up_at or neighbour
