"""Plays the rest of an evening on a clock of its own, with the real draw and the real board caller."""

import heapq
from collections import deque
from math import exp
from random import Random
from typing import NamedTuple, Self

from msgspec.structs import replace

from games.engine.calling import RESULTS_TO_REST, Caller, GameBoards, OpenMatch, gives_rest
from games.engine.draw import next_draw, with_draw, with_results_followed
from games.engine.early import Tallies, early_pairs, may_pair_early, with_early_pairs
from games.engine.facts import GameRecord, Match, Record, Round, Throw
from games.engine.formats.base import with_game
from games.engine.ranking.tally import match_points, tally
from games.engine.simulation.lengths import Pace, minutes_left
from games.engine.stages import undrawn_matches, undrawn_rounds

# A larger bracket is played round by round, which is much quicker to simulate.
_MATCH_BY_MATCH_UP_TO = 64


class Running(NamedTuple):
    round: int
    first_player: int
    board: int
    elapsed: float


class GameSetup(NamedTuple):
    boards: int
    pace: Pace
    running: tuple[Running, ...] = ()
    # The round and the first player of each match that waits for a board because its own was closed.
    interrupted: tuple[tuple[int, int], ...] = ()
    # Its draws are automatic, so pairs are made early where its format allows.
    automatic: bool = True


class Scenario(NamedTuple):
    """What a simulation starts from."""

    record: Record
    # One for each of the record's games.
    setups: tuple[GameSetup, ...]

    def matches_left(self, position: int) -> int:
        game = self.record.games[position]
        return len(list(game.open_matches())) + undrawn_matches(self.record, game)


def side_by_side(scenario: Scenario, seed: int) -> float:
    """The minutes until the last result, if each round is drawn as soon as it may be and nobody takes a break."""
    return played_out(scenario, seed).minutes


def played_out(scenario: Scenario, seed: int) -> "Simulation":
    return Simulation(scenario, seed).run()


def each_game_alone(scenario: Scenario, seed: int) -> list[float]:
    """The minutes that each game would take round by round, if it had its players to itself."""
    games = zip(scenario.record.games, scenario.setups, strict=True)
    alone = (Scenario(replace(scenario.record, games=(game,)), (setup,)) for game, setup in games)
    return [Simulation(one, seed, first=position, ahead=False).run().minutes for position, one in enumerate(alone)]


def _with_every_tie_thrown(game: GameRecord) -> GameRecord:
    throws = (Throw(how="play_off", scores={player: player for player in game.players}),)
    return replace(game, stages=tuple(replace(stage, throws=throws) for stage in game.stages))


class Simulation:
    def __init__(self, scenario: Scenario, seed: int, first: int = 0, *, ahead: bool = True) -> None:
        # Whether a round is drawn before the last is over, where the format allows it.
        self.ahead = ahead
        games = tuple(map(_with_every_tie_thrown, scenario.record.games))
        self.record, self.setups = replace(scenario.record, games=games), scenario.setups
        # Since it began.
        self.minutes = 0.0
        # By the game's position, the round and the first player.
        self.keys: dict[tuple[int, int, int], int] = {}
        # Each game has its own luck, so two ways to run the same evening meet the same long and short matches.
        self.chances = [Random(f"{seed}/{first + position}") for position in range(len(self.setups))]
        self.means = [
            s.pace.minutes * exp(c.gauss(0, s.pace.doubt)) for s, c in zip(self.setups, self.chances, strict=True)
        ]
        self.in_play = [self.record.in_play(game) for game in self.record.games]
        self.undrawn = [0] * len(self.setups)
        self.open: list[dict[int, OpenMatch]] = [{} for _ in self.setups]
        # Those who might still be paired early for the next round.
        self.unpaired: list[set[int]] = [set() for _ in self.setups]
        # Where early pairs are made without groups, the points are kept up as the results come.
        self.tallies: list[Tallies | None] = [None] * len(self.setups)
        self.game_of: dict[int, int] = {}
        # In each game, the rounds with a match that is over and has no result yet.
        self.undecided: list[set[int]] = [set() for _ in self.setups]
        # The players of each match that has no board yet, and those who are at one.
        self.waiting: dict[int, tuple[int, ...]] = {}
        self.busy: set[int] = set()
        self.endings: list[tuple[float, int]] = []
        self.just_played: deque[tuple[int, ...]] = deque(maxlen=RESULTS_TO_REST)

    def run(self) -> Self:
        for position, setup in enumerate(self.setups):
            self._draw(position)
            for running in setup.running:
                self._start(self.keys[position, running.round, running.first_player], running.board, running.elapsed)
        freed = {player for field in self.in_play for player in field}
        ended = None
        while True:
            self._call()
            if self._pair_early(freed, ended):
                self._call()
            if not self.endings:
                return self
            self.minutes, key = heapq.heappop(self.endings)
            position = self.game_of.pop(key)
            match = self.open[position].pop(key)
            self.just_played.append(match.players)
            self.undecided[position].add(match.round)
            freed, ended = set(match.players), position
            self.busy -= freed
            if self._may_draw(position):
                self._decide(position)
                self._draw(position)

    def _call(self) -> None:
        if not any(map(self.busy.isdisjoint, self.waiting.values())):
            return
        games = [self._as_called(position) for position in range(len(self.setups))]
        for call in Caller(games, just_played=self.just_played).calls:
            self._start(call.key, call.board)

    def _may_draw(self, position: int) -> bool:
        game = self.record.games[position]
        seeded, drawn = game.stage.seeds, game.rounds_drawn
        is_over = all(match.round > drawn for match in self.open[position].values())
        return is_over or bool(seeded and len(seeded) <= _MATCH_BY_MATCH_UP_TO)

    def _pair_early(self, freed: set[int], ended: int | None) -> bool:
        """Says whether it made a pair. Only those just `freed`, or a result in the game that `ended`, can bring one."""
        keys = len(self.keys)
        for position, own in enumerate(self.open):
            if position != ended and freed.isdisjoint(self.unpaired[position]):
                continue
            idle = self.unpaired[position].difference(self.busy, *[match.players for match in own.values()])
            if len(idle) < 2 or (idle.isdisjoint(freed) and position != ended):
                continue
            self._decide(position)
            tallies = self.tallies[position]
            if tallies and len({tallies[player].points for player in idle}) == len(idle):
                continue
            if pairs := early_pairs(self.record, position, self.busy, tallies=tallies):
                self.unpaired[position].difference_update(*(pair.players for pair in pairs))
                self.record = with_early_pairs(self.record, position, pairs, {})
                self._queue(position)
        return len(self.keys) > keys

    def _as_called(self, position: int) -> GameBoards:
        setup, rules = self.setups[position], self.record.games[position].stage.rules
        return GameBoards(
            range(1, setup.boards + 1),
            setup.pace.minutes,
            list(self.open[position].values()),
            self.in_play[position],
            self.undrawn[position],
            table_size=rules.table_size,
            in_order=rules.sides,
            gives_rest=gives_rest(self.record.games[position]),
        )

    def _queue(self, position: int) -> None:
        for number, round_ in enumerate(self.record.games[position].rounds, 1):
            for match in round_.matches:
                if match.is_open and (name := (position, number, match.players[0])) not in self.keys:
                    key = self.keys[name] = len(self.keys)
                    is_interrupted = name[1:] in self.setups[position].interrupted
                    self.open[position][key] = OpenMatch(key, number, match.players, None, is_interrupted)
                    self.game_of[key], self.waiting[key] = position, match.players

    def _start(self, key: int, board: int, elapsed: float = 0.0) -> None:
        position = self.game_of[key]
        self.open[position][key] = self.open[position][key]._replace(board=board)
        self.busy.update(self.waiting.pop(key))
        left = minutes_left(self.means[position], self.chances[position].random(), elapsed)
        heapq.heappush(self.endings, (self.minutes + left, key))

    def _decide(self, position: int) -> None:
        """Gives results to the matches that are over. Only the next draw asks who won, so that can wait for it."""
        game, chance, undecided = self.record.games[position], self.chances[position], self.undecided[position]
        if not undecided:
            return

        def decided(number: int, match: Match) -> Match:
            if self.keys[position, number, match.players[0]] in self.game_of:
                return match
            if match.is_table:
                order = chance.sample(match.players, len(match.players))
                return replace(match, places={player: place for place, player in enumerate(order, 1)})
            match = replace(match, winner=chance.choice(match.pair), how="played")
            if tallies := self.tallies[position]:
                for player in match.players:
                    tallies[player].points += match_points(match, player, game.stage.rules)
            return match

        rounds = list(game.rounds)
        for number in sorted(undecided):
            matches = [decided(number, match) if match.is_open else match for match in rounds[number - 1].matches]
            rounds[number - 1] = replace(rounds[number - 1], matches=tuple(matches))
        undecided.clear()
        self.record = with_game(self.record, position, stages=game.with_rounds(rounds).stages)

    def _draw(self, position: int) -> None:
        self.record = with_results_followed(self.record, position)
        while True:
            game = self.record.games[position]
            draw = next_draw(self.record, game)
            if draw.obstacle or (not self.ahead and any(game.open_matches())):
                break
            self.record = with_draw(self.record, position, draw)
        self.undrawn[position] = undrawn_rounds(game)
        is_on = self.ahead and self.setups[position].automatic and self.undrawn[position] > 0
        field, early = set(self.in_play[position]), game.stage.partial_round or Round()
        is_on = is_on and may_pair_early(game.stage.rules, len(field))
        self.unpaired[position] = field.difference(early.players) if is_on else set()
        self.tallies[position] = tally(game) if is_on and game.stage.groups is None else None
        self._queue(position)
