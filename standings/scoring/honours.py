"""Who is honoured, in the order of the ceremony: the lesser classifications first, and each podium from below."""

from typing import NamedTuple

from standings.scoring.rows import GENERAL, TEAMS, Classification
from standings.scoring.standings import Standings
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
    return [
        honour for of in sorted(standings.classifications, key=_ceremony_order) for honour in _podium(standings, of)
    ]


def _ceremony_order(of: Classification) -> tuple[bool, bool, bool, int, bool]:
    """Game by game with its categories first, then the general categories, the teams and the general podium."""
    return of == GENERAL, of.teams, of.game is None, of.game or 0, of.category is None


def _podium(standings: Standings, of: Classification) -> list[Honour]:
    if of == TEAMS:
        return [Honour(None, row.place or 0, 0, row.points, team=row.name) for row in reversed(standings.team_podium)]
    rows = reversed(standings.podium_of(of))
    return [Honour(of.game, row.place or 0, row.player, row.points, of.category) for row in rows]
