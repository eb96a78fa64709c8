"""The retention date passes with no write."""

import asyncio
import re
from datetime import timedelta

import pytest
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from django.utils import timezone

from games.models import Code, Reporting
from registration.privacy.erasure import erase_everyone
from tests import pages
from tests.formats import mixed_event, step
from tests.standings.seasons.cast import ANNA, BARTEK, played, season_of
from tournament.events.services import edit_event
from tournament.server.dispatcher import Dispatcher

pytestmark = pytest.mark.django_db
NAMES = "Anna|Bartek|Nowak"


@pytest.fixture
def next_day(monkeypatch):
    tomorrow = timezone.now() + timedelta(days=1, hours=1)
    return lambda: monkeypatch.setattr(timezone, "now", lambda: tomorrow)


@pytest.fixture
def ending():
    event = played("Styczeń", ANNA, BARTEK, teams={ANNA: "Nowakowie"}, categories={"Dzieci": [ANNA]})
    edit_event(event=event, actor=None, keep_until=timezone.localdate(), announcement="Anna do stolika")
    return event


def test_public_pages_lose_the_names_even_for_a_phone_that_polls(client, ending, next_day):
    season_of(ending)
    own = ("", "players/", "player/1/", "teams/", "game/1/category/1/", "screen/", "standings.json")
    addresses = [*(f"/e/{ending.slug}/{page}" for page in own), "/e/season.liga/", "/e/season.liga/screen/"]
    before = {address: client.get(address) for address in addresses}
    assert [address for address, page in before.items() if not re.search(NAMES, page.text)] == []
    next_day()
    for address, old in before.items():
        page = client.get(address, headers={"If-None-Match": old["ETag"]})
        assert page.status_code == 200, address
        assert not re.search(NAMES, page.text), address
    assert "No. 1" in client.get(addresses[0]).text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("page", ["", "player/1/"])
def test_the_servers_memory_of_a_page(ending, next_day, page):
    dispatcher = Dispatcher(get_wsgi_application())
    scope = {
        **{"type": "http", "http_version": "1.1", "method": "GET", "scheme": "http", "root_path": ""},
        **{"path": f"/e/{ending.slug}/{page}", "query_string": b"", "headers": [(b"host", b"localhost")]},
        **{"server": ("localhost", 80), "client": ("127.0.0.1", 1)},
    }

    async def get():
        sent = asyncio.Queue()
        await dispatcher(scope, asyncio.Queue().get, sent.put)
        assert (await sent.get())["status"] == 200
        return (await sent.get())["body"].decode()

    async def visit():
        assert "Anna N." in await get()
        next_day()
        assert not re.search(NAMES, await get())

    asyncio.run(visit())


def test_the_kiosk(client, next_day):
    event = mixed_event()
    step(event)
    edit_event(event=event, actor=None, keep_until=timezone.localdate())
    code = Code.objects.create(reporting=Reporting.objects.create(event=event, on=True))
    address, names = reverse("table", args=[code.secret]), event.people.values_list("first_name", flat=True)
    before = client.get(address)
    assert any(name in before.text for name in names)
    next_day()
    after = client.get(address, headers={"If-None-Match": before["ETag"]})
    assert "No. " in after.text
    assert not any(name in after.text for name in names)


def test_results_for_publishing_lose_the_names_and_the_organisers_keep_them(organiser, ending, next_day):
    assert "Anna" in pages.read(organiser, "protocol", ending, query="for=publishing")
    next_day()
    assert not re.search(NAMES, pages.read(organiser, "protocol", ending, query="for=publishing"))
    assert ANNA in pages.read(organiser, "protocol", ending)


def test_the_list_of_events_asks_for_the_erasure_and_erases_nothing(organiser, ending, next_day):
    def asks():
        return pages.at("erasure", ending) in organiser.get(reverse("events")).text

    assert not asks()
    next_day()
    assert asks()
    assert not ending.people.filter(erased=True).exists()
    erase_everyone(event=ending, actor=None, typed_name=ending.name)
    assert not asks()
