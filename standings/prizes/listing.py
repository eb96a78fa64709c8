"""An event's prizes in words, for whatever prints or publishes them."""

from collections.abc import Collection
from typing import NamedTuple

from standings.scoreboard import Scoreboard
from standings.scoring.honours import Honour
from standings.scoring.rows import AWARDS, TEAMS, Classification
from standings.words import Names, award_title, honour_as_shown, title_of
from tournament.points import Exact


class Prize(NamedTuple):
    # 0 for a special award, which has a title instead.
    place: int
    name: str
    points: Exact | None
    award: str


class Podium(NamedTuple):
    of: Classification
    title: str
    # From the top.
    prizes: list[Prize]


def list_prizes(scoreboard: Scoreboard, names: Names, hidden: Collection[int]) -> list[Podium]:
    """Every prize as the results now stand, the main podium first. The caller minds finality and holding back."""

    def shown(honour: Honour) -> Prize:
        name, points = honour_as_shown(scoreboard, honour, names, hidden)
        return Prize(honour.place, name, points, award_title(scoreboard, honour.award, hidden))

    def order(of: Classification) -> tuple[bool, bool, int, bool]:
        return of == AWARDS, of == TEAMS, -1 if of.game is None else of.game, of.category is not None

    podiums = scoreboard.prizes.podiums
    return [
        Podium(of, title_of(scoreboard, of), list(map(shown, podiums[of])))
        for of in sorted(podiums, key=order)
        if podiums[of]
    ]
