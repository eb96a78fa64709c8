"""Draws a game's rounds from the event record, in the way of its format."""

from games.engine.formats import duels, format_of
from games.engine.formats.base import Obstacle, SittingOut, with_game
from games.engine.pairing import Pair
from games.engine.record.facts import GameRecord, Record, Round


def obstacle_to_draw(record: Record, game: GameRecord) -> Obstacle | None:
    """What stands in the way of the next round. For finals, see `games.engine.formats.finals`."""
    if game.ended:
        return Obstacle.ENDED
    rules = record.rules_of(game)
    format_ = format_of(rules)
    if format_.undrawn_rounds(game, rules) <= 0:
        return Obstacle.ALL_DRAWN
    if format_.waits_for_results and any(game.open_matches()):
        return Obstacle.RESULTS_MISSING
    field = len(record.in_play(game))
    if field < format_.least_players:
        return Obstacle.TOO_FEW
    return Obstacle.TOO_MANY if field > format_.most_players else None


def with_next_round(record: Record, position: int, sitting_out: SittingOut | None = None) -> Record:
    """Adds the next round, or all of them in a format that draws them at once."""
    game = record.games[position]
    drawn = format_of(record.rules_of(game)).draw(record, position, sitting_out or {})
    return with_rounds(record, position, game.rounds + drawn)


def with_rounds(record: Record, position: int, rounds: tuple[Round, ...]) -> Record:
    return with_game(record, position, rounds=rounds)


def repeats(game: GameRecord) -> set[tuple[int, Pair]]:
    """Each rematch and second bye, as its round's number and the pair; a bye is a pair with BYE.

    People meet again at tables as a matter of course, so those are not listed.
    """
    met: set[Pair] = set()
    found: set[tuple[int, Pair]] = set()
    for number, round_ in enumerate(game.rounds, 1):
        pairs = [] if round_.matches and round_.matches[0].is_table else duels.pairs_of(round_)
        found.update((number, pair) for pair in met.intersection(pairs))
        met.update(pairs)
    return found


def unwanted_repeats(record: Record, game: GameRecord) -> set[tuple[int, Pair]]:
    """The repeats worth a label: where everyone meets everyone twice, none is."""
    return set() if format_of(record.rules_of(game)).fixed_opponents else repeats(game)
