"""A game's bracket, cut into sheets."""

from games.snapshot import Play
from standings.bracket import Bracket, bracket
from standings.words import Names

# Sixteen players fill an upright A4 sheet.
_STAGES_ON_A_SHEET = 4
_FROM_THE_QUARTER_FINALS = 3


def bracket_sheets(play: Play, position: int, names: Names) -> list[Bracket]:
    """Empty until the finals are drawn."""
    if (whole := bracket(play, position, names)) is None:
        return []
    parts = whole.parts(_STAGES_ON_A_SHEET)
    # A screen leaves out the closing stages while they are empty, but on paper they are there to be filled in.
    if not parts or parts[-1].stages[-1] != whole.stages[-1]:
        parts.append(whole._replace(stages=whole.stages[-_FROM_THE_QUARTER_FINALS:]))
    return parts
