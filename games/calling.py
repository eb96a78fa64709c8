"""The board caller: which waiting matches go to which free boards."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from statistics import fmean
from typing import NamedTuple

# In lengths of a usual match, tuned on simulated evenings. A game that lags would end up being played alone.
PER_UNDRAWN_ROUND = 2
# Shared among the waiting matches of a round, so the last few go first.
HOLDING_UP_A_DRAW = 6
# Of rounds drawn ahead the earlier is preferred, since a called match can no longer be drawn again.
PER_ROUND_AHEAD = 1


class OpenMatch(NamedTuple):
    key: int
    round: int
    a: int
    b: int
    board: int | None = None


class HallGame(NamedTuple):
    boards: int
    # A match's expected length.
    minutes: float
    matches: Sequence[OpenMatch]
    # Those whom the rounds still to be drawn will take.
    in_play: Collection[int]
    undrawn_rounds: int
    paused: bool = False
    # Numbers of the boards that take no match.
    closed: Collection[int] = ()


class Call(NamedTuple):
    key: int
    board: int


def call_matches(games: Sequence[HallGame], away: Collection[int] = ()) -> list[Call]:
    """Nobody is called to two boards, and no board stays free while a match that could use it waits."""
    busy = {p for game in games for match in game.matches if match.board for p in (match.a, match.b)}.union(away)
    free = [_free_boards(game) for game in games]
    ready = [
        (index, match)
        for index, game in enumerate(games)
        if free[index]
        for match in game.matches
        if not (match.board or match.a in busy or match.b in busy)
    ]
    if len(ready) > 1:
        ready.sort(key=_most_urgent_first(games))
    calls = []
    for index, match in ready:
        if free[index] and match.a not in busy and match.b not in busy:
            calls.append(Call(match.key, free[index].pop()))
            busy.update((match.a, match.b))
    return calls


def open_boards(boards: int, closed: Collection[int]) -> list[int]:
    """The numbers of a game's boards that take matches."""
    return [board for board in range(1, boards + 1) if board not in closed]


def _free_boards(game: HallGame) -> list[int]:
    """The boards to which a match can be called, the lowest last so that it is popped first."""
    taken = {match.board for match in game.matches}
    return [] if game.paused else [board for board in open_boards(game.boards, game.closed)[::-1] if board not in taken]


def _most_urgent_first(games: Sequence[HallGame]) -> Callable[[tuple[int, OpenMatch]], tuple[float, int, int]]:
    """The evening ends with its busiest player or game, so urgency is the minutes of play that they have left."""
    usual = fmean(game.minutes for game in games)
    player_load: defaultdict[int, float] = defaultdict(float)
    game_load, oldest = [], []
    for game in games:
        waiting = [match for match in game.matches if not match.board]
        for match in waiting:
            player_load[match.a] += game.minutes
            player_load[match.b] += game.minutes
        boards = len(open_boards(game.boards, game.closed)) or 1
        load = game.minutes * (len(waiting) + game.undrawn_rounds * (len(game.in_play) // 2)) / boards
        if game.undrawn_rounds:
            for player in game.in_play:
                player_load[player] += game.minutes * game.undrawn_rounds
            load += usual * (PER_UNDRAWN_ROUND * game.undrawn_rounds + HOLDING_UP_A_DRAW / max(len(waiting), 1))
        game_load.append(load)
        oldest.append(min((match.round for match in waiting), default=0))

    def rank(entry: tuple[int, OpenMatch]) -> tuple[float, int, int]:
        index, match = entry
        early = usual * PER_ROUND_AHEAD * (match.round - oldest[index])
        return early - game_load[index] - player_load[match.a] - player_load[match.b], match.round, match.key

    return rank
