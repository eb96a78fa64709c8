"""The desk's page, and its one-click actions."""

from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.desk.columns import Column, latest_result
from games.desk.match_page import render_match
from games.desk.search import find
from games.models import Match, Outcome, Reporting
from games.outcomes import is_outcome
from games.reporting.board_matches import reporting_of
from games.reporting.desk import DeskReports
from games.services import rounds
from games.services.results import Conflict, enter_posted_result, match_in
from games.setup.cautions import about_rematches
from games.setup.services import edit_game
from games.sheets import typed_outcome
from games.state import EventState, read_state
from games.way_back import to_correction, way_back
from games.words import would_be_result
from tournament.changes import change
from tournament.events.services import edit_event
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk, go_back
from tournament.web.forms import number_in
from tournament.web.live import unless_unchanged


@for_desk
@require_safe
def desk(request: StaffRequest, event: Event) -> HttpResponseBase:
    reporting = reporting_of(event)
    stamp = reporting.page_stamp if reporting else event.stamp
    return unless_unchanged(request, stamp, lambda: _render_desk(request, read_state(event), reporting))


def _render_desk(
    request: StaffRequest, state: EventState, reporting: Reporting | None, only: Collection[int] = ()
) -> HttpResponseBase:
    """`only` makes it a patch, with the columns at those positions."""
    present_rules = [game.stage.rules for game in state.record.games]
    context = {
        "for_script": "X-Quick" in request.headers or "X-Poll" in request.headers,
        "reports": DeskReports(reporting) if reporting else None,
        "is_patch": bool(only),
        "columns": [Column(state, position) for position in only or range(len(state.games))],
        "may_start_all": sum(not draw.needs_a_look for draw in rounds.not_started(state).values()) > 1,
        "away": [person for person in state.people.values() if person.away],
        "short_lineups": state.short_lineups,
        "has_draws": any(rules.draw is not None and not rules.scores for rules in present_rules),
        "has_sheets": any(rules.has_long_results for rules in present_rules),
        "begun": bool(state.matches),
        "rematches": about_rematches(state),
        "latest": latest_result(state, request.user),
    }
    return render(request, "games/desk/desk.html", context | _search(request, state))


@for_desk
@require_safe
def finder(request: StaffRequest, event: Event) -> HttpResponseBase:
    """The list under the desk's search box. It depends on the clock, so it has no ETag."""
    return render(request, "games/desk/found.html", _search(request, read_state(event)))


def _search(request: StaffRequest, state: EventState) -> dict[str, Any]:
    query = request.GET.get("q", "").strip()
    return {"query": query, "found": query and find(state, query, request.user)}


@for_desk
@require_POST
def result(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    """Saves a result. The desk's script is answered with the games that it moved, and a plain form is redirected."""
    outcome, seen = request.POST.get("outcome", ""), request.POST.get("seen", "")
    is_sheet = "sheet" in request.POST and outcome != Outcome.OPEN
    if not is_outcome(seen) or not (is_outcome(outcome) or (is_sheet and not outcome)):
        raise BadRequest
    back, before = way_back(request), read_state(event)
    if is_sheet:
        try:
            outcome = typed_outcome(before, before.row_of(pk), request.POST)
        except Refused as refusal:
            if "X-Quick" in request.headers:
                raise
            return render_match(request, match_in(event, pk), fault=refusal.message)
    if "correct" in request.POST:
        return to_correction(request, pk, outcome=outcome)
    try:
        if not enter_posted_result(event=event, pk=pk, actor=request.user, outcome=outcome, seen=seen):
            messages.info(request, _already_saved(before, match_in(event, pk), outcome))
    except Conflict:
        return to_correction(request, pk, outcome=outcome, conflict="1")
    if "X-Quick" not in request.headers:
        return redirect(back)
    after = read_state(event)
    moved = {match.game for match in set(before.open_matches).symmetric_difference(after.open_matches)}
    response = _render_desk(request, after, reporting_of(event), only=moved)
    response["Content-Location"] = reverse("desk", args=[event.slug])
    return response


def _already_saved(state: EventState, match: Match, outcome: str) -> str:
    words = {"game": match.game.label, "result": would_be_result(state, state.row_of(match.pk), outcome)}
    by = " (" + _("entered by %(name)s") % {"name": match.decided_by} + ")" if match.decided_by else ""
    return _("%(game)s: this was already saved: %(result)s") % words + f"{by}."


@for_desk
@require_POST
def draw(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    rounds.draw_round(game=game, actor=request.user, number=number_in(request.POST, "round"))
    return go_back(request)


@for_desk
@require_POST
def draw_all(request: StaffRequest, event: Event) -> HttpResponseBase:
    with change(event, request.user) as this:
        state = read_state(this.event)
        later = [state.games[position] for position, draw in rounds.not_started(state).items() if draw.needs_a_look]
        rounds.draw_first_rounds(event=event, actor=request.user, but=later)
    if later:
        message = _("Groups and brackets are seen before they are drawn. Still to draw: %(games)s.")
        messages.info(request, message % {"games": ", ".join(game.label for game in later)})
    return redirect("desk", event.slug)


@for_desk
@require_POST
def pause(request: StaffRequest, event: Event) -> HttpResponseBase:
    """Pauses or resumes the game that is posted, or else the whole hall."""
    paused = request.POST.get("paused") == "yes"
    if "game" in request.POST:
        game = get_object_or_404(event.games, pk=number_in(request.POST, "game"))
        edit_game(game=game, actor=request.user, paused=paused)
    else:
        edit_event(event=event, actor=request.user, hall_paused=paused)
    return go_back(request)
