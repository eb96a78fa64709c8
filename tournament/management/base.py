"""What the commands share: preparing the database, reading a file, and failing without a traceback."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.utils import translation
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournament.limits import MAX_FILE_BYTES, MEGABYTE
from tournament.models import Event
from tournament.refusals import Refused
from tournament.storage.backups.automatic import finish_what_is_owed
from tournament.storage.backups.folders import backups_folder, list_backups
from tournament.storage.backups.snapshots import require_intact
from tournament.storage.data_folder import create_private_file, prepare_folder
from tournament.storage.database import database_file, uses_sqlite
from tournament.storage.failures import REMEDIES, Cause, cause_of, in_words
from tournament.storage.upgrading import bring_up_to_date
from tournament.terminal.announcements import in_both_languages, terminal_language
from tournament.terminal.launcher import command_on_this_data

_BRING_BACK = gettext_lazy("This command brings back the last backup:")
_START_AFRESH = gettext_lazy("Rename the folder above, start turniej again, and choose “Restore a backup”.")


class PlainCommand(BaseCommand):
    """A command that touches no database."""

    requires_system_checks = []
    # Such a command speaks the terminal's language. The others are for programs, and speak English.
    for_organisers = False

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with translation.override(terminal_language() if self.for_organisers else "en"):
                self.prepare()
                return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(refusal.message) from None

    def prepare(self) -> None:
        pass

    def tell(self, text: str) -> None:
        """On standard error, which leaves the output for programs, but not in an error's red."""
        self.stderr.write(text, str)

    def ask(self, question: str) -> str:
        self.stderr.write(f"{question} ", str, ending="")
        self.stderr.flush()
        return input()


class DatabaseCommand(PlainCommand):
    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except Exception as error:
            if isinstance(error, CommandError) or (cause := cause_of(error)) is None:
                raise
            raise CommandError(_describe(error, cause)) from None

    def prepare(self) -> None:
        prepare_data_folder()
        if uses_sqlite():
            create_private_file(database_file())
            connection.ensure_connection()
            require_intact(connection.connection, "quick_check")
        bring_up_to_date()
        finish_what_is_owed()


def can_ask() -> bool:
    """Whether someone is at a terminal to answer."""
    return bool(sys.stdin and sys.stdin.isatty())


def prepare_data_folder() -> None:
    settings.SECRET_KEY = prepare_folder(settings.DATA_DIR, settings.SECRET_KEY)


def _describe(error: Exception, cause: Cause) -> str:
    """In Polish too: this is what an organiser sees when turniej will not start."""
    damaged = cause == Cause.DAMAGED and uses_sqlite()
    backups = list_backups(backups_folder()) if damaged else []
    remedy = _BRING_BACK if backups else _START_AFRESH if damaged else REMEDIES[cause]
    advice = in_both_languages(format_lazy("{} {}", cause.label, remedy))
    if not uses_sqlite() and not isinstance(error, OSError):
        return f"{str(error).strip()}\n{advice}"
    command = f"\n    {command_on_this_data('restore', backups[0].path)}" if backups else ""
    return f"{settings.DATA_DIR}\n{advice}{command}"


def number_between(least: int, most: int) -> Callable[[str], int]:
    """The type of an argument."""

    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to the limit of {most}")
        return int(text)

    return read


def read_file(name: str) -> bytes:
    """The file, or standard input for "-". A little past the limit is enough for its reader to refuse it."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return b"".join(islice(iter(partial(file.read, MEGABYTE), b""), MAX_FILE_BYTES // MEGABYTE + 1))
    except OSError as error:
        raise CommandError(f"{name}: {in_words(error)}") from None


def event_named(slug: str) -> Event:
    event = Event.objects.filter(slug=slug).first()
    if event is None:
        known = ", ".join(Event.objects.values_list("slug", flat=True)) or _("none yet")
        raise CommandError(_("there is no event %(slug)r (events: %(known)s)") % {"slug": slug, "known": known})
    return event
