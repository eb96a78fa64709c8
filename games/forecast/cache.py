"""Keeps each event's latest forecast, and renews it in the background while someone is looking."""

import logging
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from threading import Lock, Thread

from django.utils import timezone

from games.engine.simulation.estimate import Estimate
from games.engine.simulation.evening import Scenario
from games.forecast.starting_point import read_scenario
from games.forecast.worker import estimate_in_own_process
from games.models import stages_of
from games.state import read_state
from tournament.models import Event, Game

# After a forecast is ready, changes wait this long for the next one.
REST = timedelta(seconds=10)
# However long the last one seemed to take: the laptop may have slept through it.
_LONGEST_REST = timedelta(minutes=1)
# Matches at the boards grow longer even when nothing is entered, but times are only given to five minutes.
FRESH_FOR = timedelta(minutes=5)
# One that is older than this is not shown while its successor is worked out.
SHOWN_FOR = timedelta(minutes=10)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class GameLine:
    game: Game
    matches_left: int
    minutes: float
    timed: int

    @property
    def boards(self) -> int:
        """Those that take matches."""
        return len(self.game.open_boards)


@dataclass(frozen=True)
class Forecast:
    stamp: str
    as_of: datetime
    ready_at: datetime
    begun: bool
    games: list[GameLine]
    # None if nothing is left to play, or the simulation failed.
    estimate: Estimate | None = None
    # What was simulated, and under which settings.
    scenario: Scenario | None = None
    settings: Sequence[object] = ()

    @property
    def matches_left(self) -> int:
        return sum(line.matches_left for line in self.games)


class ForecastCache:
    def __init__(self) -> None:
        self.by_event: dict[int, Forecast] = {}
        # One simulation at a time, whatever the number of events and desks.
        self.busy = Lock()

    def latest(self, event: Event) -> Forecast | None:
        """Never waits for a simulation. None until one is ready that holds for the present time and settings."""
        cached = self._still_true(event)
        if (cached is None or _is_due(cached, event)) and self.busy.acquire(blocking=False):
            try:
                self._renew(event, timezone.now())
            except BaseException:
                self.busy.release()
                raise
            return self._still_true(event)
        return cached

    def _still_true(self, event: Event) -> Forecast | None:
        cached = self.by_event.get(event.pk)
        # One from the future was made before the clock was set back.
        if cached is None or not timedelta(0) <= timezone.now() - cached.as_of < SHOWN_FOR:
            return None
        if cached.stamp == event.stamp:
            return cached
        # A time may lag a little behind play, but not behind sign-ups, and "nothing is left" may not lag at all.
        may_lag = cached.begun and cached.matches_left
        return cached if may_lag and cached.settings == _settings(event, event.games.all()) else None

    def _renew(self, event: Event, now: datetime) -> None:
        state = read_state(event)
        scenario = read_scenario(state, now)
        lines = [
            GameLine(game, scenario.matches_left(position), setup.pace.minutes, setup.pace.timed)
            for position, (game, setup) in enumerate(zip(state.games, scenario.setups, strict=True))
        ]
        last = self.by_event.get(event.pk)
        # With nobody at a board the scenario stays the same as time passes, and so does its estimate.
        estimate = last.estimate if last and last.scenario == scenario else None
        forecast = Forecast(
            event.stamp, now, now, bool(state.matches), lines, estimate, scenario, _settings(event, state.games)
        )
        if forecast.matches_left and estimate is None:
            Thread(target=self._simulate, args=(event.pk, forecast, scenario), name="forecast", daemon=True).start()
        else:
            self.by_event[event.pk] = forecast
            self.busy.release()

    def _simulate(self, key: int, forecast: Forecast, scenario: Scenario) -> None:
        try:
            forecast = replace(forecast, estimate=estimate_in_own_process(scenario))
        except (OSError, subprocess.SubprocessError) as error:
            logger.warning("The forecast failed: %s %s", error, getattr(error, "stderr", ""))
        finally:
            self.by_event[key] = replace(forecast, ready_at=timezone.now())
            self.busy.release()


def _is_due(cached: Forecast, event: Event) -> bool:
    age = timezone.now() - cached.as_of
    if cached.matches_left and cached.estimate is None:
        return age >= _LONGEST_REST
    if cached.stamp == event.stamp:
        return age >= FRESH_FOR
    # A long simulation earns a long rest, so that a large event does not keep a core busy.
    took = cached.ready_at - cached.as_of
    return age - took >= min(max(REST, 2 * took), _LONGEST_REST) or age >= FRESH_FOR


def _settings(event: Event, games: Iterable[Game]) -> list[object]:
    """What the organiser may change on a forecast's advice, which must not then be shown again."""
    return [event.rules, *((g.pk, g.open_boards, g.minutes, g.ended, stages_of(g)) for g in games)]


forecasts = ForecastCache()
