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
    players: tuple[int, ...]
    board: int | None = None
    # Its board was closed under it, and it waits for another.
    interrupted: bool = False


class GameBoards(NamedTuple):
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
    table_size: int = 2
    # Each player takes their matches round by round, so that their sides come as they were drawn.
    in_order: bool = False


class Call(NamedTuple):
    key: int
    board: int


def call_matches(games: Sequence[GameBoards], away: Collection[int] = ()) -> list[Call]:
    """Calls waiting matches to free boards, the most urgent first.

    Nobody is called to two boards, and no board stays free while a match that could use it waits. There are two
    exceptions. An interrupted match holds its players, and takes its game's next board. And so that tables are not
    starved, one that has a board holds its players until the last is free.
    """
    busy = {p for game in games for match in game.matches if match.board for p in match.players}.union(away)
    free = [_free_boards(game) for game in games]
    calls = []
    interrupted = [(index, match) for index, game in enumerate(games) for match in _interrupted(game)]
    for index, match in interrupted:
        if free[index] and busy.isdisjoint(match.players):
            calls.append(Call(match.key, free[index].pop()))
            busy.update(match.players)
    busy.update(player for _index, match in interrupted for player in match.players)
    ready = [
        (index, match)
        for index, game in enumerate(games)
        if free[index]
        for match in _waiting(game, away)
        if not match.interrupted and (len(match.players) > 2 or busy.isdisjoint(match.players))
    ]
    if len(ready) > 1:
        ready.sort(key=_most_urgent_first(games))
    held, kept = set[int](), [0] * len(games)
    for index, match in ready:
        if len(free[index]) <= kept[index] or not held.isdisjoint(match.players):
            continue
        if busy.isdisjoint(match.players):
            calls.append(Call(match.key, free[index].pop()))
            busy.update(match.players)
        elif len(match.players) > 2:
            held.update(match.players)
            kept[index] += 1
    return calls


def holds_interrupted_players(boards: int, closed: Collection[int], *, paused: bool) -> bool:
    """Whether a board of the game can be expected. If not, those of an interrupted match may play elsewhere."""
    return not paused and bool(open_boards(boards, closed))


def _interrupted(game: GameBoards) -> list[OpenMatch]:
    found = [match for match in game.matches if match.interrupted and not match.board]
    return found if found and holds_interrupted_players(game.boards, game.closed, paused=game.paused) else []


def _waiting(game: GameBoards, away: Collection[int]) -> list[OpenMatch]:
    """The matches that may be called once their players are free."""
    waiting = [match for match in game.matches if not (match.board or any(p in away for p in match.players))]
    if not game.in_order:
        return waiting
    next_round = {p: match.round for match in sorted(waiting, key=lambda m: -m.round) for p in match.players}
    return [match for match in waiting if all(next_round[p] == match.round for p in match.players)]


def open_boards(boards: int, closed: Collection[int]) -> list[int]:
    """The numbers of a game's boards that take matches."""
    return [board for board in range(1, boards + 1) if board not in closed]


def _free_boards(game: GameBoards) -> list[int]:
    """The boards to which a match can be called, the lowest last so that it is popped first."""
    taken = {match.board for match in game.matches}
    return [] if game.paused else [board for board in open_boards(game.boards, game.closed)[::-1] if board not in taken]


def _most_urgent_first(games: Sequence[GameBoards]) -> Callable[[tuple[int, OpenMatch]], tuple[bool, float, int, int]]:
    """The evening ends with its busiest player or game, so urgency is the minutes of play that they have left."""
    usual = fmean(game.minutes for game in games)
    player_load: defaultdict[int, float] = defaultdict(float)
    game_load, oldest = [], []
    for game in games:
        waiting = [match for match in game.matches if not match.board]
        for match in waiting:
            for player in match.players:
                player_load[player] += game.minutes
        boards = len(open_boards(game.boards, game.closed)) or 1
        load = game.minutes * (len(waiting) + game.undrawn_rounds * (len(game.in_play) // game.table_size)) / boards
        if game.undrawn_rounds:
            for player in game.in_play:
                player_load[player] += game.minutes * game.undrawn_rounds
            load += usual * (PER_UNDRAWN_ROUND * game.undrawn_rounds + HOLDING_UP_A_DRAW / max(len(waiting), 1))
        game_load.append(load)
        oldest.append(min((match.round for match in waiting), default=0))

    def rank(entry: tuple[int, OpenMatch]) -> tuple[bool, float, int, int]:
        index, match = entry
        early = usual * PER_ROUND_AHEAD * (match.round - oldest[index])
        haste = early - game_load[index] - player_load[match.players[0]] - player_load[match.players[1]]
        return len(match.players) == 2, haste, match.round, match.key

    return rank
