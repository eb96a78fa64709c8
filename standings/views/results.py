"""The staff's tables, the throws, and locking the results."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from standings.ceremony import time_to_hold_back
from standings.evening import Evening, read_evening
from standings.forms import ThrowForm
from standings.scoring import Tie
from standings.services.closing import set_locked
from standings.services.throws import record_throw
from standings.tables import all_tables, podium_in_words, tie_in_words, title_of
from tournament.access import StaffRequest, for_desk, for_organiser, for_staff, go_back
from tournament.forms.base import attempt, number_in, posted
from tournament.live import live
from tournament.models import Event
from tournament.refusals import Refused


def throw_address(evening: Evening, tie: Tie) -> str:
    query = {"players": ",".join(map(str, tie.players))}
    if tie.game is not None:
        query["game"] = str(evening.play.games[tie.game].pk)
    return f"{reverse('throw', args=[evening.play.event.slug])}?{urlencode(query)}"


def ties_to_throw(evening: Evening, *, needed: bool) -> list[tuple[str, str]]:
    """Each tie in words, with the address of its form. A locked event takes no throw, so it offers none."""
    names = evening.play.names()
    ties = [tie for tie in evening.standings.ties if tie.needed == needed and not evening.play.event.locked]
    return [(tie_in_words(evening, tie, names), throw_address(evening, tie)) for tie in ties]


@for_staff
@live
def tables(request: StaffRequest, event: Event) -> HttpResponseBase:
    evening = read_evening(event)
    names = {number: name for number, name in evening.play.names().items() if evening.play.people[number].checked_in}
    general, *games = all_tables(evening, names, f"{event.get_absolute_url()}player/")
    context = {
        "event": event,
        "games": evening.play.games,
        "general": general,
        "tables": games,
        "final": evening.standings.final,
        "needed": ties_to_throw(evening, needed=True),
        "optional": ties_to_throw(evening, needed=False),
        "time_to_hold_back": time_to_hold_back(evening),
        "may_strike_out": request.user.at_desk and not event.locked,
    }
    return render(request, "standings/tables.html", context)


@for_desk
@live
def verdict(request: StaffRequest, event: Event) -> HttpResponseBase:
    """The desk's one line on throws and the podium."""
    evening = read_evening(event)
    context = {
        "needed": ties_to_throw(evening, needed=True),
        "final": evening.standings.final,
        "podium": podium_in_words(evening),
        "time_to_hold_back": time_to_hold_back(evening),
    }
    return render(request, "standings/verdict.html", context)


@for_desk
def throw(request: StaffRequest, event: Event) -> HttpResponseBase:
    if event.locked:
        raise Refused(_("The results are locked. The organiser can unlock them."))
    evening = read_evening(event)
    game = get_object_or_404(event.games, pk=number_in(request.GET, "game")) if "game" in request.GET else None
    position = None if game is None else evening.play.position(game)
    named = request.GET.get("players", "").split(",")
    names = {number: name for number, name in evening.play.names().items() if str(number) in named}
    tie = next((t for t in evening.standings.ties if (t.game, set(t.players)) == (position, set(names))), None)
    form = ThrowForm(posted(request), names, sum(throw.game_id == (game and game.pk) for throw in evening.throws))
    if not tie and not form.is_bound:
        raise Refused(_("This tie is already settled."))
    attempt(form, lambda: record_throw(event=event, actor=request.user, game=game, **form.throw()))
    if form.is_valid():
        return _after_throw(request, position, set(names))
    context = {
        "form": form,
        "tie": tie,
        "title": title_of(evening, position),
        "event": event,
        "time_to_hold_back": time_to_hold_back(evening),
    }
    return render(request, "standings/throw.html", context)


def _after_throw(request: StaffRequest, position: int | None, threw: set[int]) -> HttpResponseBase:
    evening = read_evening(request.event)
    for tie in evening.standings.dice_needed:
        if tie.game == position and threw.issuperset(tie.players):
            messages.warning(request, _("Saved. These players are still level, so they throw again."))
            return redirect(throw_address(evening, tie))
    messages.success(request, _("The throw is saved."))
    return redirect("tables", request.event.slug)


@for_organiser
@require_POST
def lock(request: StaffRequest, event: Event) -> HttpResponseBase:
    set_locked(event=event, actor=request.user, locked=request.POST.get("locked") == "yes")
    return go_back(request)
