"""How pages and commands grow with the event: `python -m benchmarks.pages`."""

import gc
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from io import StringIO
from itertools import count
from pathlib import Path

from django.core.management import call_command
from django.test import Client

from benchmarks.scratch import load_evening, milliseconds, record_in_play, scratch_folder, signed_in, spread
from games.engine.record.writing import to_json

Work = Callable[[], object]

REPEATS = 5
SIZES = (200, 2000)
PAGES = {
    "Standings for a phone": "/e/{}/",
    "A player's page": "/e/{}/player/1/",
    "The projector": "/e/{}/screen/",
    "standings.json": "/e/{}/standings.json",
    "The event's home page": "/staff/{}/",
    "The list of people": "/staff/{}/people/",
    "The desk": "/staff/{}/desk/",
    "The staff's tables": "/staff/{}/standings/",
    "The history": "/staff/{}/history/",
    "The protocol": "/staff/{}/printouts/protocol/",
}


def fetch(client: Client, path: str) -> None:
    if (status := client.get(path).status_code) != 200:
        raise SystemExit(f"{path} answered {status}")


def renew_stamps() -> None:
    from tournament.changes import take_lock
    from tournament.models import Event

    for event in Event.objects.filter(slug__in=[f"of-{size}" for size in SIZES]):
        take_lock(event)


def timed(pair: Sequence[Work]) -> list[tuple[float, ...]]:
    """The two sizes take turns, so that a slow spell of the machine falls on both."""
    runs = []
    for _repeat in range(REPEATS):
        renew_stamps()
        runs.append([milliseconds(work) for work in pair])
    return list(zip(*runs, strict=True))


def peak_megabytes(work: Work) -> float:
    renew_stamps()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def works(client: Client, slug: str, players: int, folder: str) -> dict[str, Work]:
    record, ready, copies = Path(folder, f"{slug}.json"), Path(folder, f"{slug}-ready.json"), count()
    record.write_text(to_json(record_in_play(players, 4)), "utf-8")
    ready.write_text(to_json(record_in_play(players, 3)).replace('"swiss"', '"lots"'), "utf-8")

    def command(*arguments: object) -> None:
        call_command(*map(str, arguments), stdout=StringIO(), stderr=StringIO())

    return {name: partial(fetch, client, path.format(slug)) for name, path in PAGES.items()} | {
        "`score`": partial(command, "score", record, "--json"),
        "`draw`": partial(command, "draw", ready),
        "`export`": partial(command, "export", slug),
        "`load`": lambda: command("load", record, "--event", f"{slug}-{next(copies)}"),
    }


def main() -> None:
    with scratch_folder() as folder:
        client = signed_in()
        # As the server does once its views are imported.
        fetch(client, "/healthz")
        gc.freeze()
        for players in SIZES:
            load_evening(f"of-{players}", players, drawn=4, boards=players // 8)
        small, large = (works(client, f"of-{size}", size, folder) for size in SIZES)
        print("| Work | 200 players | 2,000 players |\n|---|---|---|")
        for name in small:
            pair = (small[name], large[name])
            cells = (
                f"{spread(times)}, {peak_megabytes(work):.0f} MB" for times, work in zip(timed(pair), pair, strict=True)
            )
            print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
