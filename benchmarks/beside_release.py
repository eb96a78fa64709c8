"""An evening over HTTP, on this code and on another commit: `python -m benchmarks.beside_release COMMIT`.

Both servers run at once on the same record, and take turns, so that a slow spell of the machine falls on both.
The share is the median of those pairs' ratios. Each version is reached only through its commands and its pages.
"""

import argparse
import io
import os
import random
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import polib

from benchmarks.scratch import milliseconds, record_in_play, spread
from games.engine.record.writing import to_json
from tournament.lan.network import claim_port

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


class Desk:
    """An organiser's browser, which does what the desk's script does."""

    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.cookies = SimpleCookie({"csrftoken": CSRF})
        self.chance = random.Random(1)
        self.page = b""

    def ask(self, method: str, path: str, form: str | None = None) -> None:
        headers = {
            "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items()),
            "Accept-Language": "pl",
        }
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers |= {"X-CSRFToken": self.cookies["csrftoken"].value, "X-Quick": "1"}
        self.connection.request(method, path, form, headers)
        answer = self.connection.getresponse()
        self.page = answer.read()
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if form and (location := answer.getheader("Location")):
            self.get(location)
        elif answer.status != 200:
            raise SystemExit(f"{path} answered {answer.status}")

    def get(self, path: str) -> None:
        self.ask("GET", path)

    def result_address(self) -> str:
        """Where the result of some match at a board is posted."""
        self.get(DESK)
        addresses = re.findall(r'formaction="([^"]+/result/)"', self.page.decode())
        return f"{DESK}{self.chance.choice(addresses)}"

    def enter_result(self, address: str) -> None:
        self.ask("POST", address, "outcome=first:played&seen=open")


def unpack(commit: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    for catalogue in folder.rglob("*.po"):
        polib.pofile(str(catalogue)).save_as_mofile(str(catalogue.with_suffix(".mo")))


@contextmanager
def desk_of(source: Path, record: Path) -> Iterator[Desk]:
    with TemporaryDirectory() as data:
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(("TURNIEJ", "DATABASE"))}
        env = inherited | {"TURNIEJ_DATA": data, "PYTHONPATH": str(source)}
        load = [sys.executable, "manage.py", "load", str(record), "--event", "evening"]
        subprocess.run(load, cwd=source, env=env, check=True, capture_output=True)
        port = claim_port(HOST, 0)[1]
        serve = [sys.executable, "manage.py", "serve", "--no-browser", "--port", str(port)]
        with subprocess.Popen(serve, cwd=source, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                # Once it listens, it prints the link that makes the first account.
                assert server.stdout
                link = next(found[0] for line in server.stdout if (found := re.search(r"/join/[\w-]+/", line)))
                with closing(HTTPConnection(HOST, port, timeout=60)) as connection:
                    desk = Desk(connection)
                    desk.ask("POST", link, "username=Desk&password=four-games-tonight")
                    yield desk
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
                times[RESULT][version].append(milliseconds(partial(desk.enter_result, desk.result_address())))
                times[name][version].append(milliseconds(partial(desk.get, path)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    commit = parser.parse_args().commit
    print(f"| Work | Players | {commit} | Now | Share |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        released, record = Path(scratch, "released"), Path(scratch, "record.json")
        unpack(commit, released)
        for players in (40, 200):
            record.write_text(to_json(record_in_play(players, 4)), "utf-8")
            times: dict[str, list[list[float]]] = {name: [[], []] for name in (RESULT, *PAGES)}
            for _evening in range(EVENINGS):
                with ExitStack() as running:
                    servers = (desk_of(code, record) for code in (released, ROOT))
                    _measure(list(map(running.enter_context, servers)), times)
            for name, (before, now) in times.items():
                share = median(map(truediv, now, before))
                print(f"| {name} | {players} | {spread(before)} | {spread(now)} | {share:.2f} |")


if __name__ == "__main__":
    main()
