"""A game's bracket, cut into sheets."""

from games.state import EventState
from standings.tables.bracket import Bracket, bracket
from standings.words import Names

# Sixteen players fill an upright A4 sheet.
_STAGES_ON_A_SHEET = 4


def bracket_sheets(state: EventState, position: int, names: Names) -> list[Bracket]:
    """A bracket for each sheet, with room to fill in the closing stages. Empty until the finals are drawn."""
    whole = bracket(state, position, names)
    return whole.parts(_STAGES_ON_A_SHEET, keep_the_end=True) if whole else []
