import os
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.management.base import DatabaseCommand
from tournament.models import Event, Staff
from tournament.storage.backups.snapshots import connect, is_backup, table_names, take_snapshot
from tournament.storage.data_folder import OWN_NAMES, write_private_file
from tournament.storage.database import USE_PG_DUMP, database_file, uses_sqlite
from tournament.storage.failures import in_words
from tournament.terminal.launcher import command_on_this_data


class Command(DatabaseCommand):
    help = "Copies all events and accounts to one file. It works while turniej is serving."
    for_organisers = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the file to write, or a folder to put it in")

    def prepare(self) -> None:
        if not uses_sqlite():
            raise CommandError(USE_PG_DUMP)
        # Data is copied as it is: its folder may be read-only, or in use by another version's server.
        if not _has_data():
            text = _("There is nothing to back up: the data folder %(folder)s has no events and no accounts.")
            raise CommandError(text % {"folder": settings.DATA_DIR})

    def handle(self, *args: Any, **options: Any) -> None:
        file = Path(options["file"])
        # "E:/kopie/" means a folder. If it is mistyped, the backup must not become a file of that name.
        if str(options["file"]).endswith(("/", os.sep)) and not file.is_dir():
            raise CommandError(f"{file}: " + _("There is no such folder on the computer that runs turniej."))
        content = take_snapshot(database_file())
        try:
            if file.is_dir():
                file /= f"turniej-{timezone.localtime():%Y-%m-%d-%H%M%S}.sqlite3"
            _check_replaceable(file)
            write_private_file(file.resolve(), content)
        except OSError as error:
            raise CommandError(f"{file}: {in_words(error)}") from None
        self.tell(_("Saved the backup as %(file)s. It holds personal data, so keep it safe.") % {"file": file})


def _has_data() -> bool:
    if not database_file().exists():
        return False
    with connect(database_file(), "ro") as database:
        tables = table_names(database) & {Event._meta.db_table, Staff._meta.db_table}
        return any(database.execute(f"SELECT 1 FROM {table}").fetchone() for table in tables)


def _check_replaceable(file: Path) -> None:
    if file.resolve() in [settings.DATA_DIR / name for name in OWN_NAMES]:
        raise CommandError(_("%(file)s is one of turniej's own files; choose another name") % {"file": file})
    if not file.exists() or (file.is_file() and file.stat().st_size == 0):
        return
    if not is_backup(file):
        raise CommandError(_("%(file)s exists and is not a backup; choose another name") % {"file": file})
    # On a spare laptop, "backup" typed for "restore" would destroy the only copy.
    if not Event.objects.exists():
        text = _("%(file)s is left as it is, as there are no events here. Did you mean to restore it?")
        raise CommandError(f"{text % {'file': file}}\n    {command_on_this_data('restore', file)}")
