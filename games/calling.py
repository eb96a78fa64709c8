"""The board caller: which waiting matches go to which free boards."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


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


class Call(NamedTuple):
    key: int
    board: int


def call_matches(games: Sequence[HallGame], away: Collection[int] = ()) -> list[Call]:
    """Nobody is called to two boards, and no board stays free while a match that could use it waits."""
    busy = {p for game in games for match in game.matches if match.board for p in (match.a, match.b)}.union(away)
    free = [sorted(set(range(1, game.boards + 1)) - {m.board for m in game.matches}, reverse=True) for game in games]
    waiting = [(m, index) for index, game in enumerate(games) if not game.paused for m in game.matches if not m.board]
    calls = []
    for match, index in sorted(waiting, key=lambda entry: (entry[0].round, entry[0].key)):
        if free[index] and match.a not in busy and match.b not in busy:
            calls.append(Call(match.key, free[index].pop()))
            busy.update((match.a, match.b))
    return calls
