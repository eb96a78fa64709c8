"""The original evening over HTTP, on this code and on an earlier commit: `python -m benchmarks.beside_release COMMIT`.

Both servers run at once on the same record, and take turns, so that a slow spell of the machine falls on both.
The share is the median of those pairs' ratios.
"""

import argparse
import io
import os
import re
import sqlite3
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import polib

from benchmarks.scratch import milliseconds, record_in_play, spread
from tournament.datafolder import DATABASE_FILE
from tournament.record import to_json
from tournament.server.network import claim_port

ROOT = Path(__file__).resolve().parent.parent
HOST, CSRF = "127.0.0.1", "a" * 32
# Forty players have eighty matches in a round.
EVENINGS, TURNS = 2, 11
DESK = "/staff/evening/desk/"
RESULT = "A result, and the desk redrawn"
PAGES = {
    "Standings for a phone": "/e/evening/",
    "A player's page": "/e/evening/player/1/",
    "The projector": "/e/evening/screen/",
    "The overview": "/staff/evening/",
    "The desk": DESK,
    "The staff's tables": "/staff/evening/standings/",
    "The list of people": "/staff/evening/people/",
}
# Runs under each version's own code, and prints a session's key.
PREPARE = """
import sys, django
django.setup()
from django.core.management import call_command
from django.test import Client
from games.services.setup import edit_game
from tournament.models import Game, Staff
call_command("load", sys.argv[1], "--event", "evening")
for game in Game.objects.all():
    edit_game(game=game, actor=None, boards=int(sys.argv[2]))
client = Client()
client.force_login(Staff.objects.create(username="Desk", role="organiser"), "django.contrib.auth.backends.ModelBackend")
print(client.cookies["sessionid"].value)
"""


class Desk:
    """A signed-in browser, which does what that version's script does."""

    def __init__(self, connection: HTTPConnection, session: str, database: Path) -> None:
        self.connection, self.database = connection, database
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "Accept-Language": "pl"}
        # Of the columns that it shows.
        self.marks = ""

    def get(self, path: str) -> None:
        self.connection.request("GET", path, headers=self.headers)
        answer = self.connection.getresponse()
        if answer.status != 200:
            raise SystemExit(f"{path} answered {answer.status}")
        self.note_marks(answer.read())

    def note_marks(self, page: bytes) -> None:
        self.marks = b" ".join(re.findall(rb'data-(?:mark|unchanged)="([^"]+)"', page)).decode() or self.marks

    def longest_at_a_board(self) -> int:
        query = "SELECT id FROM games_match WHERE outcome = 'open' AND board IS NOT NULL ORDER BY called_at, id"
        with closing(sqlite3.connect(self.database)) as database:
            return int(database.execute(query).fetchone()[0])

    def enter_result(self, match: int) -> None:
        address = f"{DESK}match/{match}/result/"
        form = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF, "X-Quick": "1"}
        self.connection.request(
            "POST", address, "outcome=first:played&seen=open", self.headers | form | {"X-Marks": self.marks}
        )
        answer = self.connection.getresponse()
        self.note_marks(answer.read())
        if answer.status != 200 and answer.getheader("Location") != DESK:
            raise SystemExit(f"the result was answered with {answer.status}")
        if answer.status != 200:
            self.get(DESK)


def _unpack(commit: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    for catalogue in folder.rglob("*.po"):
        polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))


@contextmanager
def _desk_of(source: Path, record: Path, boards: int) -> Iterator[Desk]:
    with TemporaryDirectory() as data:
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("TURNIEJ", "DATABASE"))}
        env = inherited | {
            "TURNIEJ_DATA": data,
            "DJANGO_SETTINGS_MODULE": "tournament.settings",
            "PYTHONPATH": str(source),
        }
        prepare = [sys.executable, "-c", PREPARE, str(record), str(boards)]
        session = subprocess.check_output(prepare, cwd=source, env=env, text=True, stderr=subprocess.DEVNULL).strip()
        port = claim_port(HOST, 0)[1]
        serve = [sys.executable, "manage.py", "serve", "--no-browser", "--port", str(port)]
        with subprocess.Popen(serve, cwd=source, env=env, stdout=subprocess.PIPE) as server:
            try:
                # Its first words come once it listens.
                assert server.stdout
                server.stdout.readline()
                with closing(HTTPConnection(HOST, port, timeout=60)) as connection:
                    yield Desk(connection, session, Path(data, DATABASE_FILE))
            finally:
                server.terminate()


def _measure(desks: list[Desk], times: dict[str, list[list[float]]]) -> None:
    """Every page is asked for straight after a result, so it is never answered from memory."""
    for desk in desks:
        for path in PAGES.values():
            desk.get(path)
    for turn in range(TURNS):
        for name, path in PAGES.items():
            for version in (turn % 2, 1 - turn % 2):
                desk = desks[version]
                times[RESULT][version].append(milliseconds(partial(desk.enter_result, desk.longest_at_a_board())))
                times[name][version].append(milliseconds(partial(desk.get, path)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    commit = parser.parse_args().commit
    print(f"| Work | Players | {commit} | Now | Share |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        released, record = Path(scratch, "released"), Path(scratch, "record.json")
        _unpack(commit, released)
        for players in (40, 200):
            record.write_text(to_json(record_in_play(players, 4)), "utf-8")
            times: dict[str, list[list[float]]] = {name: [[], []] for name in (RESULT, *PAGES)}
            for _evening in range(EVENINGS):
                with ExitStack() as running:
                    servers = (_desk_of(code, record, max(8, players // 8)) for code in (released, ROOT))
                    _measure(list(map(running.enter_context, servers)), times)
            for name, (before, now) in times.items():
                share = median(map(truediv, now, before))
                print(f"| {name} | {players} | {spread(before)} | {spread(now)} | {share:.2f} |")


if __name__ == "__main__":
    main()
