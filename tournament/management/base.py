"""What the commands share: preparing the database, reading a file, and failing without a traceback."""

import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.utils import translation

from tournament.datafolder import prepare_folder
from tournament.limits import MAX_FILE_BYTES
from tournament.models import Event
from tournament.record import Record
from tournament.record_reading import RecordError, read_record
from tournament.refusals import Refused


class PlainCommand(BaseCommand):
    """A command that touches no database."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with translation.override("en"):
                self.prepare()
                return super().execute(*args, **options)
        except Refused as refusal:
            raise CommandError(refusal.message) from None

    def prepare(self) -> None:
        pass


class DatabaseCommand(PlainCommand):
    def prepare(self) -> None:
        prepare_folder(settings.DATA_DIR, settings.SECRET_KEY)
        call_command("migrate", verbosity=0)


def read_file(name: str) -> bytes:
    """The file, or standard input for "-". One byte past the limit is enough for its reader to refuse it."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None


def read_record_file(name: str) -> Record:
    try:
        return read_record(read_file(name))
    except RecordError as error:
        raise CommandError(f"{name}: {error}") from None


def event_named(slug: str) -> Event:
    event = Event.objects.filter(slug=slug).first()
    if event is None:
        known = ", ".join(Event.objects.values_list("slug", flat=True)) or "none yet"
        raise CommandError(f"there is no event {slug!r} (events: {known})")
    return event
