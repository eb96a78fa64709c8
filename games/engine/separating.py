"""Seeds a bracket after even groups, so that group-mates meet as late as they can."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, combinations, count

from games.engine.formats.bracket import ranks_by_line, snake
from games.engine.lots import random_numbers
from tournament.rules import Rules

# How many meetings are weighed. The search is bounded by that and not by time, so every machine seeds alike.
_STEPS = 200_000
_STEPS_A_PAIR_OF_SEEDS = 200
# After so many tries without a gain, for each group that is not yet apart, a swap for the worse is allowed.
_PATIENCE = 8


def separated(order: Sequence[int], group_of: Mapping[int, int], rules: Rules, lot: str) -> tuple[int, ...]:
    """The seeds. Only those with the same place in their groups change seeds, and no group's winner does."""
    bracket = _Bracket(order, group_of, rules)
    bracket.part_the_first_two()
    return bracket.improved(min(_STEPS, _STEPS_A_PAIR_OF_SEEDS * len(order) ** 2), lot)


class _Bracket:
    def __init__(self, order: Sequence[int], group_of: Mapping[int, int], rules: Rules) -> None:
        self.mates: defaultdict[int, list[int]] = defaultdict(list)
        self.group_of, self.place = group_of, {}
        self.on_place: defaultdict[int, list[int]] = defaultdict(list)
        for player in order:
            self.mates[group_of[player]].append(player)
            self.place[player] = len(self.mates[group_of[player]])
            self.on_place[self.place[player]].append(player)
        self.rank = {player: rank for rank, player in enumerate(sorted(order, key=self.place.__getitem__))}
        self.tables = max(1, len(order) // rules.table_size) if rules.at_tables else 0
        self.rounds = (len(order) - 1).bit_length()
        self.line = {rank: line for line, rank in enumerate(ranks_by_line(self.rounds))}
        # One meeting outweighs all those of the later rounds.
        self.weights = [0, *((len(order) ** 2) ** early for early in range(self.rounds + 1))]
        self.steps = 0

    def _early(self, one: int, other: int) -> int:
        """How many rounds before the final those ranks would meet."""
        if self.tables:
            return snake(one, self.tables) == snake(other, self.tables)
        return self.rounds - (self.line[one] ^ self.line[other]).bit_length()

    def _cost(self, player: int) -> int:
        mates = self.mates[self.group_of[player]]
        self.steps += len(mates)
        return sum(self._meeting(player, mate) for mate in mates if mate != player)

    def _meeting(self, one: int, other: int) -> int:
        early = self._early(self.rank[one], self.rank[other])
        return self.weights[-1 if early and self.place[one] + self.place[other] == 3 else early]

    def _swap(self, one: int, other: int) -> None:
        self.rank[one], self.rank[other] = self.rank[other], self.rank[one]

    def _change(self, one: int, other: int) -> int:
        """What swapping them would add to the cost."""
        before = self._cost(one) + self._cost(other)
        self._swap(one, other)
        after = self._cost(one) + self._cost(other)
        self._swap(one, other)
        return after - before

    def _could_be_better(self, group: int) -> bool:
        """The best seeds are as far apart as any can be."""
        mates = self.mates[group]
        self.steps += len(mates) ** 2
        least = sum(self.weights[self._early(*ranks)] for ranks in combinations(range(len(mates)), 2))
        return sum(self._meeting(*pair) for pair in combinations(mates, 2)) > least

    def part_the_first_two(self) -> None:
        """Each half has as many runners-up beside their group's winner as the other, so they change halves."""
        halves: tuple[list[int], list[int]] = [], []
        for player in () if self.tables else self.on_place[2]:
            if self._early(self.rank[player], self.rank[self.mates[self.group_of[player]][0]]):
                halves[self.line[self.rank[player]] >> (self.rounds - 1)].append(player)
        for one, other in zip(*halves, strict=False):
            self._swap(one, other)

    def improved(self, steps: int, lot: str) -> tuple[int, ...]:
        """Makes swaps that gain nothing too, since they open the way to others. They are kept only if they do."""
        chance = chain.from_iterable(random_numbers(f"{lot}/apart/{batch}", 256) for batch in count())
        best = dict(self.rank)
        troubled = {group for group in self.mates if self._could_be_better(group)}
        self.steps = tries = above_best = 0
        while troubled and self.steps < steps:
            group = sorted(troubled)[next(chance) % len(troubled)]
            one = self.mates[group][1:][next(chance) % (len(self.mates[group]) - 1)]
            self.steps, tries = self.steps + 1, tries + 1
            others = [other for other in self.on_place[self.place[one]] if other != one]
            swaps = [(self._change(one, other), abs(self.rank[one] - self.rank[other]), other) for other in others]
            is_stuck = tries > _PATIENCE * len(troubled)
            allowed = [swap for swap in swaps if swap[0] <= (self.weights[-1] // 2 if is_stuck else 0)]
            if not allowed:
                continue
            change, _distance, other = min(allowed) if min(allowed)[0] < 0 else allowed[next(chance) % len(allowed)]
            self._swap(one, other)
            touched = {group, self.group_of[other]}
            troubled = troubled - touched | set(filter(self._could_be_better, touched))
            tries, above_best = 0 if change else tries, above_best + change
            if above_best < 0:
                best, above_best = dict(self.rank), 0
        return tuple(sorted(best, key=best.__getitem__))
