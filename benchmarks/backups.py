"""How long a backup, a scrub and the start-up check take, for an ordinary evening and for the largest event."""

import json
import os
import statistics
import tempfile
import time
from collections.abc import Callable

import django

GAMES, ROUNDS = 4, 4


def median_ms(action: Callable[[], object]) -> str:
    times = []
    for _ in range(5):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return f"{statistics.median(times) * 1000:.0f} ms"


def played_event(people: int) -> bytes:
    numbers = list(range(1, people + 1))
    rounds = [
        {"matches": [{"a": a, "b": 2 * ((a // 2 + n) % (people // 2) + 1), "winner": a} for a in numbers[::2]]}
        for n in range(ROUNDS)
    ]
    players = [{"number": number, "first_name": "Anna", "last_name": f"Nowak {number}"} for number in numbers]
    games = [{"name": f"Game {n}", "players": numbers, "rounds": rounds} for n in range(GAMES)]
    return json.dumps({"format": 1, "event": "Benchmark", "players": players, "games": games}).encode()


def measure() -> None:
    from django.db import connection

    from standings.services.loading import load_record
    from tournament.backups.automatic import back_up
    from tournament.backups.folders import list_backups
    from tournament.backups.scrubbing import scrub_erased_data
    from tournament.backups.state import backups_folder, read_state
    from tournament.management.base import DatabaseCommand
    from tournament.record_reading import read_record

    prepare = DatabaseCommand().prepare
    prepare()
    for people in (40, 5000):
        load_record(record=read_record(played_event(people)), slug=f"of-{people}")
        backup, scrub, check = map(median_ms, (lambda: back_up("round"), scrub_erased_data, prepare))
        assert not read_state().is_behind
        megabytes = list_backups(backups_folder())[0].size / 1e6
        print(f"{people} people: {megabytes:.1f} MB, backup {backup}, scrub {scrub}, start-up check {check}")
    connection.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(TURNIEJ_DATA=folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="tournament.settings")
        django.setup()
        measure()


if __name__ == "__main__":
    main()
