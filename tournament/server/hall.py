"""Opening the server to the hall's network, where the laptop's address may change during the evening."""

import os
import time
from collections.abc import Callable
from typing import NoReturn

from tournament.server import window
from tournament.server.network import hall_addresses, http_address

SECONDS_BETWEEN_LOOKS = 3


class Hall:
    """Workers read their settings from the environment as they start, so that is where the address goes."""

    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host, port
        self.addresses: list[str] = []
        # Any name will do: cookies go only to the one that staff signed in under, and the rest is public.
        os.environ["TURNIEJ_HOSTS"] = "*"
        self.has_moved()

    def has_moved(self) -> bool:
        """A moment with no network is no move: the same address usually comes back."""
        before = self.addresses
        self.addresses = [http_address(host, self.port) for host in hall_addresses(self.host)] or before
        os.environ["TURNIEJ_URL"] = self.addresses[0] if self.addresses else ""
        return self.addresses[:1] != before[:1]

    def follow(self, restart_workers: Callable[[], None]) -> NoReturn:
        while True:
            time.sleep(SECONDS_BETWEEN_LOOKS)
            if self.has_moved():
                restart_workers()
                window.show_hall(self.addresses)
