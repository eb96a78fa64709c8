"""An event's prizes in words, for whatever prints or publishes them."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from standings.models import category_key
from standings.scoreboard import Scoreboard
from standings.scoring.honours import Honour, PrizeGroup
from standings.scoring.rows import AWARDS, TEAMS, Classification
from standings.words import Names, award_title, team_name, title_of, unnamed_in
from tournament.points import Exact


class Prize(NamedTuple):
    # 0 for a special award, which has a title instead.
    place: int
    name: str
    points: Exact | None
    award: str
    honour: Honour


class Podium(NamedTuple):
    of: Classification
    title: str
    # From the top.
    prizes: list[Prize]


def prize_as_shown(scoreboard: Scoreboard, honour: Honour, names: Names, hidden: Collection[int]) -> Prize:
    """After finals or groups the places do not follow points, so such a prize has none."""
    game, award = scoreboard.game_of(honour.classification), award_title(scoreboard, honour.award, hidden)
    if honour.player in unnamed_in(honour.classification, hidden):
        return Prize(honour.place, _("name hidden"), None, award, honour)
    name = team_name(scoreboard, honour.team, hidden) if honour.team else names[honour.player]
    has_no_points = honour.award or (game and (game.played.stage.is_seeded or game.is_split))
    return Prize(honour.place, name, None if has_no_points else honour.points, award, honour)


def list_prizes(scoreboard: Scoreboard, names: Names, hidden: Collection[int]) -> list[Podium]:
    """Every prize as the results now stand, the main podium first. The caller minds finality and holding back."""

    def order(of: Classification) -> tuple[bool, bool, int, bool]:
        return of == AWARDS, of == TEAMS, -1 if of.game is None else of.game, of.category is not None

    podiums = scoreboard.prizes.podiums
    return [
        Podium(of, title_of(scoreboard, of), [prize_as_shown(scoreboard, one, names, hidden) for one in podiums[of]])
        for of in sorted(podiums, key=order)
        if podiums[of]
    ]


def group_titles(scoreboard: Scoreboard) -> tuple[dict[str, str], dict[str, str]]:
    """The titles of the main podium, and of the categories, by key."""
    main = _("General classification") if scoreboard.standings.has_general else _("The main podium")
    return {PrizeGroup.MAIN: main}, {category_key(one.pk): one.name for one in scoreboard.state.event.categories.all()}
