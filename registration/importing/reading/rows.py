"""Reading people from a sheet. Every row that holds anything ends up as an entry, or as skipped with its reason."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from registration.importing.columns.age import read_age
from registration.importing.columns.cells import Cells, Reader
from registration.importing.columns.consents import read_consents
from registration.importing.columns.games import read_games
from registration.importing.columns.groups import read_groups
from registration.importing.columns.layout import Layout
from registration.importing.columns.name import read_name
from registration.importing.columns.notes import read_notes
from registration.importing.columns.phone import read_phone
from registration.importing.columns.time import place_unread_times, read_time
from registration.importing.entries import Decision, Entry, Setting
from registration.importing.findings import Cause, Finding, Question, Topic, Unreadable
from registration.importing.phrases.headings import Role
from registration.importing.phrases.names import looks_reversed
from registration.importing.phrases.phones import whole_phone
from registration.importing.phrases.yes_or_no import NO_MARKS, mark_key, read_mark
from registration.importing.reading.layouts import roles_if_headings
from registration.importing.reading.subjects import subjects_of
from registration.importing.sheets import Row, Sheet, plain_words
from tournament.limits import MAX_PEOPLE

TOTAL = re.compile(
    r"(razem|suma|lacznie|ogolem|podsumowanie|liczba|ilosc|(grand |sub)?totals?|sum|count)"
    r"( (\d+|osob\w*|zgloszen\w*|uczestnikow|graczy|zapisanych|koncowa|people|players))*"
)
SUM = re.compile(r"[\d ,.]+( \w+)?|=.*")
# A row's number, a column's sum, or a ruled line.
FILLER = re.compile(r"[\W_]*(\d{1,4}[.,)]?0*)?")


@dataclass(frozen=True)
class Reading:
    entries: list[Entry]
    skipped: dict[int, Cause]
    questions: list[Question]


def read_rows(sheet: Sheet, layout: Layout, setting: Setting, answers: Mapping[str, str]) -> Reading:
    skipped = {row.number: cause for row in sheet.rows if (cause := _reason_to_skip(row, layout))}
    later_headings = _later_headings(sheet, layout, setting)
    skipped |= dict.fromkeys(later_headings, Cause.HEADINGS)
    rows = [row for row in sheet.rows if row.number not in skipped]
    body = [row for row in rows if row.number > layout.last_header_row]
    if len(body) > MAX_PEOPLE:
        raise Unreadable(Cause.TOO_MANY_PEOPLE)
    reader = Reader(sheet, body, layout, setting, answers)
    entries = [entry for row in body for entry in _read_row(reader, row)]
    place_unread_times(entries)
    _refuse_under_other_headings(entries, later_headings)
    questions = list(reader.questions.values())
    for row in rows[: len(rows) - len(body)]:
        # Sorting a sheet can move its headings down among the people.
        entry = _read_row(reader, row)[0]
        is_person = entry.last_name and (layout.has_games or looks_reversed(entry.name) is not None)
        if entry.games and (is_person or (entry.phone and layout.has_games)):
            entry.problems, entry.refused, entry.unticked = [Finding(Cause.ABOVE_HEADINGS)], [], []
            entries.append(entry)
        else:
            skipped[row.number] = Cause.TITLE
    return Reading(entries, dict(sorted(skipped.items())), questions)


def _later_headings(sheet: Sheet, layout: Layout, setting: Setting) -> dict[int, bool]:
    """The rows of headings below the first, each with whether its columns are the same."""
    body = layout.body(sheet)[: 2 * MAX_PEOPLE] if layout.header else []
    found = {row.number: roles for row in body if (roles := roles_if_headings(row, setting.games))}
    own = roles_if_headings(layout.header[-1], setting.games) if found else None
    return {number: roles == own for number, roles in found.items()}


def _refuse_under_other_headings(entries: Sequence[Entry], later_headings: Mapping[int, bool]) -> None:
    """Leaves out the rows below headings with other columns, whose consents would come from the wrong ones."""
    starts = list(later_headings)
    for entry in entries:
        if (count := bisect(starts, entry.row)) and not later_headings[starts[count - 1]]:
            entry.problems = [Finding(Cause.OTHER_HEADINGS, starts[count - 1])]
            entry.consents, entry.refused, entry.unticked = [], [], []


def _reason_to_skip(row: Row, layout: Layout) -> Cause | None:
    if any(row.cells == header.cells for header in layout.header):
        return Cause.HEADINGS
    if Finding(Cause.TITLE) in row.flags:
        return Cause.TITLE
    cells = zip(row.cells, layout.roles, strict=False)
    texts = ((cell, role) for cell, role in cells if not FILLER.fullmatch(cell) and mark_key(cell) not in NO_MARKS)
    first, _ = next(texts, ("", ""))
    if not first:
        return Cause.UNFILLED
    # Suma is also a surname, but then there is a first name or a phone beside it.
    rest = (cell for cell, role in texts if role not in (Role.IGNORED, Role.NOTES))
    if TOTAL.fullmatch(plain_words(first)) and all(SUM.fullmatch(cell) and not whole_phone(cell) for cell in rest):
        return Cause.TOTAL
    return None


def _read_row(reader: Reader, row: Row) -> list[Entry]:
    entries = []
    for part, subject in enumerate(subjects_of(reader, row)):
        cells, entry = subject.cells, Entry(row.number, part=part, guardian=subject.guardian)
        decision = reader.answers.get(f"{Topic.ROW}:{entry.key}", "")
        entry.decision = decision if decision in set(Decision) else ""
        entry.problems += filter(None, [subject.problem])
        entry.remarks += filter(None, [subject.remark])
        if any(map(row.cell, reader.once(_past_the_headings, reader))):
            # A separator inside a cell has pushed the others along, perhaps a "yes" into a consent's column.
            entry.problems.append(Finding(Cause.EXTRA_CELLS))
        read_age(cells, entry, beside_name=read_name(cells, entry))
        for step in (read_phone, read_games, read_consents, read_time, read_groups, read_notes):
            step(cells, entry)
        entry.exempt, entry.hidden = _ticked(cells, entry, Role.EXEMPT), _ticked(cells, entry, Role.HIDDEN)
        entries.append(entry)
    return entries


def _past_the_headings(reader: Reader) -> list[int]:
    """The unused columns to the right of the last heading."""
    width = max((row.width for row in reader.layout.header), default=len(reader.layout.roles))
    unused = reader.columns(Role.IGNORED, Role.NOTES)
    return [column for column in unused if column >= width and column not in reader.layout.chosen]


def _ticked(cells: Cells, entry: Entry, role: Role) -> bool:
    marks = []
    for column, cell in cells.filled(role):
        mark = read_mark(cells.reader.key(cell))
        marks.append(cells.reader.settle_mark(entry, column, cell) if mark is None else mark)
    return bool(marks) and all(marks)
