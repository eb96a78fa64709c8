"""Rules that hold for every address, tried on every address."""

import csv
import io
import json
import re
import zipfile

import pytest
from django.db import connection
from django.http import HttpResponse, QueryDict
from django.test.utils import CaptureQueriesContext

from games.engine.record.reading import read_record
from standings.loading import load_record
from tests.formats import mixed_event, play_on
from tests.pages import at
from tests.site import WHO_MAY, addresses, full_event, routes
from tournament.events.services import edit_event

MARKUP = "=1+1\"><x-bad a='{{7*7}}%s"


def test_no_two_addresses_have_one_name():
    """Django would lead both sets of links to the later one."""
    names = [name for name, _pattern in routes()]
    assert [name for name in set(names) if names.count(name) > 1] == []


def test_every_address_has_a_stated_rule():
    assert {name for name, _pattern in routes()} == WHO_MAY.keys()


def whole(response):
    """A download is a stream, which can be read only once."""
    return HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)


_SWEEPS = {}


@pytest.fixture
def sweep(request, db):
    """What a role gets by each route and method, in an event where every typed text is markup. Tests share it."""

    def answers(role, finished):
        client = request.getfixturevalue("client" if role == "stranger" else role)
        found = addresses(full_event(finished=finished, word=MARKUP))
        for route, address in found.items():
            yield (route, "GET"), whole(client.get(address))
            if role not in WHO_MAY[route]:
                yield (route, "POST"), whole(client.post(address))
        yield ("people_export", "CSV"), whole(client.get(f"{found['people_export']}?format=csv"))

    def once(role, *, finished):
        if (role, finished) not in _SWEEPS:
            _SWEEPS[role, finished] = dict(answers(role, finished))
        return _SWEEPS[role, finished]

    return once


def pages(answers):
    return [(route, response) for (route, _how), response in answers.items() if response.status_code == 200]


@pytest.mark.parametrize("role", ["stranger", "door", "desk", "organiser"])
def test_each_role_gets_in_where_its_rule_says_and_nowhere_else(sweep, role):
    for (route, _how), response in sweep(role, finished=False).items():
        kept_out = response.status_code == 403 or response.get("Location", "").startswith("/login/?next=")
        assert kept_out != (role in WHO_MAY[route]), route
        assert "script-src" not in response["Content-Security-Policy"]
        assert response["Content-Security-Policy"].startswith("default-src 'self';")
        assert route == "branding_picture" or "no-cache" in response["Cache-Control"], route


def plain_paths(slug):
    """Those that need nothing but the event and a start number."""
    paths = [pattern.replace("<slug:slug>", slug).replace("<int:number>", "1") for _name, pattern in routes()]
    return [f"/{path}" for path in paths if "<" not in path]


@pytest.mark.parametrize("finished", [False, True])
def test_the_desk_and_the_public_never_see_a_phone_or_a_guardian(sweep, finished):
    seen = pages(sweep("desk", finished=finished))
    assert len(seen) > 25
    for route, response in seen:
        assert not re.search(b"123 ?456|Halina", response.content), route


@pytest.mark.parametrize("finished", [False, True])
def test_markup_and_formulas_stay_text_on_every_page_and_in_every_export(sweep, finished):
    planted = set()
    for route, response in pages(sweep("organiser", finished=finished)):
        kind = response["Content-Type"]
        if "html" in kind:
            assert not re.search(r"<x-bad|&amp;lt;x-bad|<script(?![^>]* src=)|\s(style|on\w+)=\"", response.text), route
            assert not re.search(r"(src|href)=\"(https?:)?//(?!testserver)", response.text), route
            # A browser keeps titles in its history, where no erasure reaches.
            assert not re.search(r"<title>[^<]*(Żak|Lis\b|Halina)", response.text), route
            found = "&lt;x-bad a=&#x27;{{7*7}}%s" in response.text
        elif "csv" in kind:
            cells = [
                cell
                for row in csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=";")
                for cell in row
            ]
            assert not any(cell.startswith("=") for cell in cells), route
            found = any(MARKUP in cell for cell in cells)
        elif "spreadsheet" in kind:
            with zipfile.ZipFile(io.BytesIO(response.content)) as workbook:
                xml = "".join(workbook.read(name).decode() for name in workbook.namelist())
            assert "<f>" not in xml, route
            found = "&lt;x-bad" in xml
        else:
            found = "json" in kind and MARKUP in json.loads(response.text)["event"]
        if found:
            planted.add(route)
    assert {"desk", "people", "screen", "history", "people_export", "results_csv", "standings_json"} <= planted
    assert len(planted) > 45


@pytest.fixture
def asked_for(monkeypatch):
    """The names of the fields whose values the app has read from a request."""
    names = set()

    def noting(read):
        # `lists` takes no name, and reads them all.
        return lambda fields, *name, **more: names.update(name[:1] or fields) or read(fields, *name, **more)

    for method in ("__getitem__", "getlist", "lists"):
        monkeypatch.setattr(QueryDict, method, noting(getattr(QueryDict, method)))
    return names


def test_nonsense_sent_to_any_address_gets_an_answer_and_not_a_crash(organiser, asked_for):
    fields = "outcome seen round latecomer game other step kind how person family added players q page sort"
    event, reading = full_event(finished=False), set()
    for route, address in addresses(event).items():
        sendings = [(organiser.get, address.partition("?")[0])]
        if route not in ("logout", "erase_person", "join"):
            sendings.append((organiser.post, address))
        for send, path in sendings:
            for value in ("a\0b", "", "²", "-1", "9" * 30, "999999999999"):
                asked_for.clear()
                assert send(path, dict.fromkeys(fields.split(), value)).status_code < 500, route
                # A view that never looked at these fields would answer the other values alike.
                if asked_for.isdisjoint(fields.split()):
                    break
            else:
                reading.add(route)
    assert {"result", "desk", "people", "throw"} <= reading


def test_the_number_of_queries_does_not_grow_with_the_event(organiser):
    main = "home people new_person desk game rankings history person public players player screen standings_json"
    checked = [*main.split(), "check_in_list", "pairings", "fallback_sheet", "protocol", "people_export"]

    def counts(people):
        event, counted = full_event(finished=False, people=people), {}
        found = addresses(event)
        for route in checked:
            # A new stamp, so that nothing is answered from memory.
            edit_event(event=event, actor=None)
            with CaptureQueriesContext(connection) as queries:
                organiser.get(found[route])
            counted[route] = len(queries)
        return counted

    small, large = counts(5), counts(25)
    for route in checked:
        assert 0 < large[route] == small[route], route


@pytest.mark.parametrize(
    "games",
    [
        [],
        [{"name": "Go", "players": []}],
        [{"name": "Go", "players": [1, 2], "ended": True}],
        [
            {
                "name": "Go",
                "players": [1, 2],
                "withdrawn": [2],
                "rounds": [{}, {"bye": 1}, {"matches": [{"a": 1, "b": 2}]}],
            }
        ],
        [{"name": "Go", "players": [1, 2], "rounds": [{"matches": [{"a": 1, "b": 2, "how": "both_absent"}]}] * 4}],
    ],
    ids=["no games", "nobody", "cancelled", "empty rounds", "nobody came"],
)
def test_every_page_opens_on_an_evening_with_next_to_nothing_in_it(organiser, games):
    record = {"format": 1, "event": "Zima", "players": [{"number": 1}, {"number": 2}], "games": games}
    load_record(record=read_record(json.dumps(record).encode()), slug="zima")
    statuses = [organiser.get(path).status_code for path in plain_paths("zima")]
    assert (max(statuses) < 500, statuses.count(200) > 45) == (True, True)


@pytest.mark.parametrize("steps", [0, 1, 7, 500], ids=["not begun", "rounds", "finals", "over"])
def test_every_page_opens_in_every_format_with_text_kept_as_text_and_no_raw_fraction(organiser, steps):
    event = mixed_event(players=7, word="<x-bad>", general=steps % 2 == 1)
    play_on(event, steps)
    paths = set(addresses(event).values() if steps else plain_paths(event.slug))
    paths |= {f"/e/{event.slug}/player/{number}/" for number in (1, 2)}
    for position, game in enumerate(event.games.all(), 1):
        paths |= {at("game", event, game.pk), at("edit_game", event, game.pk), at("public_game", event, position)}
        paths |= {at("match", event, match.pk) for match in (game.matches.first(), game.matches.last()) if match}
    responses = {path: organiser.get(path) for path in sorted(paths)}
    opened = {path: whole(response) for path, response in responses.items() if response.status_code == 200}
    pages = {path: r.text for path, r in opened.items() if "html" in r["Content-Type"]}
    assert (max(response.status_code for response in responses.values()) < 500, len(pages) > 55) == (True, True)
    for path, text in pages.items():
        assert not re.search(r"<x-bad|Fraction|>\s*\d*[3579]/2\s*<|>\s*\d+\.[05]\s*<", text), path
