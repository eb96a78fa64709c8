"""The real `turniej` command, in a process of its own."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tournament.storage.data_folder import DATABASE_FILE

TURNIEJ = (sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py"))
PATIENCE = 120


def hurried(preparation=""):
    """A program for `serving` that follows the switch and the laptop's address at once, after running some Python."""
    code = f"""
from tournament import cli
from tournament.server import listening, process
process._SECONDS_BETWEEN_CHECKS, listening._SECONDS_FOR_THE_PAGE_TO_LOAD = 0.05, 0
{preparation}
cli.main()
"""
    return sys.executable, "-c", code


def environment(folder, env=None):
    """SQLite in the folder, unless `env` names a DATABASE_URL. The one that the tests were given is not passed on."""
    # Nor is the desktop, which a server would ask to stay awake, or a ban on bytecode, which doubles each start.
    left_out = ("TURNIEJ_", "DATABASE_", "DBUS_", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(left_out)}
    own = {"TURNIEJ_DATA": str(folder), "TURNIEJ_LANGUAGE": "en"}
    if "DATABASE_URL" not in (env or {}):
        own["PYTHONPATH"] = str(Path(__file__).with_name("without_postgres"))
    return inherited | own | (env or {})


def turniej(folder, *arguments, env=None):
    """Runs a command to its end."""
    return subprocess.run(
        [*TURNIEJ, *map(str, arguments)],
        env=environment(folder, env),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        assert "events: none yet" in turniej(folder, "export", "none").stderr
        return Path(folder, DATABASE_FILE).read_bytes()


def with_tables(folder):
    """Gives a folder that has no database the one that a first start makes, which spares it the migrations."""
    if not (database := folder / DATABASE_FILE).exists():
        folder.mkdir(parents=True, exist_ok=True)
        database.write_bytes(_empty_database())
    return folder


def eventually(condition):
    """Waits for the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


@dataclass
class Server:
    process: subprocess.Popen
    log: Path

    @property
    def output(self):
        return self.log.read_text("utf-8", errors="replace")

    @property
    def address(self):
        """As in http://127.0.0.1:41234, with no slash at the end."""
        return re.search(r"in a browser:\s+(http://\S+)", self.output)[1]

    @property
    def port(self):
        return int(self.address.rpartition(":")[2])

    @property
    def link(self):
        """The whole one-time link that it printed, or None."""
        return next(iter(re.findall(r"https?://\S+/join/\S+", self.output)), None)


@contextmanager
def serving(
    folder, *options, command="serve", env=None, program=TURNIEJ, browser=False, stdin=subprocess.DEVNULL, new=False
):
    """Starts the server on a free loopback port, waits until it listens, and stops it afterwards.

    With `new` it finds the folder as it is, and has to make the database itself.
    """
    if not new and "DATABASE_URL" not in (env or {}):
        with_tables(folder)
    with tempfile.TemporaryDirectory() as scratch, (log := Path(scratch, "log")).open("wb") as output:
        process = subprocess.Popen(
            [*program, command, "--port", "0", *([] if browser else ["--no-browser"]), *map(str, options)],
            env=environment(folder, env),
            cwd=scratch,
            stdin=stdin,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        server = Server(process, log)
        try:
            eventually(lambda: "To stop, press" in server.output or process.poll() is not None)
            assert process.poll() is None, server.output
            yield server
        finally:
            process.terminate()
            try:
                process.wait(PATIENCE)
            finally:
                process.kill()
