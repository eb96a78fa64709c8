"""The last step of each release's `write.py`. It runs under the release, so it imports nothing of turniej's."""

import gzip
from io import StringIO

from django.core.management import call_command
from django.db import connection


def keep_data(target, data_folder, slug, wait_for_backups):
    """Writes that event's record and its scores, a backup, and the database itself."""

    def keep(name, content):
        (target / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))

    with (target / "record.json").open("w", encoding="utf-8") as file:
        call_command("export", slug, stdout=file)
    keep("score.json", call_command("score", target / "record.json", "--json", stdout=StringIO()).encode())
    call_command("backup", data_folder / "backup")
    keep("backup.sqlite3", (data_folder / "backup").read_bytes())
    wait_for_backups()
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    keep("turniej.sqlite3", (data_folder / "turniej.sqlite3").read_bytes())
