"""The note that a running server leaves in its data folder, so that a second start can open it."""

import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import msgspec
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from tournament.lan import switch
from tournament.models import Staff
from tournament.storage.data_folder import RUNNING_FILE, read_json, write_private_file
from tournament.terminal.announcements import in_both_languages, show

_SECONDS_FOR_ANOTHER_TO_START = 30


class RunningServer(msgspec.Struct, frozen=True):
    address: str
    # Its settings.CODE_DIGEST.
    release: str
    # The path that creates the first account, if there was none at the start.
    first_link: str = ""


def leave_note(folder: Path, running: RunningServer) -> None:
    # A server on a full disk is still worth starting.
    with suppress(OSError):
        write_private_file(folder / RUNNING_FILE, msgspec.json.encode(running))


def remove_note(folder: Path) -> None:
    with suppress(OSError):
        (folder / RUNNING_FILE).unlink()


def open_the_running_one(folder: Path, *, let_phones_in: bool, no_browser: bool) -> None:
    """What a second double-click does. A service, which opens no browser, is told that it did not start."""
    running, deadline = None, time.monotonic() + _SECONDS_FOR_ANOTHER_TO_START
    while not no_browser and time.monotonic() < deadline:
        if running := read_json(folder / RUNNING_FILE, RunningServer):
            break
        time.sleep(0.2)
    if running is None:
        text = _("turniej is already running on the folder %(folder)s. Use its window, or stop it there with Ctrl+C.")
        raise SystemExit(in_both_languages(text, folder=folder))
    if running.release != settings.CODE_DIGEST:
        text = _("Another version of turniej is running. Close its window, and start this one again.")
        raise SystemExit(in_both_languages(text))
    if let_phones_in:
        switch.let_in(for_this_run=True)
    address = running.address + ("" if Staff.objects.exists() else running.first_link)
    show(_("turniej is already running in another window, at this address:"), address).result()
    webbrowser.open(address)
