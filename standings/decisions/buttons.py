"""The desk's and the door's one-click buttons that may do more than they say, and then ask first."""

from functools import partial

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.outcomes import is_outcome
from games.services import boards
from games.services.results import Conflict, enter_result, match_in
from games.way_back import to_correction, way_back
from registration.services import attendance
from registration.views.door import welcome
from registration.views.people_list import back_to_list
from standings.decisions.asking import Question, done_at_once, one_click, pressed
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk, for_door, go_back
from tournament.web.forms import number_in


@for_desk
@require_POST
def undo_result(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    """Gives a match its earlier outcome back. The correction's page asks, or explains why that cannot be done."""
    match, outcome, seen = match_in(event, pk), request.POST.get("outcome", ""), request.POST.get("seen", "")
    if not (is_outcome(outcome) and is_outcome(seen)):
        raise BadRequest
    try:
        if done_at_once(request, partial(enter_result, match=match, outcome=outcome, seen=seen), named=()):
            return redirect(way_back(request))
    except Conflict:
        return to_correction(request, pk, outcome=outcome, conflict="1")
    except Refused:
        return to_correction(request, pk, outcome=outcome)
    return to_correction(request, pk, outcome=outcome, undo="1")


@for_desk
def away(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person, is_away = get_object_or_404(event.people.players(), number=number), pressed(request).get("away") == "yes"
    title = f"{person.name}: " + (_("Not here") if is_away else _("Mark as back"))
    question, desk = Question(title, partial(boards.set_away, person=person, away=is_away)), way_back(request)
    return one_click(request, question, [number], desk, then=partial(redirect, desk))


@for_desk
def close_board(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game, fields = get_object_or_404(event.games, pk=pk), pressed(request)
    board, closed = number_in(fields, "board"), fields.get("closed") == "yes"
    title = _("%(game)s: close board %(board)d") if closed else _("%(game)s: open board %(board)d")
    action = partial(boards.set_board_closed, game=game, board=board, closed=closed)
    question = Question(title % {"game": game.label, "board": board}, action)
    return one_click(request, question, (), way_back(request), then=partial(go_back, request))


@for_door
def check_in(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person, is_confirmed = get_object_or_404(event.people, number=number), "guardian_confirmed" in pressed(request)
    action = partial(attendance.check_in, person=person, guardian_confirmed=is_confirmed)
    is_late = event.has_begun()

    def then() -> HttpResponseBase:
        messages.success(request, welcome(person, is_late=is_late))
        return back_to_list(request, person)

    try:
        # Before the first draw there is nothing to disturb, and the door has its longest queue.
        if request.method == "POST" and not is_late:
            action(actor=request.user)
            return then()
        question = Question(f"{person.name}: {_('Check in')}", action)
        return one_click(request, question, [person.start_number], reverse("people", args=[event.slug]), then=then)
    except Refused:
        person.refresh_from_db()
        attendance.note_at_door(person=person, actor=request.user)
        raise
