"""Asks before a staff form does more than its button says. Its view knows nothing of that.

The view runs in a transaction. If the account goes beyond the button, that is rolled back, and the answer is a question
that holds every posted field, so that confirming it sends the same form again. Declining sends it too, to
have it shown as it was typed.
"""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any, cast

from django.contrib import messages
from django.db import transaction
from django.db.models import F, Max
from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.services.settling import may_have_begun
from standings.decisions.account import Account, Moment
from standings.decisions.asking import accept_first, wants_to_accept
from standings.decisions.consequences import out_of_play_in_words
from standings.decisions.preview import Effect
from tournament.models import Event
from tournament.storage.failures import answer_failure
from tournament.web.access import StaffRequest, View, came_from
from tournament.web.forms import DECLINED

# These report on the scrubbing that follows their commit, so they are only rehearsed here, and then run by themselves.
_ERASING = frozenset({"erase_person", "erase_everywhere"})
# Their own pages say that the person leaves play.
_FOR_LEAVING = _ERASING | {"undo_check_in"}
# The forms that can reach play or a podium, and take no account themselves.
GUARDED = _FOR_LEAVING | {
    "new_person",
    "returning_person",
    "complete",
    "add_member",
    "replace_member",
    "restore_member",
    "join_partner",
    "part_lineup",
    "draw_partners",
    "check_in_selected",
    "paper_forms",
    "assign_selected",
    "release",
    "import",
    "person_details",
    "consent",
    "requested_bye",
    "details",
    "games",
    "rules",
    "categories_and_teams",
    "edit_category",
    "edit_team",
    "edit_game",
    "game_rules",
    "set_rounds",
    "stage_rules",
    "add_stage",
    "remove_stage",
    "prizes",
    "award",
}
_QUESTIONS_OWN = frozenset({"csrfmiddlewaretoken", "agreed", "came_from", "accept", "accept_disputed"})


class FormGuardMiddleware(MiddlewareMixin):
    """It calls the view itself, so it must come last."""

    def process_view(
        self, request: StaffRequest, view: View, _arguments: Any, keywords: dict[str, Any]
    ) -> HttpResponseBase | None:
        route = (request.resolver_match and request.resolver_match.url_name) or ""
        # An upload is only read, and previewed.
        if request.method != "POST" or route not in GUARDED or request.FILES:
            return None
        try:
            is_declined, slug = DECLINED in request.POST, keywords["slug"]
            event = (is_declined or may_have_begun(slug)) and Event.objects.filter(slug=slug).first()
            if not (event and request.user.role in vars(view)["roles"]):
                return None
            request.event = event
            run = partial(view, request, **keywords)
            return _as_typed(request, run) if is_declined else _run_or_ask(request, run, route)
        except Exception as error:
            # Django offers other middleware only the errors of a view that it called.
            if response := answer_failure(request, error):
                return response
            raise


def _run_or_ask(request: StaffRequest, view: Callable[[], HttpResponseBase], route: str) -> HttpResponseBase | None:
    is_answer = "agreed" in request.POST
    if is_accepting := is_answer and wants_to_accept(request):
        accept_first(request)
    queued = _queued_messages(request)
    said_before = len(queued)
    with transaction.atomic():
        response, account = _with_account(request.event, view)
        effect = _to_ask_about(account, route) if account else None
        if effect and effect.mark == request.POST.get("agreed"):
            effect = None
        if not effect and route not in _ERASING:
            return response
        transaction.set_rollback(True)
    del queued[said_before:]
    request.event.refresh_from_db()
    return _question(request, effect, has_changed=is_answer and not is_accepting) if effect else None


def _as_typed(request: StaffRequest, view: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """The form once more. The view of a mere button has none to show, so what it does is rolled back."""
    queued = _queued_messages(request)
    said_before = len(queued)
    with transaction.atomic():
        response, account = _with_account(request.event, view)
        transaction.set_rollback(True)
    del queued[said_before:]
    return response if response.status_code == HTTPStatus.OK and not account else redirect(came_from(request))


def _queued_messages(request: StaffRequest) -> list[object]:
    return cast("list[object]", vars(messages.get_messages(request))["_queued_messages"])


def _to_ask_about(account: Account, route: str) -> Effect | None:
    if not (account.goes_beyond(()) or (account.out_of_play and route not in _FOR_LEAVING)):
        return None
    effect = Effect(account)
    effect.consequences[:0] = out_of_play_in_words(account)
    return effect


def _with_account(event: Event, view: Callable[[], HttpResponseBase]) -> tuple[HttpResponseBase, Account | None]:
    """The view's answer, and its account if it changed anything."""
    row = Event.objects.filter(pk=event.pk)
    # The event's lock, without a new stamp: what is kept under this one need not be read again.
    row.update(stamp=F("stamp"))
    before = row.get()
    earlier, last_entry = Moment(before), before.history.aggregate(last=Max("pk", default=0))["last"]
    response = view()
    after = row.get()
    if after.stamp == before.stamp:
        return response, None
    return response, Account(earlier, Moment(after), list(after.history.filter(pk__gt=last_entry).order_by("pk")))


def _question(request: StaffRequest, effect: Effect, *, has_changed: bool) -> HttpResponseBase:
    posted = [(name, value) for name, values in request.POST.lists() if name not in _QUESTIONS_OWN for value in values]
    context = {
        "question": {"title": _("Nothing is saved yet: this would affect play")},
        "effect": effect,
        "reposted": [*posted, ("came_from", came_from(request)), ("agreed", effect.mark)],
        "may_accept": request.user.at_desk,
        "has_changed": has_changed,
    }
    return render(request, "standings/decisions/confirm.html", context)
