"""A result and the pages that follow it, and how pages and commands grow: `python -m benchmarks.pages`."""

import gc
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from io import StringIO
from itertools import count
from pathlib import Path
from statistics import median

from django.core.management import call_command
from django.test import Client

from benchmarks.scratch import load_evening, milliseconds, record_in_play, scratch_folder, signed_in
from tournament.record import to_json

Work = Callable[[], object]

RESULTS, REPEATS = 61, 9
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
    "The protocol": "/staff/{}/paper/protocol/",
}


def fetch(client: Client, path: str) -> None:
    if (status := client.get(path).status_code) != 200:
        raise SystemExit(f"{path} answered {status}")


def after_results(client: Client, slug: str) -> tuple[float, float]:
    """Medians for the classification, and for a result with the desk's reply. Neither finds anything in memory."""
    from games.models import Match
    from games.services.results import enter_result

    at_boards = Match.objects.filter(game__event__slug=slug, outcome="open").exclude(board=None)
    tables, replies = [], []
    for turn in range(RESULTS):
        match = at_boards.earliest("called_at")
        if turn % 2:
            enter_result(match=match, actor=None, outcome="first:played")
            tables.append(milliseconds(partial(fetch, client, f"/e/{slug}/")))
        else:
            path, form = f"/staff/{slug}/desk/match/{match.pk}/result/", {"outcome": "first:played", "seen": "open"}
            replies.append(milliseconds(partial(client.post, path, form, follow=True)))
            if at_boards.filter(pk=match.pk).exists():
                raise SystemExit("the result was not saved")
    return median(tables), median(replies)


def renew_stamps() -> None:
    from tournament.changes import take_lock
    from tournament.models import Event

    for event in Event.objects.filter(slug__in=[f"of-{size}" for size in SIZES]):
        take_lock(event)


def best_times(pair: Sequence[Work]) -> list[float]:
    """The two sizes take turns, so that a slow spell of the machine falls on both."""
    runs = []
    for _repeat in range(REPEATS):
        renew_stamps()
        runs.append([milliseconds(work) for work in pair])
    return [min(times) for times in zip(*runs, strict=True)]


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
        print("| Players | The general classification | A result and the desk's reply |\n|---|---|---|")
        for players in (40, *SIZES):
            load_evening(f"of-{players}", players, drawn=4, boards=max(8, players // 8))
            print("| {:,} | {:.1f} ms | {:.1f} ms |".format(players, *after_results(client, f"of-{players}")))

        small, large = (works(client, f"of-{size}", size, folder) for size in SIZES)
        print("\n| Work | 200 players | 2,000 players | Time | Memory |\n|---|---|---|---|---|")
        for name in small:
            pair = (small[name], large[name])
            (time, more_time), (memory, more_memory) = best_times(pair), map(peak_megabytes, pair)
            growth = f"×{more_time / time:.1f} | ×{more_memory / memory:.1f}"
            print(f"| {name} | {time:.0f} ms, {memory:.1f} MB | {more_time:.0f} ms, {more_memory:.1f} MB | {growth} |")


if __name__ == "__main__":
    main()
