"""Reading people from a sheet. A row ends up as a person, as several such as two children, or as skipped."""

import re
from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.utils.translation import gettext_lazy as _

from registration.importing.columns import COLUMNS
from registration.importing.columns.age import Age
from registration.importing.columns.games import has_games
from registration.importing.columns.lineup import Lineup
from registration.importing.columns.name import Name
from registration.importing.columns.phone import whole_phone
from registration.importing.columns.reader import IGNORED, NOTES, Layout, PersonCells, Reader
from registration.importing.columns.time import place_unread_times
from registration.importing.files.sheets import Row, letter
from registration.importing.findings import Cause, Finding, Question, Topic, Unreadable
from registration.importing.listed import Decision, EventFacts, ListedPerson
from registration.importing.phrases.names import looks_reversed
from registration.importing.phrases.words import plain_words, whom
from registration.importing.phrases.yes_or_no import NO_MARKS, mark_key
from registration.importing.reading.layouts import roles_if_headings
from registration.importing.reading.members import join_rows, members_in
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
        spans = [([row for _position, row in run], Finding(cause)) for (_offset, cause), run in runs]
        return ", ".join(f"{rows[0]}{f'–{rows[-1]}' if rows[1:] else ''} ({why})" for rows, why in spans)


def read_rows(layout: Layout, facts: EventFacts, answers: Mapping[str, str]) -> Reading:
    skipped = {row.number: cause for row in layout.sheet.rows if (cause := reason_to_skip(row, layout))}
    later_headings = _later_headings(layout, facts)
    skipped |= dict.fromkeys(later_headings, Cause.HEADINGS)
    rows = [row for row in layout.sheet.rows if row.number not in skipped]
    body = [row for row in rows if row.number > layout.last_header_row]
    if len(body) > MAX_PEOPLE:
        raise Unreadable(Cause.TOO_MANY_PEOPLE)
    reader = Reader(body, layout, facts, answers)
    people = [listed for row in body for listed in _read_row(reader, row)]
    place_unread_times(people)
    if facts.members:
        join_rows(reader, people, next(iter(layout.columns(Lineup.NUMBER) + layout.columns(Lineup.role)), None))
    starts = list(later_headings)
    for listed in people:
        # Below headings with other columns, the consents would come from the wrong ones.
        if (count := bisect(starts, listed.row)) and not later_headings[starts[count - 1]]:
            listed.problems = [Finding(Cause.OTHER_HEADINGS, starts[count - 1])]
            listed.consents, listed.refused, listed.unticked = [], [], []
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
    found = {row.number: roles for row in body if (roles := roles_if_headings(row, facts))}
    own = roles_if_headings(layout.header[-1], facts) if found else None
    return {number: roles == own for number, roles in found.items()}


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
    for cells, listed in _people_in(reader, row):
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


# The answers to "Who plays?".
FIRST, REST, ALL = "first", "rest", "all"
FIRST_WITH_GUARDIAN, REST_WITH_GUARDIAN = "first-with-guardian", "rest-with-guardian"
_ANSWERS = {
    REST_WITH_GUARDIAN: _("The later name plays, and the first is the guardian's"),
    FIRST_WITH_GUARDIAN: _("The first name plays, and the second is the guardian's"),
    FIRST: _("Only the first"),
    REST: _("All but the first"),
    ALL: _("All of them"),
}


@dataclass(frozen=True)
class _Name:
    """One column with a whole name, or the two with its parts."""

    columns: tuple[int, ...]
    child: bool
    ordinal: int

    def text(self, reader: Reader, row: Row) -> str:
        return " ".join(cell.text for c in self.columns if not (cell := reader.cell(c, row.cell(c))).is_nothing)


def _people_in(reader: Reader, row: Row) -> list[tuple[PersonCells, ListedPerson]]:
    """Each person whom the row signs up, with their cells yet to be read."""
    names = reader.once(_names, reader)
    if names and reader.facts.members:
        return list(members_in(reader, row, tuple(name.columns for name in names)))
    if len(names) < 2:
        return [(PersonCells(reader, row), ListedPerson(row.number))]
    distinct: dict[frozenset[str], _Name] = {}
    for name in names:
        distinct.setdefault(frozenset(plain_words(name.text(reader, row)).split()), name)
    filled = [name for words, name in distinct.items() if words] or names[:1]
    first, *rest = filled

    def person(name: _Name, **known: Any) -> tuple[PersonCells, ListedPerson]:
        others = _columns_of_others(reader, row, name, alone=not rest)
        return PersonCells(reader, row, others), ListedPerson(row.number, **known)

    if all(name.ordinal > 1 and name.child == first.child for name in rest):
        answer = ALL
    else:
        example = " / ".join(name.text(reader, row) for name in filled)
        options = {key: words for key, words in _ANSWERS.items() if key != FIRST_WITH_GUARDIAN or not rest[1:]}
        problems: list[Finding] = []
        until, about = (problems, Cause.WHO_PLAYS), letter(rest[0].columns[0])
        if not (answer := reader.ask(Topic.PLAYER, first.columns[0], example, options, until, about)):
            return [person(next((name for name in filled if name.child), first), problems=problems)]
    playing = filled if answer == ALL else [first] if answer in (FIRST, FIRST_WITH_GUARDIAN) else rest
    guardian = next(n for n in filled if n not in playing).text(reader, row) if answer.endswith("guardian") else ""
    remarks = [Finding(Cause.SHARED_ROW)] if playing[1:] else []
    return [person(name, part=part, guardian=guardian, remarks=[*remarks]) for part, name in enumerate(playing)]


def _names(reader: Reader) -> list[_Name]:
    headings = reader.layout.headings
    names = [_Name((column,), *whom(headings[column])) for column in reader.columns(*Name.WHOLE)]
    surnames = list(reader.columns(Name.LAST))
    lone = []
    for column in reader.columns(Name.FIRST):
        about = whom(headings[column])
        if fitting := [other for other in surnames if whom(headings[other]) == about]:
            surnames.remove(nearest := min(fitting, key=lambda other: abs(other - column)))
            names.append(_Name((column, nearest), *about))
        else:
            lone.append(column)
    for column in lone:
        names.append(_Name((column, *surnames[:1]), *whom(headings[column])))
        del surnames[:1]
    names += [_Name((column,), *whom(headings[column])) for column in surnames]
    return sorted(names, key=lambda name: min(name.columns))


def _owners(reader: Reader) -> list[tuple[_Name, bool]]:
    """For each column, whom it is about, and whether its heading says so. Otherwise that is the name before it."""
    names, owners = reader.once(_names, reader), []
    for column, heading in enumerate(reader.layout.headings):
        child, ordinal = whom(heading)
        named = [name for name in names if name.ordinal == ordinal > 1]
        if not named and child:
            named = [name for name in names if name.child and name.ordinal == 1]
        among = named or names
        before = [name for name in among if min(name.columns) <= column]
        owners.append((before[-1] if before else among[0], bool(named)))
    return owners


def _columns_of_others(reader: Reader, row: Row, name: _Name, *, alone: bool) -> frozenset[int]:
    """The columns that are not about that name.

    Someone uses their own columns of a role, or failing those the ones that the row shares. No age is shared.
    """
    owners, roles = reader.once(_owners, reader), reader.layout.roles
    own = {role for c, role in enumerate(roles) if owners[c][0] == name and (row.cell(c) or not alone)}
    others = set()
    for column, (role, (owner, by_heading)) in enumerate(zip(roles, owners, strict=True)):
        if role in Name.ALL:
            is_others = column not in name.columns
        elif owner == name or role == NOTES:
            is_others = False
        else:
            # "The child's guardian" holds for a second child too; "the child's image" does not hold for a parent.
            reserved = by_heading and (owner.ordinal > 1 or not (alone or name.child))
            is_others = role in own or reserved or (role in Age.ALL and not alone)
        if is_others:
            others.add(column)
    return frozenset(others)
