"""The members of pairs and teams: who is in a row, which cells are whose, and which rows belong together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext_lazy as _

from registration.identity import name_key
from registration.importing.columns.age import Age
from registration.importing.columns.consents import Consents
from registration.importing.columns.extras import Email, Hidden, Paid, Town
from registration.importing.columns.groups import ABOVE_OR_NONE
from registration.importing.columns.name import Guardian, Name
from registration.importing.columns.phone import Phone
from registration.importing.columns.reader import OR_NONE, PersonCells, Reader
from registration.importing.files.sheets import Row
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.listed import ListedPerson
from registration.importing.phrases.names import split_members
from registration.importing.phrases.words import ALONE, member_meant, plain_words
from registration.importing.phrases.yes_or_no import NO_MARKS, NOTHING, mark_key

# The one or two columns with a name.
_Place = tuple[int, ...]
_CONSENTS = (Consents.role, *Consents.KINDS)
# One such cell never speaks for two people until staff say so.
_PERSONAL = (*_CONSENTS, *Age.ALL, Guardian.role)
_OF_ONE_MEMBER = (*_PERSONAL, Phone.role, Email.role, Town.role, Paid.role, Hidden.role)
_WHOSE = {"each": _("Each of them"), "first": _("Only the first person"), "-": _("Nobody: leave it out")}


def members_in(reader: Reader, row: Row, places: tuple[_Place, ...]) -> Iterator[tuple[PersonCells, ListedPerson]]:
    """Each person in the row, with their cells yet to be read."""
    found = [(place, *member) for place in places for member in _written_in(reader, row, place)]
    owners = reader.once(_owners, reader, places)
    for part, (place, own_row, listed) in enumerate(found or [(places[0], row, ListedPerson(row.number))]):
        listed.part = part
        others = {column for column in reader.columns(*Name.ALL) if column not in place}
        for column, owner in owners.items():
            cell = reader.cell(column, row.cell(column))
            sharers = [index for index, member in enumerate(found) if owner in (None, member[0])]
            is_blank = cell.is_nothing or (cell.role in _CONSENTS and cell.key in NO_MARKS)
            is_from_above = column in row.repeats and cell.role in _CONSENTS
            if owner not in (None, place):
                others.add(column)
            elif cell.role in _PERSONAL and not is_blank and (sharers[1:] or is_from_above):
                answer = reader.ask(Topic.WHOSE, column, cell.heading, _WHOSE, (listed.remarks, Cause.SHARED_CELL))
                if answer != "each" and (answer != "first" or is_from_above or part != sharers[0]):
                    others.add(column)
        yield PersonCells(reader, own_row, frozenset(others)), listed


def _written_in(reader: Reader, row: Row, place: _Place) -> Iterator[tuple[Row, ListedPerson]]:
    """Each person in those cells, with the row as if it named only them."""
    text = " ".join(cell.text for c in place if not (cell := reader.cell(c, row.cell(c))).is_nothing)
    own_name, names = ("", [text]) if place[1:] else split_members(text)
    for name in (name for name in names if mark_key(name) not in NOTHING and not ALONE.fullmatch(plain_words(name))):
        cells = tuple(name if place == (column,) else cell for column, cell in enumerate(row.cells))
        # The surname in "Ola i Jan Kowalscy" is nobody's as it stands.
        remarks = [] if name in text and not name.endswith(("cy", "owie")) else [Finding(Cause.SHARED_SURNAME, name)]
        yield replace(row, cells=cells), ListedPerson(row.number, own_name=own_name, remarks=remarks)


def _owners(reader: Reader, places: Sequence[_Place]) -> dict[int, _Place | None]:
    """Whom each member's column is about: the one in its heading, or the name before it. None is the whole row."""
    meant, roles = list(map(member_meant, reader.layout.headings)), reader.layout.roles
    labelled = {meant[place[0]]: place for place in places if [meant[p[0]] for p in places].count(meant[place[0]]) == 1}
    named = {c: labelled[meant[c]] for c in reader.columns(*_OF_ONE_MEMBER) if meant[c] and meant[c] in labelled}
    reader.of_members.update(named)
    owners: dict[int, _Place | None] = {}
    for column in reader.columns(*_OF_ONE_MEMBER):
        before = next((place for place in reversed(places) if min(place) < column), None)
        rivals = {owners.get(other) or named.get(other) for other in reader.columns(roles[column])} - {None}
        if before in (None, places[-1]) and places[0] not in rivals:
            # After all the names it is the first person's only beside another's, as "Wiek" is beside "Wiek partnera".
            before = places[0] if rivals else None
        owners[column] = named.get(column, before)
    return owners


def join_rows(reader: Reader, people: Sequence[ListedPerson], column: int | None) -> None:
    """Gives everyone the key of their lineup. `column` holds the lineups' numbers or names."""
    rows = [list(members) for _row, members in groupby(people, key=lambda listed: listed.row)]
    given = Counter(members[0].lineup for members in rows)
    blanks = {row.number for row in reader.body if column is not None and not row.cell(column)}
    above = ""
    for members in rows:
        first, is_whole = members[0], len(members) >= max(2, reader.facts.members[0])
        label = "" if is_whole else first.lineup
        if label or is_whole or first.row not in blanks:
            above = label if given[label] == 1 else ""
        elif above:
            # It may be what is left of a merged cell.
            answer = reader.ask(Topic.BLANK, column, "", ABOVE_OR_NONE, (first.problems, Cause.BLANK_LINEUP))
            label = "" if answer in OR_NONE else above
        # The same people in a later row are the same lineup, sent again.
        key = label or repr(sorted(map(name_key, members)))
        # A line over several whole lineups, such as their school, is the name of none.
        is_under_title = is_whole and first.lineup and given[first.lineup] > 1 and column in reader.layout.chosen
        for listed in members:
            listed.own_name = "" if is_under_title else listed.own_name
            listed.lineup = key if label or members[1:] else ""
