from typing import Any

from django.core.management import CommandParser

from games.engine.record.writing import to_json
from standings.scoreboard import read_scoreboard
from tournament.management.base import DatabaseCommand, event_named


class Command(DatabaseCommand):
    help = "Prints an event's record."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the event's name in addresses")

    def handle(self, *args: Any, **options: Any) -> str:
        return to_json(read_scoreboard(event_named(options["slug"])).record)
