"""Who a row is about, where it has room for several names: a parent and a child, or two children."""

from dataclasses import dataclass, replace

from registration.importing.cells import Cells, Table
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.headings import AGES, FULL_NAMES, NAMES, Role
from registration.importing.meanings import whom
from registration.importing.sheets import Row, letter, plain_words

# The answers to "Who plays?": the first name in the row, the rest, or all.
FIRST, REST, ALL = "first", "rest", "all"
FIRST_WITH_GUARDIAN, REST_WITH_GUARDIAN = "first-with-guardian", "rest-with-guardian"


@dataclass(frozen=True)
class Player:
    cells: Cells
    # Another name in the row, where staff said that it is the guardian's.
    guardian: str = ""
    problem: Finding | None = None
    remark: Finding | None = None


@dataclass(frozen=True)
class _Name:
    """One column with a whole name, or the two with its parts."""

    columns: tuple[int, ...]
    child: bool
    ordinal: int

    def text(self, table: Table, row: Row) -> str:
        return " ".join(cell for cell in map(row.cell, self.columns) if not table.is_nothing(cell))


def players_in(table: Table, row: Row) -> list[Player]:
    names = table.once(_names, table)
    if len(names) < 2:
        return [Player(Cells(table, row))]
    distinct: dict[frozenset[str], _Name] = {}
    for name in names:
        distinct.setdefault(frozenset(plain_words(name.text(table, row)).split()), name)
    filled = [name for words, name in distinct.items() if words] or names[:1]
    first, *rest = filled

    def player(name: _Name) -> Player:
        return Player(Cells(table, row, _columns_of_others(table, row, name, alone=not rest)))

    if all(name.ordinal > 1 and name.child == first.child for name in rest):
        answer = ALL
    else:
        example = " / ".join(name.text(table, row) for name in filled)
        options = (REST_WITH_GUARDIAN, *([] if rest[1:] else [FIRST_WITH_GUARDIAN]), FIRST, REST, ALL)
        answer = table.ask(Topic.PLAYER, first.columns[0], example, options, letter(rest[0].columns[0]))
        if not answer:
            likeliest = next((name for name in filled if name.child), first)
            return [replace(player(likeliest), problem=Finding(Cause.WHO_PLAYS, example))]
    playing = filled if answer == ALL else [first] if answer in (FIRST, FIRST_WITH_GUARDIAN) else rest
    guardian = next(n for n in filled if n not in playing).text(table, row) if answer.endswith("guardian") else ""
    remark = Finding(Cause.SHARED_ROW) if playing[1:] else None
    return [replace(player(name), guardian=guardian, remark=remark) for name in playing]


def _names(table: Table) -> list[_Name]:
    headings = table.layout.headings
    names = [_Name((column,), *whom(headings[column])) for column in table.columns(*FULL_NAMES)]
    surnames = list(table.columns(Role.LAST_NAME))
    lone = []
    for column in table.columns(Role.FIRST_NAME):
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


def _owners(table: Table) -> list[tuple[_Name, bool]]:
    """For each column, whom it is about, and whether its heading says so. Otherwise that is the name before it."""
    names, owners = table.once(_names, table), []
    for column, heading in enumerate(table.layout.headings):
        child, ordinal = whom(heading)
        named = [name for name in names if name.ordinal == ordinal > 1]
        if not named and child:
            named = [name for name in names if name.child and name.ordinal == 1]
        among = named or names
        before = [name for name in among if min(name.columns) <= column]
        owners.append((before[-1] if before else among[0], bool(named)))
    return owners


def _columns_of_others(table: Table, row: Row, name: _Name, *, alone: bool) -> frozenset[int]:
    """Someone uses their own columns of a role, or failing those the ones that the row shares. No age is shared."""
    owners, roles = table.once(_owners, table), table.layout.roles
    own = {role for c, role in enumerate(roles) if owners[c][0] == name and (row.cell(c) or not alone)}
    others = set()
    for column, (role, (owner, by_heading)) in enumerate(zip(roles, owners, strict=True)):
        if role in NAMES:
            is_others = column not in name.columns
        elif owner == name or role == Role.NOTES:
            is_others = False
        else:
            # "The child's guardian" holds for a second child too; "the child's image" does not hold for a parent.
            reserved = by_heading and (owner.ordinal > 1 or not (alone or name.child))
            is_others = role in own or reserved or (role in AGES and not alone)
        if is_others:
            others.add(column)
    return frozenset(others)
