"""A large event is simulated as a scale model of itself, so that the work stays bounded."""

from msgspec.structs import replace

from games.engine.facts import GameRecord, Match, Round
from games.engine.simulation.evening import GameSetup, Scenario
from games.engine.simulation.lengths import CHANGEOVER

MOST_MATCHES = 800
FEWEST_PLAYERS = 20


def scale_model(scenario: Scenario) -> Scenario:
    """A sample of the players, with the boards cut to match. Matches under way start afresh.

    Where boards are plentiful it runs short, as the longest of a few matches is shorter than the longest of many.
    """
    record = scenario.record
    numbers = sorted(player.number for player in record.players)
    left = [scenario.matches_left(position) for position in range(len(record.games))]
    size = max(FEWEST_PLAYERS, len(numbers) * MOST_MATCHES // max(sum(left), 1))
    if size >= len(numbers):
        return scenario
    sample = {numbers[index * len(numbers) // size] for index in range(size)}
    games = tuple(_sampled(game, record.in_play(game), sample) for game in record.games)
    small = Scenario(replace(record, players=(), games=games), scenario.setups)
    setups = (
        _scaled(setup, small.matches_left(position) / left[position])
        if small.matches_left(position)
        else GameSetup(*setup[:2])
        for position, setup in enumerate(scenario.setups)
    )
    return Scenario(small.record, tuple(setups))


def _sampled(game: GameRecord, in_play: list[int], sample: set[int]) -> GameRecord:
    if game.stage.is_seeded or game.in_stages:
        return game

    def some(players: list[int]) -> list[int]:
        chosen = [player for player in players if player in sample]
        # A game or a round that the sample misses may still be the last to finish.
        return chosen if len(chosen) >= 2 else players[:2]

    rules, rounds = game.stage.rules, []
    for round_ in game.rounds:
        waiting = some([player for match in round_.matches if match.is_open for player in match.players])
        groups = (waiting[start : start + rules.table_size] for start in range(0, len(waiting) - 1, rules.table_size))
        matches = tuple(Match(tuple(group), is_table=rules.at_tables) for group in groups)
        rounds.append(Round(matches, partial=round_.partial))
    field = some(in_play)
    others = {player for round_ in rounds for player in round_.players}.difference(field)
    return replace(
        game.with_rounds(rounds).with_stage(0, adjustments=()), players=(*field, *others), withdrawn=tuple(others)
    )


def _scaled(setup: GameSetup, share: float) -> GameSetup:
    """Boards come whole, so matches are stretched to give each board the hours it really has to work."""
    boards = max(1, round(setup.boards * share))
    minutes = (setup.pace.minutes + CHANGEOVER) * boards / (setup.boards * share) - CHANGEOVER
    return GameSetup(boards, setup.pace._replace(minutes=max(minutes, 0.1)), automatic=setup.automatic)
