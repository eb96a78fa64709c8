"""Where a stage that was drawn no longer agrees with the rounds that led to it."""

from typing import NamedTuple

from games.engine.cut import cut_of
from standings.scoreboard import Scoreboard, before_stage


class Overtaking(NamedTuple):
    # Not in the finals, though the rounds now put them above a finalist.
    ahead: list[int]
    # Not in the finals, though now level with a finalist across the cut.
    level: list[int]
    # The finalists whom the rounds no longer send through for certain.
    finalists: list[int]


def overtaking(scoreboard: Scoreboard, position: int, index: int | None = None) -> Overtaking | None:
    """Who would go through if that stage, or else the present one, were drawn again. None if its entrants would."""
    game = scoreboard.record.games[position]
    if not (index := index or game.reached):
        return None
    entrants = set(game.stages[index].entrants)
    find = _from_groups if game.in_stages else _from_rounds
    placed, through, tied = find(scoreboard, position, index)
    ahead, level = ([player for player in players if player not in entrants] for players in (through, tied))
    doubtful = [player for player in placed if player in entrants and player not in through]
    return Overtaking(ahead, level, doubtful) if doubtful and (ahead or level or not game.in_stages) else None


def _from_groups(scoreboard: Scoreboard, position: int, index: int) -> tuple[list[int], list[int], list[int]]:
    """Those with a claim, those of them who would go through, and those who would have to throw for it."""
    groups, game = scoreboard.orders_at_cuts[position, index], before_stage(scoreboard.record.games[position], index)
    found = cut_of(groups, scoreboard.with_a_claim(position, index), game)
    through = [player for level in found.through for player in level]
    tied = [player for tie in found.ties for player in tie.players if player not in through]
    return [player for group in groups for level in group.levels for player in level.players], through, tied


def _from_rounds(scoreboard: Scoreboard, position: int, index: int) -> tuple[list[int], list[int], list[int]]:
    """As `_from_groups`, in a game of rounds and finals. These keep the size that they were drawn with."""
    ranking, seeds = scoreboard.before_the_cut[position], scoreboard.record.games[position].stage.entrants
    eligible = scoreboard.with_a_claim(position, index)
    vacancies = sum(player in seeds for level in ranking.levels for player in level.players)
    through: list[int] = []
    tied: list[int] = []
    for level in ranking.levels:
        present = [player for player in level.players if player in eligible]
        if len(through) + len(present) > vacancies:
            tied = present if len(through) < vacancies else []
            break
        through += present
    return [player for player, row in ranking.rows.items() if row.place], through, tied


def newly_overtaken_stages(before: Scoreboard, after: Scoreboard) -> list[tuple[int, int]]:
    """The stages, by game and index, that others would enter than their entrants, and than would before."""
    return [
        (position, index)
        for position, (old, new) in enumerate(zip(before.record.games, after.record.games, strict=False))
        for index in range(1, min(old.reached, new.reached) + 1)
        if overtaking(after, position, index) not in (None, overtaking(before, position, index))
    ]


def newly_overtaken(before: Scoreboard, after: Scoreboard) -> list[int]:
    """The positions of the games whose present stage is one of those, and so may be drawn again."""
    return [game for game, index in newly_overtaken_stages(before, after) if index == after.record.games[game].reached]
