from typing import Any

from django.core.management import CommandParser

from standings.evening import read_evening
from tournament.management.base import DatabaseCommand, event_named
from tournament.record import to_json


class Command(DatabaseCommand):
    help = "Prints an event's record."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the event's name in addresses")

    def handle(self, *args: Any, **options: Any) -> str:
        return to_json(read_evening(event_named(options["slug"])).record)
