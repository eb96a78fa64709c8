"""The time of sign-up, which sets the order for seats."""

from collections.abc import Sequence

from registration.importing.columns.cells import Cells
from registration.importing.entries import Entry
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.phrases import dates
from registration.importing.phrases.headings import Role

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"


def read_time(cells: Cells, entry: Entry) -> None:
    reader, filled = cells.reader, cells.filled(Role.TIME)
    if not filled:
        entry.remarks += [Finding(Cause.NO_TIME)] if reader.columns(Role.TIME) else []
        return
    column, cell = filled[0]
    month_first = reader.month_comes_first(column)
    if month_first is None and dates.depends_on_order(cell):
        if not (order := reader.ask(Topic.DATE_ORDER, column, cell, (DAY_FIRST, MONTH_FIRST))):
            entry.remarks.append(Finding(Cause.DATE_ORDER, cell))
            return
        month_first = order == MONTH_FIRST
    if ":" not in cell:
        cell = " ".join([cell, *(hour for _, hour in cells.filled(Role.CLOCK))])
    moment = dates.read_recent_moment(cell, month_first=bool(month_first), today=reader.setting.day)
    if moment and dates.is_of_this_century(moment):
        entry.signed_up_at = moment.replace(tzinfo=moment.tzinfo or reader.setting.zone)
    else:
        entry.remarks.append(Finding(Cause.BAD_TIME, cell))


def place_unread_times(entries: Sequence[Entry]) -> None:
    """Gives a row whose time cannot be read its neighbour's, so that it does not go to the back of the queue."""
    neighbour = next((entry.signed_up_at for entry in entries if entry.signed_up_at), None)
    for entry in entries:
        if any(remark.cause in (Cause.BAD_TIME, Cause.DATE_ORDER) for remark in entry.remarks):
            entry.signed_up_at = neighbour
        neighbour = entry.signed_up_at or neighbour
