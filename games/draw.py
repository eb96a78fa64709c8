"""Draws a game's rounds from the event record (§6.1, §6.2)."""

from collections import Counter
from collections.abc import Collection
from enum import Enum, auto

from msgspec.structs import replace

from games.pairing import BYE, Field, Pair, pair_field
from games.tally import tally
from tournament.record import GameRecord, Match, Record, Round


class Obstacle(Enum):
    ENDED = auto()
    ALL_DRAWN = auto()
    RESULTS_MISSING = auto()
    TOO_FEW = auto()


def obstacle_to_draw(record: Record, game: GameRecord) -> Obstacle | None:
    if game.ended:
        return Obstacle.ENDED
    if len(game.rounds) >= record.rules.rounds:
        return Obstacle.ALL_DRAWN
    if record.rules.pairing == "swiss" and any(game.open_matches()):
        return Obstacle.RESULTS_MISSING
    return Obstacle.TOO_FEW if len(record.in_play(game)) < 2 else None


def with_next_round(record: Record, position: int) -> Record:
    game = record.games[position]
    drawn = pair_up(record, position, len(game.rounds) + 1, record.in_play(game))
    return with_rounds(record, position, (*game.rounds, drawn))


def with_rounds(record: Record, position: int, rounds: tuple[Round, ...]) -> Record:
    games = list(record.games)
    games[position] = replace(games[position], rounds=rounds)
    return replace(record, games=tuple(games))


def pair_up(record: Record, position: int, number: int, players: Collection[int]) -> Round:
    """Pairs the players for that round of the game, avoiding every pair and bye that the record holds."""
    game = record.games[position]
    if record.rules.pairing == "swiss":
        tallies = tally(game, record.rules)
        points = {player: tallies[player].points for player in players}
    else:
        points = dict.fromkeys(players, 0)
    other_rounds = (round_ for other in record.games if other is not game for round_ in other.rounds)
    pairs = pair_field(
        Field(
            points=points,
            met={pair for round_ in game.rounds for pair in _pairs(round_)},
            other_byes=Counter(round_.bye for round_ in other_rounds if round_.bye is not None),
            rounds_after=record.rules.rounds - number,
            lot=f"{record.lot_seed}/{position}/{number}",
        )
    )
    leaders_first = sorted((pair for pair in pairs if pair[0] != BYE), key=lambda p: -points[p[0]] - points[p[1]])
    return Round(tuple(Match(a, b) for a, b in leaders_first), next((b for a, b in pairs if a == BYE), None))


def repeats(game: GameRecord) -> set[tuple[int, Pair]]:
    """Each rematch and second bye, as its round's number and the pair; a bye is a pair with BYE."""
    met: set[Pair] = set()
    found: set[tuple[int, Pair]] = set()
    for number, round_ in enumerate(game.rounds, 1):
        pairs = _pairs(round_)
        found.update((number, pair) for pair in met.intersection(pairs))
        met.update(pairs)
    return found


def _pairs(round_: Round) -> list[Pair]:
    pairs = [match.pair for match in round_.matches]
    return pairs if round_.bye is None else [*pairs, (BYE, round_.bye)]
