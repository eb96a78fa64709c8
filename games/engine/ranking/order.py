"""The order of one game's players by the points and tie-breaks of its rounds."""

from collections.abc import Iterable, Mapping

from games.engine.ranking.levels import Level
from games.engine.ranking.tie_breaks import TIE_BREAKS
from games.engine.ranking.tie_breaks.results import Results
from tournament.points import Exact

_Values = dict[str, Mapping[int, Exact]]


def tie_break_values(results: Results) -> _Values:
    """Each player's value in each of the game's tie-breaks, but for those that only compare level players."""
    return {name: values(results) for name in results.rules.tie_break_names if (values := TIE_BREAKS[name].values)}


def rounds_order(results: Results, players: Iterable[int], values: _Values) -> list[Level]:
    """Those players, the best first, before any throw."""
    levels = Level((), sorted(players)).parted("points", {p: own.points for p, own in results.tallies.items()})
    for name in results.rules.tie_break_names:
        levels = [part for level in levels for part in _parted(results, level, name, values)]
    return levels


def _parted(results: Results, level: Level, name: str, values: _Values) -> list[Level]:
    if len(level.players) == 1:
        return [level]
    part = TIE_BREAKS[name].part
    return part(results, level) if part else level.parted(name, values[name])
