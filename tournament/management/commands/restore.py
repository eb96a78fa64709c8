import sys
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.management.base import DatabaseCommand, prepare_data_folder
from tournament.models import Event
from tournament.storage.backups.restoring import read_backup, restore
from tournament.storage.backups.sticks import newest_backup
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
        self.stderr.write(_("Restored. Events: %(events)s.") % {"events": events}, str)
        if kept:
            self.stderr.write(_("What was here before is kept in %(place)s.") % {"place": kept}, str)
        self.stderr.write(_("Start turniej and sign in as before. Volunteers without a password need a new link."), str)

    def _offer_newest(self, folder: Path) -> Path:
        try:
            file = newest_backup(folder.absolute())
        except OSError as error:
            raise CommandError(f"{folder}: {in_words(error)}") from None
        if file is None:
            raise CommandError(_("There is no backup in the folder %(folder)s.") % {"folder": folder})
        made = timezone.localtime(datetime.fromtimestamp(file.stat().st_mtime, UTC))
        offer = _("The newest backup in that folder is from %(time)s:") % {"time": f"{made:%Y-%m-%d %H:%M}"}
        if not (sys.stdin and sys.stdin.isatty()):
            raise CommandError(f"{offer}\n    {command_on_this_data('restore', file)}")
        question = _("Replace all events and accounts here with it? Type yes or no:")
        self.stderr.write(f"{offer}\n    {file}\n{question} ", str, ending="")
        self.stderr.flush()
        with suppress(EOFError, KeyboardInterrupt, UnicodeError):
            if input().strip().lower() in ("y", "yes", "t", "tak"):
                return file
        raise CommandError(_("Nothing was changed."))
