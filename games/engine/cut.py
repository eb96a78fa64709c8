"""Who enters a game's next stage, and in what order."""

from collections.abc import Collection
from typing import NamedTuple

from games.engine.facts import GameRecord, Record
from games.engine.formats import results_of
from games.engine.formats.base import entrants
from games.engine.lots import shuffled
from games.engine.ranking.levels import Level, after_throws
from games.engine.ranking.order import rounds_order, tie_break_values
from games.engine.stages import stage_to_seed


class Cut(NamedTuple):
    # Those who go through for certain, in groups of equals, the best first.
    through: list[list[int]]
    # The tie across the cut, leavers included, which must throw first.
    tied: list[int]
    # How many of that tie go through.
    vacancies: int


def cut_of(levels: list[Level], in_play: Collection[int], game: GameRecord) -> Cut:
    """Who goes through. `levels` is the game's order after its throws."""
    index = stage_to_seed(game)
    assert index is not None
    vacancies = entrants(len(in_play), game.stages[index].rules)
    through: list[list[int]] = []
    for level in levels:
        present = [player for player in level.players if player in in_play]
        if len(present) > vacancies:
            return Cut(through, level.players if vacancies else [], vacancies)
        through += [present] if present else []
        vacancies -= len(present)
    return Cut(through, [], 0)


def cut(record: Record, game: GameRecord) -> Cut:
    """Who would go through now, in a game that has a stage to seed."""
    rules, in_play = game.stage.rules, set(record.in_play(game))
    results = results_of(game, rules)
    disqualified = {player.number for player in record.players if player.disqualified}
    placed = in_play.union(player for player, own in results.tallies.items() if own.has_played) - disqualified
    return cut_of(after_throws(rounds_order(results, placed, tie_break_values(results)), game.throws), in_play, game)


def seeds(record: Record, position: int) -> tuple[int, ...]:
    """Those who go through, the best first, and by lot among equals."""
    groups = enumerate(cut(record, record.games[position]).through)
    return tuple(p for index, group in groups for p in shuffled(group, f"{record.lot_seed}/{position}/seeds/{index}"))
