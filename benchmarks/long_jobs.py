"""Jobs that could hold the write lock, or a phone, for seconds: `python -m benchmarks.long_jobs`."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from time import process_time

from django.test import Client
from django.urls import reverse
from msgspec.structs import replace

from benchmarks.scratch import record_in_play, scratch_folder, signed_in, spread
from games.engine.facts import Record
from games.engine.record.reading import read_record

Work = Callable[[], object]

REPEATS = 3


def record_to_draw(players: int, **rules: object) -> Record:
    numbers = list(range(1, players + 1))
    games = [{"name": "Osadnicy", "players": numbers, "rules": rules}]
    document = {"format": 2, "event": "Zima", "players": [{"number": number} for number in numbers], "games": games}
    return read_record(json.dumps(document).encode())


def walk_ins(rounds: int) -> Iterator[Work]:
    """Forty people are seated for every round, and then more come, one by one."""
    from games.services.rounds import draw_round
    from registration.models import Seat
    from registration.services.attendance import check_in
    from standings.loading import load_record

    record = record_to_draw(40, pairing="lots", table_size=4, scores=True, rounds=rounds)
    event = load_record(record=record, slug=f"lots-{rounds}")
    game = event.games.get()
    for number in range(1, rounds + 1):
        draw_round(game=game, actor=None, number=number)
    for number in range(41, 41 + REPEATS):
        person = event.people.create(number=number, first_name="Spóźniona", last_name="Osoba", minor=False)
        person.seats.create(game=game, status=Seat.Status.SEATED)
        for kind in ("rules", "organising"):
            person.consents.create(kind=kind, how="paper")
        yield partial(check_in, person=person, actor=None)
        assert game.matches.filter(players__seat__person=person).count() == rounds - 1


def pasted_teams(client: Client) -> Iterator[Work]:
    from standings.loading import load_record

    names = "\n".join(f"Drużyna {number}" for number in range(1000))
    for repeat in range(REPEATS):
        event = load_record(record=record_to_draw(4), slug=f"teams-{repeat}")
        yield partial(client.post, reverse("categories_and_teams", args=[event.slug]), {"names": names})
        assert event.teams.count() == 1000


def report(name: str, works: Iterator[Work] | list[Work], note: str = "") -> None:
    times = []
    for work in works:
        begun = process_time()
        work()
        times.append(1000 * (process_time() - begun))
    print(f"| {name} | {spread(times)}{note} |", flush=True)


def report_season(client: Client) -> None:
    """Nobody is joined yet, so it has 12,000 players."""
    from standings.loading import load_record
    from standings.seasons.services import create_season

    record = record_in_play(400, 2)
    record = replace(record, games=record.games[:1])
    events = [load_record(record=record, slug=f"meeting-{number}") for number in range(30)]
    slug = create_season(actor=None, name="Liga", events=events).slug
    for name, route in (("public page", "season_public"), ("staff's table", "season")):
        fetch = partial(client.get, reverse(route, args=[slug]))
        report(f"A season of 30 events of 400: the {name}", [fetch] * REPEATS, f", {len(fetch().content) // 1000} kB")


def main() -> None:
    with scratch_folder():
        client = signed_in()
        print("| Job | Processor time |\n|---|---|")
        for rounds in (6, 9):
            report(f"A walk-in among 40, with {rounds} rounds at tables drawn ahead", walk_ins(rounds))
        report("Pasting 1,000 teams", pasted_teams(client))
        report_season(client)


if __name__ == "__main__":
    main()
