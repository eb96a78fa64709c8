"""A table game's points for places, at every size of table."""

from collections.abc import Sequence

from tournament.points import as_number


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
