"""Where a stage that was drawn no longer agrees with the rounds that led to it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cut import cut_of
from standings.scored_game import ScoredGame
from standings.words import Names


class Overtaking(NamedTuple):
    # Not in the finals, though the rounds now put them above a finalist.
    ahead: list[int]
    # Not in the finals, though now level with a finalist across the cut.
    level: list[int]
    # The finalists whom the rounds no longer send through for certain.
    finalists: list[int]


def overtaking(game: ScoredGame, index: int | None = None) -> Overtaking | None:
    """Who would go through if that stage, or else the present one, were drawn again. None if its entrants would."""
    if not (index := index or game.played.reached):
        return None
    played, groups, claiming = game.played, game.orders_at_cuts[index], game.with_a_claim(index)
    entrants = set(played.stages[index].entrants)
    orders = (group.after(played.stages[index - 1].throws).levels for group in groups)
    placed = [player for order in orders for level in order for player in level.players if player in entrants]
    # The finals of a game that is not in stages keep the size that they were drawn with.
    found = cut_of(groups, claiming, played, index, None if played.in_stages else len(placed))
    through = [player for level in found.through for player in level]
    tied = [player for tie in found.ties for player in tie.players if player in claiming and player not in through]
    ahead, level = ([player for player in players if player not in entrants] for players in (through, tied))
    doubtful = [player for player in placed if player not in through]
    return Overtaking(ahead, level, doubtful) if doubtful and (ahead or level or not played.in_stages) else None


def who_would_go_through(game: ScoredGame, names: Names, index: int | None = None) -> str:
    """Who would be in that stage, or else the present one, if it were drawn again. Blank if its entrants would."""
    if not (found := overtaking(game, index)):
        return ""
    words = {
        key: ", ".join(names.get(player, str(player)) for player in players) for key, players in found._asdict().items()
    }
    sentences = [
        (found.ahead, _("By the rounds as they now stand, these would go through: %(ahead)s.")),
        (found.level, _("By the rounds as they now stand, these would throw for a place in the finals: %(level)s.")),
        (not found.level, _("These finalists would not: %(finalists)s.")),
        (found.level, _("These finalists would not be sure of theirs: %(finalists)s.")),
    ]
    if not game.played.stages[index or game.played.reached].is_seeded:
        sentences[1:] = [
            (found.level, _("By the rounds as they now stand, these would throw to go through: %(level)s.")),
            (not found.level, _("These would not: %(finalists)s.")),
            (found.level, _("These would not be sure to: %(finalists)s.")),
        ]
    # A short name brings its own full stop.
    return " ".join((sentence % words).rstrip(".") + "." for applies, sentence in sentences if applies)


def overtaking_in_words(game: ScoredGame, names: Names) -> str:
    """Why a game's finalists are not the best of its rounds. Blank if they are."""
    who = who_would_go_through(game, names)
    kept = _("The finals were drawn before a correction or a return to play, and the draw was kept.")
    if not game.played.stage.is_seeded:
        kept = _("This stage was drawn before a correction or a return to play, and the draw was kept.")
    return who and f"{kept} {who}"
