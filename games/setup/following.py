"""Settings that follow another when it changes: the tie-breaks the draw, and the points for places the table's size."""

from collections.abc import Mapping, Sequence

from games.engine.formats import format_of
from tournament.events.presets import PRESETS
from tournament.models import Game
from tournament.points import as_number
from tournament.rules import Rules

# Where everyone has the same opponents, these part nobody.
_BY_OPPONENTS = {"buchholz", "buchholz_cut1", "buchholz_median", "opponents_points"}
_WHERE_ALL_MEET = ["direct", "sonneborn_berger"]


def tie_breaks_under(after: Rules, before: Rules, game: Game) -> list[str]:
    """The tie-breaks of a game or a stage, once its draw has changed."""
    names = list(before.tie_break_names)
    all_met, all_meet = (format_of(rules).fixed_opponents for rules in (before, after))
    if all_meet and not all_met and (before.tie_breaks is None or _BY_OPPONENTS.intersection(names)):
        names = _WHERE_ALL_MEET + [name for name in names if name not in _BY_OPPONENTS]
    elif all_met and not all_meet and names[:2] == _WHERE_ALL_MEET:
        names = _usual_tie_breaks(after, game) + names[2:]
    return list(dict.fromkeys(names))


def _usual_tie_breaks(rules: Rules, game: Game) -> list[str]:
    """Those of draughts or chess where there are sides, and otherwise the event's."""
    if not rules.sides:
        return list(game.event.rules.tie_break_names)
    preset = PRESETS["draughts" if game.kind == PRESETS["draughts"].icon else "chess"]
    assert preset.game
    return list(preset.game["settings"]["tie_breaks"])


def place_points_under(
    after: Rules, before: Rules, retyped: Mapping[int, Sequence[float] | None]
) -> dict[str, list[float]] | None:
    """A list for every size, as in a record's `rules`. `retyped` holds the lists that were typed anew, or emptied.

    A smaller table's list follows the full table's, unless it was made by hand for this size of table.
    """
    size, lists = after.table_size, {count: list(points) for count, points in (before.place_points or {}).items()}
    full = lists.get(before.table_size)
    if size == before.table_size:
        followed = for_every_size(full or ())
        lists = {count: points for count, points in lists.items() if count == size or points != followed.get(count)}
    elif full and full != usual_points(before.table_size):
        lists = {size: stretched(full, size)}
    else:
        lists = {size: usual_points(size)} if full or not after.scores else {}
    lists |= {count: list(points or ()) for count, points in retyped.items()}
    lists = for_every_size(lists.get(size, ())) | {count: points for count, points in lists.items() if points}
    return {str(count): lists[count] for count in sorted(lists) if count <= size} or None


def usual_points(size: int) -> list[float]:
    """Last place pays 1, each one above it 1 more, and the first 2 more: 5, 3, 2, 1."""
    return [size + 1, *range(size - 1, 0, -1)]


def stretched(points: Sequence[float], size: int) -> list[float]:
    """The list for another size, to the nearest half. First and last place pay what they did."""

    def pay(place: int) -> float:
        index, part = divmod(place * (len(points) - 1), size - 1)
        drop = points[index] - points[index + 1] if part else 0
        return as_number(round(2 * (points[index] - drop * part / (size - 1))) / 2)

    return [pay(place) for place in range(size)]


def for_every_size(full_table: Sequence[float]) -> dict[int, list[float]]:
    """The lists for that table and each smaller one, so that being dealt a small table is no advantage."""
    return {size: stretched(full_table, size) for size in range(2, len(full_table) + 1)}
