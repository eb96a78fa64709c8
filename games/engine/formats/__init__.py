"""The ways to run a game. Only this package asks for one by name; everyone else asks `format_of(rules)`."""

from games.engine.formats.checking import game_faults
from games.engine.formats.lookup import (
    FORMATS,
    applies,
    can_be_joined,
    format_of,
    has_finals,
    is_finished,
    rounds_are_over,
    undrawn_rounds,
)

__all__ = [
    "FORMATS",
    "applies",
    "can_be_joined",
    "format_of",
    "game_faults",
    "has_finals",
    "is_finished",
    "rounds_are_over",
    "undrawn_rounds",
]
