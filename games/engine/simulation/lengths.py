"""How long matches take: lognormal, with a minute to change over."""

from collections.abc import Sequence
from math import exp, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

SIGMA = 0.45
CHANGEOVER = 1.0
# The organiser's figure counts for as much as this many real matches.
GUESS_WEIGHT = 3
# A result that came sooner after its call was typed in from paper.
SHORTEST = 0.5
# A match further than this many sigmas from the usual length counts as being this far.
OUTLIER = 2.0

_NORMAL = NormalDist()


class Pace(NamedTuple):
    # A match's mean length, without the changeover.
    minutes: float
    # The standard error of that mean's logarithm.
    doubt: float = 0.0
    # How many real matches it rests on.
    timed: int = 0


def minutes_left(mean: float, luck: float, elapsed: float = 0.0) -> float:
    """Until the board is free again. `luck` is uniform between 0 and 1."""
    centre = log(mean) - SIGMA**2 / 2
    outlasted = _NORMAL.cdf((_log_length(elapsed) - centre) / SIGMA) if elapsed else 0.0
    quantile = min(max(outlasted + luck * (1 - outlasted), 1e-6), 1 - 1e-6)
    return max(CHANGEOVER + exp(centre + SIGMA * _NORMAL.inv_cdf(quantile)) - elapsed, SHORTEST)


def estimate_pace(guess: float, finished: Sequence[float], running: Sequence[float] = ()) -> Pace:
    """From the minutes between call and result, and those played so far at each board.

    Short matches finish first, so the running ones count too, each for the length that it can be expected to reach.
    """
    done = [_log_length(minutes) for minutes in finished if minutes >= SHORTEST]
    begun = [_log_length(minutes) for minutes in running] if done else []
    centre = prior = log(guess) - SIGMA**2 / 2
    for _ in range(50):
        scores = [(length - centre) / SIGMA for length in done]
        scores += [_expected_beyond((length - centre) / SIGMA) for length in begun]
        pull = GUESS_WEIGHT * (prior - centre) + SIGMA * sum(max(-OUTLIER, min(z, OUTLIER)) for z in scores)
        centre += pull / (GUESS_WEIGHT + len(scores))
    return Pace(exp(centre + SIGMA**2 / 2), SIGMA / sqrt(GUESS_WEIGHT + len(done)), len(done))


def _log_length(minutes: float) -> float:
    return log(max(minutes - CHANGEOVER, 0.1))


def _expected_beyond(score: float) -> float:
    return score if score > OUTLIER else _NORMAL.pdf(score) / _NORMAL.cdf(-score)
