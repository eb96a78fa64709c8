"""Entering a throw, and striking one out."""

from collections.abc import Collection
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.groups import group_name
from games.engine.stages import leads_to_a_bracket, stage_to_seed
from standings.decisions.asking import Question, confirm
from standings.models import Throw
from standings.rankings.throws_needed import throw_address
from standings.results.services import record_throw, strike_out_throw
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scored_game import ScoredGame
from standings.scoring.rows import Classification, Tie
from standings.screens.ceremony import time_to_hold_back
from standings.words import title_of
from tournament.limits import MAX_POINTS
from tournament.models import Category, Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk
from tournament.web.forms import number_in, posted


class ThrowForm(forms.Form):
    how = forms.ChoiceField(
        label=gettext_lazy("Settled by"),
        choices=[
            (Throw.How.DICE, gettext_lazy("Dice: type the pips")),
            (Throw.How.PLAY_OFF, gettext_lazy("A play-off: type the wins")),
        ],
        initial=Throw.How.DICE,
        widget=forms.RadioSelect,
    )
    seen = forms.IntegerField(min_value=0, widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, scoreboard: Scoreboard, of: Classification, players: Collection[int]
    ) -> None:
        seen = sum(scoreboard.classification_of(throw).game == of.game for throw in scoreboard.throws)
        super().__init__(data, initial={"seen": seen})
        names = {number: name for number, name in scoreboard.state.names().items() if number in players}
        self.players = {f"player_{number}": number for number in names}
        for index, (field, number) in enumerate(self.players.items()):
            gone_home = _("%(name)s: gone home, so a referee rolls") % {"name": names[number]}
            label = escape(gone_home if scoreboard.has_gone_home(number) else names[number])
            widget = forms.NumberInput({"autofocus": index == 0, "class": "form-control-lg"})
            self.fields[field] = forms.IntegerField(label=label, min_value=0, max_value=MAX_POINTS, widget=widget)
        self.order_fields(list(self.players))

    def clean(self) -> None:
        for field in self.players:
            if self.cleaned_data.get("how") == Throw.How.DICE and not 1 <= self.cleaned_data.get(field, 1) <= 6:
                self.add_error(field, _("A die shows 1 to 6."))

    def throw(self) -> dict[str, Any]:
        data = self.cleaned_data
        scores = {number: data[field] for field, number in self.players.items()}
        return {"how": data["how"], "seen": data["seen"], "scores": scores}


@for_desk
def throw(request: StaffRequest, event: Event) -> HttpResponseBase:
    if event.locked:
        raise Refused(_("The results are locked. The organiser can unlock them."))
    scoreboard = read_scoreboard(event)
    game = get_object_or_404(event.games, pk=number_in(request.GET, "game")) if "game" in request.GET else None
    category = _category(request, scoreboard)
    of = scoreboard.classification(game.pk if game else None, category)
    named = request.GET.get("players", "").split(",")
    players = {number for number in scoreboard.state.people if str(number) in named}
    tie = scoreboard.standings.tie_among(of, players)
    form = ThrowForm(posted(request), scoreboard, of, players)
    if not tie and not form.is_bound:
        raise Refused(_("This tie is already settled."))
    finals = _finals_address(scoreboard, of)
    if form.is_valid():
        action = partial(record_throw, event=event, game=game, category=category, **form.throw())
        question = Question(_("This throw changes more than its own tie"), action, _("Save the throw"))
        back = finals or reverse("rankings", args=[event.slug])
        return confirm(request, question, back, then=lambda: _after_throw(request, of, players, finals), answered=form)
    context = {
        "form": form,
        "tie": tie,
        "title": title_of(scoreboard, of),
        "group": group_name(tie.group) if tie and tie.group is not None else "",
        "level_on": _level_on(scoreboard.game_of(of)),
        "seats": finalists_from(scoreboard, tie) if tie else 0,
        "replaced": _categories_thrown_for(scoreboard, tie) if tie else [],
        "finals": finals,
        "time_to_hold_back": time_to_hold_back(scoreboard),
    }
    return render(request, "standings/results/throw.html", context)


def _category(request: StaffRequest, scoreboard: Scoreboard) -> Category | None:
    """The category that the address names by its number, counted from 1."""
    if "category" not in request.GET:
        return None
    name = dict(enumerate(scoreboard.record.categories, 1)).get(number_in(request.GET, "category"))
    return get_object_or_404(request.event.categories, name=name)


def _categories_thrown_for(scoreboard: Scoreboard, tie: Tie) -> list[str]:
    """The categories whose own throws part members of this tie. A throw in the main ranking overrules."""
    thrown = (
        scoreboard.classification_of(throw)
        for throw in scoreboard.counted_throws
        if len(throw.by_player.keys() & set(tie.players)) > 1
    )
    return [] if tie.category else sorted({of.category for of in thrown if of.category and of.game == tie.game})


def _finals_address(scoreboard: Scoreboard, of: Classification) -> str:
    """The page that draws the game's next stage. Blank if it has none."""
    if of.game is None or stage_to_seed(scoreboard.record.games[of.game]) is None:
        return ""
    return reverse("finals", args=[scoreboard.state.event.slug, scoreboard.state.games[of.game].pk])


def finalists_from(scoreboard: Scoreboard, tie: Tie) -> int:
    """How many of a tie at the cut go through. 0 for any other tie."""
    if tie.game is None or tie.group is not None or not scoreboard.standings.is_at_the_cut(tie):
        return 0
    game = scoreboard.games[tie.game]
    return game.ranking.cut.vacancies if leads_to_a_bracket(game.played) else 0


def _level_on(game: ScoredGame | None) -> str:
    if game is None:
        return _("These players are level on points, games won and round wins.")
    if not game.has_points:
        return _("These players went equally far.")
    match game.played.stage.rules.tie_break_names:
        case ("round_wins",):
            return _("These players are level on points and round wins.")
        case ("round_wins", "opponents_points"):
            return _("These players are level on points, round wins and opponents' points.")
    return _("These players are level on points, and no tie-break parts them.")


def _after_throw(request: StaffRequest, of: Classification, threw: set[int], finals: str) -> HttpResponseBase:
    scoreboard = read_scoreboard(request.event)
    for tie in scoreboard.standings.dice_needed:
        if tie.classification == of and threw.issuperset(tie.players):
            messages.warning(request, _("Saved. These players are still level, so they throw again."))
            return redirect(throw_address(scoreboard, tie))
    messages.success(request, _("The throw is saved."))
    return redirect(finals) if finals else redirect("rankings", request.event.slug)


@for_desk
def strike_out(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    action = partial(strike_out_throw, throw=get_object_or_404(event.throws, pk=pk))
    return confirm(request, Question(_("Strike out the throw"), action), reverse("rankings", args=[event.slug]))
