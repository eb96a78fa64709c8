"""Rankings on other pages: those of `games`, which may not import the standings, and one that stands alone."""

import re

from django import template
from django.utils.safestring import SafeString

from games.state import read_state
from standings.rankings.bracket import Bracket, bracket
from tournament.models import Game

register = template.Library()


@register.inclusion_tag("standings/screens/bracket_scroll.html")
def bracket_of(game: Game) -> dict[str, Bracket | None]:
    """Draws a game's bracket with full names, for staff. Nothing until the finals are drawn."""
    state = read_state(game.event)
    return {"bracket": bracket(state, state.position(game), state.names())}


@register.filter
def without_icons(cells: SafeString) -> SafeString:
    """A ranking's cells for a page that stands alone: an icon takes its size from the app's stylesheet."""
    return SafeString(re.sub(r"<svg.*?</svg>", "", cells))
