import html
import re

import pytest
from django.test import Client

from tests.pages import at, text


def test_healthz_answers_when_the_database_does(client, db):
    assert client.get("/healthz").status_code == 200


def test_the_language_follows_the_browser_until_it_is_switched(client, event):
    polish = {"Accept-Language": "pl-PL,pl;q=0.9"}
    assert "Klasyfikacja generalna" in client.get(at("public", event), headers=polish).text
    switched = client.get(f"/language/en/?next={at('public', event)}", headers=polish, follow=True)
    assert "General classification" in switched.text


def test_the_language_switch_keeps_the_query(event, organiser):
    here = at("history", event, query="person=1&q=%C5%BB+%26")
    link = re.search(r'href="(/language/pl/[^"]*)"', organiser.get(here).text)[1]
    assert organiser.get(html.unescape(link)).url == here


@pytest.mark.parametrize("elsewhere", ["https://example.com/", "//example.com/", "events", ""])
def test_the_language_switch_leads_nowhere_else(client, elsewhere):
    assert client.get("/language/pl/", {"next": elsewhere}).url == "/"


def test_error_pages_say_what_happened(event, desk, monkeypatch):
    assert "There is nothing here" in text(desk.get("/e/no-such-event/"))
    assert "This is not for your role" in text(desk.get(at("details", event)))
    assert "This page had expired" in text(Client(enforce_csrf_checks=True).post("/login/"))
    monkeypatch.setattr("standings.screens.public_views.read_scoreboard", lambda event: 1 / 0)
    crashed = Client(raise_request_exception=False).get(at("public", event))
    assert (crashed.status_code, "Something went wrong" in text(crashed)) == (500, True)
