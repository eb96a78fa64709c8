"""Whether someone is under 18. They are an adult only when the whole cell, and its heading, are understood."""

import re

from registration.importing import dates
from registration.importing.cells import NO, YES, Cells, Table
from registration.importing.entries import Entry
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.headings import AGES, Role
from registration.importing.marks import NOT_APPLICABLE, read_mark
from registration.importing.meanings import is_plain_heading, speaks_to_the_sender
from registration.importing.names import is_first_name
from registration.importing.sheets import letter

_MARKS = {
    **dict.fromkeys(("tak", "t", "yes", "y", "true", "prawda", "1", "x", "×", "v", "+", "checked", *"✓✔√☑☒✅"), True),
    **dict.fromkeys(("nie", "n", "no", "false", "falsz", "0", "unchecked", *"-–—☐"), False),
}


def read_age(cells: Cells, entry: Entry, beside_name: str = "") -> None:
    """`beside_name` is an age from the name's own cell, as in "Olek Sroka (12 lat)"."""
    table = cells.table
    entry.years = dates.years_by_age(beside_name, table.setting.day) if beside_name else None
    verdicts, unclear = {dates.is_minor(entry.years)} - {None}, False
    for column, cell in cells.under(*AGES):
        years = table.once(_years, table, column, cell)
        minor = dates.is_minor(years) if years else table.once(_stated, table, column, cell)
        if minor is None and not table.is_nothing(cell):
            minor = _ask(table, column, cell)
            if minor is None:
                entry.remarks.append(Finding(Cause.UNCLEAR_AGE, cell, letter(column)))
                # A year of birth that leaves it open does not speak against another column.
                unclear = unclear or not years
        elif minor is not None and not _is_about_the_player(cells, entry, column, minor=minor):
            continue
        entry.years = years or entry.years
        verdicts |= {minor} - {None}
    if len(verdicts) > 1:
        entry.remarks.append(Finding(Cause.AGES_DISAGREE))
        entry.years = None
    elif verdicts == {True} or (verdicts and not unclear):
        entry.minor = verdicts.pop()
    if entry.minor is False and entry.guardian:
        entry.remarks.append(Finding(Cause.ADULT_WITH_GUARDIAN))


def _years(table: Table, column: int, cell: str) -> tuple[int, int] | None:
    role, day = table.layout.roles[column], table.setting.day
    if role == Role.BORN:
        return dates.years_by_birth(cell, day, month_first=table.once(month_comes_first, table, column))
    return dates.years_by_age(cell, day) if role == Role.AGE else None


def month_comes_first(table: Table, column: int) -> bool | None:
    return dates.month_comes_first(table.column(column))


def _stated(table: Table, column: int, cell: str) -> bool | None:
    role, key = table.layout.roles[column], table.key(cell)
    if role not in (Role.MINOR, Role.ADULT):
        return dates.minor_by_words(cell)
    # "Nie, jestem pełnoletnia": the mark and the words must agree.
    if both := re.fullmatch(r"(tak|nie|yes|no) ?[,.(–-] ?(.+)", key):
        by_mark = _MARKS[both[1]] == (role == Role.MINOR)
        return by_mark if dates.minor_by_words(both[2]) is by_mark else None
    mark = None if table.is_cross_among_ticks(column, cell) else _MARKS.get(key)
    if key in NOT_APPLICABLE and table.layout.header and table.once(_only_ticks, table, column):
        # Where only some are ticked and nobody has a "no", the blanks may be meant as one.
        mark = False if table.ask(Topic.BLANK, column, "", (NO,)) else None
    elif mark is None and key and key == table.key(table.layout.headings[column]):
        mark = True
    return dates.minor_by_words(cell) if mark is None else mark == (role == Role.MINOR)


def _only_ticks(table: Table, column: int) -> bool:
    marks = {read_mark(table.key(cell)) for cell in table.column(column)}
    return True in marks and False not in marks


def _ask(table: Table, column: int, cell: str) -> bool | None:
    role = table.layout.roles[column]
    if role in (Role.MINOR, Role.ADULT):
        mark = table.ask_mark(column, cell)
        return None if mark is None else mark == (role == Role.MINOR)
    answer = table.ask(Topic.AGE, column, cell, (Role.MINOR, Role.ADULT), table.key(cell))
    return answer == Role.MINOR if answer else None


def _is_about_the_player(cells: Cells, entry: Entry, column: int, *, minor: bool) -> bool:
    """A yes under "Comes with an adult" must not make one of a child."""
    table = cells.table
    heading, role = table.layout.headings[column], Role(table.layout.roles[column])
    others = (cell for _, cell in cells.filled(Role.NOTES) if " " in cell and is_first_name(cell.split()[0]))
    is_the_sender_s = table.once(speaks_to_the_sender, heading) and (entry.guardian or any(others))
    # A guardian who answers "under 18" is speaking of the child.
    is_doubtful = is_the_sender_s and not minor
    if column in table.layout.chosen or (table.once(is_plain_heading, heading, role) and not is_doubtful):
        return True
    if not (answer := table.ask(Topic.HEADING, column, role, (YES, NO))):
        entry.remarks.append(Finding(Cause.UNCLEAR_HEADING, heading, letter(column)))
    return answer == YES
