"""Groups and then a bracket: how many groups suit a field, and how long they take."""

from math import ceil, comb
from typing import Any, NamedTuple

from tournament.rules import rounds_to_meet_everyone

USUALLY_GOING_ON = 2
_SMALLEST_GROUP, _LARGEST_GROUP = 3, 5
# Beyond this many minutes, the quickest plan is preferred to the neatest.
_LONG = 240


class Plan(NamedTuple):
    """All-play-all groups, and a knock-out for the best of each."""

    players: int
    groups: int
    # From each group.
    going_on: int
    boards: int
    match_minutes: int
    cycles: int = 1
    third_place: bool = False

    @property
    def sizes(self) -> list[int]:
        """The largest first. Too few players make fewer groups."""
        groups = max(1, min(self.groups, self.players // 2))
        size, larger = divmod(self.players, groups)
        return [size + 1] * larger + [size] * (groups - larger)

    @property
    def field(self) -> int:
        """The places in the bracket."""
        return max(2, self.groups * self.going_on)

    @property
    def matches(self) -> int:
        return self._group_matches + sum(self._bracket_rounds)

    @property
    def minutes(self) -> int:
        at_once = min(self.boards, sum(size // 2 for size in self.sizes))
        turns = max(self.cycles * rounds_to_meet_everyone(self.sizes[0]), ceil(self._group_matches / at_once))
        return self.match_minutes * (turns + sum(ceil(matches / self.boards) for matches in self._bracket_rounds))

    def applied_to(self, stage_settings: list[dict[str, Any]]) -> list[dict[str, Any]]:
        groups, bracket = stage_settings
        return [groups | {"groups": self.groups}, bracket | {"field": self.field}]

    @property
    def _group_matches(self) -> int:
        return self.cycles * sum(comb(size, 2) for size in self.sizes)

    @property
    def _bracket_rounds(self) -> list[int]:
        """The number of matches in each."""
        left, rounds = min(self.field, self.players), []
        while left > 1:
            after = 1 << (left - 1).bit_length() - 1
            rounds.append(left - after)
            left = after
        rounds[-1] += self.third_place and sum(rounds) >= 3
        return rounds


def proposed(plan: Plan) -> Plan:
    """With the number of groups that suits it: one that fills the bracket if it can, and groups of four or five."""
    fewest = ceil(plan.players / _LARGEST_GROUP)
    most = max(fewest, plan.players // max(_SMALLEST_GROUP, plan.going_on + 1))

    def drawbacks(option: Plan) -> tuple[float, ...]:
        return max(option.minutes, _LONG), option.groups.bit_count() > 1, abs(plan.players / option.groups - 4.4)

    # The largest groups, the smallest, the first count that fills a bracket, and groups of four.
    counts = {fewest, most, 1 << (fewest - 1).bit_length(), plan.players // 4}
    return min((plan._replace(groups=count) for count in sorted(counts) if fewest <= count <= most), key=drawbacks)
