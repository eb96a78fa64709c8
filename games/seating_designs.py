"""Seating plans from algebra, for the search to start from.

The players stand in a grid with a row for each table. In round r, whoever is in row i and column c sits at table
i + r·c. If that is reckoned in a finite field, nobody meets twice in as many rounds as there are tables, and a column's
players never meet. Such plans are too rare for a search to find reliably.
"""

from collections.abc import Iterator, Sequence

from games.seating_search import Plan, Seating

# The small fields that are not the remainders of a prime. Their members are polynomials in x, written as digits; here
# are the digits' base, and what the first power of x that is too high stands for.
_FIELDS = {4: (2, 0b11), 8: (2, 0b011), 9: (3, 2), 16: (2, 0b0011)}


def designs(players: Sequence[int], tables: int, rounds: int) -> Iterator[Plan]:
    """Two plans that keep neighbours in `players` apart: as a column, or as a row. Tables may come out uneven."""
    width = -(-len(players) // tables)
    narrow = tables * width - len(players)
    queue = iter(players)
    by_rows = [[next(queue) for _ in range(width - (row >= tables - narrow))] for row in range(tables)]
    by_columns = [list(players[row::tables]) for row in range(tables)]
    # Round 0 seats the rows together, so they come last where rows are to be kept apart; likewise the columns.
    for grid, order in ((by_columns, [*range(tables), None]), (by_rows, [*range(1, tables), None, 0])):
        usable = [slope for slope in order if slope is not None or width == tables]
        yield [_round(grid, usable[number % len(usable)]) for number in range(rounds)]


def _round(grid: Seating, slope: int | None) -> Seating:
    """With no slope, each column is a table."""
    size = len(grid)
    tables: Seating = [[] for _ in grid]
    for row, players in enumerate(grid):
        for column, player in enumerate(players):
            tables[column if slope is None else _sum(row, _product(slope, column % size, size), size)].append(player)
    return tables


def _sum(a: int, b: int, size: int) -> int:
    if size not in _FIELDS:
        return (a + b) % size
    base, _ = _FIELDS[size]
    return (a + b) % base + base * _sum(a // base, b // base, size) if a and b else a + b


def _product(a: int, b: int, size: int) -> int:
    if size not in _FIELDS or not b:
        return a * b % size
    base, too_high = _FIELDS[size]
    overflow, product = divmod(_product(a, b // base, size) * base, size)
    for term in [too_high] * overflow + [a] * (b % base):
        product = _sum(product, term, size)
    return product
