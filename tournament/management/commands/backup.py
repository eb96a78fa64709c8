from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.utils import timezone

from tournament.backups.snapshots import connect, is_marked, table_names, take_snapshot
from tournament.backups.state import USE_PG_DUMP, database_file, uses_sqlite
from tournament.datafolder import OWN_NAMES, write_private_file
from tournament.management.base import DatabaseCommand
from tournament.models import Event


class Command(DatabaseCommand):
    help = "Copies all events and accounts to one file. It works while turniej is serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write, or a folder to put it in")

    def prepare(self) -> None:
        if not uses_sqlite():
            raise CommandError(USE_PG_DUMP)
        # Data is copied as it is: its folder may be read-only, or in use by another version's server.
        if not _has_tables():
            super().prepare()

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path = options["file"]
        content = take_snapshot(database_file())
        try:
            if file.is_dir():
                file /= f"turniej-{timezone.localtime():%Y-%m-%d-%H%M%S}.sqlite3"
            _check_replaceable(file)
            write_private_file(file.resolve(), content)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        self.stderr.write(f"Saved the backup as {file}. It holds personal data, so keep it safe.", str)


def _has_tables() -> bool:
    if not database_file().exists():
        return False
    with connect(database_file(), "ro") as database:
        return Event._meta.db_table in table_names(database)


def _check_replaceable(file: Path) -> None:
    if file.resolve() in [settings.DATA_DIR / name for name in OWN_NAMES]:
        raise CommandError(f"{file} is one of turniej's own files; choose another name")
    if not file.exists() or (file.is_file() and file.stat().st_size == 0):
        return
    if not file.is_file() or not _is_backup(file):
        raise CommandError(f"{file} exists and is not a backup; choose another name")
    # On a spare laptop, "backup" typed for "restore" would destroy the only copy.
    if not Event.objects.exists():
        raise CommandError(f"{file} is left as it is, as there are no events here. Did you mean `turniej restore`?")


def _is_backup(file: Path) -> bool:
    with file.open("rb") as opened:
        return is_marked(opened.read(100))
