import os
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from ipaddress import ip_address
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import Timeout

from tournament.backups.state import uses_sqlite
from tournament.datafolder import folder_lock
from tournament.management.base import DatabaseCommand, prepare_data_folder
from tournament.models import Staff
from tournament.server import process, window
from tournament.server.hall import Hall
from tournament.server.network import claim_port, http_address, reachable_here
from tournament.services.accounts import invite


class Command(DatabaseCommand):
    help = "Starts the app and opens it in a browser."
    link_caption = window.FIRST_ACCOUNT

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--hall", action="store_true", help="let in phones and laptops on the hall's network")
        parser.add_argument("--host", help="listen on this address alone (default: 127.0.0.1, or all with --hall)")
        parser.add_argument("--port", type=_between(0, 65535), default=8000, help="default: 8000; 0 takes a free one")
        parser.add_argument("--workers", type=_between(1, 32), default=1, help="processes, on PostgreSQL (default: 1)")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def prepare(self) -> None:
        """The folder is locked first, so that a second start cannot migrate under a running server."""
        prepare_data_folder()
        self.lock = folder_lock(settings.DATA_DIR)
        try:
            self.lock.acquire()
        except Timeout:
            raise _plainly(window.folder_in_use(settings.DATA_DIR)) from None
        super().prepare()

    def handle(self, *, hall: bool, host: str | None, port: int, workers: int, no_browser: bool, **_: Any) -> None:
        if workers > 1 and uses_sqlite():
            raise CommandError("--workers needs PostgreSQL: name it in DATABASE_URL")
        link = self.first_link()
        connection.close()
        host = host or ("0.0.0.0" if hall else "127.0.0.1")
        try:
            host, port = claim_port(host, port)
        except OSError as error:
            raise _plainly(window.cannot_listen(host, port, error)) from None

        os.environ["TURNIEJ_DEBUG"] = "0"
        is_open = hall or not ip_address(host).is_loopback
        # An address given in TURNIEJ_URL is better than any that we could find.
        the_hall = Hall(host, port) if is_open and not settings.PUBLIC_URL else None
        address = http_address(reachable_here(host), port)
        if not the_hall:
            os.environ["TURNIEJ_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, reachable_here(host)])
        server = process.make_server(host, port, workers)

        def welcome() -> None:
            start = settings.PUBLIC_URL if settings.HTTPS else address
            self.show_addresses(address, the_hall, link and start + link)
            if not no_browser:
                # Some browsers keep the call waiting until they are closed.
                Thread(target=webbrowser.open, args=[start + link], daemon=True).start()
            if the_hall:
                the_hall.follow(server.signal_handler_reload)

        process.run(server, welcome)
        if uses_sqlite():
            # The last connection to close folds the write-ahead log into the database's one file.
            connection.ensure_connection()
            connection.close()
        self.lock.release()
        window.show(window.STOPPED)

    def first_link(self) -> str:
        return "" if Staff.objects.exists() else invite(staff=None)

    def show_addresses(self, address: str, hall: Hall | None, link: str) -> None:
        if not settings.DEMO:
            window.show(window.DATA, settings.DATA_DIR)
        if hall:
            window.show_hall(hall.addresses)
        window.show(window.RUNNING, address)
        if settings.PUBLIC_URL:
            window.show(window.PUBLIC, settings.PUBLIC_URL)
        if link:
            window.show(self.link_caption, link)
        window.show(window.HOW_TO_STOP)


def _plainly(message: str) -> SystemExit:
    """An organiser reads this, so it goes without Django's "CommandError:"."""
    return SystemExit(message)


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text} is not between {least} and {most}")
        return int(text)

    return number
