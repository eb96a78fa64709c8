"""A category's table under a main one: its members in the same order, numbered afresh."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy

from games.ranking import Level, Placing, after_throws, placings
from standings.rows import Row, placed
from tournament.record import Throw


def category_rows(
    name: str, members: Collection[int], main: Mapping[int, Row], levels: list[Level], throws: Sequence[Throw]
) -> tuple[dict[int, Row], list[Placing]]:
    """A category's rows and places. `levels` is the main order; of `throws`, only the category's own count."""
    among_members = [Level(level.trail, [player for player in level.players if player in members]) for level in levels]
    places = placings(after_throws([level for level in among_members if level.players], throws, name))
    rows = {player: copy(main[player]) for placing in places for player in placing.players}
    return placed(rows, places), places
