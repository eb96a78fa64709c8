"""Improves a plan of tables by a tabu search, which swaps two players of one round at a time."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import chain, combinations, count

from games.engine.lots import random_numbers

Seating = list[list[int]]
Plan = list[Seating]
# A round of the plan and two of its players.
_Swap = tuple[int, int, int]

# What the aims weigh.
_REPEAT, _TEAM_MATES, _SMALL_TABLE = 1 << 48, 1 << 32, 1 << 16

# One move weighs the swaps of so many badly seated players, with the players of so many tables.
_PLAYERS_A_MOVE, _TABLES_A_PLAYER = 6, 10
_SEATS_A_LOOK = 200
# A small game has few plans. Where none is perfect, a longer search would only go round them again.
_STEPS_A_PAIR_OF_SEATS = 50


def improved(starts: Sequence[Plan], past: Plan, teams: Mapping[int, str], steps: int, lot: str) -> Plan:
    """The best plan found from the best of the starts, which all seat the same players in every round.

    A step is one swap weighed, so the result does not depend on the machine's speed.
    """
    search = min((_Search(start, past, teams, lot) for start in starts), key=lambda search: search.cost)
    seats = len(search.plan) * len(search.players)
    return search.run(min(steps, _STEPS_A_PAIR_OF_SEATS * seats**2))


def improved_among_equals(tables: Seating, levels: Seating, past: Plan, steps: int, lot: str) -> Seating:
    """The best round found from those tables, where only players of one level may change places."""
    return _SearchAmongEquals(tables, levels, past, lot).run(steps)[0]


class _Prices(dict[int, int]):
    """What it costs to seat one player with each other, worked out when first asked for."""

    def __init__(self, team: str | None, teams: Mapping[int, str]) -> None:
        self.team, self.teams = team, teams

    def __missing__(self, other: int) -> int:
        price = self[other] = _TEAM_MATES if self.team and self.team == self.teams.get(other) else 0
        return price


class _Search:
    def __init__(self, plan: Plan, past: Plan, teams: Mapping[int, str], lot: str) -> None:
        self.plan = plan
        self.players = list(chain(*plan[0]))
        self.table_of = [{player: table for table in round_ for player in table} for round_ in plan]
        self.full = max(map(len, plan[0]))
        self.chance = chain.from_iterable(random_numbers(f"{lot}/{batch}", 1024) for batch in count())
        self.cost = 0
        self.meetings: Counter[tuple[int, int]] = Counter()
        # The price of one more meeting, and of the last one.
        self.next_price = {player: _Prices(teams.get(player), teams) for player in self.players}
        self.last_price = {player: {player: 0} for player in self.players}
        for table in chain(*past, *plan):
            for a, b in combinations([player for player in table if player in self.next_price], 2):
                self._meet(a, b, 1)
        self.small = _times_at_small_tables(past)
        self.fair_share = self._fair_share()
        self.small += _times_at_small_tables(plan)
        self.cost += _SMALL_TABLE * sum(self.small[player] * (self.small[player] - 1) // 2 for player in self.players)
        self.steps = 0
        self.cursor = 0

    def run(self, steps: int) -> Plan:
        least = self.cost
        since_best: list[_Swap] = []
        barred_until: dict[_Swap, int] = {}
        for move in count():
            if self.steps >= steps or len(self.plan[0]) < 2 or not (seats := self._bad_seats()):
                break
            allowed = [
                (change, swap)
                for seat in seats
                for change, swap in self._swaps(*seat)
                if barred_until.get(swap, 0) <= move or self.cost + change < least
            ]
            if not allowed:
                continue
            lowest = min(allowed)[0]
            best = [swap for change, swap in allowed if change == lowest]
            number, a, b = swap = best[next(self.chance) % len(best)]
            self._swap(*swap)
            barred_until[swap] = barred_until[number, b, a] = move + 4 + next(self.chance) % 30
            since_best.append(swap)
            if self.cost < least:
                least, since_best = self.cost, []
        for swap in reversed(since_best):
            self._swap(*swap)
        return self.plan

    def _fair_share(self) -> int:
        """How often the last to be asked sits at a smaller table, if those seats go to whoever has had fewest."""
        queue = [(self.small[player], len(self.plan)) for player in self.players]
        heapify(queue)
        times = 0
        for _ in range(_times_at_small_tables(self.plan).total()):
            times, rounds_left = heappop(queue)
            times += 1
            if rounds_left > 1:
                heappush(queue, (times, rounds_left - 1))
        return times

    def _bad_seats(self) -> list[tuple[int, int]]:
        """A few rounds and players that cost something, looking on from where the last look ended."""
        found: list[tuple[int, int]] = []
        seats = len(self.plan) * len(self.players)
        for looked in range(seats):
            if found and looked >= _SEATS_A_LOOK:
                break
            self.cursor = (self.cursor + 1) % seats
            index, number = divmod(self.cursor, len(self.plan))
            player = self.players[index]
            table, times = self.table_of[number][player], self.small[player]
            unfair = times > self.fair_share if len(table) < self.full else times < self.fair_share - 1
            if (unfair or any(map(self.last_price[player].__getitem__, table))) and self._can_move(player):
                found.append((number, player))
        self.steps += looked // 4
        return [found.pop(next(self.chance) % len(found)) for _ in range(min(len(found), _PLAYERS_A_MOVE))]

    def _can_move(self, player: int) -> bool:
        return True

    def _tables_open_to(self, number: int, player: int) -> Seating:
        return self.plan[number]

    def _swaps(self, number: int, a: int) -> Iterator[tuple[int, _Swap]]:
        """Swaps of this player in this round, each with what it would add to the cost."""
        tables, own = self._tables_open_to(number, a), self.table_of[number][a]
        if len(tables) > _TABLES_A_PLAYER:
            # The last table is a smaller one, if any is.
            tables = [tables[next(self.chance) % len(tables)] for _ in range(_TABLES_A_PLAYER)] + tables[-1:]
        stay = [player for player in own if player != a]
        a_leaves = sum(map(self.last_price[a].__getitem__, stay))
        a_price = self.next_price[a].__getitem__
        for table in tables:
            if table is own:
                continue
            self.steps += len(table)
            a_moves = sum(map(a_price, table)) - a_leaves
            shrinks = len(own) - len(table)
            for b in table:
                change = a_moves - a_price(b) + sum(map(self.next_price[b].__getitem__, stay))
                change -= sum(map(self.last_price[b].__getitem__, table))
                if shrinks:
                    change += _SMALL_TABLE * (1 + shrinks * (self.small[a] - self.small[b]))
                yield change, (number, a, b)

    def _swap(self, number: int, a: int, b: int) -> None:
        table_of = self.table_of[number]
        for leaves, comes in ((a, b), (b, a)):
            table = table_of[leaves]
            table.remove(leaves)
            for other in table:
                self._meet(leaves, other, -1)
                self._meet(comes, other, 1)
            table.append(comes)
            if len(table) < self.full:
                self.small[leaves] -= 1
                self.cost += _SMALL_TABLE * (self.small[comes] - self.small[leaves])
                self.small[comes] += 1
        table_of[a], table_of[b] = table_of[b], table_of[a]

    def _meet(self, a: int, b: int, more: int) -> None:
        """Counts one meeting more, or with -1 one fewer."""
        pair = (a, b) if a < b else (b, a)
        before = self.meetings.get(pair, 0)
        times = self.meetings[pair] = before + more
        price = self.next_price[a][b]
        self.cost += price if more > 0 else -self.last_price[a][b]
        base = price - _repeat_price(before)
        self.next_price[a][b] = self.next_price[b][a] = base + _repeat_price(times)
        self.last_price[a][b] = self.last_price[b][a] = base + _repeat_price(times - 1)


class _SearchAmongEquals(_Search):
    def __init__(self, tables: Seating, levels: Seating, past: Plan, lot: str) -> None:
        super().__init__([tables], past, {}, lot)
        self.level_of = {player: index for index, level in enumerate(levels) for player in level}
        self.tables_of_level: list[Seating] = [[] for _ in levels]
        for table in tables:
            for level in {self.level_of[player] for player in table}:
                self.tables_of_level[level].append(table)

    def _can_move(self, player: int) -> bool:
        return len(self._tables_open_to(0, player)) > 1

    def _tables_open_to(self, number: int, player: int) -> Seating:
        return self.tables_of_level[self.level_of[player]]

    def _swaps(self, number: int, a: int) -> Iterator[tuple[int, _Swap]]:
        level = self.level_of[a]
        return ((change, swap) for change, swap in super()._swaps(number, a) if self.level_of[swap[-1]] == level)


def _repeat_price(meetings_before: int) -> int:
    """What one more meeting adds to the square of a pair's repeats. The square spreads repeats over many pairs."""
    return _REPEAT * max(0, 2 * meetings_before - 1)


def _times_at_small_tables(rounds: Plan) -> Counter[int]:
    times: Counter[int] = Counter()
    for round_ in rounds:
        full = max(map(len, round_))
        times.update(player for table in round_ if len(table) < full for player in table)
    return times
