"""An invented evening, for planning before anyone has signed up."""

from collections.abc import Sequence
from random import Random

from games.engine.facts import GameRecord, Player, Record, stages_for
from games.engine.simulation.evening import GameSetup, Scenario
from games.engine.simulation.lengths import Pace
from tournament.rules import RULEBOOK, Rules

# Ludo, draughts, nine men's morris, noughts and crosses.
MINUTES = (8, 15, 10, 4)
SHARE_IN_EVERY_GAME = 0.4


def model_evening(
    seed: int,
    *,
    players: int = 37,
    boards: Sequence[int] = (8, 8, 8, 8),
    minutes: Sequence[float] = MINUTES,
    rules: Rules = RULEBOOK,
) -> Scenario:
    """Two in five play every game, and the rest as few as the rules allow, picked at random."""
    chance = Random(f"model/{seed}")
    fields: list[list[int]] = [[] for _ in minutes]
    fewest = rules.games_required(on_offer=len(fields))
    for number in range(1, players + 1):
        for field in fields if chance.random() < SHARE_IN_EVERY_GAME else chance.sample(fields, fewest):
            field.append(number)
    record = Record(
        event=f"model evening {seed}",
        rules=rules,
        players=tuple(Player(number) for number in range(1, players + 1)),
        games=tuple(
            GameRecord(f"game {number}", tuple(field), stages_for(rules)) for number, field in enumerate(fields, 1)
        ),
    )
    return Scenario(record, tuple(GameSetup(count, Pace(mean)) for count, mean in zip(boards, minutes, strict=True)))
