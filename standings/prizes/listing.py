"""An event's prizes in words, for whatever prints or publishes them."""

from collections.abc import Collection
from typing import NamedTuple

from django.utils.translation import gettext as _

from standings.models import category_key
from standings.rankings.place_notes import PlaceNotes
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
    # What parted it from another prize with as many points.
    parted: str = ""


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
    if honour.award or (game and (game.played.stage.is_seeded or game.is_split)):
        return Prize(honour.place, name, None, award, honour)
    return Prize(honour.place, name, honour.points, award, honour, _parted(scoreboard, honour))


def _parted(scoreboard: Scoreboard, honour: Honour) -> str:
    of = honour.classification
    if not any(one.points == honour.points and one.place != honour.place for one in scoreboard.prizes.of(of)):
        return ""
    if honour.team:
        return _("parted by the best members' points")
    return PlaceNotes(scoreboard, of).tie(honour.player, scoreboard.standings.rows(of)[honour.player].parting)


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
