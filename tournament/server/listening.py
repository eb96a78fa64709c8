"""Where the server listens: on this machine alone, or on the LAN, where its address may change during the evening.

Workers read their settings from the environment as they start. So a change goes there, and they are replaced.
"""

import errno
import os
import time
from contextlib import suppress

from django.conf import settings

from tournament.lan import switch
from tournament.lan.network import claim_port, http_address, lan_addresses, reachable_here
from tournament.server.process import Server
from tournament.terminal import announcements

# The page on which the switch was pressed should not meet a worker that is being stopped.
_SECONDS_FOR_THE_PAGE_TO_LOAD = 1
THIS_MACHINE, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"


class Listening:
    """Keeps a server in step with the switch and the laptop's address. `mode` is the workers' settings.PHONES."""

    addresses: list[str]

    def __init__(self, host: str, port: int, mode: str) -> None:
        self.port = port
        self._enter(host, mode)

    @property
    def is_on_lan(self) -> bool:
        return self.mode in (switch.OPEN, switch.FIXED)

    @property
    def has_switch(self) -> bool:
        return self.mode in (switch.OPEN, switch.SHUT)

    def keep_in_step(self, server: Server) -> None:
        # A full disk must not end the watch.
        with suppress(OSError):
            if self.has_switch:
                self._follow_switch(server)
            elif self.has_moved() and server.restart_on(self.host):
                self.announce()

    def has_moved(self) -> bool:
        """Reads the addresses again, and says whether the first changed. A moment with no network is no move."""
        if not self.is_on_lan:
            return False
        before, chosen = self.addresses, switch.read_switch().address
        hosts = sorted(lan_addresses(self.host), key=lambda host: host != chosen)
        self.addresses = [http_address(host, self.port) for host in hosts] or before
        os.environ["TURNIEJ_URL"] = self.addresses[0] if self.addresses else ""
        return self.addresses[:1] != before[:1]

    def announce(self) -> None:
        if self.is_on_lan:
            announcements.show_lan(self.addresses)
        if self.mode == switch.OPEN:
            announcements.show(announcements.WILL_LAPSE)
        elif self.mode == switch.SHUT and switch.read_switch().lapsed:
            announcements.show(announcements.LAPSED)

    def _enter(self, host: str, mode: str) -> None:
        self.host, self.mode = host, mode
        self.addresses = []
        # On the LAN any name will do: cookies go only to the one that staff signed in under, and the rest is public.
        hosts = ["*"] if self.is_on_lan else [*settings.ALLOWED_HOSTS, reachable_here(host)]
        os.environ.update(TURNIEJ_PHONES=mode, TURNIEJ_HOSTS=",".join(hosts), TURNIEJ_URL=settings.PUBLIC_URL)
        self.has_moved()

    def _follow_switch(self, server: Server) -> None:
        # It lapses on a full disk too, where that cannot be written down.
        with suppress(OSError):
            switch.shut_if_lapsed()
        stored = switch.read_switch()
        if stored.is_on and not self.is_on_lan:
            if self._port_is_taken():
                switch.shut_out(port_taken=True)
                return
            self._enter(EVERY_NETWORK, switch.OPEN)
        elif stored.is_on == self.is_on_lan and not self.has_moved():
            return
        if not stored.lapsed:
            time.sleep(_SECONDS_FOR_THE_PAGE_TO_LOAD)
        if stored.is_on and server.restart_on(EVERY_NETWORK):
            self.announce()
            return
        self._enter(THIS_MACHINE, switch.SHUT)
        if server.restart_on(THIS_MACHINE):
            announcements.show(announcements.LAPSED if stored.lapsed else announcements.SHUT)
            if stored.is_on:
                switch.shut_out(port_taken=True)

    def _port_is_taken(self) -> bool:
        """Whether another program has the port. It asks address by address, since we hold it on this machine's own."""
        for host in lan_addresses(EVERY_NETWORK):
            try:
                claim_port(host, self.port)
            except OSError as error:
                if error.errno != errno.EADDRNOTAVAIL:
                    return True
        return False
