"""Names as the public sees them: "Anna N.", told apart where they clash."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from games.snapshot import PersonRow, Play
from registration.models import Consent, full_name
from tournament.models import Event

MOST_LETTERS = 3


def consenting_to_promotion(event: Event) -> frozenset[int]:
    """The start numbers of those whose full names may be published."""
    consents = Consent.objects.filter(person__event=event, kind=Consent.Kind.PROMOTION, withdrawn_at=None)
    return frozenset(consents.values_list("person__number", flat=True))


def names_on_public_pages(play: Play) -> dict[int, str]:
    """The event's `public_names`: in full only where the organiser has turned that on, and the person consents."""
    return public_names(play.people.values(), consenting_to_promotion(play.event) if play.event.full_names else ())


def public_names(people: Iterable[PersonRow], in_full: Collection[int]) -> dict[int, str]:
    """The names of those checked in. Anyone hidden gets a blank, and has no effect on how the others are shown."""
    names, alike = {}, defaultdict(list)
    for person in people:
        if not person.checked_in:
            continue
        if person.hidden or not (person.first_name or person.last_name):
            names[person.number] = ""
        else:
            alike[(person.name if person.number in in_full else _short(person, 1)).casefold()].append(person)
    for group in alike.values():
        names |= _told_apart(group, in_full)
    return names


def _told_apart(group: list[PersonRow], in_full: Collection[int]) -> dict[int, str]:
    def shown(letters: int) -> dict[int, str]:
        return {p.number: p.name if p.number in in_full else _short(p, letters) for p in group}

    # Never a whole surname, however short it is.
    most = min(MOST_LETTERS, *(len(person.last_name) - 1 for person in group))
    for letters in range(1, max(1, most) + 1):
        names = shown(letters)
        if len({name.casefold() for name in names.values()}) == len(group):
            return names
    return {number: f"{name} ({number})" for number, name in shown(1).items()}


def _short(person: PersonRow, letters: int) -> str:
    start = person.last_name[:letters]
    return f"{person.first_name} {start}.".strip() if start else person.first_name


def numbered(names: Mapping[int, str]) -> dict[int, str]:
    """Fills the blanks with start numbers, in the reader's language."""
    return {number: name or full_name(number, "", "") for number, name in names.items()}
