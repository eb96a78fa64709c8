"""What many simulated evenings say: how long is left, what holds it up, and what more boards would save."""

from collections.abc import Callable
from statistics import fmean, quantiles
from time import process_time
from typing import NamedTuple, TypeVar

from games.engine.simulation.evening import Scenario, each_game_alone, side_by_side
from games.engine.simulation.scaling import scale_model

T = TypeVar("T")

FEWEST_TRIALS = 3
# A smaller saving is within the noise of the simulation.
WORTH_SAYING = 5


class Saving(NamedTuple):
    # A position in the record, or None for every game.
    game: int | None
    more_boards: int
    minutes: float


class Estimate(NamedTuple):
    # Minutes from now. Eight evenings in ten end between the first and the last.
    soonest: float
    likely: float
    latest: float
    # The position of the game that would take longest even with its players to itself.
    slowest: int
    savings: tuple[Saving, ...]


def repeat(trial: Callable[[int], T], *, times: int, seconds: float) -> list[T]:
    """Runs it with seeds 0, 1, 2 and so on, and stops early when the processor time is used up."""
    deadline = process_time() + seconds
    results: list[T] = []
    while len(results) < times and (len(results) < FEWEST_TRIALS or process_time() < deadline):
        results.append(trial(len(results)))
    return results


def estimate_length(
    scenario: Scenario, heartbeat: Callable[[], object] = lambda: None, *, patience: float = 1
) -> Estimate:
    """`patience` scales the processor time that it may take. With 0 it makes only the fewest trials."""

    def simulate(how: Callable[[Scenario, int], T], variant: Scenario, times: int, seconds: float) -> list[T]:
        model = scale_model(variant)

        def trial(seed: int) -> T:
            heartbeat()
            return how(model, seed)

        return repeat(trial, times=times, seconds=patience * seconds)

    lengths = simulate(side_by_side, scenario, 50, 3)
    alone = [sum(game) for game in zip(*simulate(each_game_alone, scenario, 20, 0.5), strict=True)]
    slowest = alone.index(max(alone))
    boards = scenario.setups[slowest].boards
    few, many = max(1, boards // 4), max(2, boards // 2)
    savings = [Saving(None, 0, 0.0)]
    for game, more in ((slowest, few), (slowest, many), (None, many)):
        shorter = simulate(side_by_side, _with_more_boards(scenario, game, more), 25, 1)
        minutes = fmean(before - after for before, after in zip(lengths, shorter, strict=False))
        if minutes >= savings[-1].minutes + WORTH_SAYING:
            savings.append(Saving(game, more, minutes))
    deciles = quantiles(lengths, n=10, method="inclusive")
    return Estimate(deciles[0], deciles[4], deciles[8], slowest, tuple(savings[1:]))


def _with_more_boards(scenario: Scenario, game: int | None, more: int) -> Scenario:
    setups = (
        setup._replace(boards=setup.boards + more) if game in (position, None) else setup
        for position, setup in enumerate(scenario.setups)
    )
    return Scenario(scenario.record, tuple(setups))
