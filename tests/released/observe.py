"""Prints, as JSON, what the events of a data folder export and show. It is run inside `turniej shell`.

Each release ran this very file on its own data, which gave its `observed.json.gz`. So it imports nothing of turniej's.
RELEASE names the release's folder. With WALK set, it also follows the staff's links and enters results.
"""

import hashlib
import html
import json
import os
import re
import tempfile
import tomllib
from io import StringIO
from pathlib import Path
from urllib.parse import urljoin

from django.core.management import call_command
from django.db import connection
from django.test import Client

LINK = re.compile(r'<a\b[^>]*\bhref="([/?][^"#]*)')
WINNER_BUTTON = re.compile(r'formaction="([^"]+)"\s+name="outcome" value="(first:played)"')


def printed(*arguments):
    return json.loads(call_command(*arguments, stdout=StringIO(), stderr=StringIO()))


def visitor():
    return Client(headers={"host": "localhost"}, raise_request_exception=False)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def answer(address, phrases):
    page = visitor().get(address, follow=True)
    kind, body = page["Content-Type"].partition(";")[0], page.getvalue()
    seen = {"status": page.status_code, "kind": kind}
    if kind == "text/html":
        return seen | {"lacks": [phrase for phrase in phrases if phrase not in words(body.decode())]}
    return seen | ({"file": hashlib.sha256(body).hexdigest()} if kind.startswith(("image/", "application/pdf")) else {})


def open_matches(record):
    rounds = [round_ for game in record["games"] for round_ in game.get("rounds", ())]
    return [match for round_ in rounds for match in round_["matches"] if not {"winner", "how", "places"} & set(match)]


def played_on(record):
    """The record of duels, drawn to its end. A winner depends on the pair alone, and is not always the lower number."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "record.json")
        while True:
            for match in open_matches(record):
                pair = match["a"], match["b"]
                match["winner"] = (min if sum(pair) % 3 else max)(pair)
            file.write_text(json.dumps(record))
            if not open_matches(record := printed("draw", file)):
                return {"record": record, "standings": printed("score", file, "--json")}


def event(slug):
    record, standings = printed("export", slug), visitor().get(f"/e/{slug}/standings.json").json()
    # Whether the public sees names depends on today's date. The record has them all.
    del standings["players"]
    seen = {"record": record, "standings": standings}
    return seen | ({"played on": played_on(printed("export", slug))} if record["format"] == 1 else {})


def walk(staff):
    """The status of one page of each shape that links lead to, and of every page of the histories."""
    waiting, shapes, statuses = ["/"], set(), {}
    while waiting:
        address = waiting.pop()
        shape = address if "?page=" in address else re.sub(r"/\d+(?=/)|\?.*", "", address)
        if shape not in shapes and not address.startswith(("/guide/", "/language/", "/static/")):
            shapes.add(shape)
            page = staff.get(address)
            statuses[address] = page.status_code
            if page["Content-Type"].startswith("text/html"):
                waiting += [urljoin(address, html.unescape(link)) for link in LINK.findall(page.getvalue().decode())]
    return statuses


def takes_a_result(staff, slug):
    """Whether the desk's first button for a winner changes the record, or None if it has no such button."""
    desk, before = f"/staff/{slug}/desk/", printed("export", slug)
    if button := WINNER_BUTTON.search(staff.get(desk).text):
        staff.post(urljoin(desk, button[1]), {"outcome": button[2], "seen": "open"})
        return printed("export", slug) != before
    return None


def observe():
    documented = tomllib.loads(Path(os.environ["RELEASE"], "documented.toml").read_text("utf-8"))
    with connection.cursor() as cursor:
        cursor.execute("SELECT slug FROM tournament_event ORDER BY id")
        slugs = [slug for (slug,) in cursor.fetchall()]
    staff = visitor()
    seen = {
        "events": {slug: event(slug) for slug in slugs},
        "addresses": {address: answer(address, phrases) for address, phrases in documented["addresses"].items()},
        "signs in": staff.post("/login/", {"username": "Olga", "password": "stare-haslo-2026"}).status_code == 302,
    }
    if "WALK" in os.environ:
        seen["walked"] = walk(staff)
        seen["took a result"] = [slug for slug in slugs if takes_a_result(staff, slug)]
    return seen


print(json.dumps(observe()))
