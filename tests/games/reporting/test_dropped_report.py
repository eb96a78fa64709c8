"""The board's page says when a report has gone without becoming the result."""

import pytest

from games.reporting.accepting import accept_report, dismiss
from games.reporting.codes import renew_codes, set_reporting
from games.services.boards import set_away, set_board_closed
from games.services.ending import end_game
from games.services.results import enter_result
from games.services.rounds import undo_draw
from registration.services.attendance import go_home
from tests.games.reporting.cast import Phone, hall, standing_reports
from tests.playing import people_in

pytestmark = pytest.mark.django_db
DROPPED = "This report does not count"

WAYS = {
    "dismissed": lambda event, match: dismiss(event=event, reports=[standing_reports(event)[0].pk]),
    "gone home": lambda event, match: go_home(person=people_in(match)[0], actor=None),
    "not here": lambda event, match: set_away(person=people_in(match)[0], actor=None, away=True),
    "board closed": lambda event, match: set_board_closed(game=match.game, actor=None, board=1, closed=True),
    "game ended": lambda event, match: end_game(game=match.game, actor=None),
    "match removed": lambda event, match: undo_draw(game=match.game, actor=None, number=1),
    "another result": lambda event, match: enter_result(match=match, actor=None, outcome="second:played"),
    "off and on": lambda event, match: [set_reporting(event=event, actor=None, on=on) for on in (False, True)],
}


@pytest.mark.parametrize("way", WAYS)
def test_the_open_page_hears_of_it(way):
    event = hall()
    phone = Phone(event)
    assert DROPPED not in phone.send()
    unchanged = {"If-None-Match": phone.client.get(phone.path)["ETag"]}
    WAYS[way](event, phone.match)
    assert DROPPED in phone.client.get(phone.path, headers=unchanged).text


def test_a_code_that_has_stopped_says_so_too():
    event = hall()
    phone = Phone(event)
    phone.send()
    renew_codes(event=event, actor=None)
    assert "may not have been saved" in phone.read()


def test_a_new_report_or_an_accepted_one_leaves_no_such_word():
    event = hall()
    phone = Phone(event)
    phone.send()
    WAYS["dismissed"](event, phone.match)
    assert DROPPED not in phone.send("second:played")
    accept_report(event=event, actor=None, report=standing_reports(event)[0].pk)
    assert DROPPED not in phone.read()
    assert DROPPED not in Phone(event).read()
    enter_result(match=phone.match, actor=None, outcome="open", seen="second:played")
    assert DROPPED in phone.read()
