import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.factories import EventFactory, arrive, crowd, sign_up
from tests.playing import play_round, play_to_the_end
from tests.site import routes
from tests.standings.printouts.reading import fetch, text

ROUTES = {name for name, pattern in routes() if "/printouts/" in pattern and pattern.startswith("staff/")}
FOR_ALL = {"printouts", "rules_cards", "poster", "hall_poster"}
FOR_OTHER_FORMATS = {"score_slips", "brackets"}
ALLOWED = {
    "organiser": ROUTES,
    "door": FOR_ALL | {"consent_form", "check_in_list"},
    "desk": FOR_ALL | {"pairings", "fallback_sheet"} | FOR_OTHER_FORMATS,
}
VERSIONS = [
    *((route, {}) for route in sorted(ROUTES)),
    ("consent_form", {"for": "lacking"}),
    ("diplomas", {"for": "everyone"}),
    ("protocol", {"for": "publishing"}),
]


@pytest.mark.parametrize("role", ALLOWED)
def test_each_role_is_offered_exactly_what_it_may_open(request, event, role):
    client = request.getfixturevalue(role)
    crowd(event, 2)

    links = re.findall(r'href="([^"?]*/printouts/[^"?]*)', fetch(client, event, "printouts").text)

    assert {resolve(link).url_name for link in links} == ALLOWED[role] - FOR_OTHER_FORMATS
    for route in ROUTES:
        assert fetch(client, event, route).status_code == (200 if route in ALLOWED[role] else 403)


def test_it_says_what_to_do_first_until_that_is_done(organiser, settings):
    event = EventFactory(games=1, rounds=1)
    steps = [
        "Add or import people first",
        "Check people in first",
        "Draw a round",
        "Finish every game",
        "First let in phones",
    ]
    assert [step for step in steps if step in text(fetch(organiser, event, "printouts"))] == steps

    crowd(event, 2)
    play_to_the_end(event)
    settings.PUBLIC_URL = "http://hall.test"

    assert [step for step in steps if step in text(fetch(organiser, event, "printouts"))] == []


@pytest.mark.parametrize("games", [0, 4])
def test_everything_opens_for_an_empty_event(organiser, games):
    event = EventFactory(games=games)

    assert {fetch(organiser, event, route, **query).status_code for route, query in VERSIONS} == {200}


def test_more_people_and_games_take_no_more_queries(organiser):
    def queries(games, people):
        event = EventFactory(games=games)
        crowd(event, people)
        for _ in range(people):
            sign_up(event, consents=[])
        for game in event.games.all():
            play_round(game)
        fetch(organiser, event, "printouts")
        counts = []
        for route, query in VERSIONS:
            with CaptureQueriesContext(connection) as captured:
                fetch(organiser, event, route, **query)
            counts.append(len(captured))
        return counts

    assert queries(games=1, people=2) == queries(games=3, people=5)


def test_markup_stays_text(organiser, settings):
    settings.PUBLIC_URL, planted = "http://hall.test", "<u>x</u>"
    event = EventFactory(games=1, rounds=1, name=planted, organiser=planted, place=planted, contact=planted)
    event.games.update(name=planted, own_rules=planted)
    for _ in range(4):
        arrive(event, first_name=planted, last_name=planted)
    sign_up(event, first_name=planted, minor=True, guardian=planted)
    play_to_the_end(event)

    for route, query in VERSIONS:
        if route not in ("printouts", "results_xlsx", "results_csv", *FOR_OTHER_FORMATS):
            response = fetch(organiser, event, route, **query)
            assert planted in text(response)
            assert planted not in response.text
