"""A season's rankings with names and titles, for pages, slides, paper and the workbook alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from standings.seasons.names import names_for_public, names_for_staff, team_name
from standings.seasons.scoring import Part, RankingRow, SeasonRanking
from standings.seasons.standings import SeasonStandings, rules_of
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
        """For the whole ranking, since the parts are read across as well as down."""
        parts = (part.value for line in self.lines for part in line.parts if part)
        return needs_decimals([*parts, *(line.total for line in self.lines)])


def shown_rankings(standings: SeasonStandings, *, on_paper: bool = False) -> list[ShownRanking]:
    """The rankings that have rows, with the names that their reader may see."""
    names = names_for_public(standings, on_paper=on_paper) if standings.for_public else names_for_staff(standings)
    return [
        _shown(standings, ranking, f"table-{n}", names)
        for n, ranking in enumerate(standings.rankings, 1)
        if ranking.rows
    ]


def _shown(standings: SeasonStandings, ranking: SeasonRanking, key: str, names: Mapping[int, str]) -> ShownRanking:
    by_event = not ranking.teams or rules_of(standings.season).teams_by_event

    def line(row: RankingRow) -> _Line:
        parts = [row.parts.get(one.number - 1) for one in standings.counted] if by_event else [*row.parts.values()]
        player, name = (None, team_name(standings, row.key)) if isinstance(row.key, str) else (row.key, names[row.key])
        return _Line(player, row.place, name, parts, row.total, row.place <= standings.season.podium)

    title = _("Teams") if ranking.teams else ranking.category or _("General classification")
    return ShownRanking(key, title, ranking.category, ranking.teams, by_event, list(map(line, ranking.rows)))
