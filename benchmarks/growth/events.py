"""Events of each kind and any size. Import it once Django is set up."""

import json
from datetime import timedelta
from itertools import product
from random import Random
from typing import Any

from django.utils import timezone
from msgspec.structs import replace

from benchmarks.scratch import GAMES
from games.engine.draw import next_draw, with_draw
from games.engine.facts import Record, Throw
from games.engine.record.reading import read_record
from games.engine.simulation.evening import GameSetup, Scenario, played_out
from games.engine.simulation.lengths import Pace
from games.services.results import enter_result, match_in
from games.services.rounds import draw_first_rounds
from games.state import read_state
from registration.models import Consent
from registration.services.attendance import check_in_many
from registration.services.consents import PaperForm, record_paper_forms
from registration.services.signup import Details, SignUp, register_all
from standings.copying.services import copy_event
from standings.loading import load_record
from standings.seasons.services import create_season
from tournament.changes import change
from tournament.events.services import create_event
from tournament.models import Event

FIRST_NAMES = "Anna Jan Zofia Kuba Teresa Łukasz Ola Halina Staś Hania Ewa Franek Żaneta Paweł Maja Józef".split()  # noqa: SIM905
SURNAMES = [
    "".join(parts).title()
    for parts in product(("ko", "wi", "ma", "sze", "bu", "dą"), ("wal", "rcz", "st", "bor", "ń"), ("ak", "yk", "ec"))
]
NAMES = Random(1).sample(list(product(FIRST_NAMES, SURNAMES)), 1000)
MEETINGS = 6


def _name(number: int) -> dict[str, Any]:
    return {"first_name": NAMES[number][0], "last_name": NAMES[number][1]}


def record_of(size: int, games: dict[str, dict[str, Any]], *, pairs: bool = False) -> Record:
    """Everyone plays every game. There are two categories, and teams of five."""
    numbers = range(1, size + 1)
    players = [
        {"number": n, "categories": [("Dzieci", "Dorośli")[n % 2]], "team": f"Klub {n // 5}"}
        | ({"members": [_name(n), _name(size + n)]} if pairs else _name(n))
        for n in numbers
    ]
    document = {
        "format": 3,
        "event": "Zimowy turniej",
        "rules": {"members": [2, 2]} if pairs else {},
        "categories": ["Dzieci", "Dorośli"],
        "players": players,
        "games": [{"name": name, "players": list(numbers), **game} for name, game in games.items()],
    }
    return read_record(json.dumps(document).encode())


def finished(record: Record) -> Record:
    setups = tuple(GameSetup(len(record.players), Pace(10), automatic=False) for _game in record.games)
    play_off = Throw(how="play_off", scores={player.number: player.number for player in record.players})
    throws = tuple(replace(play_off, category=category) for category in (None, *record.categories))
    return replace(played_out(Scenario(record, setups), 0).record, throws=throws)


def signed_up(slug: str, size: int, *, together: int = 1, **details: Any) -> Event:
    """Four games with automatic draws. All but the last to sign up are checked in."""
    starts_at = timezone.now() + timedelta(hours=1)
    event = create_event(actor=None, name=slug, key=slug, starts_at=starts_at, auto_draw=True, **details)
    event.games.update(boards=size // 5, seat_limit=None)
    games, consents = list(event.games.all()), [Consent.Kind.RULES, Consent.Kind.ORGANISING]
    humans: list[dict[str, Any]] = [
        _name(n) | {"phone": f"+48500{n:06}", "email": f"{n}@example.org", "minor": False, "consents": consents}
        for n in range(size * together)
    ]
    signups = [SignUp(games=games, members=[Details(**one) for one in humans[n::size]]) for n in range(size)]
    people = register_all(event=event, actor=None, signups=signups, how=Consent.How.PAPER)
    check_in_many(event=event, actor=None, people=people[:-1])
    return event


def _in_round_one(event: Event) -> None:
    """Half of its results are in, so the next round has early pairs."""
    draw_first_rounds(event=event, actor=None)
    with change(event, None):
        for row in read_state(event).open_matches[::2]:
            enter_result(match=match_in(event, row.pk), actor=None, outcome="first:played")
    assert all(game.stage.partial_round for game in read_state(event).record.games)


def _drawn(record: Record) -> Record:
    return with_draw(record, 0, next_draw(record, record.games[0]))


def _staged(size: int) -> dict[str, Record]:
    """Groups of eight, from which two each go on to a bracket."""
    stages = [{"pairing": "all_play_all", "groups": size // 8}, {"pairing": "knock_out", "field": size // 4}]
    game = {"seeded": list(range(1, size // 4)), "stages": [{"rules": rules} for rules in stages]}
    undrawn = record_of(size, {"Tenis": game})
    (played,) = finished(undrawn).games
    at_the_cut = played.with_stage(1, seeds=None, rounds=(), throws=())
    return {
        "undrawn": undrawn,
        "groups": _drawn(undrawn),
        "cut": replace(undrawn, games=(at_the_cut,)),
        "bracket": replace(undrawn, games=(played,)),
        "double": _drawn(record_of(size, {"Tenis": {"rules": {"pairing": "double_knock_out"}}})),
    }


def build_events(size: int) -> dict[str, Event]:
    four: dict[str, dict[str, Any]] = {name: {} for name in GAMES}
    records = _staged(size) | {
        "final": finished(record_of(size, four)),
        "pairs": finished(record_of(size, four, pairs=True)),
    }
    events = {kind: load_record(record=record, slug=f"{kind}-{size}") for kind, record in records.items()}
    events["evening"] = signed_up(f"evening-{size}", size)
    events["loners"] = signed_up(f"loners-{size}", size, members=[2, 2])
    events["couples"] = signed_up(f"couples-{size}", size, together=2, members=[2, 2])
    events["empty"] = create_event(actor=None, name=f"empty-{size}", members=[2, 2])
    _in_round_one(events["evening"])
    meeting = finished(record_of(size, {"Brydż": {"rules": {"rounds": 2}}}, pairs=True))
    meetings = [load_record(record=meeting, slug=f"meeting-{size}-{number}") for number in range(MEETINGS)]
    create_season(actor=None, name=f"liga-{size}", events=meetings)
    # A record holds no consents, and a copy carries only those who gave one.
    forms = [PaperForm(person=person, minor=False) for person in meetings[-1].people.humans()]
    record_paper_forms(event=meetings[-1], actor=None, forms=forms, shown={})
    following = copy_event(
        event=meetings[-1], actor=None, name="Dalej", key=f"next-{size}", in_seasons=True, with_people=True
    )
    return events | {"meeting": meetings[-1], "next": following}
