"""Lets the pages of `games`, which may not import the standings, draw a bracket."""

from django import template

from games.snapshot import read_play
from standings.bracket import Bracket, bracket
from tournament.models import Game

register = template.Library()


@register.inclusion_tag("standings/bracket_scroll.html")
def bracket_of(game: Game) -> dict[str, Bracket | None]:
    """Draws a game's bracket with full names, for staff. Nothing until the finals are drawn."""
    play = read_play(game.event)
    return {"bracket": bracket(play, play.position(game), play.names())}
