"""One step beyond the desk: a game's rounds, a match's other results, and swapping players."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.desk.columns import column, left_out_in_words, pairings
from games.engine.draw import unwanted_repeats
from games.engine.formats import format_of, has_bracket
from games.engine.pairing import BYE
from games.engine.stages import is_finished
from games.round_names import round_name
from games.setup.services import edit_game
from games.state import read_state
from tournament.models import Event, Game
from tournament.web.access import StaffRequest, for_desk
from tournament.web.forms import EditForm, attempt, posted
from tournament.web.live import live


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
    state = read_state(event)
    position = state.position(game)
    played, rules = state.record.games[position], state.rules[position]
    repeated, format_ = unwanted_repeats(state.record, played), format_of(rules)
    rounds: list[dict[str, Any]] = [
        {
            "number": number,
            "name": round_name(played, number),
            "matches": [],
            "bye": round_.bye and state.people[round_.bye],
            "second_bye": (number, (BYE, round_.bye)) in repeated,
            "notes": left_out_in_words(state, position, number),
        }
        for number, round_ in enumerate(played.rounds, 1)
    ]
    for pairing in pairings(state, position, state.matches):
        rounds[pairing.match.round - 1]["matches"].append(pairing)
    drawn = len(played.scored_rounds)
    # The latest draw comes first. Rounds that were drawn at once keep their order.
    in_order = rounds[drawn:][::-1] + (rounds[:drawn][::-1] if format_.has_set_rounds else rounds[:drawn])
    context = {
        "game": game,
        "column": column(state, position),
        "rounds": in_order,
        "form": form,
        "boards": range(1, game.boards + 1),
        "undo_button": format_.undo_button(drawn, _),
        "has_finals": has_bracket(rules),
        "may_seat_winners": not (played.begun or played.ended) and any(map(is_finished, state.record.games)),
    }
    return render(request, "games/desk/game.html", context)
