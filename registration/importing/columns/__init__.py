"""The columns that a list can have. A new one is a class in `COLUMNS`, with a `Role` and a field of `ListedPerson`."""

from functools import lru_cache

from registration.importing.columns import age, consents, details, games, memberships, name, notes, time
from registration.importing.columns.base import Column, Difference, match_heading
from registration.importing.listed import ListedPerson, Role
from registration.models import Person
from registration.requirements import in_force
from registration.services.signup import PARTICULARS

# They take a heading, are read and are saved in this order. So an age can choose a category, and that the open games.
COLUMNS: tuple[Column, ...] = (
    details.Tick(Role.EXEMPT, r"(exempt|zwolnien)"),
    details.Tick(Role.HIDDEN, r"(hidden|ukryt|ukryj)"),
    consents.Consents(),
    details.Phone(),
    name.Guardian(),
    name.Name(),
    age.Age(),
    memberships.Lineup(),
    memberships.Categories(),
    memberships.Team(),
    time.Time(),
    games.Games(),
    *details.EXTRA_COLUMNS,
    notes.Notes(),
)
IN_ORDER_SHOWN = sorted(COLUMNS, key=lambda column: list(Role).index(column.role))
_OWN_RULES = [rule for column in COLUMNS if column not in details.EXTRA_COLUMNS for rule in column.headings]
_RULES = [*notes.UNUSED_HEADINGS, *_OWN_RULES, name.VAGUE_HEADING]


# Each cell near the top is tried for every row that may be the headings.
@lru_cache(maxsize=1024)
def read_heading(text: str) -> tuple[Role, int] | None:
    """A heading's role and rank: None if it says nothing known, and IGNORED if it is known to be something else."""
    return match_heading(text, _RULES)


def differences_between(earlier: ListedPerson, later: ListedPerson) -> list[Difference]:
    return [found for column in IN_ORDER_SHOWN for found in column.differences(earlier, later)]


def as_listed(person: Person) -> ListedPerson:
    """Someone who is signed up, as a list would give them."""
    player = person.player
    listed = ListedPerson(0, **{name: getattr(person, name) for name in PARTICULARS}, own_name=player.own_name)
    listed.games = [seat.game.name for seat in player.seats.all() if seat.is_wanted]
    listed.categories = [category.name for category in player.categories.all()]
    listed.team, listed.verdicts = player.team.name if player.team else "", dict.fromkeys(in_force(person), True)
    listed.exempt, listed.hidden = person.exempt or player.exempt, person.hidden or player.hidden
    return listed
