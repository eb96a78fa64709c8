import os
import sys
import time
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from filelock import Timeout

from tournament.lan import switch
from tournament.lan.network import claim_port, http_address, reachable_here
from tournament.management.base import DatabaseCommand, prepare_data_folder
from tournament.models import Staff
from tournament.server import process
from tournament.server.awake import stay_awake_while_needed
from tournament.server.listening import EVERY_NETWORK, THIS_MACHINE, Hall, SwitchedHall
from tournament.server.running import Running, leave_note, read_note, remove_note
from tournament.staff.services import invite
from tournament.storage.backups.automatic import back_up_for_new_release, catch_up
from tournament.storage.backups.folders import backups_folder, list_backups
from tournament.storage.data_folder import folder_lock
from tournament.storage.database import uses_sqlite
from tournament.storage.failures import Cause, cause_of
from tournament.terminal import announcements

_USUAL_PORTS = range(8000, 8020)
_SECONDS_FOR_ANOTHER_TO_START = 30


class Command(DatabaseCommand):
    help = "Starts the app and opens it in a browser."
    link_caption = announcements.FIRST_ACCOUNT
    for_organisers = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--hall", action="store_true", help='turn on "Let in phones" for this run')
        parser.add_argument("--host", help="listen on this address alone (default: 127.0.0.1, or all with phones in)")
        parser.add_argument("--port", type=_between(0, 65535), help="default: 8000; 0 takes a free one")
        parser.add_argument("--workers", type=_between(1, 32), default=1, help="processes, on PostgreSQL (default: 1)")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except _AlreadyRunning:
            _open_the_running_one(hall=options["hall"], no_browser=options["no_browser"])

    def prepare(self) -> None:
        """The folder is locked first, so that a second start cannot migrate under a running server."""
        prepare_data_folder()
        self.lock = folder_lock(settings.DATA_DIR)
        try:
            self.lock.acquire()
        except Timeout:
            raise _AlreadyRunning from None
        remove_note(settings.DATA_DIR)
        before = list_backups(backups_folder())
        try:
            super().prepare()
        except Exception as error:
            if not (before and cause_of(error) == Cause.DAMAGED and sys.stdin and sys.stdin.isatty()):
                raise
            # Someone who started with a double-click has nowhere to type the command, so it asks them itself.
            announcements.show(Cause.DAMAGED.label)
            call_command("restore", backups_folder())
            super().prepare()
        back_up_for_new_release(made_already=list_backups(backups_folder()) != before)

    def handle(
        self, *, hall: bool, host: str | None, port: int | None, workers: int, no_browser: bool, **_: Any
    ) -> None:
        if workers > 1 and uses_sqlite():
            raise CommandError("--workers needs PostgreSQL: name it in DATABASE_URL")
        link = self.first_link()
        connection.close()
        hosted = bool(settings.PUBLIC_URL or settings.TRUSTED_PROXIES)
        has_switch = not (host or hosted) and (hall or workers == 1)
        if has_switch:
            switch.begin_run(hall=hall)
            hall = switch.read_switch().wanted
        # Whoever gets a browser opened for them needs no particular port, and may have no way to name one.
        ports = [port] if port is not None else list(_USUAL_PORTS[: 1 if no_browser or hosted else None])
        host, port = _claim_first_free(host or (EVERY_NETWORK if hall else THIS_MACHINE), ports)

        os.environ["TURNIEJ_DEBUG"] = "0"
        server = process.Server(host, port, workers)
        the_hall, keep_in_step = _arrange_hall(server, has_switch=has_switch, is_open=hall)
        address = http_address(reachable_here(host), port)

        def welcome() -> None:
            start = settings.PUBLIC_URL if settings.HTTPS else address
            leave_note(settings.DATA_DIR, Running(start, settings.CODE_DIGEST, link))
            announcements.in_turn(self.show_addresses, address, the_hall, link and start + link, has_switch=has_switch)
            if not no_browser:
                # Some browsers keep the call waiting until they are closed.
                Thread(target=webbrowser.open, args=[start + link], daemon=True).start()
            if not settings.HTTPS and not settings.DEMO:
                Thread(target=partial(stay_awake_while_needed, has_switch=has_switch), daemon=True).start()

        try:
            server.run(welcome, keep_in_step)
        finally:
            remove_note(settings.DATA_DIR)
        if uses_sqlite():
            catch_up()
            # The last connection to close folds the write-ahead log into the database's one file.
            connection.ensure_connection()
            connection.close()
        self.lock.release()
        announcements.in_turn(announcements.show, announcements.STOPPED).result()
        if server.has_crashed:
            sys.exit(1)

    def first_link(self) -> str:
        return "" if Staff.objects.exists() else invite(staff=None)

    def show_addresses(self, address: str, hall: Hall | None, link: str, *, has_switch: bool) -> None:
        if not settings.DEMO:
            announcements.show(announcements.DATA, settings.DATA_DIR)
        if hall:
            announcements.show_hall(hall.addresses)
        if has_switch and hall:
            announcements.show(announcements.WILL_LAPSE)
        elif has_switch and switch.read_switch().lapsed:
            announcements.show(announcements.LAPSED)
        announcements.show(announcements.RUNNING, address)
        if settings.PUBLIC_URL:
            announcements.show(announcements.PUBLIC, settings.PUBLIC_URL)
        if link:
            announcements.show(self.link_caption, link)
        announcements.show(announcements.HOW_TO_STOP)


class _AlreadyRunning(CommandError):
    pass


def _arrange_hall(server: process.Server, *, has_switch: bool, is_open: bool) -> tuple[Hall | None, Callable[[], None]]:
    """The hall as it is at the start, and what keeps the server in step with it."""
    host, port = server.host, server.port
    if has_switch:
        switched = SwitchedHall(port, is_open=is_open)
        return switched.hall, partial(switched.keep_in_step, server)
    # An address given in TURNIEJ_URL is better than any that we could find.
    if (is_open or not ip_address(host).is_loopback) and not settings.PUBLIC_URL:
        os.environ["TURNIEJ_PHONES"] = switch.FIXED
        hall = Hall(host, port)
        return hall, partial(hall.keep_in_step, server)
    os.environ["TURNIEJ_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, reachable_here(host)])
    return None, lambda: None


def _claim_first_free(host: str, ports: list[int]) -> tuple[str, int]:
    for port in ports[:-1]:
        with suppress(OSError):
            return claim_port(host, port)
    try:
        return claim_port(host, ports[-1])
    except OSError as error:
        raise _plainly(announcements.cannot_listen(host, ports[-1], error)) from None


def _open_the_running_one(*, hall: bool, no_browser: bool) -> None:
    """What a second double-click does. A service, which opens no browser, is told that it did not start."""
    deadline = time.monotonic() + _SECONDS_FOR_ANOTHER_TO_START
    while not no_browser and not read_note(settings.DATA_DIR) and time.monotonic() < deadline:
        time.sleep(0.2)
    running = read_note(settings.DATA_DIR)
    if no_browser or running is None:
        raise _plainly(announcements.folder_in_use(settings.DATA_DIR)) from None
    if running.release != settings.CODE_DIGEST:
        raise _plainly(announcements.in_both_languages(announcements.OTHER_VERSION)) from None
    if hall:
        switch.let_in(for_this_run=True)
    address = running.address + ("" if Staff.objects.exists() else running.first_link)
    announcements.show(announcements.ALREADY_RUNNING, address)
    webbrowser.open(address)


def _plainly(message: str) -> SystemExit:
    """An organiser reads this, so it goes without Django's "CommandError:"."""
    return SystemExit(message)


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text} is not between {least} and {most}")
        return int(text)

    return number
