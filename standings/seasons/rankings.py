"""A season's rankings with names and titles, for pages, slides, paper and the workbook alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from standings.seasons.names import names_for_public, names_for_staff, team_name
from standings.seasons.scoring import Part, SeasonRanking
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


class ShownRanking:
    def __init__(self, standings: SeasonStandings, ranking: SeasonRanking, key: str, names: Mapping[int, str]) -> None:
        self.key, self.category, self.teams = key, ranking.category, ranking.teams
        self.title = _("Teams") if ranking.teams else ranking.category or _("General classification")
        self.by_event = by_event = not ranking.teams or rules_of(standings.season).teams_by_event
        self.lines = []
        for who, place, total, own in ranking.rows:
            parts = [own.get(one.number - 1) for one in standings.counted] if by_event else [*own.values()]
            player, name = (None, team_name(standings, who)) if isinstance(who, str) else (who, names[who])
            self.lines.append(_Line(player, place, name, parts, total, place <= standings.season.podium))

    @property
    def decimals(self) -> bool:
        """For the whole ranking, since the parts are read across as well as down."""
        parts = (part.value for line in self.lines for part in line.parts if part)
        return needs_decimals([*parts, *(line.total for line in self.lines)])


def shown_rankings(standings: SeasonStandings, *, on_paper: bool = False) -> list[ShownRanking]:
    """The rankings that have rows, with the names that their reader may see."""
    names = names_for_public(standings, on_paper=on_paper) if standings.for_public else names_for_staff(standings)
    rankings = enumerate(standings.rankings, 1)
    return [ShownRanking(standings, ranking, f"table-{n}", names) for n, ranking in rankings if ranking.rows]
