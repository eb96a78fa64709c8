"""Opening the server to the hall's network, where the laptop's address may change during the evening.

Workers read their settings from the environment as they start. So a change goes there, and they are replaced.
"""

import errno
import os
import time
from contextlib import suppress

from django.conf import settings

from tournament.lan import switch
from tournament.lan.network import claim_port, hall_addresses, http_address
from tournament.server.process import Server
from tournament.terminal import announcements

# The page on which the switch was pressed should not meet a worker that is being stopped.
_SECONDS_FOR_THE_PAGE_TO_LOAD = 1
THIS_MACHINE, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"


class Hall:
    """The addresses at which phones find a server that listens on `host`."""

    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port
        self.addresses: list[str] = []
        # Any name will do: cookies go only to the one that staff signed in under, and the rest is public.
        os.environ["TURNIEJ_HOSTS"] = "*"
        self.has_moved()

    def has_moved(self) -> bool:
        """Reads the addresses again, and says whether the first changed. A moment with no network is no move."""
        before, chosen = self.addresses, switch.read_switch().address
        hosts = sorted(hall_addresses(self.host), key=lambda host: host != chosen)
        self.addresses = [http_address(host, self.port) for host in hosts] or before
        os.environ["TURNIEJ_URL"] = self.addresses[0] if self.addresses else ""
        return self.addresses[:1] != before[:1]

    def keep_in_step(self, server: Server) -> None:
        if self.has_moved() and server.restart_on(self.host):
            announcements.in_turn(announcements.show_hall, self.addresses)


class SwitchedHall:
    """A hall that is open while "Let in phones" is on. Otherwise only this machine is listened to."""

    def __init__(self, port: int, *, is_open: bool) -> None:
        self.port = port
        self._set(is_open=is_open)

    def keep_in_step(self, server: Server) -> None:
        # A full disk must not end the watch.
        with suppress(OSError):
            if not self.has_changed():
                return
            lapsed = switch.read_switch().lapsed
            if not lapsed:
                time.sleep(_SECONDS_FOR_THE_PAGE_TO_LOAD)
            if self.hall and server.restart_on(EVERY_NETWORK):
                announcements.in_turn(announcements.show_hall, self.hall.addresses)
                announcements.in_turn(announcements.show, announcements.WILL_LAPSE)
                return
            was_refused = bool(self.hall)
            self._set(is_open=False)
            if server.restart_on(THIS_MACHINE):
                announcements.in_turn(announcements.show, announcements.LAPSED if lapsed else announcements.SHUT)
                if was_refused:
                    switch.shut_out(port_taken=True)

    def has_changed(self) -> bool:
        # It lapses on a full disk too, where that cannot be written down.
        with suppress(OSError):
            switch.shut_if_lapsed()
        wanted = switch.read_switch().wanted
        if wanted == bool(self.hall):
            return bool(self.hall and self.hall.has_moved())
        if wanted and self._port_is_taken():
            switch.shut_out(port_taken=True)
            return False
        self._set(is_open=wanted)
        return True

    def _set(self, *, is_open: bool) -> None:
        os.environ["TURNIEJ_PHONES"] = switch.OPEN if is_open else switch.SHUT
        os.environ.update(TURNIEJ_URL="", TURNIEJ_HOSTS=",".join([*settings.ALLOWED_HOSTS, THIS_MACHINE]))
        self.hall = Hall(EVERY_NETWORK, self.port) if is_open else None

    def _port_is_taken(self) -> bool:
        """Whether another program has the port. It asks address by address, since we hold it on this machine's own."""
        for host in hall_addresses(EVERY_NETWORK):
            try:
                claim_port(host, self.port)
            except OSError as error:
                if error.errno != errno.EADDRNOTAVAIL:
                    return True
        return False
