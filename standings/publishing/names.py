"""Names in the results that leave the building. Everything for publishing gets its names here, or is refused."""

from django.utils.translation import gettext as _

from games.public_names import numbered, public_members, public_names, with_namesakes_numbered
from standings.scoreboard import Scoreboard
from standings.screens.ceremony import ceremony_of
from tournament.refusals import Refused
from tournament.web.access import StaffRequest


def is_for_publishing(request: StaffRequest) -> bool:
    return request.GET.get("for") == "publishing"


def names_and_hidden(scoreboard: Scoreboard, *, for_publishing: bool) -> tuple[dict[int, str], set[int]]:
    """The names of those checked in, and those who must not stand beside a category or a team.

    Publishing goes by consent alone, whatever the public pages are set to show.
    """
    people = scoreboard.state.people.values()
    if for_publishing:
        if ceremony_of(scoreboard).holds_back:
            raise Refused(_("The results are held back for the ceremony. They can be published after it."))
        return numbered(public_names(people, in_full=scoreboard.promoted)), scoreboard.hidden
    return with_namesakes_numbered({person.number: person.name for person in people if person.checked_in}), set()


def members_of_lineups(scoreboard: Scoreboard, *, for_publishing: bool) -> dict[int, list[str]]:
    """The names of those who came, by start number. Empty in an event of single people."""
    people = scoreboard.state.people.values()
    if for_publishing:
        return public_members(people, in_full=scoreboard.promoted)
    return {p.number: [one.name for one in p.humans if one.checked_in] for p in people if p.lineup and p.checked_in}
