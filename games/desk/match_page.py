"""A match's own page: every result that it can have, and what can be done about its players."""

from typing import NamedTuple

from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.engine.formats import format_of
from games.models import Match
from games.services.results import match_in
from games.services.stages import results_resting_on, with_entered_results
from games.sheets import pairings, sheet_lines
from games.state import EventState, MatchRow, read_state
from games.way_back import match_is_gone, way_back
from games.words import if_both_are_absent, match_result, round_of, would_be_result
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk


@for_desk
def match_page(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    try:
        return render_match(request, match_in(event, pk))
    except Refused:
        return match_is_gone(request)


def render_match(request: StaffRequest, match: Match, fault: str = "") -> HttpResponseBase:
    """The match's page. With a `fault`, it shows again the sheet that was posted."""
    state = read_state(request.event)
    row = state.row_of(match.pk)
    (pairing,) = pairings(state, row.game, [row])
    ways = {"played": _("Wins"), "dice": _("Wins on dice"), "referee": _("Wins by the referee's decision")}
    ways["walkover"] = _("Wins by walkover")
    if not state.games[row.game].settles_by_dice:
        del ways["dice"]
    context = {
        "match": match,
        "pairing": pairing,
        "lines": sheet_lines(state, row, request.POST if fault else None),
        "seen": request.POST["seen"] if fault else row.outcome,
        "is_correction": "correct" in request.POST if fault else not row.facts.is_open,
        "fault": fault,
        "round": round_of(state, row),
        "back": way_back(request),
        "result": would_be_result(state, row, row.outcome),
        "if_both_are_absent": if_both_are_absent(state, row),
        "sides": [(person, [(f"{side}:{how}", ways[how]) for how in ways]) for side, person in pairing.sides],
        "may_move": format_of(state.rules_in(row)).has_set_rounds,
        "later": later_results(state, row.game, row) if row.in_bracket else [],
    }
    return render(request, "games/desk/match.html", context)


class LaterResult(NamedTuple):
    pk: int
    round: str
    words: str


def later_results(state: EventState, position: int, after: MatchRow | None = None) -> list[LaterResult]:
    """Those that depend on a match of the finals, or else all that the present stage has. The latest first."""
    if after and after.in_bracket:
        rows = results_resting_on(state, after)
    else:
        stage = state.record.games[position].reached
        rows = with_entered_results([m for m in state.matches if (m.game, m.stage) == (position, stage)])
    return [LaterResult(match.pk, round_of(state, match), match_result(state, match)) for match in reversed(rows)]
