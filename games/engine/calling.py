"""The board caller: which waiting matches go to which free boards, and why the others wait."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from games.engine.facts import GameRecord
from games.engine.formats import format_of

# In lengths of a usual match, tuned on simulated evenings. A game that lags would end up being played alone.
PER_UNDRAWN_ROUND = 2
# Shared among the waiting matches of a round, so the last few go first.
HOLDING_UP_A_DRAW = 6
# Of rounds drawn ahead the earlier is preferred, since a called match can no longer be drawn again.
PER_ROUND_AHEAD = 1
# A player has had a rest once this many other results have come in.
RESULTS_TO_REST = 4


class OpenMatch(NamedTuple):
    key: int
    round: int
    players: tuple[int, ...]
    board: int | None = None
    # Its board was closed under it, and it waits for another.
    interrupted: bool = False


class GameBoards(NamedTuple):
    # The numbers of those that take matches.
    boards: Sequence[int]
    # A match's expected length.
    minutes: float
    matches: Sequence[OpenMatch]
    # Those whom the rounds still to be drawn will take.
    in_play: Collection[int]
    undrawn_rounds: int
    paused: bool = False
    table_size: int = 2
    # Each player takes their matches round by round, so that their sides come as they were drawn.
    in_order: bool = False
    # Those who have just played wait while others are ready.
    gives_rest: bool = False


class Call(NamedTuple):
    key: int
    board: int


class Delay(NamedTuple):
    """Why a match is not at a board. If nothing else is in its way, it waits for a free one."""

    paused: bool
    # Its players who are out of the room.
    away: list[int]
    # Those who take their matches in order, and have an earlier one to play.
    behind: list[int]
    # Those at another board.
    playing: list[int]
    # Those who are held for an interrupted match, which may be this one.
    interrupted: list[int]
    # The key of the table for which any of them is held, which may be this one.
    table: int | None
    # Its game has a board that stands empty.
    board_is_free: bool


class Caller:
    """Calls waiting matches to free boards, the most urgent first.

    Nobody is called to two boards, and no board stays free while a match that could use it waits. There are two
    exceptions. An interrupted match holds its players, and takes its game's next board. And so that tables are not
    starved, one that has a board holds its players until the last is free.
    """

    def __init__(
        self, games: Sequence[GameBoards], away: Collection[int] = (), just_played: Sequence[Collection[int]] = ()
    ) -> None:
        """`just_played` are the players of the latest results, the oldest first."""
        self._games, self._away = games, frozenset(away)
        self._tired = {player: order for order, players in enumerate(just_played, 1) for player in players}
        self._playing = {p for game in games for match in game.matches if match.board for p in match.players}
        self._empty = [_empty_boards(game) for game in games]
        self._next_rounds = [_next_rounds(game, self._away) for game in games]
        self._held_for_a_table: dict[int, int] = {}
        self._interrupted = [(index, match) for index, game in enumerate(games) for match in _interrupted(game)]
        self.held_for_a_board = {player for _index, match in self._interrupted for player in match.players}
        self.calls = list(self._call())

    def _call(self) -> Iterator[Call]:
        games, held = self._games, self._held_for_a_table
        # The lowest last, so that it is popped first.
        free = [[] if game.paused else empty[::-1] for game, empty in zip(games, self._empty, strict=True)]
        busy = self._playing | self._away
        for index, match in self._interrupted:
            if free[index] and busy.isdisjoint(match.players):
                yield Call(match.key, free[index].pop())
                busy.update(match.players)
        busy |= self.held_for_a_board
        ready = [
            (index, match)
            for index, game in enumerate(games)
            if free[index]
            for match in game.matches
            if (self._away if len(match.players) > 2 else busy).isdisjoint(match.players)
            and not (match.board or match.interrupted or self._behind(index, match))
        ]
        if len(ready) > 1:
            ready.sort(key=_most_urgent_first(games, self._tired))
        kept = [0] * len(games)
        for index, match in ready:
            if len(free[index]) <= kept[index] or not held.keys().isdisjoint(match.players):
                continue
            if busy.isdisjoint(match.players):
                yield Call(match.key, free[index].pop())
                busy.update(match.players)
            elif len(match.players) > 2:
                held.update(dict.fromkeys(match.players, match.key))
                kept[index] += 1

    def delay(self, key: int) -> Delay | None:
        """What kept that match waiting, before the calls. None for one that is at a board, or unknown."""
        if key not in self._waiting:
            return None
        index, match = self._waiting[key]
        return Delay(
            paused=self._games[index].paused,
            away=[player for player in match.players if player in self._away],
            behind=self._behind(index, match),
            playing=[player for player in match.players if player in self._playing],
            interrupted=[player for player in match.players if player in self.held_for_a_board],
            table=next((self._held_for_a_table[p] for p in match.players if p in self._held_for_a_table), None),
            board_is_free=bool(self._empty[index]),
        )

    @cached_property
    def _waiting(self) -> dict[int, tuple[int, OpenMatch]]:
        return {m.key: (index, m) for index, game in enumerate(self._games) for m in game.matches if not m.board}

    def _behind(self, index: int, match: OpenMatch) -> list[int]:
        if match.interrupted or not (next_rounds := self._next_rounds[index]):
            return []
        return [player for player in match.players if next_rounds.get(player, match.round) < match.round]


def _interrupted(game: GameBoards) -> list[OpenMatch]:
    """Those that hold their players. If no board of the game can be expected, they may play elsewhere."""
    found = [match for match in game.matches if match.interrupted and not match.board]
    return found if found and not game.paused and game.boards else []


def _next_rounds(game: GameBoards, away: frozenset[int]) -> dict[int, int]:
    """The round that each player takes next, where matches are taken in order."""
    if not game.in_order:
        return {}
    waiting = (match for match in game.matches if not match.board and away.isdisjoint(match.players))
    return {player: match.round for match in sorted(waiting, key=lambda m: -m.round) for player in match.players}


def gives_rest(game: GameRecord) -> bool:
    """Not in a plain game of rounds: there a round waits for its last match, and resting would lengthen the evening."""
    return game.in_stages or not format_of(game.stage.rules).has_set_rounds


def _empty_boards(game: GameBoards) -> list[int]:
    taken = {match.board for match in game.matches}
    return [board for board in game.boards if board not in taken]


def _most_urgent_first(
    games: Sequence[GameBoards], tired: Mapping[int, int]
) -> Callable[[tuple[int, OpenMatch]], tuple[float, ...]]:
    """The evening ends with its busiest player or game, so urgency is the minutes of play that they have left."""
    usual = fmean(game.minutes for game in games)
    player_load: defaultdict[int, float] = defaultdict(float)
    game_load, oldest = [], []
    for game in games:
        waiting = [match for match in game.matches if not match.board]
        for match in waiting:
            for player in match.players:
                player_load[player] += game.minutes
        boards = len(game.boards) or 1
        load = game.minutes * (len(waiting) + game.undrawn_rounds * (len(game.in_play) // game.table_size)) / boards
        if game.undrawn_rounds:
            for player in game.in_play:
                player_load[player] += game.minutes * game.undrawn_rounds
            load += usual * (PER_UNDRAWN_ROUND * game.undrawn_rounds + HOLDING_UP_A_DRAW / max(len(waiting), 1))
        game_load.append(load)
        oldest.append(min((match.round for match in waiting), default=0))

    def rank(entry: tuple[int, OpenMatch]) -> tuple[float, ...]:
        index, match = entry
        early = usual * PER_ROUND_AHEAD * (match.round - oldest[index])
        haste = early - game_load[index] - player_load[match.players[0]] - player_load[match.players[1]]
        unrested = max(tired.get(player, 0) for player in match.players) if games[index].gives_rest else 0
        return len(match.players) == 2, unrested, haste, match.round, match.key

    return rank
