from typing import Any

from django.core.management import CommandParser

from standings.publishing.publication import Publication
from standings.publishing.web_page import web_page
from standings.scoreboard import read_scoreboard
from tournament.management.base import DatabaseCommand, event_named


class Command(DatabaseCommand):
    help = "Prints an event's results as one HTML file, for a website."
    for_organisers = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the event's name in addresses")

    def handle(self, *args: Any, **options: Any) -> str:
        return web_page(Publication(read_scoreboard(event_named(options["slug"]))))
