"""The real server on a scratch folder, with an evening under way in it."""

import os
import random
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django

from tournament.record import GameRecord, Player, Record
from tournament.server.network import claim_port

HOST, SLUG = "127.0.0.1", "evening"
GAMES = ("Chińczyk", "Warcaby", "Młynek", "Kółko i krzyżyk")


@contextmanager
def evening_in_a_folder(players: int) -> Iterator[None]:
    """Sets Django up on it. Everyone is in four games, with two rounds played and the third drawn."""
    with TemporaryDirectory(prefix="turniej-benchmark-") as folder:
        # An installed app has its bytecode cached.
        for name in ("DATABASE_URL", "TURNIEJ_URL", "PYTHONDONTWRITEBYTECODE"):
            os.environ.pop(name, None)
        os.environ.update(TURNIEJ_DATA=folder, DJANGO_SETTINGS_MODULE="tournament.settings")
        django.setup()
        _play(players)
        yield


def _play(count: int) -> None:
    from games.services.results import enter_result
    from games.services.rounds import draw_round
    from standings.services.loading import load_record
    from tournament.changes import change
    from tournament.management.base import DatabaseCommand
    from tournament.models import Staff

    DatabaseCommand().prepare()
    Staff.objects.create(username="Desk")
    chance, numbers = random.Random(1), tuple(range(1, count + 1))
    record = Record(
        event="Zimowy turniej",
        players=tuple(Player(number, f"Imię{number}", "Nazwisko") for number in numbers),
        games=tuple(GameRecord(name=name, players=numbers) for name in GAMES),
    )
    event = load_record(record=record, slug=SLUG)
    with change(event, None):
        event.games.update(boards=max(1, count // 8))
        for game in event.games.all():
            for number in (1, 2, 3):
                for match in game.matches.filter(outcome="open"):
                    enter_result(match=match, actor=None, outcome=chance.choice(["first:played", "second:played"]))
                draw_round(game=game, actor=None, number=number)


@contextmanager
def started() -> Iterator[tuple[subprocess.Popen[bytes], int]]:
    """The process and its port, at once: it may not be listening yet."""
    port = claim_port(HOST, 0)[1]
    command = [sys.executable, "-c", "from tournament.cli import main; main()", "serve", "--no-browser"]
    with subprocess.Popen([*command, "--port", str(port)], stdout=subprocess.PIPE, start_new_session=True) as server:
        try:
            yield server, port
        finally:
            server.terminate()


def press_ctrl_c(server: subprocess.Popen[bytes]) -> None:
    os.killpg(server.pid, signal.SIGINT)
    server.wait(30)


def megabytes(server: subprocess.Popen[bytes]) -> float:
    """Resident memory of all its processes, with what they share counted in each."""
    listing = subprocess.run(["ps", "-A", "-o", "pgid=,rss="], capture_output=True, check=True).stdout
    return sum(int(size) for group, size in map(bytes.split, listing.splitlines()) if int(group) == server.pid) / 1024
