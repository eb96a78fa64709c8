from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from tournament.backups.restoring import read_backup, restore
from tournament.backups.state import USE_PG_DUMP, uses_sqlite
from tournament.management.base import DatabaseCommand, prepare_data_folder
from tournament.models import Event


class Command(DatabaseCommand):
    help = "Replaces all events and accounts with those in a backup. What it replaces is backed up first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a backup")

    def prepare(self) -> None:
        # The present database is not opened: it may be the damaged one.
        if not uses_sqlite():
            raise CommandError(USE_PG_DUMP)

    def handle(self, *args: Any, **options: Any) -> None:
        content = read_backup(options["file"])
        prepare_data_folder()
        kept = restore(content=content, name=str(options["file"]))
        events = ", ".join(Event.objects.values_list("slug", flat=True)) or "none"
        self.stderr.write(f"Restored. Events: {events}.", str)
        if kept:
            self.stderr.write(f"What was here before is kept in {kept}.", str)
        self.stderr.write("Start turniej and sign in as before. Volunteers without a password need a new link.", str)
