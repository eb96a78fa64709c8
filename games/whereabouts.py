"""Where a player should be now."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.snapshot import MatchRow, Play


class Whereabouts(NamedTuple):
    # The match they have been called to, or else the first that waits for them.
    match: MatchRow | None
    # Blank while they are at a board.
    state: str


def whereabouts(play: Play, number: int) -> Whereabouts:
    matches = play.matches_by_player.get(number, ())
    own = [match for match in matches if match.facts.is_open and number in play.in_play[match.game]]
    if called := next((match for match in own if match.board), None):
        return Whereabouts(called, "")
    if play.people[number].away:
        state = _("paused: tell the desk when back")
    elif own or number in play.still_to_be_drawn:
        state = _("break") if play.event.hall_paused else _("waiting for a match")
    else:
        state = _("no more matches")
    return Whereabouts(own[0] if own else None, state)
