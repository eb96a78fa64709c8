"""The columns that a list can have. A new one is a class and a line in `COLUMNS`, with its field of `ListedPerson`."""

from functools import lru_cache
from typing import Any

from registration.importing.columns.age import Age
from registration.importing.columns.base import Difference, match_heading
from registration.importing.columns.consents import Consents
from registration.importing.columns.extras import EXTRA_COLUMNS, Exempt, Hidden
from registration.importing.columns.games import Games
from registration.importing.columns.groups import Categories, Team
from registration.importing.columns.lineup import Lineup
from registration.importing.columns.name import Guardian, Name
from registration.importing.columns.notes import Notes
from registration.importing.columns.phone import Phone
from registration.importing.columns.reader import IGNORED, Role
from registration.importing.columns.time import Time
from registration.importing.findings import Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.models import Person

# In the order of the export.
COLUMNS = (
    Lineup(),
    Name(),
    Phone(),
    Games(),
    Categories(),
    Team(),
    Age(),
    Guardian(),
    Consents(),
    Time(),
    Exempt(),
    Hidden(),
    *EXTRA_COLUMNS,
    Notes(),
)
_BY_PRECEDENCE = sorted(COLUMNS, key=lambda column: column.precedence)
_RULES = [rule for column in _BY_PRECEDENCE for rule in column.headings]
_RULES += [rule for column in _BY_PRECEDENCE for rule in column.vague_headings]
ADDING_UP = {rule[0] for column in COLUMNS if column.adds_up for rule in (*column.headings, *column.vague_headings)}


# Each cell near the top is tried for every row that may be the headings.
@lru_cache(maxsize=1024)
def read_heading(text: str) -> tuple[Role, int] | None:
    """A heading's role and rank: None if it says nothing known, and IGNORED if it is known to be something else."""
    return match_heading(text, _RULES)


def roles_in(facts: EventFacts) -> dict[str, Words]:
    roles = {role: label for column in COLUMNS for role, label in column.roles(facts).items()}
    return {IGNORED: IGNORED.label, **roles}


def differences_between(earlier: ListedPerson, later: ListedPerson) -> list[Difference]:
    return [found for column in COLUMNS for found in column.differences(earlier, later)]


def as_listed(person: Person) -> ListedPerson:
    """Someone who is signed up, as a list would give them."""
    values: dict[str, Any] = {name: getattr(person, name) for column in COLUMNS for name in column.fields}
    values |= {column.attribute: column.stored(person) for column in COLUMNS if column.attribute}
    return ListedPerson(0, **values)
