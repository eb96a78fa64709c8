from typing import Any

from django.core.management import CommandParser

from games.management.record_files import read_record_file
from standings.loading import load_record
from tournament.management.base import DatabaseCommand


class Command(DatabaseCommand):
    help = "Makes a new event from a record."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("record", help="an event record, or - for standard input")
        parser.add_argument("--event", required=True, metavar="SLUG", help="the new event's name in addresses")

    def handle(self, *args: Any, **options: Any) -> None:
        event = load_record(record=read_record_file(options["record"]), slug=options["event"])
        self.stderr.write(f"Loaded {event.name!r} as {event.slug}.", str)
