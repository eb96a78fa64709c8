"""Names in the results that leave the building: the protocol and the files."""

from games.public_names import numbered, public_names, with_namesakes_numbered
from standings.evening import Evening


def names_in_results(evening: Evening, *, for_publishing: bool) -> dict[int, str]:
    """The names of those checked in. Publishing goes by consent alone, whatever the public pages are set to show."""
    people = evening.play.people
    if for_publishing:
        return numbered(public_names(people.values(), in_full=evening.promoted))
    return with_namesakes_numbered({number: person.name for number, person in people.items() if person.checked_in})


def hidden_in_results(evening: Evening, *, for_publishing: bool) -> set[int]:
    """Those whose start numbers must not stand beside a category or a team."""
    return {number for number, person in evening.play.people.items() if for_publishing and person.hidden}
