"""Seating plans from algebra, for the search to start from.

The players stand in a grid with a row for each table. In round r, whoever is in row i and column c sits at table
i + r·c. If that is reckoned in a Galois field, nobody meets twice in as many rounds as there are tables, and a column's
players never meet. Such plans are too rare for a search to find reliably. Where the number of tables has no
such field, a short search for other shifts than r·c gives fewer such rounds.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from games.engine.seating.search import Plan, Seating

# The small Galois fields that are not the remainders of a prime. Their members are polynomials in x, written as
# digits; here are the digits' base, and what the first power of x that is too high stands for.
_GALOIS_FIELDS = {4: (2, 0b11), 8: (2, 0b011), 9: (3, 2), 16: (2, 0b0011)}
_SHIFTS_TRIED = 5000


def designs(players: Sequence[int], tables: int, rounds: int) -> Iterator[Plan]:
    """Two plans that keep neighbours in `players` apart: as a column, or as a row. Tables may come out uneven."""
    width = -(-len(players) // tables)
    narrow = tables * width - len(players)
    queue = iter(players)
    by_rows = [[next(queue) for _ in range(width - (row >= tables - narrow))] for row in range(tables)]
    by_columns = [list(players[row::tables]) for row in range(tables)]
    # The first shifts seat the rows together, so they come last where rows are to be kept apart; likewise the columns.
    rows, *others = _shifts(tables, width, min(rounds + 1, tables))
    columns = [None] if width == tables else []
    for grid, order in ((by_columns, [rows, *others, *columns]), (by_rows, [*others, *columns, rows])):
        yield [_round(grid, order[number % len(order)]) for number in range(rounds)]


def _round(grid: Seating, shifts: Sequence[int] | None) -> Seating:
    """One round's tables. With no shifts, each column is a table."""
    tables: Seating = [[] for _ in grid]
    for row, players in enumerate(grid):
        for column, player in enumerate(players):
            tables[column if shifts is None else _sum(row, shifts[column], len(grid))].append(player)
    return tables


@lru_cache(maxsize=32)
def _shifts(size: int, width: int, rounds: int) -> list[list[int]]:
    """How far each column is shifted in each round."""
    products = [[_product(number, column % size, size) for column in range(width)] for number in range(rounds)]
    clash = any(number * column % size == 0 for number in range(1, rounds) for column in range(1, width))
    if size in _GALOIS_FIELDS or width > size or not clash:
        return products
    found = _shifts_apart(size, width, rounds)
    return found + products[len(found) :]


def _shifts_apart(size: int, width: int, rounds: int) -> list[list[int]]:
    """As many rounds as backtracking finds in which no two columns are twice the same distance apart."""
    shifts: list[int] = []
    longest: list[int] = []
    tries = iter(range(_SHIFTS_TRIED))

    def extend(taken: frozenset[tuple[int, int, int]]) -> bool:
        if len(shifts) > len(longest):
            longest[:] = shifts
        if len(shifts) == rounds * width or next(tries, None) is None:
            return True
        column = len(shifts) % width
        for shift in range(size if column else 1):
            distances = {(column, column - back, (shift - shifts[-back]) % size) for back in range(1, column + 1)}
            if taken.isdisjoint(distances):
                shifts.append(shift)
                if extend(taken | distances):
                    return True
                shifts.pop()
        return False

    extend(frozenset())
    return [longest[end - width : end] for end in range(width, len(longest) + 1, width)]


def _sum(a: int, b: int, size: int) -> int:
    if size not in _GALOIS_FIELDS:
        return (a + b) % size
    base, _ = _GALOIS_FIELDS[size]
    return (a + b) % base + base * _sum(a // base, b // base, size) if a and b else a + b


def _product(a: int, b: int, size: int) -> int:
    if size not in _GALOIS_FIELDS or not b:
        return a * b % size
    base, too_high = _GALOIS_FIELDS[size]
    overflow, product = divmod(_product(a, b // base, size) * base, size)
    for term in [too_high] * overflow + [a] * (b % base):
        product = _sum(product, term, size)
    return product
