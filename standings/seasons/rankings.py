"""A season's rankings with names and titles, for pages, slides, paper and the workbook alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from standings.seasons.names import names_for_public, names_for_staff, team_name
from standings.seasons.reading import Reading, rules_of
from standings.seasons.scoring import Part, Ranking, RankingRow
from tournament.points import Exact, needs_decimals


class _Line(NamedTuple):
    # For staff's links. None for a team.
    player: int | None
    place: int
    name: str
    # One for each event that counts, None where they missed it; or one for each member of a team.
    parts: Sequence[Part | None]
    total: Exact
    honoured: bool


class ShownRanking(NamedTuple):
    key: str
    title: str
    category: str | None
    teams: bool
    by_event: bool
    lines: list[_Line]

    @property
    def decimals(self) -> bool:
        """For the whole table, since the parts are read across as well as down."""
        parts = (part.value for line in self.lines for part in line.parts if part)
        return needs_decimals([*parts, *(line.total for line in self.lines)])


def shown_tables(reading: Reading, *, on_paper: bool = False) -> list[ShownRanking]:
    """The rankings that have rows, with the names that their reader may see."""
    names = names_for_public(reading, on_paper=on_paper) if reading.for_public else names_for_staff(reading)
    return [_shown(reading, table, f"table-{n}", names) for n, table in enumerate(reading.tables, 1) if table.rows]


def _shown(reading: Reading, table: Ranking, key: str, names: Mapping[int, str]) -> ShownRanking:
    by_event = not table.teams or rules_of(reading.season).teams_by_event

    def line(row: RankingRow) -> _Line:
        parts = [row.parts.get(one.number - 1) for one in reading.counted] if by_event else [*row.parts.values()]
        player, name = (None, team_name(reading, row.key)) if isinstance(row.key, str) else (row.key, names[row.key])
        return _Line(player, row.place, name, parts, row.total, row.place <= reading.season.podium)

    title = _("Teams") if table.teams else table.category or _("General classification")
    return ShownRanking(key, title, table.category, table.teams, by_event, list(map(line, table.rows)))
