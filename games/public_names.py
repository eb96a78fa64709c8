"""Names as the public sees them: "Anna N.", told apart where they clash."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from games.people import Lineup, MemberRow, PersonRow
from registration.identity import lookalike_key
from registration.models import Consent, full_name, joined_names
from registration.naming import seems_to_name
from tournament.models import Event

MOST_LETTERS = 3
_BEFORE_AN_INITIAL = re.compile(r" (?=\w{1,3}\.)")
_Human = PersonRow | MemberRow


def consenting_to_promotion(event: Event) -> frozenset[int]:
    """The numbers of the humans whose full names may be published."""
    consents = Consent.objects.filter(person__event=event, kind=Consent.Kind.PROMOTION, withdrawn_at=None)
    return frozenset(consents.values_list("person__number", flat=True))


def public_names(people: Collection[PersonRow], in_full: Collection[int]) -> dict[int, str]:
    """The names of those checked in. Anyone hidden gets a blank, and has no effect on how the others are shown."""
    present = [person for person in people if person.checked_in]
    names = _names_of([human for person in present for human in person.humans], in_full)
    lineups = {person.number: _lineup_name(person, person.lineup, names) for person in present if person.lineup}
    return with_namesakes_numbered(lineups, lookalike_key) if lineups else names


def _lineup_name(person: PersonRow, lineup: Lineup, names: Mapping[int, str]) -> str:
    """Its own name, unless that may give away someone who must not be named. Then it is called after the others."""
    unnamed = (one for one in lineup.members if not one.checked_in)
    is_telling = person.hidden or any(seems_to_name(lineup.own_name, one.first_name, one.last_name) for one in unnamed)
    if lineup.own_name and not is_telling:
        return lineup.own_name
    return joined_names(_members_named(lineup, names))


def _members_named(lineup: Lineup, names: Mapping[int, str]) -> list[str]:
    # Partners tell namesakes apart, and a member's number is never shown.
    return [names[one.number].removesuffix(f" ({one.number})") for one in lineup.members if names.get(one.number)]


def public_members(people: Collection[PersonRow], in_full: Collection[int]) -> dict[int, list[str]]:
    """The members who may be named, of each lineup that is checked in."""
    present = {person.number: person.lineup for person in people if person.checked_in and person.lineup}
    names = _names_of([one for lineup in present.values() for one in lineup.members], in_full)
    return {number: _members_named(lineup, names) for number, lineup in present.items()}


def _names_of(people: Iterable[_Human], in_full: Collection[int]) -> dict[int, str]:
    names, alike = {}, defaultdict(list)
    for person in people:
        if not person.checked_in:
            continue
        if person.hidden or not (person.first_name or person.last_name):
            names[person.number] = ""
        else:
            alike[_short(person, 1).casefold()].append(person)
    # With no surname, "Anna" could be any Anna.
    beginnings = Counter[str]() if all(group[0].last_name for group in alike.values()) else _beginnings(alike.values())
    for group in alike.values():
        if group[0].last_name:
            names |= _told_apart(group, in_full)
        else:
            clashes = beginnings[" ".join(group[0].name.casefold().split())] > 1
            names |= {p.number: f"{p.name} ({p.number})" if clashes else p.name for p in group}
    return names


def _beginnings(groups: Iterable[list[_Human]]) -> Counter[str]:
    """How many people's names begin with each run of whole words."""
    names = (person.name.casefold().split() for group in groups for person in group)
    return Counter(" ".join(words[:count]) for words in names for count in range(1, len(words) + 1))


def _told_apart(group: list[_Human], in_full: Collection[int]) -> dict[int, str]:
    """The names of people with one first name and one initial. No short name may fit another of them."""
    # A surname that was entered as an initial is short already.
    short = {p.number: p for p in group if p.number not in in_full or len(p.last_name.rstrip(".")) == 1}

    def shown(letters: int) -> dict[int, str]:
        return {p.number: _short(p, letters) if p.number in short else p.name for p in group}

    if len(group) == 1:
        return shown(1)
    # Never a whole surname, however short it is.
    most = min([MOST_LETTERS, *(len(person.last_name) - 1 for person in short.values())])
    for letters in range(1, max(1, most) + 1):
        starts = Counter(person.last_name[:letters].casefold() for person in group)
        if all(starts[person.last_name[:letters].casefold()] == 1 for person in short.values()):
            return with_namesakes_numbered(shown(letters))
    # Full names too: numbering only an exact namesake would give the short one's surname away.
    return {number: f"{name} ({number})" for number, name in shown(1).items()}


def with_namesakes_numbered(names: Mapping[int, str], key: Callable[[str], object] = str.casefold) -> dict[int, str]:
    """Adds the start number to each name that someone else bears too. A blank stays blank."""
    keys = {number: key(name) for number, name in names.items() if name}
    bearers = Counter(keys.values())
    return {n: f"{name} ({n})" if name and bearers[keys[n]] > 1 else name for n, name in names.items()}


def _short(person: _Human, letters: int) -> str:
    start = person.last_name[:letters]
    return f"{person.first_name} {start}.".strip() if start else person.first_name


def for_screens(names: Mapping[int, str], event: Event) -> dict[int, str]:
    """`numbered`. A lineup's name takes several lines, so each initial is tied to its first name."""
    if not event.members:
        return numbered(names)
    return numbered({number: _BEFORE_AN_INITIAL.sub("\N{NO-BREAK SPACE}", name) for number, name in names.items()})


def numbered(names: Mapping[int, str]) -> dict[int, str]:
    """Fills the blanks with start numbers, in the reader's language."""
    return {number: name or full_name(number, "", "") for number, name in names.items()}
