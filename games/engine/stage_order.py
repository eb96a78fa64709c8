"""The order of a stage of rounds: within each group, and across them."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from games.engine.facts import Throw
from games.engine.formats import results_of
from games.engine.groups import group_games
from games.engine.ranking.levels import Level, after_throws, by_values, placings
from games.engine.ranking.order import rounds_order, tie_break_values
from games.engine.ranking.tie_breaks.results import Results
from tournament.points import Exact, exact

_ACROSS_GROUPS = ("group_place", "points_per_match", "difference_per_match", "score_per_match")


class GroupOrder(NamedTuple):
    results: Results
    # By the tie-break's name, and then by player.
    values: dict[str, Mapping[int, Exact]]
    levels: list[Level]

    def after(self, throws: Sequence[Throw]) -> "GroupOrder":
        return self._replace(levels=after_throws(self.levels, throws))

    def among(self, players: Collection[int]) -> "GroupOrder":
        return self._replace(levels=among(self.levels, players))


def among(levels: list[Level], players: Collection[int]) -> list[Level]:
    """The order with only those players left in it."""
    kept = (level._replace(players=[player for player in level.players if player in players]) for level in levels)
    return [level for level in kept if level.players]


def group_orders(whole: Results, index: int, placed: set[int]) -> list[GroupOrder]:
    """Each group's order before any throw. Only those in `placed` get a place, unless they are annulled."""
    game = whole.game
    placed, found = placed.difference(game.stages[index].annulled), []
    for group in group_games(game, index):
        # A game with no groups stands for itself, and is not tallied again.
        results = whole if group is game else results_of(group)
        values = tie_break_values(results)
        found.append(GroupOrder(results, values, rounds_order(results, placed.intersection(group.players), values)))
    return found


def are_even(groups: Sequence[GroupOrder]) -> bool:
    """Whether there are several, dealt in a snake, so that their places are worth the same."""
    return len(groups) > 1 and not groups[0].results.rules.by_levels


def stage_order(groups: Sequence[GroupOrder], throws: Sequence[Throw]) -> list[Level]:
    """Everyone in those groups, the best first. The throws count in the groups, and then across them."""
    groups = [group.after(throws) for group in groups]
    if len(groups) == 1:
        return groups[0].levels
    if not are_even(groups):
        return [level for at, group in enumerate(groups) for level in headed(group.levels, "group", -at - 1)]
    values, thrown = {}, {}
    for group in groups:
        for placing in placings(group.levels):
            for player in placing.players:
                values[player], thrown[player] = (-placing.place, *per_match(group.results, player)), placing.throws
    levels = [
        level._replace(throws=tuple(position for player in level.players for position in thrown[player]))
        for level in by_values(values, _ACROSS_GROUPS)
    ]
    return after_throws(levels, throws)


def headed(levels: list[Level], rule: str, value: int) -> list[Level]:
    """The levels under one more rule, which comes before all that parted them."""
    return [level._replace(trail=((rule, value), *level.trail)) for level in levels]


def per_match(results: Results, player: int) -> list[Exact]:
    """Points, score difference and score, each divided by the player's decided matches and byes."""
    decided = list(results.decided(player))
    count = len(decided) + sum(not (turn.match or turn.missed or turn.undrawn) for turn in results.turns[player])
    scored = sum(Fraction(match.score(player)) for match in decided)
    # At a table, against the others' average.
    conceded = sum(
        Fraction(sum(map(match.score, match.opponents(player)))) / (len(match.players) - 1) for match in decided
    )
    totals = (results.tallies[player].points, scored - conceded, scored)
    return [exact(Fraction(total) / count) if count else 0 for total in totals]
