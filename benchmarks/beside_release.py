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
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import polib

from benchmarks.scratch import milliseconds, record_in_play, spread
from games.engine.record.writing import to_json
from tournament.lan.network import claim_port

ROOT = Path(__file__).resolve().parent.parent
HOST, CSRF = "127.0.0.1", "a" * 32
# Forty players have eighty matches in a round.
EVENINGS, TURNS = 2, 11
DESK, PEOPLE = "/staff/evening/desk/", "/staff/evening/people/"
RESULT = "A result, and the desk redrawn"
PAGES = {
    "Standings for a phone": "/e/evening/",
    "A player's page": "/e/evening/player/1/",
    "The projector": "/e/evening/screen/",
    "The overview": "/staff/evening/",
    "The desk": DESK,
    "The staff's tables": "/staff/evening/standings/",
    "The list of people": PEOPLE,
}


class Desk:
    """An organiser's browser, which does what the desk's script does."""

    def __init__(self, connection: HTTPConnection) -> None:
        self.connection = connection
        self.cookies = SimpleCookie({"csrftoken": CSRF})
        self.chance = random.Random(1)
        self.page = b""
        self.address = "/"

    def ask(self, method: str, path: str, form: str | None = None, *, follow: bool = True) -> None:
        headers = {
            "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items()),
            "Accept-Language": "pl",
        }
        if form:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers |= {"X-CSRFToken": self.cookies["csrftoken"].value, "X-Quick": "1", "Referer": self.address}
        self.connection.request(method, path, form, headers)
        answer = self.connection.getresponse()
        self.page = answer.read()
        for cookie in answer.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if form and (location := answer.getheader("Location")):
            if follow:
                self.get(location)
        elif answer.status != 200:
            raise SystemExit(f"{path} answered {answer.status}")

    def get(self, path: str) -> None:
        self.ask("GET", path)
        self.address = path

    def result_address(self) -> str:
        """Where the result of some match at a board is posted."""
        self.get(DESK)
        addresses = re.findall(r'formaction="([^"]+/result/)"', self.page.decode())
        return f"{DESK}{self.chance.choice(addresses)}"

    def enter_result(self, address: str) -> None:
        self.ask("POST", address, "outcome=first:played&seen=open")

    def open_door(self, players: int) -> None:
        """Makes everyone an adult who has signed a form, and has yet to come."""
        # The server drops a connection that idles while the other one is set up. A closed one opens by itself.
        self.connection.close()
        self.get(PEOPLE)
        [paper_forms] = re.findall(r'formaction="([^"]+/paper-forms/)"', self.page.decode())
        everyone = urlencode({"people": range(1, players + 1)}, doseq=True)
        self.ask("POST", f"{paper_forms}?{everyone}", "age=adult", follow=False)
        for number in range(1, players + 1):
            self.ask("POST", f"{PEOPLE}{number}/undo-check-in/", "undo=", follow=False)
        self.connection.close()

    def walk_in(self, turn: int) -> str:
        """The door's form, filled in for someone who plays every game."""
        self.get(f"{PEOPLE}new/")
        offered = re.findall(r'name="(key|shown|outline|games)" value="([^"]+)"', self.page.decode())
        typed = {"first_name": "Anna", "last_name": f"Nowak{turn}", "age": "adult", "how": "in_person"}
        return urlencode([*offered, *typed.items(), *((box, "on") for box in ("rules", "organising", "check_in"))])

    def expect(self, words: str) -> None:
        if words not in self.page.decode():
            raise SystemExit(f"{self.address} does not say {words}")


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


def _measure_door(desks: list[Desk], times: dict[str, list[list[float]]], players: int) -> None:
    """Before the first draw, when the door has its queue. Each turn adds one person."""
    for desk in desks:
        desk.open_door(players)
    for turn in range(1, TURNS + 1):
        for version in (turn % 2, 1 - turn % 2):
            desk = desks[version]
            steps = {
                "The door: adding a person": (
                    partial(desk.ask, "POST", f"{PEOPLE}new/", desk.walk_in(turn)),
                    "?family",
                ),
                "The door: a search": (partial(desk.get, f"{PEOPLE}?q=imie{players}"), f"Imię{players}"),
                "The door: the list": (partial(desk.get, PEOPLE), "Imię1"),
                "The door: a check-in": (
                    partial(desk.ask, "POST", f"{PEOPLE}{turn}/check-in/", "in="),
                    "notice success",
                ),
            }
            for name, (step, words) in steps.items():
                times[name][version].append(milliseconds(step))
                desk.expect(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--door", action="store_true", help="measure only the door")
    options = parser.parse_args()
    print(f"| Work | Players | {options.commit} | Now | Share |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        released, record = Path(scratch, "released"), Path(scratch, "record.json")
        unpack(options.commit, released)
        for players in (40, 200):
            times: dict[str, list[list[float]]] = defaultdict(lambda: [[], []])
            evenings: list[tuple[int, Callable[..., None]]] = [] if options.door else [(4, _measure)] * EVENINGS
            evenings.append((0, partial(_measure_door, players=players)))
            for drawn, measure in evenings:
                record.write_text(to_json(record_in_play(players, drawn)), "utf-8")
                with ExitStack() as running:
                    servers = (desk_of(code, record) for code in (released, ROOT))
                    measure(list(map(running.enter_context, servers)), times)
            for name, (before, now) in times.items():
                share = median(map(truediv, now, before))
                print(f"| {name} | {players} | {spread(before)} | {spread(now)} | {share:.2f} |")


if __name__ == "__main__":
    main()
