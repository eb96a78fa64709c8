"""One step beyond the desk: a game's rounds, a match's other results, and swapping players."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.draw import unwanted_repeats
from games.formats import format_of, has_finals
from games.hall import column, left_out_in_words, pairings
from games.pairing import BYE
from games.round_names import round_name
from games.services.results import match_in
from games.services.setup import edit_game
from games.snapshot import read_play
from games.views.matches import render_match
from games.views.returning import match_is_gone
from tournament.access import StaffRequest, for_desk
from tournament.forms.base import EditForm, attempt, posted
from tournament.live import live
from tournament.models import Event, Game
from tournament.refusals import Refused


@for_desk
def game_page(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    form = EditForm(posted(request), game, ["boards"])
    if not form.is_bound:
        return live(_game_page)(request, event, game=game, form=form)
    attempt(form, lambda: edit_game(game=game, actor=request.user, **form.edits()))
    if form.is_valid():
        messages.success(request, _("Saved."))
        return redirect(request.path)
    return _game_page(request, event, game, form)


def _game_page(request: StaffRequest, event: Event, game: Game, form: EditForm) -> HttpResponseBase:
    play = read_play(event)
    position = play.position(game)
    played, rules = play.record.games[position], play.rules[position]
    repeated, format_ = unwanted_repeats(play.record, played), format_of(rules)
    rounds: list[dict[str, Any]] = [
        {
            "number": number,
            "name": round_name(played, rules, number),
            "matches": [],
            "bye": round_.bye and play.people[round_.bye],
            "second_bye": (number, (BYE, round_.bye)) in repeated,
            "notes": left_out_in_words(play, position, number) if number <= len(played.rounds) else [],
        }
        for number, round_ in enumerate(played.all_rounds, 1)
    ]
    for pairing in pairings(play, position, play.matches):
        rounds[pairing.match.round - 1]["matches"].append(pairing)
    drawn = len(played.rounds)
    # The latest draw comes first. Rounds that were drawn at once keep their order.
    in_order = rounds[drawn:][::-1] + (rounds[:drawn][::-1] if format_.has_set_rounds else rounds[:drawn])
    context = {
        "game": game,
        "column": column(play, position),
        "rounds": in_order,
        "form": form,
        "boards": range(1, game.boards + 1),
        "format": format_,
        "has_finals": has_finals(rules),
    }
    return render(request, "games/game.html", context)


@for_desk
def match_page(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    try:
        return render_match(request, match_in(event, pk))
    except Refused:
        return match_is_gone(request)
