"""Names in the results that leave the building: the protocol and the files."""

from games.public_names import numbered, public_names, with_namesakes_numbered
from standings.scoreboard import Scoreboard
from tournament.web.access import StaffRequest


def names_in_results(scoreboard: Scoreboard, *, for_publishing: bool) -> dict[int, str]:
    """The names of those checked in. Publishing goes by consent alone, whatever the public pages are set to show."""
    people = scoreboard.state.people
    if for_publishing:
        return numbered(public_names(people.values(), in_full=scoreboard.promoted))
    return with_namesakes_numbered({number: person.name for number, person in people.items() if person.checked_in})


def hidden_in_results(scoreboard: Scoreboard, *, for_publishing: bool) -> set[int]:
    """Those whose start numbers must not stand beside a category or a team."""
    return {number for number, person in scoreboard.state.people.items() if for_publishing and person.hidden}


def is_for_publishing(request: StaffRequest) -> bool:
    return request.GET.get("for") == "publishing"


def names_and_hidden(scoreboard: Scoreboard, publishing: bool) -> tuple[dict[int, str], set[int]]:
    return names_in_results(scoreboard, for_publishing=publishing), hidden_in_results(
        scoreboard, for_publishing=publishing
    )
