import os
import sys
import webbrowser
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils.translation import gettext_lazy as _
from filelock import Timeout

from tournament.lan import switch
from tournament.lan.network import claim_port, http_address, reachable_here
from tournament.management.base import DatabaseCommand, can_ask, number_between, prepare_data_folder
from tournament.models import Staff
from tournament.server import process
from tournament.server.awake import stay_awake_while_needed
from tournament.server.listening import EVERY_NETWORK, THIS_MACHINE, Listening
from tournament.server.running import RunningServer, leave_note, open_the_running_one, remove_note
from tournament.staff.services import invite
from tournament.storage.backups.automatic import back_up_for_new_release, catch_up
from tournament.storage.backups.folders import backups_folder, list_backups
from tournament.storage.data_folder import folder_lock
from tournament.storage.database import uses_sqlite
from tournament.storage.failures import Cause, cause_of
from tournament.terminal import announcements

_USUAL_PORTS = range(8000, 8020)


class Command(DatabaseCommand):
    help = "Starts the app and opens it in a browser."
    link_caption = announcements.FIRST_ACCOUNT
    for_organisers = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--hall", action="store_true", help='turn on "Let in phones" for this run')
        parser.add_argument("--host", help="listen on this address alone (default: 127.0.0.1, or all with phones in)")
        parser.add_argument("--port", type=number_between(0, 65535), help="default: 8000; 0 takes a free one")
        parser.add_argument(
            "--workers", type=number_between(1, 32), default=1, help="processes, on PostgreSQL (default: 1)"
        )
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except _AlreadyRunning:
            open_the_running_one(settings.DATA_DIR, let_phones_in=options["hall"], no_browser=options["no_browser"])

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
            if not (before and cause_of(error) == Cause.DAMAGED and can_ask()):
                raise
            # Someone who started with a double-click has nowhere to type the command, so it asks them itself.
            announcements.show(Cause.DAMAGED.label).result()
            call_command("restore", backups_folder())
            super().prepare()
        back_up_for_new_release(made_already=list_backups(backups_folder()) != before)

    def handle(
        self, *, hall: bool, host: str | None, port: int | None, workers: int, no_browser: bool, **options: Any
    ) -> None:
        if workers > 1 and uses_sqlite():
            raise CommandError("--workers needs PostgreSQL: name it in DATABASE_URL")
        link = self.first_link()
        connection.close()
        listening = _listening(host, port, hall=hall, one_worker=workers == 1, no_browser=no_browser)
        os.environ["TURNIEJ_DEBUG"] = "0"
        server = process.Server(listening.host, listening.port, workers)
        address = http_address(reachable_here(server.host), server.port)

        def welcome() -> None:
            start = settings.PUBLIC_URL if settings.HTTPS else address
            leave_note(settings.DATA_DIR, RunningServer(start, settings.CODE_DIGEST, link))
            self.show_addresses(address, listening, link and start + link)
            if not no_browser:
                # Some browsers keep the call waiting until they are closed.
                Thread(target=webbrowser.open, args=[start + link], daemon=True).start()
            if not settings.HTTPS and not settings.DEMO:
                Thread(target=partial(stay_awake_while_needed, has_switch=listening.has_switch), daemon=True).start()

        try:
            server.run(welcome, partial(listening.keep_in_step, server))
        finally:
            remove_note(settings.DATA_DIR)
        if uses_sqlite():
            catch_up()
            # The last connection to close folds the write-ahead log into the database's one file.
            connection.ensure_connection()
            connection.close()
        self.lock.release()
        announcements.show(_("turniej has stopped.")).result()
        if server.has_crashed:
            sys.exit(1)

    def first_link(self) -> str:
        return "" if Staff.objects.exists() else invite(staff=None)

    def show_addresses(self, address: str, listening: Listening, link: str) -> None:
        if not settings.DEMO:
            announcements.show(_("Your data is in:"), settings.DATA_DIR)
        listening.announce()
        announcements.show(_("turniej is running. Open this address in a browser:"), address)
        if settings.PUBLIC_URL:
            announcements.show(_("The public address is:"), settings.PUBLIC_URL)
        if link:
            announcements.show(self.link_caption, link)
        announcements.show(_("Leave this window open. To stop, press Ctrl+C."))


class _AlreadyRunning(CommandError):
    pass


def _listening(host: str | None, port: int | None, *, hall: bool, one_worker: bool, no_browser: bool) -> Listening:
    hosted = bool(settings.PUBLIC_URL or settings.TRUSTED_PROXIES)
    if has_switch := not (host or hosted) and (hall or one_worker):
        switch.begin_run(let_phones_in=hall)
    on_lan = switch.read_switch().is_on if has_switch else hall
    # Whoever gets a browser opened for them needs no particular port, and may have no way to name one.
    ports = [port] if port is not None else list(_USUAL_PORTS[: 1 if no_browser or hosted else None])
    host, port = _claim_first_free(host or (EVERY_NETWORK if on_lan else THIS_MACHINE), ports)
    if has_switch:
        return Listening(host, port, switch.OPEN if on_lan else switch.SHUT)
    # An address given in TURNIEJ_URL is better than any that we could find.
    is_fixed = (on_lan or not ip_address(host).is_loopback) and not settings.PUBLIC_URL
    return Listening(host, port, switch.FIXED if is_fixed else "")


def _claim_first_free(host: str, ports: list[int]) -> tuple[str, int]:
    for port in ports[:-1]:
        with suppress(OSError):
            return claim_port(host, port)
    try:
        return claim_port(host, ports[-1])
    except OSError as error:
        # An organiser reads this, so it goes without Django's "CommandError:".
        raise SystemExit(announcements.cannot_listen(host, ports[-1], error)) from None
