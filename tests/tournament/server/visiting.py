"""A visitor to the real server, who keeps cookies and follows no redirect, and an event to visit."""

import json
import tempfile
from contextlib import closing
from functools import cache
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from tests.serving import PATIENCE, turniej, with_tables
from tournament.storage.data_folder import DATABASE_FILE, KEY_FILE

PASSWORD, SESSION = "wolny los 2026", "a" * 32
LOAD_AND_SIGN_IN = f"""
from django.core.management import call_command
from django.test import Client
call_command("load", {{record!r}}, "--event", "zima")
olga = Staff(username="Olga", role="organiser")
olga.set_password({PASSWORD!r})
olga.save()
Client().force_login(olga, "django.contrib.auth.backends.ModelBackend")
Session.objects.update(session_key={SESSION!r})
"""


class Visitor:
    def __init__(self, address, headers=None):
        self.host = urlsplit(address).netloc
        self.headers = {"Accept-Language": "en"} | (headers or {})
        self.cookies = SimpleCookie()

    def ask(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={morsel.coded_value}" for name, morsel in self.cookies.items())
        with closing(HTTPConnection(self.host, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, {"Cookie": cookies} | self.headers | (headers or {}))
            response = connection.getresponse()
            response.body = response.read()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        response.text = response.body.decode(errors="replace")
        return response

    def get(self, path, headers=None):
        return self.ask("GET", path, headers=headers)

    def post(self, path, **fields):
        body = urlencode(fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"].value})
        return self.ask("POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"})


def first_organiser(server, headers=None):
    visitor, path = Visitor(server.address, headers), urlsplit(server.link).path
    visitor.get(path)
    assert visitor.post(path, username="Olga", password=PASSWORD).status == 302
    return visitor


def signed_in(server, headers=None):
    """The organiser of a folder that `with_event` filled."""
    visitor = Visitor(server.address, headers)
    visitor.cookies.load({"sessionid": SESSION, "csrftoken": "b" * 32})
    return visitor


def enter_result(desk, match, slug="zima"):
    return desk.post(f"/staff/{slug}/desk/match/{match}/result/", outcome="first:played", seen="open")


def points(visitor, slug="zima"):
    """All the points given so far, as the public sees them."""
    [game] = json.loads(visitor.get(f"/e/{slug}/standings.json").body)["games"]
    return sum(row["points"] for row in game["table"])


def with_event(folder, matches=10):
    """Gives a folder the event "zima", in which matches 1, 2 and so on await their results, and the organiser Olga."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in _files_with_event(matches).items():
        (folder / name).write_bytes(content)
    return folder


@cache
def _files_with_event(matches):
    numbers = list(range(1, 2 * matches + 1))
    pairs = [{"a": number, "b": number + 1} for number in numbers[::2]]
    record = {
        "format": 1,
        "event": "Zimowy turniej",
        "players": [{"number": number, "first_name": f"Gracz{number}", "last_name": "Żak"} for number in numbers],
        "games": [{"name": "Warcaby", "players": numbers, "rounds": [{"matches": pairs}]}],
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = with_tables(Path(scratch))
        (file := folder / "record.json").write_text(json.dumps(record))
        loaded = turniej(folder, "shell", "-c", LOAD_AND_SIGN_IN.format(record=str(file)))
        assert loaded.returncode == 0, loaded.stderr
        return {name: (folder / name).read_bytes() for name in (DATABASE_FILE, KEY_FILE)}
