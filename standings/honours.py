"""Who is honoured, in the order of the ceremony: the lesser tables first, and each podium from below."""

from typing import NamedTuple

from standings.rows import GENERAL, TEAMS, Classification
from standings.scoring import Standings
from tournament.points import Exact


class Honour(NamedTuple):
    # A game's position, or None for the general classification and the teams.
    game: int | None
    place: int
    # 0 for a team.
    player: int
    points: Exact
    category: str | None = None
    team: str | None = None

    @property
    def classification(self) -> Classification:
        return Classification(self.game, self.category, self.team is not None)


def honours(standings: Standings) -> list[Honour]:
    return [honour for table in sorted(standings.classifications, key=_rank) for honour in _podium(standings, table)]


def _rank(table: Classification) -> tuple[bool, bool, bool, int, bool]:
    """Game by game with its categories first, then the general categories, the teams and the general podium."""
    return table == GENERAL, table.teams, table.game is None, table.game or 0, table.category is None


def _podium(standings: Standings, table: Classification) -> list[Honour]:
    if table == TEAMS:
        teams = [row for row in standings.teams if row.place and row.place <= standings.podium_places]
        return [Honour(None, row.place or 0, 0, row.points, team=row.name) for row in reversed(teams)]
    rows = reversed(standings.podium_of(table))
    return [Honour(table.game, row.place or 0, row.player, row.points, table.category) for row in rows]
