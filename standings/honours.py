"""Who is honoured, in the order of the ceremony: each game's winner, then the podium from below."""

from typing import NamedTuple

from standings.scoring import Standings


class Honour(NamedTuple):
    # A game's position, or None for the general classification.
    game: int | None
    place: int
    player: int
    points: int


def honours(standings: Standings) -> list[Honour]:
    winners = [
        Honour(position, 1, table.winner, table.rows[table.winner].points)
        for position, table in enumerate(standings.games)
        if table.winner is not None
    ]
    return winners + [Honour(None, row.place, row.player, row.points) for row in standings.podium[::-1] if row.place]
