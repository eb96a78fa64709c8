"""The honours as the projector shows them: each stays blank until the ceremony reveals it."""

from collections.abc import Collection
from typing import NamedTuple

from games.public_names import for_screens, public_names
from standings.scoreboard import Scoreboard
from standings.scoring.rows import GENERAL, Classification
from standings.screens.ceremony import Ceremony
from standings.words import Names, award_title, honour_as_shown, title_of
from tournament.models import Game
from tournament.points import Exact


class PodiumPlace(NamedTuple):
    """A place on a podium, or a game's title."""

    game: Game | None
    place: int
    # Blank until it is revealed.
    name: str
    # None until then, and where there are none to show.
    points: Exact | None
    just_revealed: bool
    # The podium that it is shown with.
    of: Classification
    # That podium's title; blank for the general one.
    title: str
    # The title of a special award.
    award: str

    @property
    def is_title(self) -> bool:
        """Whether it is a game's winner, shown beside the general podium."""
        return self.game is not None and self.of == GENERAL


def podium_places(
    scoreboard: Scoreboard, ceremony: Ceremony, names: Names, hidden: Collection[int]
) -> list[PodiumPlace]:
    found = []
    if ceremony.step is not None and scoreboard.prize_plan.full_names:
        state = scoreboard.state
        names = for_screens(public_names(state.people.values(), in_full=scoreboard.promoted), state.event)
    # What the ceremony skips is shown once it has ended.
    honours = scoreboard.prizes.all if ceremony.step is None and ceremony.honours else ceremony.honours
    for step, honour in enumerate(honours, 1):
        is_secret = ceremony.step is not None and step > ceremony.step
        name, points = ("", None) if is_secret else honour_as_shown(scoreboard, honour, names, hidden)
        # A category's points are those of the main ranking, and would tell who leads it.
        if honour.category and ceremony.holds_back:
            points = None
        award = award_title(scoreboard, honour.award, hidden)
        game = None if honour.game is None else scoreboard.state.games[honour.game]
        of = GENERAL if game and scoreboard.standings.has_general else honour.classification
        title = "" if of == GENERAL else title_of(scoreboard, of)
        found.append(PodiumPlace(game, honour.place, name, points, step == ceremony.step, of, title, award))
    return found
