"""The players as a state holds them: names and flags, and no contact data."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import facts
from registration.identity import lookalike_key
from registration.models import Person, PersonKind, full_name, joined_names, name_with_number
from tournament.models import Event
from tournament.polish import sort_key
from tournament.prepared import Prepared


def as_subject(name: str, most_members: int) -> str:
    """A player's name for a sentence. "The pair Ola and Jan" is one thing, and takes the verb that a person does."""
    if most_members == 1:
        return name
    words = _("the pair %(name)s") if most_members == 2 else _("the team %(name)s")
    says_so_itself = name.casefold().startswith(words % {"name": ""})
    return name if says_so_itself else words % {"name": name}


def as_subjects(names: Mapping[int, str], event: Event) -> Mapping[int, str]:
    return {n: as_subject(name, event.most_members) for n, name in names.items()} if event.members else names


class MemberRow(NamedTuple):
    # An address, never shown.
    number: int
    first_name: str
    last_name: str
    # They met the door's requirements, and have not stopped meeting them.
    checked_in: bool
    hidden: bool
    gone: bool
    pk: int

    @property
    def name(self) -> str:
        return full_name(self.number, self.first_name, self.last_name)

    @property
    def plays(self) -> bool:
        return self.checked_in and not self.gone


class Lineup(NamedTuple):
    own_name: str
    # Without the removed and the erased.
    members: tuple[MemberRow, ...]
    # Checked in, and fewer of its members play than the event's least.
    is_short: bool
    most_members: int
    has_lookalike: bool = False

    @property
    def name(self) -> str:
        """For staff, in the reader's language. Blank if there is nothing to call it by."""
        return self.own_name or joined_names(f"{one.first_name} {one.last_name}".strip() for one in self.members)

    @property
    def name_lines(self) -> tuple[str, str]:
        """Its own name, or the first member and then the rest."""
        if self.own_name or not self.members[1:]:
            return self.name, ""
        first = self.members[0].name + ("," if self.members[2:] else "")
        return first, self.name.removeprefix(first).strip()


class PersonRow(NamedTuple):
    """A player. A lineup has no first name or surname, so show `name`."""

    number: int
    first_name: str
    last_name: str
    exempt: bool
    disqualified: bool
    checked_in: bool
    away: bool
    # From the public: at their own wish, or because the retention date has passed. A lineup is if any member is,
    # since its category and team are that member's too. Its other members are still named.
    hidden: bool
    pk: int
    team: str | None = None
    categories: tuple[str, ...] = ()
    lineup: Lineup | None = None
    # Another person in the event has the same name.
    has_namesake: bool = False

    @property
    def name(self) -> str:
        return self.numbered_name if self.lineup and self.lineup.has_lookalike else self.bare_name

    @property
    def bare_name(self) -> str:
        """For where the start number stands beside it."""
        return full_name(self.number, self.lineup.name if self.lineup else self.first_name, self.last_name)

    @property
    def distinct_name(self) -> str:
        """For a sentence or a list, where nothing else tells namesakes apart."""
        return self.numbered_name if self.has_namesake else self.name

    @property
    def numbered_name(self) -> str:
        return name_with_number(self.number, self.lineup.name if self.lineup else self.first_name, self.last_name)

    @property
    def subject(self) -> str:
        return as_subject(self.distinct_name, self.lineup.most_members if self.lineup else 1)

    @property
    def name_lines(self) -> tuple[str, str]:
        """The name in two parts, to stand beside the start number at the desk."""
        if not self.lineup:
            return (self.first_name, self.last_name) if self.first_name or self.last_name else (self.name, "")
        first, rest = self.lineup.name_lines
        return first, f"{rest} ({self.number})".strip() if self.lineup.has_lookalike else rest

    @property
    def humans(self) -> "tuple[PersonRow | MemberRow, ...]":
        return self.lineup.members if self.lineup else (self,)

    @property
    def all_names(self) -> str:
        """Every name by which a search finds them."""
        names = (f"{one.first_name} {one.last_name}" for one in self.humans)
        return " ".join([self.lineup.own_name if self.lineup else "", *names])

    def as_fact(self) -> facts.Player:
        if not self.lineup:
            return facts.Player(*self[:5], self.categories, self.team)
        members = tuple(facts.Member(one.first_name, one.last_name) for one in self.lineup.members)
        return facts.Player(*self[:5], self.categories, self.team, self.lineup.own_name, members)


def by_surname(who: PersonRow | Person) -> tuple[tuple[int, ...], ...]:
    """A key for sorting. A lineup has no surname, and goes by its name."""
    return sort_key(who.last_name), sort_key(who.first_name), sort_key(who.name)


_FLAGS = ("exempt", "disqualified", "checked_in", "away", "hidden")
_players = Prepared(
    lambda event: (
        Person.objects.players()
        .filter(event=event, cancelled=False)
        .values_list("number", "first_name", "last_name", *_FLAGS, "pk", "team__name")
    )
)


def read_people(event: Event, categories: dict[int, str]) -> dict[int, PersonRow]:
    """The players who have not cancelled, by start number. `categories` are names by key."""
    memberships = defaultdict(list)
    if categories:
        listed = Person.categories.through.objects.filter(category__in=categories).order_by("category_id")
        for person_id, category_id in listed.values_list("person_id", "category_id"):
            memberships[person_id].append(categories[category_id])
    people = {
        number: PersonRow._make((number, *details, pk, team, tuple(memberships.get(pk, ())), None, False))
        for number, *details, pk, team in _players(event)
    }
    if event.is_past_keeping:
        people = {number: person._replace(hidden=True) for number, person in people.items()}
    return _with_lineups(event, people) if event.members else _with_namesakes(people)


def _with_namesakes(people: dict[int, PersonRow]) -> dict[int, PersonRow]:
    bearers = Counter((one.first_name, one.last_name) for one in people.values())
    namesakes = (one for one in people.values() if bearers[one.first_name, one.last_name] > 1)
    return people | {one.number: one._replace(has_namesake=True) for one in namesakes}


def _with_lineups(event: Event, people: dict[int, PersonRow]) -> dict[int, PersonRow]:
    own_names = dict(event.people.exclude(own_name="").values_list("pk", "own_name"))
    stored = event.people.filter(kind=PersonKind.MEMBER, removed=False)
    members: dict[int, list[MemberRow]] = {}
    for lineup, erased, *details in stored.values_list("lineup", "erased", *MemberRow._fields):
        members.setdefault(lineup, []).extend([] if erased else [MemberRow._make(details)])
    lineups = {}
    for number, person in people.items():
        own = tuple(one._replace(hidden=True) if person.hidden else one for one in members.get(person.pk, ()))
        # A record need not list a lineup's members, and then nobody knows how many play.
        is_short = person.checked_in and person.pk in members and sum(one.plays for one in own) < event.least_members
        lineups[number] = Lineup(own_names.get(person.pk, ""), own, is_short, event.most_members)
    keys = {number: lookalike_key(lineup.name) for number, lineup in lineups.items()}
    bearers = Counter(keys.values())
    return {
        number: people[number]._replace(
            hidden=people[number].hidden or any(one.hidden for one in lineup.members),
            lineup=lineup._replace(has_lookalike=bearers[keys[number]] > 1),
        )
        for number, lineup in lineups.items()
    }
