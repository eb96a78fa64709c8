"""Where finals that were drawn no longer agree with the rounds that led to them."""

from typing import NamedTuple

from standings.scoreboard import Scoreboard


class Overtaking(NamedTuple):
    # Not in the finals, though the rounds now put them above a finalist.
    ahead: list[int]
    # Not in the finals, though now level with a finalist across the cut.
    level: list[int]
    # The finalists whom the rounds no longer send through for certain.
    finalists: list[int]


def overtaking(scoreboard: Scoreboard, position: int) -> Overtaking | None:
    """Who would go through if the game's finals were drawn again. None if its finalists would."""
    game, ranking = scoreboard.record.games[position], scoreboard.before_the_cut.get(position)
    if ranking is None:
        return None
    seeds = set(game.stage.seeds or ())
    # Going home after the draw takes nothing from a claim to have been in it.
    eligible = seeds | scoreboard.state.in_play[position] | scoreboard.left_after_the_cut.get(position, set())
    vacancies = sum(player in seeds for level in ranking.levels for player in level.players)
    through: list[int] = []
    tied: list[int] = []
    for level in ranking.levels:
        present = [player for player in level.players if player in eligible]
        if len(through) + len(present) > vacancies:
            tied = present if len(through) < vacancies else []
            break
        through += present
    ahead, level_with = ([player for player in players if player not in seeds] for players in (through, tied))
    doubtful = [player for player, row in ranking.rows.items() if row.place and player in seeds - set(through)]
    return Overtaking(ahead, level_with, doubtful) if doubtful else None


def newly_overtaken(before: Scoreboard, after: Scoreboard) -> list[int]:
    """The positions of the games in which others would go through than their finalists, and than would before."""
    return [game for game in after.before_the_cut if overtaking(after, game) not in (None, overtaking(before, game))]
