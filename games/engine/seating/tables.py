"""Seats a game's players at tables of three to six."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice

from games.engine.lots import shuffled
from games.engine.seating.designs import designs
from games.engine.seating.search import Plan, Seating, improved, improved_among_equals

# How many swaps are weighed for a game's first plan, and as many again for all its revisions together.
_STEPS = 150_000
# A round seated by standing has few choices, and the forecast seats many.
_STEPS_A_PLAYER = 100
# In a game with more seats than this over all its rounds, any one round is easy to mend.
_TIGHT_UP_TO = 2000

_Rounds = tuple[tuple[tuple[int, ...], ...], ...]


def table_sizes(count: int, table_size: int) -> list[int]:
    """The fewest tables that seat so many, differing by one at most, the larger first."""
    tables = -(-count // table_size)
    return [(count + index) // tables for index in reversed(range(tables))]


def seat_by_standing(
    *, levels: Sequence[Collection[int]], table_size: int, earlier: Sequence[Sequence[Sequence[int]]], lot: str
) -> list[tuple[int, ...]]:
    """The next round's tables, filled from the best level down. Those who are level sit so that fewest meet again."""
    drawn = [shuffled(level, f"{lot}/{index}") for index, level in enumerate(levels)]
    count, best_first = sum(map(len, drawn)), chain(*drawn)
    tables = [list(islice(best_first, size)) for size in table_sizes(count, table_size)]
    past = [[list(table) for table in round_] for round_ in earlier]
    tables = improved_among_equals(tables, drawn, past, min(_STEPS, _STEPS_A_PLAYER * count), f"{lot}/equals")
    return [tuple(shuffled(table, f"{lot}/seats/{min(table)}")) for table in tables]


def seat_by_lots(
    *,
    players: Collection[int],
    table_size: int,
    earlier: Sequence[Sequence[Sequence[int]]],
    rounds_after: int,
    teams: Mapping[int, str],
    lot: str,
) -> list[tuple[int, ...]]:
    """The next round's tables, the larger first, each with its starter first.

    `earlier` holds the game's other rounds, and `lot` is the same for all of them. The search covers every round to
    come and wants, with no promise of the best: the least sum of the pairs' repeats squared, then the fewest meetings
    of team-mates, then smaller tables and first seats shared out evenly.
    """
    if not players:
        return []
    past = tuple(tuple(tuple(table) for table in round_ if table) for round_ in earlier if any(round_))
    plan = _plan(sorted(players), table_size, past, max(rounds_after, 0) + 1, teams, lot)
    lot = f"{lot}/round {len(past)}"
    place = {player: index for index, player in enumerate(shuffled(players, lot))}
    tables = [sorted(table, key=place.__getitem__) for table in chain(*plan)]
    starters = _starters(tables, Counter(table[0] for table in chain(*past)))
    seated = [
        (first, *shuffled(set(table) - {first}, f"{lot}/{first}"))
        for first, table in zip(starters, plan[0], strict=False)
    ]
    return sorted(seated, key=lambda table: (-len(table), place[table[-1]]))


def _plan(
    players: list[int], table_size: int, past: _Rounds, rounds: int, teams: Mapping[int, str], lot: str
) -> _Rounds:
    """The rounds to come.

    A search may not find again what it found a round ago. So this retraces the game: it makes the first round's plan,
    and revises it wherever the players changed or a round was not seated as planned.
    """
    total = len(past) + rounds
    plan: _Rounds = ()
    as_planned = False
    for done, present in enumerate([*(sorted(chain(*round_)) for round_ in past), players]):
        as_planned = as_planned and present == sorted(chain(*plan[0]))
        if not as_planned and (done in (0, len(past)) or len(players) * total <= _TIGHT_UP_TO):
            plan = _revised(plan, past[:done], tuple(present), table_size, total, tuple(teams.items()), lot)
            as_planned = True
        if done < len(past):
            as_planned = as_planned and sorted(map(sorted, plan[0])) == sorted(map(sorted, past[done]))
            plan = plan[1:]
    return plan


@lru_cache(maxsize=128)
def _revised(
    plan: _Rounds,
    past: _Rounds,
    players: tuple[int, ...],
    table_size: int,
    total: int,
    team_of: tuple[tuple[int, str], ...],
    lot: str,
) -> _Rounds:
    """The plan for the rest of `total` rounds, with these players.

    It is kept, since a search can take a second and every later draw, preview and forecast retraces the same ones.
    """
    done, teams, sizes = len(past), dict(team_of), table_sizes(len(players), table_size)
    starts: list[Sequence[Sequence[Sequence[int]]]] = [plan] if plan else []
    if done == 0:
        starts += designs(_team_by_team(players, teams, lot), len(sizes), total)
    elif done == 1:
        # Whoever made the first round, it can be the first of a design.
        starts += designs(list(chain(*past[0])), len(past[0]), total - 1)
    fitted = [[_fitted(round_, players, sizes) for round_ in start] for start in starts]
    played: Plan = [list(map(list, round_)) for round_ in past]
    found = improved(fitted, played, teams, _STEPS // total if done else _STEPS, f"{lot}/plan {done}")
    return tuple(tuple(map(tuple, round_)) for round_ in found)


def _team_by_team(players: Collection[int], teams: Mapping[int, str], lot: str) -> list[int]:
    """The players in an order drawn by lot, with team-mates together and the largest teams first."""
    members: dict[int | str, list[int]] = {}
    for player in shuffled(players, f"{lot}/order"):
        members.setdefault(teams.get(player) or player, []).append(player)
    return list(chain(*sorted(members.values(), key=len, reverse=True)))


def _fitted(round_: Sequence[Sequence[int]], players: Collection[int], sizes: list[int]) -> Seating:
    """The round with just these players at tables of these sizes, moving as few as it can."""
    present = set(players)
    kept = sorted(([player for player in table if player in present] for table in round_), key=len, reverse=True)
    tables = [table[:size] for table, size in zip(kept + [[]] * len(sizes), sizes, strict=False)]
    standing = sorted(present.difference(*tables))
    return [
        table + [standing.pop() for _ in range(size - len(table))] for table, size in zip(tables, sizes, strict=True)
    ]


def _starters(tables: Seating, starts_so_far: Counter[int]) -> list[int]:
    """Who starts at each table, so that everyone starts about as often.

    Each table's start goes to whoever has fewest among those it can reach: its own players, the players of the tables
    where those start, and so on, each on the way handing one start on to the next.
    """
    starts = {player: starts_so_far[player] for player in chain(*tables)}
    levels = Counter(starts.values())
    starting_at: dict[int, list[int]] = {player: [] for player in starts}
    starters: list[int] = []
    reach = max(20, 500_000 // len(tables))
    for index in range(len(tables)):
        fewest = min(+levels)
        reached_at: dict[int, int] = {}
        best, queue = tables[index][0], [index]
        for table in queue:
            for player in tables[table]:
                if player not in reached_at:
                    reached_at[player] = table
                    queue += starting_at[player]
                    best = player if starts[player] < starts[best] else best
            if starts[best] == fewest or len(reached_at) > reach:
                break
        levels[starts[best]] -= 1
        starts[best] += 1
        levels[starts[best]] += 1
        while (table := reached_at[best]) != index:
            starting_at[best].append(table)
            starters[table], best = best, starters[table]
            starting_at[best].remove(table)
        starting_at[best].append(index)
        starters.append(best)
    return starters
