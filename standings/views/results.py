"""The staff's tables, the throws, and locking the results."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.formats import has_finals
from games.formats.finals import cut
from standings.ceremony import time_to_hold_back
from standings.cross_table import cross_table
from standings.evening import Evening, read_evening
from standings.forms import ThrowForm
from standings.rows import GENERAL, Classification, Tie
from standings.services.closing import set_locked
from standings.services.throws import record_throw
from standings.tables import all_tables
from standings.views.asking import Question, confirm
from standings.words import podium_in_words, tie_in_words, title_of
from tournament.access import StaffRequest, for_desk, for_organiser, for_staff, go_back
from tournament.forms.base import number_in, posted
from tournament.live import live
from tournament.models import Category, Event
from tournament.refusals import Refused


def throw_address(evening: Evening, tie: Tie) -> str:
    query = {"players": ",".join(map(str, tie.players))}
    if tie.game is not None:
        query["game"] = str(evening.play.games[tie.game].pk)
    if tie.category:
        query["category"] = str(evening.record.categories.index(tie.category) + 1)
    return f"{reverse('throw', args=[evening.play.event.slug])}?{urlencode(query)}"


def ties_to_throw(evening: Evening, *, needed: bool) -> list[tuple[str, str]]:
    """Each tie in words, with the address of its form. A locked event takes no throw, so it offers none."""
    names = evening.play.names()
    ties = [tie for tie in evening.standings.ties if tie.needed == needed and not evening.play.event.locked]
    return [(tie_in_words(evening, tie, names), throw_address(evening, tie)) for tie in ties]


def _names_of_those_who_came(evening: Evening) -> dict[int, str]:
    return {number: name for number, name in evening.play.names().items() if evening.play.people[number].checked_in}


@for_staff
@live
def tables(request: StaffRequest, event: Event) -> HttpResponseBase:
    evening = read_evening(event)
    shown = all_tables(evening, _names_of_those_who_came(evening), f"{event.get_absolute_url()}player/", hidden=())
    context = {
        "event": event,
        "games": evening.play.games,
        "games_with_rounds": [game for at, game in enumerate(evening.play.games) if evening.record.games[at].rounds],
        "general": next((table for table in shown if table.of == GENERAL), None),
        "tables": [table for table in shown if table.game and not table.of.category],
        "categories": [table for table in shown if table.of.category],
        "teams": next((table for table in shown if table.of.teams), None),
        "final": evening.standings.final,
        "needed": ties_to_throw(evening, needed=True),
        "optional": ties_to_throw(evening, needed=False),
        "time_to_hold_back": time_to_hold_back(evening),
        "may_strike_out": request.user.at_desk and not event.locked,
    }
    return render(request, "standings/tables.html", context)


@for_staff
@live
def game_cross_table(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    """With full names, and also while the public's is closed or held back."""
    game, evening = get_object_or_404(event.games, pk=pk), read_evening(event)
    cross = cross_table(evening, evening.play.position(game), _names_of_those_who_came(evening))
    return render(request, "standings/staff_cross_table.html", {"event": event, "game": game, "cross": cross})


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
    category = _category(request, evening)
    of = Classification(None if game is None else evening.play.position(game), category.name if category else None)
    named = request.GET.get("players", "").split(",")
    names = {
        number: _("%(name)s: gone home, so a referee rolls") % {"name": name} if evening.has_gone_home(number) else name
        for number, name in evening.play.names().items()
        if str(number) in named
    }
    tie = next((t for t in evening.standings.ties if (t.classification, set(t.players)) == (of, set(names))), None)
    form = ThrowForm(posted(request), names, sum(throw.game_id == (game and game.pk) for throw in evening.throws))
    if not tie and not form.is_bound:
        raise Refused(_("This tie is already settled."))
    finals = _finals_address(evening, of)
    if form.is_valid():
        action = partial(record_throw, event=event, game=game, category=category, **form.throw())
        question = Question(_("This throw changes more than its own tie"), action, _("Save the throw"))
        back = finals or reverse("tables", args=[event.slug])
        return confirm(
            request, question, back, then=lambda: _after_throw(request, of, set(names), finals), answered=form
        )
    context = {
        "form": form,
        "tie": tie,
        "title": title_of(evening, of),
        "level_on": _level_on(evening, of.game),
        "seats": _finalists_from(evening, tie) if tie else 0,
        "replaced": _categories_thrown_for(evening, tie) if tie else [],
        "finals": finals,
        "event": event,
        "time_to_hold_back": time_to_hold_back(evening),
    }
    return render(request, "standings/throw.html", context)


def _category(request: StaffRequest, evening: Evening) -> Category | None:
    """The category that the address names by its number, counted from 1."""
    if "category" not in request.GET:
        return None
    name = dict(enumerate(evening.record.categories, 1)).get(number_in(request.GET, "category"))
    return get_object_or_404(request.event.categories, name=name)


def _categories_thrown_for(evening: Evening, tie: Tie) -> list[str]:
    """The categories whose own throws part members of this tie. They follow the main table, so its throw overrules."""
    thrown = (
        evening.classification_of(throw)
        for throw in evening.counted_throws
        if len(throw.by_player.keys() & set(tie.players)) > 1
    )
    return [] if tie.category else sorted({of.category for of in thrown if of.category and of.game == tie.game})


def _finals_address(evening: Evening, of: Classification) -> str:
    """The page that draws the game's finals. Blank unless they are still to be drawn."""
    if of.game is None or evening.record.games[of.game].finals or not has_finals(evening.play.rules[of.game]):
        return ""
    return reverse("finals", args=[evening.play.event.slug, evening.play.games[of.game].pk])


def _finalists_from(evening: Evening, tie: Tie) -> int:
    """How many of a tie at the cut go through. 0 for any other tie."""
    if tie.game is None or not evening.standings.is_at_the_cut(tie):
        return 0
    return cut(evening.record, evening.record.games[tie.game]).vacancies


def _level_on(evening: Evening, position: int | None) -> str:
    if position is None:
        return _("These players are level on points, games won and round wins.")
    if not evening.has_points(position):
        return _("These players went equally far.")
    match evening.play.rules[position].tie_break_names:
        case ("round_wins",):
            return _("These players are level on points and round wins.")
        case ("round_wins", "opponents_points"):
            return _("These players are level on points, round wins and opponents' points.")
    return _("These players are level on points, and no tie-break parts them.")


def _after_throw(request: StaffRequest, of: Classification, threw: set[int], finals: str) -> HttpResponseBase:
    evening = read_evening(request.event)
    for tie in evening.standings.dice_needed:
        if tie.classification == of and threw.issuperset(tie.players):
            messages.warning(request, _("Saved. These players are still level, so they throw again."))
            return redirect(throw_address(evening, tie))
    messages.success(request, _("The throw is saved."))
    return redirect(finals) if finals else redirect("tables", request.event.slug)


@for_organiser
@require_POST
def lock(request: StaffRequest, event: Event) -> HttpResponseBase:
    set_locked(event=event, actor=request.user, locked=request.POST.get("locked") == "yes")
    return go_back(request)
