"""A match's own page: every result that it can have, and what can be done about its players."""

from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.formats import format_of
from games.hall import pairings
from games.later_results import later_results
from games.models import Match
from games.sheets import sheet_lines
from games.snapshot import read_play
from games.views.returning import way_back
from games.words import if_both_are_absent, round_of, would_be_result
from tournament.access import StaffRequest


def render_match(request: StaffRequest, match: Match, fault: str = "") -> HttpResponseBase:
    """The match's page. With a `fault`, it shows again the sheet that was posted."""
    play = read_play(request.event)
    row = play.row_of(match.pk)
    (pairing,) = pairings(play, row.game, [row])
    ways = {"played": _("Wins"), "dice": _("Wins on dice"), "referee": _("Wins by the referee's decision")}
    ways["walkover"] = _("Wins by walkover")
    context = {
        "match": match,
        "pairing": pairing,
        "lines": sheet_lines(play, row, request.POST if fault else None),
        "seen": request.POST["seen"] if fault else row.outcome,
        "is_correction": "correct" in request.POST if fault else not row.facts.is_open,
        "fault": fault,
        "round": round_of(play, row),
        "back": way_back(request),
        "result": would_be_result(play, row, row.outcome),
        "if_both_are_absent": if_both_are_absent(play, row),
        "sides": [(person, [(f"{side}:{how}", ways[how]) for how in ways]) for side, person in pairing.sides],
        "may_move": not (row.finals or format_of(play.rules[row.game]).fixed_opponents),
        "later": later_results(play, row.game, row) if row.finals else [],
    }
    return render(request, "games/match.html", context)
