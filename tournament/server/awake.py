"""Keeps the laptop and its screen from falling asleep while an event is under way. Closing the lid is not covered."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from datetime import timedelta
from typing import NoReturn

from django.db import Error, connection
from django.utils import timezone

from tournament.models import Event

# Long enough for a break or the ceremony. An evening that was abandoned lets the laptop sleep again.
_QUIET_FOR = timedelta(hours=2)
_SECONDS_BETWEEN_LOOKS = 20
_ES_CONTINUOUS, _ES_SYSTEM_REQUIRED, _ES_DISPLAY_REQUIRED = 0x80000000, 1, 2


def stay_awake_during_play() -> NoReturn:
    """Holds off sleep while an event is under way, on a thread of its own. Every system lets go with the process."""
    hold = _Hold()
    while True:
        with suppress(Error):
            hold.set(awake=_is_under_way())
        connection.close()
        time.sleep(_SECONDS_BETWEEN_LOOKS)


def _is_under_way() -> bool:
    lately = Event.objects.filter(archived=False, history__at__gt=timezone.now() - _QUIET_FOR).distinct()
    return any(event.has_begun() for event in lately)


class _Hold:
    def __init__(self) -> None:
        self.helper: subprocess.Popen[bytes] | None = None

    def set(self, *, awake: bool) -> None:
        if sys.platform == "win32":
            import ctypes

            needs = _ES_SYSTEM_REQUIRED | _ES_DISPLAY_REQUIRED if awake else 0
            ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint32(_ES_CONTINUOUS | needs))
        elif awake and not self.helper and (command := _helper_command()):
            # It holds on for as long as `cat` runs, which is until our end of the pipe closes.
            with suppress(OSError):
                self.helper = subprocess.Popen([*command, "cat"], stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
        elif self.helper and not awake:
            self.helper.communicate()
            self.helper = None


def _helper_command() -> list[str]:
    if sys.platform == "darwin":
        return ["caffeinate", "-di"]
    on_a_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return ["systemd-inhibit", "--what=idle:sleep", "--who=turniej", "--why=turniej"] if on_a_desktop else []
