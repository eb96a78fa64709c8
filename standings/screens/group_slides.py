"""A stage's groups, shared out among the projector's slides."""

from standings.rankings.columns import Column
from standings.rankings.cross_table import grid_in_short
from standings.rankings.group_tables import GroupTable, StageTables

# With their headings, and with a note under some names, this many can be read on a projector of 1024 × 768.
_LINES_IN_A_COLUMN = 12
_COLUMNS = 2
_MOST_IN_A_GRID = 6
# With longer scores a grid gives the points, to leave room for the names.
_MOST_SIGNS_ACROSS = 18


def on_the_projector(stage: StageTables) -> list[GroupTable]:
    """Its tables, with a small all-play-all's results in place of its tie-breaks, and no notes until it is over."""
    return [_with_grid(_bare(table, with_notes=stage.is_over)) for table in stage.tables]


def tables_to_a_slide(tables: list[GroupTable]) -> int:
    """0 if they are too long to stand side by side, and each is a list of its own."""
    return _COLUMNS * (_LINES_IN_A_COLUMN // (1 + max(len(table.lines) for table in tables)))


def _bare(table: GroupTable, *, with_notes: bool) -> GroupTable:
    lines = [line._replace(address="", note=line.note if with_notes else "") for line in table.lines]
    return table._replace(lines=lines)


def _with_grid(table: GroupTable) -> GroupTable:
    if not (table.group and table.group.results.fixed_opponents and len(table.lines) <= _MOST_IN_A_GRID):
        return table
    players = [line.player for line in table.lines]
    grid = grid_in_short(table.group, players, with_scores=True)
    if sum(max(map(len, column)) for column in zip(*grid, strict=True)) > _MOST_SIGNS_ACROSS:
        grid = grid_in_short(table.group, players, with_scores=False)
    lines = [line._replace(cells=[*cells, line.cells[-1]]) for line, cells in zip(table.lines, grid, strict=True)]
    headings = [Column(str(number)) for number in range(1, len(lines) + 1)]
    return table._replace(columns=[*headings, table.columns[-1]], lines=lines)
