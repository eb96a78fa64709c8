"""The public pages of an event that has every format, categories and teams."""

import re

import pytest
from django.urls import resolve

from registration.services.attendance import set_disqualified
from registration.services.signup import edit_person
from standings.screens.services import reveal
from standings.screens.urls import public_pages
from tests.formats import event_of, mixed_event, play_on
from tests.pages import at, read, text
from tournament.events.services import edit_event

VIEWS = ["hall", "general", "games", "categories", "teams", "finals", "game-1", "game-5"]


def public_addresses(event):
    games, categories = range(1, event.games.count() + 1), range(1, event.categories.count() + 1)
    mains = [""] if event.rules.general else [f"game/{game}/" for game in games]
    paths = ["", "players/", "teams/", "screen/", "screen/finish/", "standings.json"]
    paths += [f"screen/{view}/" for view in VIEWS]
    paths += [f"game/{game}/{page}" for game in games for page in ("", "cross-table/")]
    paths += [f"{main}category/{category}/" for main in mains for category in categories]
    paths += [f"player/{person.number}/" for person in event.people.all()]
    return [at("public", event) + path for path in paths]


def everything_public(client, event):
    responses = {address: client.get(address) for address in public_addresses(event)}
    assert {response.status_code for response in responses.values()} == {200}
    return {address: " ".join(response.text.split()) for address, response in responses.items()}


@pytest.fixture(params=[{"general_place_points": [10, 8, 6.5]}, {"general": False}], ids=["general", "no general"])
def mixed(request, db):
    return mixed_event(players=8, **request.param)


def test_the_addresses_tried_here_are_all_the_public_ones(db):
    events = [mixed_event(players=4), mixed_event(players=4, slug="other", general=False)]
    tried = {resolve(address).url_name for event in events for address in public_addresses(event)}
    assert tried == {route.name for route in public_pages}


def test_every_page_opens_all_evening_and_keeps_each_kind_of_secret(mixed, organiser, client):
    for steps in (0, 4):
        play_on(mixed, steps)
        shown = " ".join(everything_public(organiser, mixed).values())
        shown += " ".join(read(organiser, route, mixed) for route in ("rankings", "verdict", "screens"))
        assert bool(re.search("Bonus|General classification|dropped", shown)) == mixed.rules.general
    play_on(mixed)
    pages = check_a_hidden_person(mixed, client)
    check_holding_back(mixed, client, pages)
    edit_event(event=mixed, actor=None, public_pages=False)
    assert {client.get(address).status_code for address in public_addresses(mixed)} == {404}


def check_a_hidden_person(event, client):
    """Bartek, number 2, is on the podium of Do 12 lat, and counts for SP 2."""

    def groups():
        """Whatever is shown under the name of a category or of the teams."""
        pages = everything_public(client, event)
        found = [page for address, page in pages.items() if re.search("/(category|categories|teams)/", address)]
        slides = pages[at("screen", event)].split("<section")
        found += [slide for slide in slides if re.search('data-key="[^"]*(category|teams)', slide)]
        return pages, found

    assert "Do 12 lat" in read(client, "player", event, 2)
    assert "Bartek" in " ".join(groups()[1])
    edit_person(person=event.people.get(number=2), actor=None, hidden=True)
    pages, found = groups()
    assert not any("Bartek" in page for page in pages.values())
    assert not re.search(r'No\. 2\b|/player/2/|data-key="2"', " ".join(found))
    assert "name hidden" in " ".join(found)
    assert not re.search("Do 12 lat|SP 2", pages[at("player", event, 2)])
    rows = [row for one in client.get(at("standings_json", event)).json()["categories"] for row in one["table"]]
    assert {row["player"] for row in rows} == {None, 1, 4, 6, 7, 8}
    return pages


def check_holding_back(event, client, shown):
    """Taking the winner out changes every table, so a page that stays the same tells nothing of them."""
    reveal(event=event, actor=None, count=0)
    held = everything_public(client, event)
    unchanged = [address for address in shown if shown[address] == held[address]]
    assert unchanged == [at("players", event), at("screen_finish", event)]
    assert not re.search(r'class="(bracket|table)|"points"|"place"|tie_breaks', " ".join(held.values()))
    set_disqualified(person=event.people.get(number=1), actor=None, disqualified=True)
    play_on(event)
    assert everything_public(client, event) == held


def test_calls_to_boards_stay_while_the_bracket_is_held_back(client, db):
    event = event_of({"Go": {"pairing": "knock_out"}}, players=2)
    play_on(event, 1)
    assert "Go · final board 1" in read(client, "player", event, 1)
    reveal(event=event, actor=None, count=0)
    assert "Go board 1 Opponent: Bartek L." in read(client, "player", event, 1)
    assert "Anna N. board 1 Bartek L." in read(client, "screen", event)


def test_a_team_of_hidden_people_is_hidden_with_them(client, db):
    event = event_of({"Go": {"rounds": 1}}, players=2, teams=["Nowakowie", "Lisowie"])
    play_on(event)
    edit_person(person=event.people.get(number=1), actor=None, hidden=True)
    for route in ("public_teams", "screen", "standings_json"):
        page = text(client.get(at(route, event)))
        assert ("Lisowie" in page, "Nowakowie" in page) == (True, False)


@pytest.mark.parametrize(
    "path", ["category/1/", "game/1/category/0/", "game/1/category/2/", "game/2/cross-table/", "teams/"]
)
def test_a_table_that_the_event_lacks_is_not_found(client, db, path):
    event = event_of({"Go": {}}, players=2, rules={"general": False}, categories={"Dzieci": [1]})
    assert client.get(at("public", event) + path).status_code == 404
