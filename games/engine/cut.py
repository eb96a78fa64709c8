"""Who enters a game's next stage, and in what order."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

from games.engine.facts import GameRecord, Record
from games.engine.formats import results_of
from games.engine.formats.base import entrants
from games.engine.ranking.levels import Placing, placings
from games.engine.stage_order import GroupOrder, are_even, group_orders, stage_order


class CutTie(NamedTuple):
    place: int
    players: list[int]
    # How many of them get the places at stake.
    vacancies: int
    # The index of the group that it lies in. None for the tie across the cut.
    group: int | None = None


class Cut(NamedTuple):
    # Those who go through for certain, in groups of equals, the best first.
    through: list[list[int]]
    # The ties that must throw first.
    ties: Sequence[CutTie] = ()

    @property
    def vacancies(self) -> int:
        """The places at stake in the first of those ties."""
        return self.ties[0].vacancies if self.ties else 0


def cut_of(
    groups: list[GroupOrder], in_play: Collection[int], game: GameRecord, index: int, size: int | None = None
) -> Cut:
    """Who goes from those groups to the stage with that index, which takes `size` if not what its rules say.

    In a game of rounds and finals, leavers throw too.
    """
    rules, throws = game.stages[index].rules, game.stages[index - 1].throws
    if game.in_stages:
        groups = [group.among(in_play) for group in groups]
    places = placings(stage_order(groups, throws))
    count = sum(player in in_play for placing in places for player in placing.players)
    field = vacancies = entrants(count, rules) if size is None else size
    through: list[list[int]] = []
    across = []
    for place, players, _parting, _throws in places:
        present = [player for player in players if player in in_play]
        if len(present) > vacancies:
            across = [CutTie(place, players, vacancies)] if vacancies else []
            break
        through += [present] if present else []
        vacancies -= len(present)
    if not (rules.field and are_even(groups)):
        return Cut(through, across)
    in_groups = [(at, placing) for at, group in enumerate(groups) for placing in placings(group.after(throws).levels)]
    if not (within := _ties_in_groups(in_groups, lowest=ceil(field / len(groups)))):
        return Cut(through, across)
    # While a group's tie is open, only the places that go through from every group are certain.
    each = field // len(groups)
    sure = {player for _at, own in in_groups if own.place + len(own.players) - 1 <= each for player in own.players}
    return Cut([level for placing in places if (level := [p for p in placing.players if p in sure])], within)


def _ties_in_groups(in_groups: list[tuple[int, Placing]], lowest: int) -> list[CutTie]:
    """Those that reach the lowest place from which anyone goes through."""
    return [
        CutTie(place, players, min(len(players), lowest - place + 1), at)
        for at, (place, players, _parting, _throws) in in_groups
        if len(players) > 1 and place <= lowest
    ]


def cut(record: Record, game: GameRecord) -> Cut:
    """Who would go through now, in a game that has a stage to seed."""
    in_play, results = set(record.in_play(game)), results_of(game)
    placed = in_play.union(player for player, own in results.tallies.items() if own.has_played) - record.disqualified
    return cut_of(group_orders(results, game.reached, placed), in_play, game, game.reached + 1)
