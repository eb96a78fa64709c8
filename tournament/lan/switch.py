"""The switch "Let in phones". A page sets it, and the server's parent process follows it.

It is a file in the data folder, as it belongs to this computer: no backup carries it to another.
"""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from ipaddress import ip_address
from pathlib import Path
from threading import Event
from typing import Annotated, Any

import msgspec
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone
from filelock import FileLock

from tournament.lan import network
from tournament.storage.data_folder import PHONES_FILE, PHONES_LOCK, read_json, write_private_file

# The values of settings.PHONES, which says how this worker was started.
SHUT, OPEN, FIXED = "shut", "open", "fixed"

# A new address means a new worker, so this is always about the address that is shown.
phone_got_through = Event()

LAPSES_AFTER = timedelta(hours=12)
# The desk should not wait for the disk at every result.
_RENEWED_EVERY = timedelta(minutes=1)


class PhonesSwitch(msgspec.Struct, frozen=True):
    # A new token each time it is turned on, and empty while it is off.
    opening: str = ""
    # When it was pressed, or staff last changed an event while it was on.
    renewed_at: Annotated[datetime, msgspec.Meta(tz=True)] | None = None
    # --hall turns it on for one run, and leaves the next start as it would have been.
    for_this_run: bool = False
    # The organiser's choice among several networks.
    address: str = ""
    # Why the server turned it off again.
    port_taken: bool = False
    lapsed: bool = False

    @property
    def is_on(self) -> bool:
        """Whether it is on, by the wall clock, which runs on during sleep. A clock put far back also ends it."""
        return bool(self.opening and self.renewed_at and abs(timezone.now() - self.renewed_at) < LAPSES_AFTER)

    @property
    def lapses_at(self) -> datetime | None:
        return self.renewed_at + LAPSES_AFTER if self.renewed_at else None


def has_switch() -> bool:
    """Whether this worker's server follows the switch. A hosted one does not, nor one started with --host."""
    return settings.PHONES in (SHUT, OPEN)


def present_opening() -> str | None:
    """A token that lasts for as long as phones are let in, and never returns. None when shut or lapsed."""
    switch = read_switch()
    return switch.opening if switch.is_on else None


def let_in(*, for_this_run: bool = False) -> None:
    """Turns it on for 12 hours. If it is on already, the opening goes on."""
    with _lock():
        before = read_switch()
        set_switch(
            opening=before.opening if before.is_on else secrets.token_urlsafe(16),
            renewed_at=timezone.now(),
            for_this_run=for_this_run and (before.for_this_run or not before.is_on),
            port_taken=False,
            lapsed=False,
        )


def shut_out(*, port_taken: bool = False, lapsed: bool = False) -> None:
    set_switch(opening="", for_this_run=False, port_taken=port_taken, lapsed=lapsed)


def renew() -> None:
    """Starts the 12 hours again, unless they have run out."""
    if settings.PHONES != OPEN:
        return
    with _lock():
        switch, now = read_switch(), timezone.now()
        if switch.is_on and switch.renewed_at and abs(now - switch.renewed_at) >= _RENEWED_EVERY:
            set_switch(renewed_at=now)


def shut_if_lapsed() -> None:
    """Writes a lapse down, so that the panel can tell of it and no change of the clock undoes it."""
    with _lock():
        switch = read_switch()
        if switch.opening and not switch.is_on:
            shut_out(lapsed=True)


def begin_run(*, let_phones_in: bool) -> None:
    """Brings what the last run left up to date."""
    set_switch(port_taken=False)
    if let_phones_in:
        let_in(for_this_run=True)
    elif read_switch().for_this_run:
        shut_out()
    shut_if_lapsed()


def read_switch() -> PhonesSwitch:
    with suppress(OSError), _lock():
        return read_json(Path(settings.DATA_DIR, PHONES_FILE), PhonesSwitch) or PhonesSwitch()
    return PhonesSwitch()


def set_switch(**changes: Any) -> None:
    with _lock():
        before = read_switch()
        if (after := msgspec.structs.replace(before, **changes)) != before:
            write_private_file(Path(settings.DATA_DIR, PHONES_FILE), msgspec.json.encode(after))


def _lock() -> FileLock:
    """The switch's lock. Readers take it too: Windows cannot replace a file that is being read."""
    return FileLock(Path(settings.DATA_DIR, PHONES_LOCK), timeout=20, mode=0o600, is_singleton=True)


def note_visitor(address: str) -> None:
    """Remembers that another device has reached the server, which the panel then shows."""
    if not phone_got_through.is_set() and not _is_loopback(address) and address not in _own_addresses():
        phone_got_through.set()


def is_at_the_laptop(request: HttpRequest) -> bool:
    """Whether the visitor sits at this computer. The name counts too: a proxy would make everyone look local."""
    name = split_domain_port(request.get_host())[0].strip("[]")
    return _is_loopback(request.META.get("REMOTE_ADDR", "")) and (name == "localhost" or _is_loopback(name))


@cache
def _own_addresses() -> frozenset[str]:
    return frozenset(address for _name, address in network.own_addresses())


def _is_loopback(address: str) -> bool:
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return False
