"""Whether someone is under 18. They are an adult only when the whole cell, and its heading, are understood."""

import re

from registration.importing.columns.cells import NO, Cells, Reader
from registration.importing.entries import Entry
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.phrases import dates
from registration.importing.phrases.headings import AGES, Role
from registration.importing.phrases.meanings import is_plain_heading, speaks_to_the_sender
from registration.importing.phrases.names import is_first_name
from registration.importing.phrases.yes_or_no import NOT_APPLICABLE, read_mark
from registration.importing.sheets import letter

# Fewer than for a consent: "zgoda", "ok" or "brak" says nothing about an age.
_MARKS = {
    **dict.fromkeys(("tak", "t", "yes", "y", "true", "prawda", "1", "x", "×", "v", "+", "checked", *"✓✔√☑☒✅"), True),
    **dict.fromkeys(("nie", "n", "no", "false", "falsz", "0", "unchecked", *"-–—☐"), False),
}


def read_age(cells: Cells, entry: Entry, beside_name: str) -> None:
    """Sets `minor` and `years`. `beside_name` is an age from the name's own cell, as in "Olek Sroka (12 lat)"."""
    reader = cells.reader
    entry.years = dates.years_by_age(beside_name, reader.setting.day) if beside_name else None
    verdicts, unclear = {dates.is_minor(entry.years)} - {None}, False
    for column, cell in cells.under(*AGES):
        years = reader.once(_years, reader, column, cell)
        minor = dates.is_minor(years) if years else reader.once(_minor_as_stated, reader, column, cell)
        if minor is None and not reader.is_nothing(cell):
            minor = _ask_if_minor(reader, column, cell)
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


def _years(reader: Reader, column: int, cell: str) -> tuple[int, int] | None:
    role, day = reader.layout.roles[column], reader.setting.day
    if role == Role.BORN:
        return dates.years_by_birth(cell, day, month_first=reader.month_comes_first(column))
    return dates.years_by_age(cell, day) if role == Role.AGE else None


def _minor_as_stated(reader: Reader, column: int, cell: str) -> bool | None:
    """What a mark, or words such as "pełnoletnia", say about being under 18."""
    role, key = reader.layout.roles[column], reader.key(cell)
    if role not in (Role.MINOR, Role.ADULT):
        return dates.minor_by_words(cell)
    # "Nie, jestem pełnoletnia": the mark and the words must agree.
    if both := re.fullmatch(r"(tak|nie|yes|no) ?[,.(–-] ?(.+)", key):
        by_mark = _MARKS[both[1]] == (role == Role.MINOR)
        return by_mark if dates.minor_by_words(both[2]) is by_mark else None
    mark = None if reader.is_cross_among_ticks(column, cell) else _MARKS.get(key)
    if key in NOT_APPLICABLE and reader.layout.header and reader.once(_only_ticks, reader, column):
        # Where only some are ticked and nobody has a "no", the blanks may be meant as one.
        mark = False if reader.ask(Topic.BLANK, column, "", (NO,)) else None
    elif mark is None and key and key == reader.key(reader.layout.headings[column]):
        mark = True
    return dates.minor_by_words(cell) if mark is None else mark == (role == Role.MINOR)


def _only_ticks(reader: Reader, column: int) -> bool:
    marks = {read_mark(reader.key(cell)) for cell in reader.column(column)}
    return True in marks and False not in marks


def _ask_if_minor(reader: Reader, column: int, cell: str) -> bool | None:
    role = reader.layout.roles[column]
    if role in (Role.MINOR, Role.ADULT):
        mark = reader.ask_mark(column, cell)
        return None if mark is None else mark == (role == Role.MINOR)
    answer = reader.ask(Topic.AGE, column, cell, (Role.MINOR, Role.ADULT), reader.key(cell))
    return answer == Role.MINOR if answer else None


def _is_about_the_player(cells: Cells, entry: Entry, column: int, *, minor: bool) -> bool:
    """Whether the column gives the player's own age. A yes under "Comes with an adult" does not."""
    reader = cells.reader
    heading, role = reader.layout.headings[column], Role(reader.layout.roles[column])
    others = (cell for _, cell in cells.filled(Role.NOTES) if " " in cell and is_first_name(cell.split()[0]))
    is_the_sender_s = reader.once(speaks_to_the_sender, heading) and (entry.guardian or any(others))
    # A guardian who answers "under 18" is speaking of the child.
    is_doubtful = is_the_sender_s and not minor
    is_plain = reader.once(is_plain_heading, heading, role) and not is_doubtful
    return is_plain or column in reader.layout.chosen or reader.settle_heading(entry, column, role)
