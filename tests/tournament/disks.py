"""Real trouble with disks, for commands that run in a process of their own."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.serving import PATIENCE, TURNIEJ, environment


def after(preparation):
    """A prefix that runs a line of Python, and then becomes the command."""
    return (
        sys.executable,
        "-c",
        f"import ctypes, os, resource, sys; {preparation}; os.execv(sys.argv[1], sys.argv[1:])",
    )


# Root may write anywhere, unless it gives that right up: prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE).
AS_A_USER = after("ctypes.CDLL(None).prctl(24, 1, 0, 0, 0)") if os.geteuid() == 0 else ()


def with_files_up_to(kilobytes):
    return after(f"resource.setrlimit(resource.RLIMIT_FSIZE, ({kilobytes * 1024},) * 2)")


def run(prefix, folder, *arguments):
    command = [*prefix, *TURNIEJ, *map(str, arguments)]
    return subprocess.run(command, env=environment(folder), capture_output=True, encoding="utf-8", timeout=PATIENCE)


def sql(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as opened:
        return opened.execute(statement).fetchall()


def contents(folder):
    """Opening a live database's file would drop this process's locks on it, so another process reads."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path: subprocess.run(["cat", path], capture_output=True).stdout for path in files}


def holding(text, folder):
    return sorted(path.name for path, content in contents(folder).items() if text.encode() in content)


def spoil(database):
    """Overwrites the page that holds the people."""
    [(page,)] = sql(database, "SELECT rootpage FROM sqlite_master WHERE name = 'registration_person'")
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def make_older(database):
    """As it was before the last migration of django-axes."""
    sql(database, "DROP TABLE axes_accessattemptexpiration")
    sql(database, "DELETE FROM django_migrations WHERE name = '0010_accessattemptexpiration'")


def is_current(database):
    return bool(sql(database, "SELECT 1 FROM sqlite_master WHERE name = 'axes_accessattemptexpiration'"))


def make_newer(database):
    sql(database, "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '0999_later', '2040-01-01')")


def refusal(result):
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    assert "--traceback" not in result.stderr
    return result.stderr
