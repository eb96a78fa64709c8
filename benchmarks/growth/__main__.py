"""Each feature at 40 players and at 400: `python -m benchmarks.growth [WORD]`, for the rows with that word.

It gives the least processor time of three calls, each on a new stamp and rolled back, and the number of queries.
"""

import base64
import gc
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from io import StringIO
from pathlib import Path
from time import process_time
from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client

from benchmarks.scratch import scratch_folder, signed_in

Work = Callable[[], object]

REPEATS = 3
SIZES = (40, 400)
# An address is below the event's staff pages, unless it starts with a slash.
_OF_STAGES = """/e/{slug}/game/1/ /e/{slug}/player/1/ /e/{slug}/screen/ /e/{slug}/standings.json desk/
    desk/game/{game}/ standings/ printouts/pairings/ printouts/protocol/ printouts/fallback/"""
_OF_RESULTS = """afterwards/ afterwards/results.html afterwards/podium.png afterwards/figures/ printouts/results.xlsx
    printouts/diplomas/ printouts/diplomas/?for=everyone screens/"""
PAGES = {
    "evening": """printouts/poster/ invitation/ invitation/picture.png settings/rulebook/draft/ people/messages/
        people/1/message/ desk/ /e/{slug}/screen/ player/1/go-home/ player/1/disqualify/ player/{size}/arrive/
        people/1/cancel/ desk/game/{game}/end/ desk/game/{game}/round/1/undo/ desk/game/{game}/winners/""",
    "final": f"""{_OF_RESULTS} settings/prizes/ player/1/disqualify/ desk/game/{{game}}/adjust/1/
        desk/match/{{match}}/correct/?outcome=second:dice""",
    "undrawn": "settings/games/{game}/stages/ settings/games/{game}/seeded/ desk/game/{game}/next-stage/",
    "groups": f"""{_OF_STAGES} desk/game/{{game}}/stage/ standings/game/{{game}}/cross-table/
        /e/{{slug}}/game/1/cross-table/ printouts/slips/ player/1/go-home/""",
    "cut": "desk/game/{game}/next-stage/",
    "bracket": f"{_OF_STAGES} printouts/bracket/ printouts/results.xlsx afterwards/results.html",
    "double": f"{_OF_STAGES} printouts/bracket/ printouts/slips/ printouts/results.xlsx",
    "loners": "people/partners/ people/1/",
    "couples": "people/ people/1/ player/1/ people/import/export/ printouts/check-in/ settings/copy/",
    "pairs": f"{_OF_RESULTS} /e/{{slug}}/ /e/{{slug}}/screen/",
    "meeting": """/seasons/liga-{size}/ /seasons/liga-{size}/people/ /seasons/liga-{size}/people/{human}/
        /seasons/liga-{size}/diplomas/ /e/season.liga-{size}/""",
}


def command(*arguments: object) -> str:
    call_command(*map(str, arguments), stdout=(printed := StringIO()), stderr=StringIO())
    return printed.getvalue()


def works(client: Client, size: int, folder: Path) -> Iterator[tuple[str, Work]]:
    from benchmarks.growth.events import build_events
    from games.models import Match
    from registration.services.partners import propose_partners

    events = build_events(size)

    def ask(kind: str, address: str, **posted: Any) -> Callable[[], Any]:
        event, matches = events[kind], Match.objects.filter(game__event=events[kind]).order_by("pk")
        keys: dict[str, Any] = {"game": event.games, "match": matches, "human": event.people.humans().order_by("pk")}
        keys["open"] = matches.filter(outcome="open").exclude(board=None)
        path = address.format(
            slug=event.slug, size=size, **{k: v.values_list("pk", flat=True).first() for k, v in keys.items()}
        )
        path = path if path.startswith("/") else f"/staff/{event.slug}/{path}"

        def work() -> Any:
            response = client.post(path, posted) if posted else client.get(path)
            refusals = [str(one) for one in messages.get_messages(response.wsgi_request) if one.level == messages.ERROR]
            if refusals or response.status_code != (302 if posted else 200):
                raise RuntimeError(f"{path} answered {response.status_code} {refusals}")
            return response

        return work

    for kind, addresses in PAGES.items():
        yield from ((f"{kind}: `{address}`", ask(kind, address)) for address in addresses.split())
    yield "evening: a result", ask("evening", "desk/match/{open}/result/", outcome="first:played", seen="open")
    yield "evening: a latecomer", ask("evening", "people/{size}/check-in/", now=1)
    yield "groups: a result", ask("groups", "desk/match/{open}/result/", outcome="first:played", seen="open")
    yield "double: a result", ask("double", "desk/match/{open}/result/", outcome="first:played", seen="open")
    yield "undrawn: drawing the groups", ask("undrawn", "desk/start/", now=1)
    yield (
        "next: seeding from the season",
        ask("next", "settings/games/{game}/seeded/", season=events["next"].meetings.get().season_id),
    )
    yield "couples: copying", ask("couples", "settings/copy/", name="Kopia", key="a" * 32, with_people="on")
    draw = ask("loners", "people/partners/", mark=propose_partners(events["loners"]).mark)
    undo = ask("loners", "people/partners/", undo=1)
    yield "loners: drawing partners", draw
    yield "loners: drawing partners and undoing it", lambda: (draw(), undo())
    listed = client.get(f"/staff/couples-{size}/people/import/export/").getvalue()

    def preview() -> str:
        return client.post(f"/staff/empty-{size}/people/import/", {"file": SimpleUploadedFile("list", listed)}).text

    (digest,) = set(re.findall(r'name="confirm" value="(\w+)"', preview()))
    yield "couples: an import's preview", preview
    yield (
        "couples: an import",
        ask("empty", "people/import/", content=base64.b64encode(listed).decode(), confirm=digest),
    )
    for kind in ("pairs", "bracket"):
        (file := folder / f"{kind}-{size}.json").write_text(command("export", f"{kind}-{size}"), "utf-8")
        yield f"{kind}: `export`", partial(command, "export", f"{kind}-{size}")
        yield f"{kind}: `publish`", partial(command, "publish", f"{kind}-{size}")
        yield f"{kind}: `score`", partial(command, "score", file)
        yield f"{kind}: `load`", partial(command, "load", file, "--event", "loaded")


def measured(work: Work) -> tuple[float, int]:
    """Milliseconds and queries."""
    from tournament.changes import take_lock
    from tournament.models import Event

    queries = []

    def counted(execute: Callable[..., object], *query: object) -> object:
        queries.append(query)
        return execute(*query)

    with transaction.atomic():
        for event in Event.objects.all():
            take_lock(event)
        with connection.execute_wrapper(counted):
            begun = process_time()
            work()
            spent = process_time() - begun
        transaction.set_rollback(True)
    return 1000 * spent, len(queries)


def main() -> None:
    with scratch_folder() as folder:
        client = signed_in()
        small, large = (dict(works(client, size, Path(folder))) for size in SIZES)
        # As the server does once its views are imported.
        gc.freeze()
        print("| Work | 40 players | 400 players | Growth | Queries |\n|---|---|---|---|---|")
        for name in (name for name in small if " ".join(sys.argv[1:]) in name):
            # The two sizes take turns, so that a slow spell of the machine falls on both.
            runs = [(measured(small[name]), measured(large[name])) for _repeat in range(REPEATS)]
            (usual, few), (grown, many) = map(min, zip(*runs, strict=True))
            print(f"| {name} | {usual:,.0f} ms | {grown:,.0f} ms | {grown / usual:.1f} | {few}, {many} |", flush=True)


if __name__ == "__main__":
    main()
