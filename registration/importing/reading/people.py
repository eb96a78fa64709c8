"""Who is in a row and which cells are whose: a parent and children, or the members of a pair or team."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from registration.identity import name_key
from registration.importing.columns.base import ABOVE_OR_NONE, OR_NONE, PersonCells, Reader
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.layout import Row, letter
from registration.importing.listed import AGES, CONSENT_KINDS, NAMES, WHOLE_NAMES, ListedPerson, Role
from registration.importing.phrases.marks import NO_MARKS, NOTHING, mark_key
from registration.importing.phrases.names import split_members
from registration.importing.phrases.words import ALONE, Heading, plain_words

_CONSENTS = (Role.CONSENTS, *CONSENT_KINDS)
# One such cell never speaks for two people until staff say so.
_PERSONAL = (*_CONSENTS, *AGES, Role.GUARDIAN)
_OF_ONE_MEMBER = (*_PERSONAL, Role.PHONE, Role.EMAIL, Role.TOWN, Role.PAID, Role.HIDDEN)
_WHOSE = {"each": _("Each of them"), "first": _("Only the first person"), "-": _("Nobody: leave it out")}
_WHO_PLAYS = {
    "rest-with-guardian": _("The later name plays, and the first is the guardian's"),
    "first-with-guardian": _("The first name plays, and the second is the guardian's"),
    "first": _("Only the first"),
    "rest": _("All but the first"),
    "all": _("All of them"),
}
_People = Iterator[tuple[PersonCells, ListedPerson]]


class _Name(NamedTuple):
    """One column with a whole name, or the two with its parts."""

    columns: tuple[int, ...]
    child: bool
    ordinal: int

    def text(self, reader: Reader, row: Row) -> str:
        return " ".join(cell.text for c in self.columns if not (cell := reader.cell(c, row.cell(c))).is_nothing)


def people_in(reader: Reader, row: Row) -> list[tuple[PersonCells, ListedPerson]]:
    """Each person whom the row signs up, with their cells yet to be read."""
    names = reader.once(_names, reader)
    if names and reader.facts.members:
        return list(_members_in(reader, row, names))
    return list(_family_in(reader, row, names)) if names[1:] else [(PersonCells(reader, row), ListedPerson(row.number))]


def _names(reader: Reader) -> tuple[_Name, ...]:
    about, surnames = [Heading(one).whom for one in reader.layout.headings], list(reader.columns(Role.LAST))
    places: dict[int, tuple[int, ...]] = dict.fromkeys(reader.columns(Role.FIRST, *WHOLE_NAMES), ())
    # A first name takes the nearest surname that is about the same person, or else one that is left over.
    for is_strict, first in product((True, False), reader.columns(Role.FIRST)):
        fitting = [other for other in surnames if about[other] == about[first] or not is_strict]
        if fitting and not places[first]:
            surnames.remove(last := min(fitting, key=lambda other: abs(other - first) if is_strict else other))
            places[first] = (last,)
    names = (_Name((column, *rest), *about[column]) for column, rest in (places | dict.fromkeys(surnames, ())).items())
    return tuple(sorted(names, key=lambda name: min(name.columns)))


def _family_in(reader: Reader, row: Row, names: Sequence[_Name]) -> _People:
    distinct: dict[frozenset[str], _Name] = {}
    for name in names:
        distinct.setdefault(frozenset(plain_words(name.text(reader, row)).split()), name)
    first, *rest = filled = [name for words, name in distinct.items() if words] or [names[0]]
    answer, problems = "all", list[Finding]()
    if not all(name.ordinal > 1 and name.child == first.child for name in rest):
        example = " / ".join(name.text(reader, row) for name in filled)
        options = {key: words for key, words in _WHO_PLAYS.items() if key != "first-with-guardian" or not rest[1:]}
        until, about = (problems, Cause.WHO_PLAYS), letter(rest[0].columns[0])
        answer = reader.ask(Topic.PLAYER, first.columns[0], example, options, until, about)
    likeliest = next((name for name in filled if name.child), first)
    playing = {"all": filled, "first": [first], "rest": rest, "": [likeliest]}[answer.partition("-")[0]]
    guardian = next(n for n in filled if n not in playing).text(reader, row) if answer.endswith("guardian") else ""
    for part, name in enumerate(playing):
        remarks = [Finding(Cause.SHARED_ROW)] if playing[1:] else []
        listed = ListedPerson(row.number, part, guardian=guardian, problems=[*problems], remarks=remarks)
        yield PersonCells(reader, row, _columns_of_relatives(reader, row, name, alone=not rest)), listed


def _owners_in_family(reader: Reader) -> list[tuple[_Name, bool]]:
    """For each column, whom it is about, and whether its heading says so. Otherwise that is the name before it."""
    names, owners = reader.once(_names, reader), []
    for column, heading in enumerate(reader.layout.headings):
        child, ordinal = Heading(heading).whom
        named = [name for name in names if name.ordinal == ordinal > 1]
        named = named or [name for name in names if child and name.child and name.ordinal == 1]
        before = [name for name in named or names if min(name.columns) <= column]
        owners.append((before[-1] if before else (named or names)[0], bool(named)))
    return owners


def _columns_of_relatives(reader: Reader, row: Row, name: _Name, *, alone: bool) -> frozenset[int]:
    """The columns that are not about that name.

    Someone uses their own columns of a role, or failing those the ones that the row shares. No age is shared.
    """
    owners, roles = reader.once(_owners_in_family, reader), reader.layout.roles
    own = {role for c, role in enumerate(roles) if owners[c][0] == name and (row.cell(c) or not alone)}
    others = set(reader.columns(*NAMES)).difference(name.columns)
    for column, (role, (owner, by_heading)) in enumerate(zip(roles, owners, strict=True)):
        # "The child's guardian" holds for a second child too; "the child's image" does not hold for a parent.
        reserved = by_heading and (owner.ordinal > 1 or not (alone or name.child))
        is_shared = role in (Role.NOTES, *NAMES) or not (role in own or reserved or (role in AGES and not alone))
        if owner != name and not is_shared:
            others.add(column)
    return frozenset(others)


def _members_in(reader: Reader, row: Row, places: tuple[_Name, ...]) -> _People:
    found = [(place, *member) for place in places for member in _written_in(reader, row, place)]
    owners = reader.once(_owners_in_lineup, reader, places)
    for part, (place, own_row, listed) in enumerate(found or [(places[0], row, ListedPerson(row.number))]):
        listed.part = part
        others = {column for column in reader.columns(*NAMES) if column not in place.columns}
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


def _written_in(reader: Reader, row: Row, place: _Name) -> Iterator[tuple[Row, ListedPerson]]:
    """Each person in those cells, with the row as if it named only them."""
    text = place.text(reader, row)
    own_name, names = ("", [text]) if place.columns[1:] else split_members(text)
    for name in (name for name in names if mark_key(name) not in NOTHING and not ALONE.fullmatch(plain_words(name))):
        cells = row.cells if place.columns[1:] else row.cells | {place.columns[0]: name}
        # The surname in "Ola i Jan Kowalscy" is nobody's as it stands.
        remarks = [] if name in text and not name.endswith(("cy", "owie")) else [Finding(Cause.SHARED_SURNAME, name)]
        yield replace(row, cells=cells), ListedPerson(row.number, own_name=own_name, remarks=remarks)


def _owners_in_lineup(reader: Reader, places: Sequence[_Name]) -> dict[int, _Name | None]:
    """Whom each member's column is about: the one in its heading, or the name before it. None is the whole row."""
    meant, roles = [Heading(heading).member for heading in reader.layout.headings], reader.layout.roles
    labels = [meant[place.columns[0]] for place in places]
    labelled = {label: place for label, place in zip(labels, places, strict=True) if labels.count(label) == 1}
    named = {c: labelled[meant[c]] for c in reader.columns(*_OF_ONE_MEMBER) if meant[c] and meant[c] in labelled}
    reader.of_members.update(named)
    owners: dict[int, _Name | None] = {}
    for column in reader.columns(*_OF_ONE_MEMBER):
        before = next((place for place in reversed(places) if min(place.columns) < column), None)
        rivals = {owners.get(other) or named.get(other) for other in reader.columns(roles[column])} - {None}
        if before in (None, places[-1]) and places[0] not in rivals:
            # After all the names it is the first person's only beside another's, as "Wiek" is beside "Wiek partnera".
            before = places[0] if rivals else None
        owners[column] = named.get(column, before)
    return owners


def join_rows(reader: Reader, people: Sequence[ListedPerson]) -> None:
    """Gives everyone the key of their lineup."""
    column = next(iter(reader.columns(Role.LINEUP_NUMBER) + reader.columns(Role.LINEUP)), None)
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
