"""Asking before an action, with the account of what it will do."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.reporting.accepting import accept_report
from games.services.results import Conflict
from registration.models import Person
from standings.decisions.account import Account
from standings.decisions.own_consequences import own_consequences
from standings.decisions.preview import Effect, carry_out, tried
from tournament.refusals import Refused
from tournament.web.access import StaffRequest
from tournament.web.forms import number_in

Response = Callable[[], HttpResponseBase]


@dataclass(frozen=True)
class Question:
    title: str
    # A service that lacks only its `actor`.
    action: Callable[..., object]
    button: str = ""
    # Someone who is leaving, and whose own part of the account is told too.
    person: Person | None = None
    note: str = ""
    even_if_locked: bool = False

    def effect(self, account: Account) -> Effect:
        effect = Effect(account)
        effect.own = own_consequences(account, self.person.start_number, beside_the_rest=True) if self.person else []
        return effect


def confirm(
    request: StaffRequest,
    question: Question,
    back: str,
    *,
    then: Response | None = None,
    always_asks: bool = False,
    **context: Any,
) -> HttpResponseBase:
    """Shows the action's effect on a GET. A POST does it if the effect is still the one shown, or else asks again."""
    event, actor, shown = request.event, request.user, request.POST.get("shown")
    act, despite_lock = partial(question.action, actor=actor), question.even_if_locked

    def is_agreed(account: Account) -> bool:
        return question.effect(account).mark == shown if shown else not (always_asks or account.goes_beyond(()))

    if wants_to_accept(request):
        accept_first(request)
        return redirect(request.get_full_path())
    try:
        if request.method == "POST" and (done := carry_out(event, actor, act, is_agreed, even_if_locked=despite_lock)):
            if actor.at_desk and (redraw := _redraw_to_offer(done)):
                return say_and_go(request, _("Saved."), redraw)
            return then() if then else say_and_go(request, _("Saved."), back)
        context["effect"] = tried(event, actor, act, question.effect, even_if_locked=despite_lock)
    except Conflict:
        return redirect(f"{request.get_full_path()}&conflict=1")
    except Refused as refusal:
        context["refusal"] = refusal.message
    context |= {"question": question, "back": back, "may_accept": actor.at_desk, "has_changed": bool(shown)}
    return render(request, "standings/decisions/confirm.html", context)


def say_and_go(request: StaffRequest, message: str, address: str) -> HttpResponseBase:
    messages.success(request, message)
    return redirect(address)


def _redraw_to_offer(account: Account) -> str:
    """The address for drawing a present stage again, if who would go through to it has just changed."""
    for position, index in account.overtaken_stages:
        if index == (game := account.after.games[position]).played.reached:
            slug = account.after.state.event.slug
            return reverse("undo_draw", args=[slug, game.stored.pk, 1], query={"finals": 1, "again": 1})
    return ""


def wants_to_accept(request: StaffRequest) -> bool:
    return "accept" in request.POST or "accept_disputed" in request.POST


def accept_first(request: StaffRequest) -> None:
    if not request.user.at_desk:
        raise PermissionDenied
    is_disputed = "accept_disputed" in request.POST
    report = number_in(request.POST, "accept_disputed" if is_disputed else "accept")
    try:
        accept_report(event=request.event, actor=request.user, report=report, despite_dispute=is_disputed)
        messages.success(request, _("The report is accepted."))
    except Refused as refusal:
        messages.error(request, refusal.message)


def one_click(
    request: StaffRequest, question: Question, named: Collection[int], back: str, *, then: Response
) -> HttpResponseBase:
    """Does the action at once, unless it does more than its button says. Then it leads to the question.

    The button speaks of the `named` players' matches, and of no others. `then` answers the click that did it.
    """
    if not _is_first_click(request):
        return confirm(request, question, back)
    if done_at_once(request, question.action, named):
        return then()
    fields = request.POST.copy()
    fields.pop("csrfmiddlewaretoken", None)
    return redirect(f"{request.path}?{fields.urlencode() or 'ask'}")


def done_at_once(request: StaffRequest, action: Callable[..., object], named: Collection[int]) -> bool:
    act = partial(action, actor=request.user)
    return bool(carry_out(request.event, request.user, act, lambda account: not account.goes_beyond(named)))


def pressed(request: StaffRequest) -> QueryDict:
    """What a one-click button sent. Its question holds that in the address."""
    if _is_first_click(request):
        return request.POST
    if not request.GET:
        # Signing in again leads to the address of the button that was pressed while signed out.
        raise Refused(_("Nothing was saved. Please press the button again."))
    return request.GET


def _is_first_click(request: StaffRequest) -> bool:
    return request.method == "POST" and "shown" not in request.POST
