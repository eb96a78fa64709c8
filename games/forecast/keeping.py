"""Keeps each event's latest forecast, and renews it in the background while someone is looking."""

import logging
import subprocess
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from threading import Lock, Thread

from django.utils import timezone

from games.forecast.outlook import Outlook
from games.forecast.simulation import Hall
from games.forecast.tonight import read_hall
from games.forecast.worker import work_out_apart
from games.snapshot import read_play
from tournament.models import Event, Game

# After a forecast is ready, changes wait this long for the next one.
REST = timedelta(seconds=10)
# Matches at the boards grow longer even when nothing is entered.
FRESH_FOR = timedelta(minutes=1)
# One that is older than this is not shown while its successor is worked out.
SHOWN_FOR = timedelta(minutes=10)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class GameLine:
    game: Game
    matches_left: int
    minutes: float
    timed: int


@dataclass(frozen=True)
class Forecast:
    stamp: str
    as_of: datetime
    ready_at: datetime
    begun: bool
    games: list[GameLine]
    # None if nothing is left to play, or the simulation failed.
    outlook: Outlook | None = None

    @property
    def matches_left(self) -> int:
        return sum(line.matches_left for line in self.games)


class Keeper:
    def __init__(self) -> None:
        self.kept: dict[int, Forecast] = {}
        # One simulation at a time, whatever the number of events and desks.
        self.busy = Lock()

    def latest(self, event: Event) -> Forecast | None:
        """Never waits for a simulation. None until the first one is ready."""
        now = timezone.now()
        if self._is_due(event, now) and self.busy.acquire(blocking=False):
            try:
                self._renew(event, now)
            except BaseException:
                self.busy.release()
                raise
        kept = self.kept.get(event.pk)
        return kept if kept and now - kept.ready_at < SHOWN_FOR else None

    def _is_due(self, event: Event, now: datetime) -> bool:
        kept = self.kept.get(event.pk)
        if kept is None:
            return True
        # A long simulation earns a long rest, so that a large hall does not keep a core busy.
        rest = max(REST, 2 * (kept.ready_at - kept.as_of))
        return now - kept.ready_at >= (max(rest, FRESH_FOR) if kept.stamp == event.stamp else rest)

    def _renew(self, event: Event, now: datetime) -> None:
        play = read_play(event)
        hall = read_hall(play, now)
        lines = [
            GameLine(game, hall.matches_left(position), setup.pace.minutes, setup.pace.timed)
            for position, (game, setup) in enumerate(zip(play.games, hall.setups, strict=True))
        ]
        forecast = Forecast(event.stamp, now, now, bool(play.matches), lines)
        if forecast.matches_left:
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


keeper = Keeper()
