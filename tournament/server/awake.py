"""Keeps the laptop and its screen from falling asleep while they are needed. Closing the lid is not covered."""

import time
from datetime import timedelta
from typing import NoReturn

from django.db import Error, connection
from django.utils import timezone
from wakepy import keep

from tournament.lan.switch import present_opening
from tournament.models import Event

# Long enough for a break or the ceremony. An evening that was abandoned lets the laptop sleep again.
_QUIET_FOR = timedelta(hours=2)
_SECONDS_BETWEEN_CHECKS = 20


def stay_awake_while_needed(*, has_switch: bool) -> NoReturn:
    """Holds off sleep, on a thread of its own. Every system lets go with the process."""
    while True:
        if _is_needed(has_switch=has_switch):
            # A computer with no desktop has nobody to ask, and does not fall asleep.
            with keep.presenting(on_fail="pass"):
                while _is_needed(has_switch=has_switch):
                    time.sleep(_SECONDS_BETWEEN_CHECKS)
        time.sleep(_SECONDS_BETWEEN_CHECKS)


def _is_needed(*, has_switch: bool) -> bool:
    """Whether phones are let in or an event is under way."""
    if has_switch and present_opening():
        return True
    try:
        lately = Event.objects.filter(archived=False, history__at__gt=timezone.now() - _QUIET_FOR).distinct()
        return any(event.has_begun() for event in lately)
    except Error:
        # A database that is busy for a moment is no reason to fall asleep.
        return True
    finally:
        connection.close()
