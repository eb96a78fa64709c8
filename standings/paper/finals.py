"""A game's bracket, cut into sheets."""

from games.snapshot import Play
from standings.bracket import Bracket, bracket
from standings.tables import Names

# Sixteen players fill an upright A4 sheet.
_STAGES_ON_A_SHEET = 4


def bracket_sheets(play: Play, position: int, names: Names) -> list[Bracket]:
    """Empty until the finals are drawn."""
    whole = bracket(play, position, names)
    return whole.parts(_STAGES_ON_A_SHEET) if whole else []
