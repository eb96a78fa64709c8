import logging

import pytest

from games.models import Code, RefereeCall, Report
from games.reporting.codes import renew_codes, set_reporting
from games.services.boards import set_board_closed
from tests.formats import CHESS, KNOCK_OUT, SCORED_TABLES, TABLES, WORDS
from tests.games.reporting.cast import Phone, code_of, code_path, hall, standing_reports
from tests.pages import at, text
from tests.playing import win
from tournament.changes import take_lock
from tournament.events.services import edit_event
from tournament.models import Event
from tournament.settings import hide_private_links

pytestmark = pytest.mark.django_db


def test_a_report_is_only_a_proposal_which_renders_no_public_page_again_and_writes_no_history(client):
    event = hall()
    phone, entries = Phone(event), event.history.count()
    etag = client.get(at("public", event))["ETag"]
    assert "The desk has it" in phone.send()
    assert (phone.outcome, event.history.count()) == ("open", entries)
    assert client.get(at("public", event), headers={"If-None-Match": etag}).status_code == 304
    assert not phone.client.cookies


def test_the_other_phone_at_the_table_hears_of_a_report(client):
    phone = Phone(hall())
    unchanged = {"If-None-Match": client.get(phone.path)["ETag"]}
    assert client.get(phone.path, headers=unchanged).status_code == 304
    phone.send()
    assert "Reported result" in text(client.get(phone.path, headers=unchanged))


@pytest.mark.parametrize(
    ("rules", "typed", "code"),
    [
        (CHESS, {"outcome": "neither:draw"}, "neither:draw"),
        (WORDS, {"score": [310, 402]}, "second:played//310,402"),
        (WORDS, {"score": [7, 7], "outcome": "first:walkover"}, "neither:draw//7,7"),
        (TABLES, {"place": [2, 1, 2, 3]}, "table:placed/2,1,2,4/"),
        (SCORED_TABLES, {"score": [5, -3, 9, 0]}, "table:placed/2,4,1,3/5,-3,9,0"),
    ],
)
def test_every_kind_of_result_can_be_reported(rules, typed, code):
    event = hall(rules)
    phone = Phone(event)
    boxes = {
        f"{k}-{n}": v for k in ("score", "place") for n, v in zip(phone.match.numbers, typed.get(k, ()), strict=False)
    }
    phone.send(typed.get("outcome", ""), **boxes)
    assert [report.outcome for report in standing_reports(event)] == [code]


@pytest.mark.parametrize(
    ("rules", "outcome"),
    [
        *(
            ({}, bad)
            for bad in ("open", "first:walkover", "neither:draw", "table:placed/1,2/", "first:played//1,2", "\0")
        ),
        (KNOCK_OUT | {"draw": 2}, "neither:draw"),
    ],
)
def test_a_result_that_is_not_the_players_to_give_is_refused(rules, outcome):
    assert "not possible in this match" in Phone(hall(rules)).send(outcome)
    assert not Report.objects.exists()


def test_a_page_left_open_cannot_report_for_the_next_pair():
    event = hall()
    stale = Phone(event)
    win(stale.match)
    assert "nothing was sent" in stale.send()
    stale.seen = Phone(event).seen
    assert "nothing was sent" in stale.send()
    assert "The result is saved" in stale.read()
    assert "Who won?" not in stale.read()
    assert not Report.objects.exists()


def test_a_code_opens_no_other_board_and_no_match_that_was_not_at_it(client):
    event = hall()
    first, second = Phone(event, 1), Phone(event, 2)
    borrowed = second.path.replace(code_of(event, 2).secret, code_of(event, 1).secret)
    *start, _match, seal, _end = first.path.split("/")
    edited = "/".join([*start, str(second.match.pk), seal, ""])
    assert [client.get(path).status_code for path in (first.path, borrowed, edited)] == [200, 404, 404]


def test_a_match_that_is_moved_leaves_the_page_of_its_old_board():
    event = hall(boards=5)
    phone = Phone(event)
    phone.send()
    set_board_closed(game=event.games.get(), actor=None, board=1, closed=True)
    assert "no longer at this board" in phone.read()
    assert "No match is at this board" in text(phone.client.get(code_path(event, 1)))
    assert standing_reports(event) == []


def test_only_public_names_are_shown_even_in_a_fault(client):
    event = hall(TABLES)
    phone = Phone(event)
    hidden, shown = (event.people.get(number=number) for number in phone.match.numbers[:2])
    event.people.filter(pk=hidden.pk).update(hidden=True, first_name="Ukryta")
    take_lock(event)
    for page in (phone.post().text, client.get(code_path(event)).text):
        assert f"No. {hidden.number}" in page
        assert f"{shown.first_name} {shown.last_name[0]}." in page
        assert not any(word in page for word in ("Ukryta", shown.last_name, shown.token))
    edit_event(event=event, actor=None, public_pages=False)
    assert shown.first_name not in phone.read()


def test_the_kiosk_gives_away_no_code_of_a_board(client):
    event = hall()
    page = client.get(code_path(event)).text
    assert page.count(f'href="{code_path(event)}') == 2
    assert code_of(event, 1).secret not in page


@pytest.mark.parametrize(
    "shut",
    [
        lambda event: set_reporting(event=event, actor=None, on=False),
        lambda event: Event.objects.update(locked=True),
        lambda event: renew_codes(event=event, actor=None),
        lambda event: renew_codes(event=event, actor=None, code=code_of(event, 1)),
    ],
    ids=["off", "locked", "all renewed", "renewed"],
)
def test_a_code_stops_working(shut):
    event = hall()
    phone = Phone(event)
    shut(event)
    answer = phone.post(outcome="first:played")
    assert (answer.status_code, event.name in answer.text, Report.objects.count()) == (404, False, 0)


def test_renewing_one_code_drops_what_it_sent_and_spares_the_others():
    event = hall()
    first, second = Phone(event, 1), Phone(event, 2)
    first.send(), first.post(do="referee"), second.send("second:played")
    renew_codes(event=event, actor=None, code=code_of(event, 1))
    assert ([report.outcome for report in Report.objects.all()], RefereeCall.objects.count()) == (["second:played"], 0)
    assert "Reported result" in second.read()


def test_a_flood_from_one_board_is_cut_short_and_fills_nothing(monkeypatch):
    monkeypatch.setattr("games.reporting.board_views._this_minute", lambda: 0)
    event = hall(WORDS)
    phone = Phone(event)
    a, b = (f"score-{number}" for number in phone.match.numbers)
    statuses = [phone.post(**{a: score, b: 0}).status_code for score in range(1, 9)]
    statuses += [phone.post(do="referee").status_code for _ in range(6)]
    assert statuses == [200] * 3 + [409] * 5 + [200] * 4 + [429] * 2
    assert (Report.objects.count(), RefereeCall.objects.count()) == (3, 1)
    assert [phone.post(do="object").status_code for _ in range(2)] == [200, 429]
    assert Phone(event, 2).post(do="referee").status_code == 200


def test_a_code_stays_out_of_the_log():
    event = hall()
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (Phone(event).path,)})
    hide_private_links(record)
    assert not any(code.secret in record.getMessage() for code in Code.objects.all())
