"""Running the projector from the desk: its addresses, a message to the hall, and the ceremony."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from standings.models import Projector
from standings.rankings.throws_needed import ties_for_prizes, ties_to_throw
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scoring.honours import Honour
from standings.screens.ceremony import ceremony_of
from standings.screens.services import reveal, show_finish
from standings.words import prize_in_words
from tournament.events.services import edit_event
from tournament.models import Event
from tournament.web.access import StaffRequest, for_desk, for_organiser, go_back
from tournament.web.forms import EditForm, attempt, number_in, posted
from tournament.web.live import live

_STEPS_IN_SIGHT = 8


@for_desk
def screens(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = EditForm(posted(request), event, ["announcement"])
    if not form.is_bound:
        return live(_screens_page)(request, event, form=form)
    attempt(form, lambda: edit_event(event=event, actor=request.user, **form.cleaned_data))
    if not form.is_valid():
        return _screens_page(request, event, form)
    messages.success(request, _("The message is up.") if event.announcement else _("The message is down."))
    return redirect(request.path)


def _screens_page(request: StaffRequest, event: Event, form: EditForm) -> HttpResponseBase:
    scoreboard = read_scoreboard(event)
    progress = ceremony_of(scoreboard)
    steps = _steps(scoreboard, progress.honours)
    context = {
        "form": form,
        "games": scoreboard.state.games,
        "ceremony": progress,
        "views": _views(scoreboard),
        "shows_finish": Projector.objects.filter(event=event, shows_finish=True).exists(),
        "steps": steps,
        # A long list hides the next name below the fold.
        "coming": steps[progress.step or 0] if progress.holds_back and len(steps) > _STEPS_IN_SIGHT else None,
        "shared": ties_for_prizes(scoreboard),
        "needed": ties_to_throw(scoreboard, needed=True),
    }
    return render(request, "standings/screens/screens.html", context)


def _views(scoreboard: Scoreboard) -> list[tuple[str, str]]:
    """The projector's views of rankings that this event has, beside each game's own."""
    standings, games = scoreboard.standings, scoreboard.record.games
    views = [
        ("general", _("General classification"), standings.has_general),
        ("games", _("All games"), standings.has_general or len(games) > 1),
        ("finals", _("Finals"), any(game.stages[-1].rules.is_bracket for game in games)),
        ("categories", _("Categories"), any(of.category for of in standings.classifications)),
        ("teams", _("Teams"), bool(standings.teams)),
    ]
    return [(view, label) for view, label, applies in views if applies]


def _steps(scoreboard: Scoreboard, honours: list[Honour]) -> list[dict[str, object]]:
    names = scoreboard.state.names()
    return [{"prize": prize_in_words(scoreboard, one, ()), "name": one.team or names[one.player]} for one in honours]


@for_organiser
@require_POST
def finish(request: StaffRequest, event: Event) -> HttpResponseBase:
    show_finish(event=event, actor=request.user, shown=request.POST.get("shown") == "1")
    return redirect("screens", event.slug)


@for_organiser
@require_POST
def ceremony(request: StaffRequest, event: Event) -> HttpResponseBase:
    step, seen = (number_in(request.POST, name) if name in request.POST else None for name in ("step", "seen"))
    if "stay" not in request.POST:
        reveal(event=event, actor=request.user, count=step, seen=seen)
        return redirect("screens", event.slug)
    # The offer on another page may be stale, and must not restart a ceremony.
    if event.revealed is None:
        reveal(event=event, actor=request.user, count=0)
    messages.success(request, _("The tables are held back. Reveal the winners under Screens."))
    return go_back(request)


@for_organiser
@require_safe
def show_rankings(request: StaffRequest, event: Event) -> HttpResponseBase:
    """Asks before the ceremony is cut short: what the hall has seen cannot be hidden again."""
    scoreboard = read_scoreboard(event)
    progress = ceremony_of(scoreboard)
    if not progress.holds_back:
        return redirect("screens", event.slug)
    context = {"unrevealed": _steps(scoreboard, progress.honours[progress.step :])}
    return render(request, "standings/screens/show_rankings.html", context)
