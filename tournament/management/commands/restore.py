from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.management.base import DatabaseCommand, can_ask, prepare_data_folder
from tournament.models import Event
from tournament.storage.backups.folders import newest_backup
from tournament.storage.backups.restoring import read_backup, restore
from tournament.storage.database import USE_PG_DUMP, uses_sqlite
from tournament.storage.failures import in_words
from tournament.terminal.launcher import command_on_this_data


class Command(DatabaseCommand):
    help = "Replaces all events and accounts with those in a backup. What it replaces is backed up first."
    for_organisers = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a backup, or a folder whose newest backup is then offered")

    def prepare(self) -> None:
        # The present database is not opened: it may be the damaged one.
        if not uses_sqlite():
            raise CommandError(USE_PG_DUMP)

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path = options["file"]
        if file.is_dir():
            file = self._offer_newest(file)
        content = read_backup(file)
        prepare_data_folder()
        kept = restore(content=content, name=str(file))
        events = ", ".join(Event.objects.values_list("slug", flat=True)) or _("none yet")
        self.tell(_("Restored. Events: %(events)s.") % {"events": events})
        if kept:
            self.tell(_("What was here before is kept in %(place)s.") % {"place": kept})
        self.tell(_("Start turniej and sign in as before. Volunteers without a password need a new link."))

    def _offer_newest(self, folder: Path) -> Path:
        try:
            file = newest_backup(folder.absolute())
        except OSError as error:
            raise CommandError(f"{folder}: {in_words(error)}") from None
        if file is None:
            raise CommandError(_("There is no backup in the folder %(folder)s.") % {"folder": folder})
        made = timezone.localtime(datetime.fromtimestamp(file.stat().st_mtime, UTC))
        offer = _("The newest backup in that folder is from %(time)s:") % {"time": f"{made:%Y-%m-%d %H:%M}"}
        if not can_ask():
            raise CommandError(f"{offer}\n    {command_on_this_data('restore', file)}")
        question = _("Replace all events and accounts here with it? Type yes or no:")
        with suppress(EOFError, KeyboardInterrupt, UnicodeError):
            if self.ask(f"{offer}\n    {file}\n{question}").strip().lower() in ("y", "yes", "t", "tak"):
                return file
        raise CommandError(_("Nothing was changed."))
