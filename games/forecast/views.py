from datetime import datetime, timedelta
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page, require_safe

from games.forecast.cache import forecasts
from tournament.models import Event
from tournament.web.access import StaffRequest, for_staff

# A forecast is no more exact than this many minutes.
STEP = 5
_MINUTES_WITHOUT_A_DATE = 18 * 60


@for_staff
@require_safe
def page(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "games/forecast/forecast.html", _in_words(event))


@for_staff
@require_safe
@conditional_page
def line(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "games/forecast/forecast_line.html", _in_words(event))


def expected_finish(event: Event) -> str:
    """The likeliest time, for the public. Blank when there is none worth showing: before the start, or in a break."""
    words = _in_words(event)
    if "likely" not in words or words["paused"] or not words["forecast"].begun:
        return ""
    # The forecast may be from before the pause.
    if event.games.filter(pk__in=[row.game.pk for row in words["forecast"].games if row.matches_left], paused=True):
        return ""
    return str(words["likely"]) if words["forecast"].estimate.likely < _MINUTES_WITHOUT_A_DATE else ""


def _in_words(event: Event) -> dict[str, Any]:
    forecast = forecasts.latest(event)
    if forecast is None or (estimate := forecast.estimate) is None:
        return {"forecast": forecast}
    now = timezone.now()
    starts_at = event.starts_at if not forecast.begun and event.starts_at and event.starts_at > now else None
    at_boards = forecast.scenario and any(setup.running for setup in forecast.scenario.setups)
    start = starts_at or (forecast.as_of if at_boards else now)
    halted = (row.matches_left and (row.game.paused or not row.boards) for row in forecast.games)
    span = (estimate.soonest, estimate.latest)
    return {
        "forecast": forecast,
        "starts_at": starts_at,
        "finish": _range(*(_clock(start, minutes) for minutes in span)),
        "likely": _clock(start, estimate.likely),
        "length": _range(*map(_duration, span)),
        "paused": event.hall_paused or any(halted),
        "slowest": forecast.games[estimate.slowest].game,
        "savings": [(saving, _duration(saving.minutes)) for saving in estimate.savings],
    }


def _range(first: str, last: str) -> str:
    return first if first == last else f"{first} – {last}"


def _clock(start: datetime, minutes: float) -> str:
    """Rounded up, so that it never lies in the past while a match is open."""
    moment = max(start + timedelta(minutes=minutes), timezone.now())
    moment += timedelta(minutes=STEP - moment.minute % STEP)
    return date_format(timezone.localtime(moment), "H:i" if minutes < _MINUTES_WITHOUT_A_DATE else "j E, H:i")


def _duration(minutes: float) -> str:
    hours, rest = divmod(max(1, round(minutes / STEP)) * STEP, 60)
    parts = [_("%(hours)s h") % {"hours": hours} if hours else "", f"{rest} min" if rest else ""]
    return " ".join(parts).strip().replace(" ", "\N{NO-BREAK SPACE}")
