"""Names in the results that leave the building. Everything for publishing gets its names here, or is refused."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.public_names import numbered, public_members, public_names, with_namesakes_numbered
from standings.scoreboard import Scoreboard
from standings.screens.ceremony import ceremony_of
from tournament.refusals import Refused
from tournament.web.access import StaffRequest


def is_for_publishing(request: StaffRequest) -> bool:
    return request.GET.get("for") == "publishing"


class Named(NamedTuple):
    # Of those checked in.
    names: dict[int, str]
    # Those who must not stand beside a category or a team.
    hidden: set[int]
    # Those who came, by their lineup's start number. Empty in an event of single people.
    members: dict[int, list[str]]


def who_is_named(scoreboard: Scoreboard, *, for_publishing: bool) -> Named:
    """Publishing goes by consent alone, whatever the public pages are set to show."""
    people = [person for person in scoreboard.state.people.values() if person.checked_in]
    if not for_publishing:
        members = {p.number: [one.name for one in p.humans if one.checked_in] for p in people if p.lineup}
        return Named(with_namesakes_numbered({person.number: person.name for person in people}), set(), members)
    if ceremony_of(scoreboard).holds_back:
        raise Refused(_("The results are held back for the ceremony. They can be published after it."))
    in_full = scoreboard.state.promoted
    return Named(numbered(public_names(people, in_full)), scoreboard.hidden, public_members(people, in_full))
