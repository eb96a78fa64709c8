"""Names in the results that leave the building: the protocol and the files."""

from collections import Counter

from games.public_names import numbered, public_names
from standings.evening import Evening


def names_in_results(evening: Evening, *, for_publishing: bool) -> dict[int, str]:
    """The names of those checked in. Publishing goes by consent alone, whatever the public pages are set to show."""
    people = evening.play.people
    if for_publishing:
        return numbered(public_names(people.values(), in_full=evening.promoted))
    names = {number: person.name for number, person in people.items() if person.checked_in}
    bearers = Counter(names.values())
    return {number: name if bearers[name] == 1 else f"{name} ({number})" for number, name in names.items()}


def hidden_in_results(evening: Evening, *, for_publishing: bool) -> set[int]:
    """Those whose start numbers must not stand beside a category or a team."""
    return {number for number, person in evening.play.people.items() if for_publishing and person.hidden}
