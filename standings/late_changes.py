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
    entrants, in_stages = set(game.played.stages[index].entrants), game.played.in_stages
    placed, through, tied = (_from_groups if in_stages else _from_rounds)(game, index)
    ahead, level = ([player for player in players if player not in entrants] for players in (through, tied))
    doubtful = [player for player in placed if player in entrants and player not in through]
    return Overtaking(ahead, level, doubtful) if doubtful and (ahead or level or not in_stages) else None


def _from_groups(game: ScoredGame, index: int) -> tuple[list[int], list[int], list[int]]:
    """Those with a claim, those of them who would go through, and those who would have to throw for it."""
    groups = game.orders_at_cuts[index]
    found = cut_of(groups, game.with_a_claim(index), game.before_stage(index))
    through = [player for level in found.through for player in level]
    tied = [player for tie in found.ties for player in tie.players if player not in through]
    return [player for group in groups for level in group.levels for player in level.players], through, tied


def _from_rounds(game: ScoredGame, index: int) -> tuple[list[int], list[int], list[int]]:
    """As `_from_groups`, in a game of rounds and finals. These keep the size that they were drawn with."""
    ranking, eligible = game.before_the_cut, game.with_a_claim(index)
    placed = [player for player, row in ranking.rows.items() if row.place]
    vacancies, through = len(set(game.played.stage.entrants).intersection(placed)), list[int]()
    for level in ranking.levels:
        present = [player for player in level.players if player in eligible]
        if len(through) + len(present) > vacancies:
            return placed, through, present if len(through) < vacancies else []
        through += present
    return placed, through, []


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
