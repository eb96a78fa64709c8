"""Who a row is about, where it has room for several names: a parent and a child, or two children."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from registration.importing.columns.age import Age
from registration.importing.columns.name import Name
from registration.importing.columns.reader import NOTES, PersonCells, Reader
from registration.importing.files.sheets import Row, letter
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.listed import ListedPerson
from registration.importing.phrases.words import plain_words, whom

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


def people_in(reader: Reader, row: Row) -> list[tuple[PersonCells, ListedPerson]]:
    """Each person whom the row signs up, with their cells yet to be read."""
    names = reader.once(_names, reader)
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
