"""Reading people from a sheet. Every row that holds anything ends up as a person, or as skipped with its reason."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from registration.importing.columns import COLUMNS
from registration.importing.columns.games import has_games
from registration.importing.columns.phone import whole_phone
from registration.importing.columns.reader import IGNORED, NOTES, Layout, Reader
from registration.importing.columns.time import place_unread_times
from registration.importing.files.sheets import Row
from registration.importing.findings import Cause, Finding, Question, Topic, Unreadable
from registration.importing.listed import Decision, EventFacts, ListedPerson
from registration.importing.phrases.names import looks_reversed
from registration.importing.phrases.words import plain_words
from registration.importing.phrases.yes_or_no import NO_MARKS, mark_key
from registration.importing.reading.layouts import roles_if_headings
from registration.importing.reading.shared_rows import people_in
from tournament.limits import MAX_PEOPLE

_IN_TURN = sorted(COLUMNS, key=lambda column: column.read_in)
TOTAL = re.compile(
    r"(razem|suma|lacznie|ogolem|podsumowanie|liczba|ilosc|(grand |sub)?totals?|sum|count)"
    r"( (\d+|osob\w*|zgloszen\w*|uczestnikow|graczy|zapisanych|koncowa|people|players))*"
)
SUM = re.compile(r"[\d ,.]+( \w+)?|=.*")
# A row's number, a column's sum, or a ruled line.
FILLER = re.compile(r"[\W_]*(\d{1,4}[.,)]?0*)?")


@dataclass(frozen=True)
class Reading:
    people: list[ListedPerson]
    skipped: dict[int, Cause]
    questions: list[Question]

    @property
    def skipped_rows(self) -> str:
        """The rows without a person, as in "1 (a title), 11–13 (not filled in)"."""
        runs = groupby(enumerate(self.skipped), key=lambda item: (item[1] - item[0], self.skipped[item[1]]))
        spans = [([row for _position, row in run], cause) for (_offset, cause), run in runs]
        return ", ".join(f"{rows[0]}{f'–{rows[-1]}' if rows[1:] else ''} ({cause.label})" for rows, cause in spans)


def read_rows(layout: Layout, facts: EventFacts, answers: Mapping[str, str]) -> Reading:
    sheet = layout.sheet
    skipped = {row.number: cause for row in sheet.rows if (cause := reason_to_skip(row, layout))}
    later_headings = _later_headings(layout, facts)
    skipped |= dict.fromkeys(later_headings, Cause.HEADINGS)
    rows = [row for row in sheet.rows if row.number not in skipped]
    body = [row for row in rows if row.number > layout.last_header_row]
    if len(body) > MAX_PEOPLE:
        raise Unreadable(Cause.TOO_MANY_PEOPLE)
    reader = Reader(body, layout, facts, answers)
    people = [listed for row in body for listed in _read_row(reader, row)]
    place_unread_times(people)
    _refuse_under_other_headings(people, later_headings)
    questions = list(reader.questions.values())
    for row in rows[: len(rows) - len(body)]:
        # Sorting a sheet can move its headings down among the people.
        listed = _read_row(reader, row)[0]
        is_person = listed.last_name and (has_games(layout) or looks_reversed(listed.name) is not None)
        if listed.games and (is_person or (listed.phone and has_games(layout))):
            listed.problems, listed.refused, listed.unticked = [Finding(Cause.ABOVE_HEADINGS)], [], []
            people.append(listed)
        else:
            skipped[row.number] = Cause.TITLE
    return Reading(people, dict(sorted(skipped.items())), questions)


def _later_headings(layout: Layout, facts: EventFacts) -> dict[int, bool]:
    """The rows of headings below the first, each with whether its columns are the same."""
    body = layout.body[: 2 * MAX_PEOPLE] if layout.header else []
    found = {row.number: roles for row in body if (roles := roles_if_headings(row, facts.games))}
    own = roles_if_headings(layout.header[-1], facts.games) if found else None
    return {number: roles == own for number, roles in found.items()}


def _refuse_under_other_headings(people: Sequence[ListedPerson], later_headings: Mapping[int, bool]) -> None:
    """Leaves out the rows below headings with other columns, whose consents would come from the wrong ones."""
    starts = list(later_headings)
    for listed in people:
        if (count := bisect(starts, listed.row)) and not later_headings[starts[count - 1]]:
            listed.problems = [Finding(Cause.OTHER_HEADINGS, starts[count - 1])]
            listed.consents, listed.refused, listed.unticked = [], [], []


def reason_to_skip(row: Row, layout: Layout) -> Cause | None:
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
    rest = (cell for cell, role in texts if role not in (IGNORED, NOTES))
    if TOTAL.fullmatch(plain_words(first)) and all(SUM.fullmatch(cell) and not whole_phone(cell) for cell in rest):
        return Cause.TOTAL
    return None


def _read_row(reader: Reader, row: Row) -> list[ListedPerson]:
    people = []
    for cells, listed in people_in(reader, row):
        decision = reader.answers.get(f"{Topic.ROW}:{listed.key}", "")
        listed.decision = decision if decision in set(Decision) else ""
        if any(map(row.cell, reader.once(_past_the_headings, reader))):
            # A separator inside a cell has pushed the others along, perhaps a "yes" into a consent's column.
            listed.problems.append(Finding(Cause.EXTRA_CELLS))
        if not listed.decision:
            listed.problems += [flag for flag in row.flags if flag.cause == Cause.NOT_A_PERSON]
        for column in _IN_TURN:
            column.read(cells, listed)
        people.append(listed)
    return people


def _past_the_headings(reader: Reader) -> list[int]:
    """The unused columns to the right of the last heading."""
    width = max((row.width for row in reader.layout.header), default=len(reader.layout.roles))
    unused = reader.columns(IGNORED, NOTES)
    return [column for column in unused if column >= width and column not in reader.layout.chosen]
