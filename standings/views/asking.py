"""Asking before an action, with the account of what it will do."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.reporting.accepting import accept_report
from games.services.results import Conflict
from standings.effects import carry_out, preview
from tournament.access import StaffRequest
from tournament.forms.base import number_in
from tournament.models import Role
from tournament.refusals import Refused


def confirm(
    request: StaffRequest,
    title: str,
    action: Callable[..., object],
    back: str,
    *,
    done: str = "",
    **context: Any,
) -> HttpResponseBase:
    """Shows the action's effect on a GET. A POST does it if the effect is still the one shown, or else asks again."""
    act, may_accept = partial(action, actor=request.user), request.user.role != Role.DOOR
    try:
        if "accept" in request.POST or "accept_disputed" in request.POST:
            if not may_accept:
                raise PermissionDenied
            return _accept_first(request)
        if request.method == "POST":
            if carry_out(request.event, request.user, act, shown=request.POST.get("shown"), named=()):
                messages.success(request, done or _("Saved."))
                return redirect(back)
            context["has_changed"] = "shown" in request.POST
        context["effect"] = preview(request.event, request.user, act)
    except Conflict:
        return redirect(f"{request.get_full_path()}&conflict=1")
    except Refused as refusal:
        context["refusal"] = refusal.message
    context |= {"title": title, "back": back, "may_accept": may_accept}
    return render(request, "standings/confirm.html", context)


def _accept_first(request: StaffRequest) -> HttpResponseBase:
    is_disputed = "accept_disputed" in request.POST
    report = number_in(request.POST, "accept_disputed" if is_disputed else "accept")
    try:
        accept_report(event=request.event, actor=request.user, report=report, despite_dispute=is_disputed)
        messages.success(request, _("The report is accepted."))
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect(request.get_full_path())


def is_first_click(request: StaffRequest) -> bool:
    """Whether a one-click button was pressed, as opposed to one on the question that it led to."""
    return request.method == "POST" and request.POST.keys().isdisjoint(("shown", "accept", "accept_disputed"))


def done_at_once(request: StaffRequest, action: Callable[..., object], named: Collection[int]) -> bool:
    """Does the action unless it does more than its button says, which is about the `named` players' matches."""
    return carry_out(request.event, request.user, partial(action, actor=request.user), shown=None, named=named)
