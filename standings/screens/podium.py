"""The honours as the projector shows them: each stays blank until the ceremony reveals it."""

from collections.abc import Collection

from games.public_names import for_screens, public_names
from standings.prizes.listing import Prize, prize_as_shown
from standings.scoreboard import Scoreboard
from standings.scoring.rows import GENERAL
from standings.screens.ceremony import Ceremony
from standings.words import Names, title_of


class PodiumPlace:
    """A place on a podium, a game's title or a special award."""

    def __init__(self, scoreboard: Scoreboard, ceremony: Ceremony, prize: Prize, step: int) -> None:
        honour, is_secret = prize.honour, ceremony.step is not None and step > ceremony.step
        self.place, self.award, self.just_revealed = prize.place, prize.award, step == ceremony.step
        self.name = "" if is_secret else prize.name
        # A category's points are those of the main ranking, and would tell who leads it.
        self.points = None if is_secret or (honour.category and ceremony.holds_back) else prize.points
        self.parted = prize.parted
        self.game = None if honour.game is None else scoreboard.state.games[honour.game]
        # A game's winner, who is shown beside the general podium.
        self.is_title = self.game is not None and scoreboard.standings.has_general
        # The podium that it is shown with, and the title of that.
        self.of = GENERAL if self.is_title else honour.classification
        self.title = "" if self.of == GENERAL else title_of(scoreboard, self.of)


def podium_places(
    scoreboard: Scoreboard, ceremony: Ceremony, names: Names, hidden: Collection[int]
) -> list[PodiumPlace]:
    if ceremony.step is not None and scoreboard.prize_plan.full_names:
        state = scoreboard.state
        names = for_screens(public_names(state.people.values(), in_full=scoreboard.state.promoted), state.event)
    # What the ceremony skips is shown once it has ended.
    honours = scoreboard.prizes.all if ceremony.step is None and ceremony.honours else ceremony.honours
    prizes = (prize_as_shown(scoreboard, honour, names, hidden) for honour in honours)
    return [PodiumPlace(scoreboard, ceremony, prize, step) for step, prize in enumerate(prizes, 1)]
