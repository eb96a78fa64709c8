"""Plays the rest of an evening on a clock of its own, with the real draw and the real board caller."""

import heapq
from itertools import count
from math import exp
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from games.calling import HallGame, OpenMatch, call_matches
from games.draw import obstacle_to_draw, with_next_round, with_rounds
from games.forecast.lengths import Pace, minutes_left
from tournament.record import Match, Record, Round


class Running(NamedTuple):
    round: int
    # The match's first player.
    a: int
    board: int
    elapsed: float


class Setup(NamedTuple):
    boards: int
    pace: Pace
    running: tuple[Running, ...] = ()


class Hall(NamedTuple):
    record: Record
    # One for each of the record's games.
    setups: tuple[Setup, ...]

    def matches_left(self, position: int) -> int:
        game = self.record.games[position]
        undrawn = game.undrawn_rounds(self.record.rules)
        return len(list(game.open_matches())) + undrawn * (len(self.record.in_play(game)) // 2)


def side_by_side(hall: Hall, seed: int) -> float:
    """The minutes until the last result, if each round is drawn as soon as it may be and nobody takes a break."""
    return _Evening(hall, seed).play()


def each_game_alone(hall: Hall, seed: int) -> list[float]:
    """The minutes that each game would take round by round, if it had its players to itself."""
    record = replace(hall.record, rules=replace(hall.record.rules, pairing="swiss"))
    return [
        _Evening(Hall(replace(record, games=(game,)), (setup,)), seed, first=position).play()
        for position, (game, setup) in enumerate(zip(record.games, hall.setups, strict=True))
    ]


class _Evening:
    def __init__(self, hall: Hall, seed: int, first: int = 0) -> None:
        self.record, self.setups = hall
        self.now = 0.0
        self.keys = count()
        # Each game has its own luck, so two ways to run the same evening meet the same long and short matches.
        self.chances = [Random(f"{seed}/{first + position}") for position in range(len(self.setups))]
        self.means = [
            s.pace.minutes * exp(c.gauss(0, s.pace.doubt)) for s, c in zip(self.setups, self.chances, strict=True)
        ]
        self.in_play = [self.record.in_play(game) for game in self.record.games]
        self.open: list[dict[int, OpenMatch]] = [{} for _ in self.setups]
        self.game_of: dict[int, int] = {}
        self.endings: list[tuple[float, int]] = []

    def play(self) -> float:
        for position, (game, setup) in enumerate(zip(self.record.games, self.setups, strict=True)):
            for number, round_ in enumerate(game.rounds, 1):
                self._queue(position, number, round_)
            keys = {(match.round, match.a): key for key, match in self.open[position].items()}
            for running in setup.running:
                self._start(keys[running.round, running.a], running.board, running.elapsed)
            self._draw(position)
        while True:
            for call in call_matches([self._as_called(position) for position in range(len(self.setups))]):
                self._start(call.key, call.board)
            if not self.endings:
                return self.now
            self.now, key = heapq.heappop(self.endings)
            position = self.game_of.pop(key)
            del self.open[position][key]
            if not self.open[position]:
                self._decide(position)
                self._draw(position)

    def _as_called(self, position: int) -> HallGame:
        game, setup = self.record.games[position], self.setups[position]
        undrawn = game.undrawn_rounds(self.record.rules)
        matches = list(self.open[position].values())
        return HallGame(setup.boards, setup.pace.minutes, matches, self.in_play[position], undrawn)

    def _queue(self, position: int, number: int, round_: Round) -> None:
        for match in round_.matches:
            if match.is_open:
                key = next(self.keys)
                self.open[position][key] = OpenMatch(key, number, match.a, match.b)
                self.game_of[key] = position

    def _start(self, key: int, board: int, elapsed: float = 0.0) -> None:
        position = self.game_of[key]
        self.open[position][key] = self.open[position][key]._replace(board=board)
        left = minutes_left(self.means[position], self.chances[position].random(), elapsed)
        heapq.heappush(self.endings, (self.now + left, key))

    def _decide(self, position: int) -> None:
        """Only the next draw asks who won, so the winners are picked once a game's boards are all free."""
        pick = self.chances[position].choice
        rounds = tuple(
            Round(
                tuple(Match(m.a, m.b, pick(m.pair), "played") if m.is_open else m for m in round_.matches), round_.bye
            )
            for round_ in self.record.games[position].rounds
        )
        self.record = with_rounds(self.record, position, rounds)

    def _draw(self, position: int) -> None:
        while not obstacle_to_draw(self.record, self.record.games[position]):
            self.record = with_next_round(self.record, position)
            rounds = self.record.games[position].rounds
            self._queue(position, len(rounds), rounds[-1])
