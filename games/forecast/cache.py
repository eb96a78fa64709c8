"""Keeps each event's latest forecast, and renews it in the background while someone is looking."""

import logging
import subprocess
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from threading import Lock, Thread

from django.utils import timezone

from games.engine.calling import open_boards
from games.engine.simulation.evening import Hall
from games.engine.simulation.outlook import Outlook
from games.forecast.starting_point import read_hall
from games.forecast.worker import work_out_apart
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
        return len(open_boards(self.game.boards, self.game.closed_boards))


@dataclass(frozen=True)
class Forecast:
    stamp: str
    as_of: datetime
    ready_at: datetime
    begun: bool
    games: list[GameLine]
    # None if nothing is left to play, or the simulation failed.
    outlook: Outlook | None = None
    # What was simulated, and under which settings.
    hall: Hall | None = None
    settings: Sequence[object] = ()

    @property
    def matches_left(self) -> int:
        return sum(line.matches_left for line in self.games)


class Keeper:
    def __init__(self) -> None:
        self.kept: dict[int, Forecast] = {}
        # One simulation at a time, whatever the number of events and desks.
        self.busy = Lock()

    def latest(self, event: Event) -> Forecast | None:
        """Never waits for a simulation. None until one is ready that holds for the present time and settings."""
        kept = self._still_true(event)
        if (kept is None or _is_due(kept, event)) and self.busy.acquire(blocking=False):
            try:
                self._renew(event, timezone.now())
            except BaseException:
                self.busy.release()
                raise
            return self._still_true(event)
        return kept

    def _still_true(self, event: Event) -> Forecast | None:
        kept = self.kept.get(event.pk)
        # One from the future was made before the clock was set back.
        if kept is None or not timedelta(0) <= timezone.now() - kept.as_of < SHOWN_FOR:
            return None
        if kept.stamp == event.stamp:
            return kept
        # A time may lag a little behind play, but "nothing is left" may not.
        return kept if kept.matches_left and kept.settings == _settings(event, event.games.all()) else None

    def _renew(self, event: Event, now: datetime) -> None:
        state = read_state(event)
        hall = read_hall(state, now)
        lines = [
            GameLine(game, hall.matches_left(position), setup.pace.minutes, setup.pace.timed)
            for position, (game, setup) in enumerate(zip(state.games, hall.setups, strict=True))
        ]
        last = self.kept.get(event.pk)
        # With nobody at a board the hall stays the same as time passes, and so does its outlook.
        outlook = last.outlook if last and last.hall == hall else None
        forecast = Forecast(
            event.stamp, now, now, bool(state.matches), lines, outlook, hall, _settings(event, state.games)
        )
        if forecast.matches_left and outlook is None:
            Thread(target=self._simulate, args=(event.pk, forecast, hall), name="forecast", daemon=True).start()
        else:
            self.kept[event.pk] = forecast
            self.busy.release()

    def _simulate(self, key: int, forecast: Forecast, hall: Hall) -> None:
        try:
            forecast = replace(forecast, outlook=work_out_apart(hall))
        except (OSError, subprocess.SubprocessError) as error:
            logger.warning("The forecast failed: %s %s", error, getattr(error, "stderr", ""))
        finally:
            self.kept[key] = replace(forecast, ready_at=timezone.now())
            self.busy.release()


def _is_due(kept: Forecast, event: Event) -> bool:
    age = timezone.now() - kept.as_of
    if kept.matches_left and kept.outlook is None:
        return age >= _LONGEST_REST
    if kept.stamp == event.stamp:
        return age >= FRESH_FOR
    # A long simulation earns a long rest, so that a large hall does not keep a core busy.
    took = kept.ready_at - kept.as_of
    return age - took >= min(max(REST, 2 * took), _LONGEST_REST) or age >= FRESH_FOR


def _settings(event: Event, games: Iterable[Game]) -> list[object]:
    """What the organiser may change on a forecast's advice, which must not then be shown again."""
    return [event.rules, *((g.pk, g.boards, g.closed_boards, g.minutes, g.ended, g.settings) for g in games)]


keeper = Keeper()
