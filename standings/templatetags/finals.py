"""Lets the pages of `games`, which may not import the standings, draw a bracket."""

from django import template

from games.state import read_state
from standings.rankings.bracket import Bracket, bracket
from tournament.models import Game

register = template.Library()


@register.inclusion_tag("standings/screens/bracket_scroll.html")
def bracket_of(game: Game) -> dict[str, Bracket | None]:
    """Draws a game's bracket with full names, for staff. Nothing until the finals are drawn."""
    state = read_state(game.event)
    return {"bracket": bracket(state, state.position(game), state.names())}
