"""A scratch data folder, and evenings of any size to put in it."""

import os
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import django
from django.test import Client
from msgspec.structs import replace

from games.engine.draw import with_next_round
from games.engine.facts import GameRecord, Player, Record, stages_for
from games.engine.formats.base import with_rounds
from tournament.rules import RULEBOOK

GAMES = ("Chińczyk", "Warcaby", "Młynek", "Kółko i krzyżyk")


@contextmanager
def scratch_folder() -> Iterator[str]:
    """Sets Django up on it, with one account."""
    with TemporaryDirectory(prefix="turniej-benchmark-") as folder:
        # An installed app has its bytecode cached.
        for name in ("DATABASE_URL", "TURNIEJ_URL", "PYTHONDONTWRITEBYTECODE"):
            os.environ.pop(name, None)
        os.environ.update(TURNIEJ_DATA=folder, DJANGO_SETTINGS_MODULE="tournament.settings")
        django.setup()
        from tournament.management.base import DatabaseCommand
        from tournament.models import Role, Staff

        DatabaseCommand().prepare()
        Staff.objects.create(username="Desk", role=Role.ORGANISER)
        yield folder


def record_in_play(players: int, drawn: int) -> Record:
    """Everyone is in four games. That many rounds are drawn, and all but the last are played."""
    chance, numbers = random.Random(1), tuple(range(1, players + 1))
    record = Record(
        event="Zimowy turniej",
        rules=RULEBOOK,
        players=tuple(Player(number, f"Imię{number}", "Nazwisko") for number in numbers),
        games=tuple(GameRecord(name, numbers, stages_for(RULEBOOK)) for name in GAMES),
    )
    for position in range(len(GAMES) if drawn else 0):
        for _round in range(drawn - 1):
            *earlier, latest = with_next_round(record, position).games[position].rounds
            played = tuple(replace(match, winner=chance.choice(match.pair)) for match in latest.matches)
            record = with_rounds(record, position, (*earlier, replace(latest, matches=played)))
        record = with_next_round(record, position)
    return record


def load_evening(slug: str, players: int, *, drawn: int, boards: int) -> None:
    from games.setup.services import edit_game
    from standings.loading import load_record

    for game in load_record(record=record_in_play(players, drawn), slug=slug).games.all():
        edit_game(game=game, actor=None, boards=boards)


def signed_in() -> Client:
    from tournament.models import Staff

    client = Client(headers={"Host": "localhost"})
    client.force_login(Staff.objects.get(), "django.contrib.auth.backends.ModelBackend")
    return client


def milliseconds(work: Callable[[], object]) -> float:
    begun = perf_counter()
    work()
    return 1000 * (perf_counter() - begun)


def spread(times: Sequence[float]) -> str:
    """Milliseconds, as their median and range."""
    form = ",.0f" if median(times) >= 10 else ".1f"
    return f"{median(times):{form}} ms ({min(times):{form}}–{max(times):{form}})"
