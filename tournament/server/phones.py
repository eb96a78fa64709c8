"""The switch "Let in phones". A page sets it, and the server's parent process follows it.

It is a file in the data folder, as it belongs to this computer: no backup carries it to another.
"""

from functools import cache
from ipaddress import ip_address
from pathlib import Path
from threading import Event
from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from filelock import FileLock

from tournament.datafolder import PHONES_FILE, PHONES_LOCK, write_private_file
from tournament.server import network

# The values of settings.PHONES, which says how this worker was started. With --host there is nothing to switch.
SHUT, OPEN, FIXED = "shut", "open", "fixed"

# A new address means a new worker, so this is always about the address that is shown.
phone_got_through = Event()


class Switch(msgspec.Struct, frozen=True):
    on: bool = False
    # --hall turns it on for one run, and leaves the next start as it would have been.
    on_for_this_run: bool = False
    # The organiser's choice among several networks.
    address: str = ""
    # Why the server turned it off again.
    port_taken: bool = False

    @property
    def wanted(self) -> bool:
        return self.on or self.on_for_this_run


def read_switch() -> Switch:
    try:
        with _lock():
            return msgspec.json.decode(Path(settings.DATA_DIR, PHONES_FILE).read_bytes(), type=Switch)
    except (OSError, ValueError, msgspec.DecodeError):
        return Switch()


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
