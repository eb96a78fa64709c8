import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Code, RefereeCall, Report
from games.reporting.codes import set_reporting
from games.services.rounds import draw_first_rounds
from standings.copying.services import copy_event
from tests.formats import event_of
from tests.games.reporting.cast import Phone, code_of, code_path, fresh, hall, let_the_wait_pass
from tests.pages import at, confirmed, read, submit, text
from tests.playing import people_in

pytestmark = pytest.mark.django_db


def test_until_it_is_turned_on_there_is_only_the_switch_and_one_query_at_the_desk(organiser):
    event = event_of({"Gra": {}}, players=4)
    draw_first_rounds(event=event, actor=None)
    with CaptureQueriesContext(connection) as queries:
        page = read(organiser, "desk", event)
    assert sum(bool(re.search("games_(report|code|referee)", query["sql"])) for query in queries) == 1
    assert not re.search("(?i)report|code|kiosk", page + read(organiser, "screens", event))
    assert "Who accepts" not in read(organiser, "reporting_settings", event)
    assert "Who accepts" in submit(organiser, "reporting_settings", event, on="on")
    submit(organiser, "reporting_settings", event, on="on", wait="30")
    assert fresh(event).wait == 30
    assert "They are accepted after 30 s." in read(organiser, "history", event)


def test_turning_it_off_and_on_keeps_the_printed_codes_and_no_report():
    event = hall()
    phone = Phone(event)
    phone.send()
    for on in (False, True):
        set_reporting(event=event, actor=None, on=on)
    assert ("Who won?" in phone.read(), Report.objects.count()) == (True, 0)


def test_the_desks_poll_hears_of_a_report_and_of_a_call_for_the_referee(desk):
    event = hall()
    phone = Phone(event)
    unchanged = {"If-None-Match": desk.get(at("desk", event))["ETag"]}
    assert desk.get(at("desk", event), headers=unchanged).status_code == 304
    phone.send(), phone.post(do="referee")
    page = text(desk.get(at("desk", event), headers=unchanged))
    assert f"{people_in(phone.match)[0].first_name} #{phone.match.numbers[0]} wins Accept" in page
    assert "Referee wanted: Gra, board 1" in page


def test_one_click_clears_whatever_was_sent(desk):
    event = hall()
    for phone in (Phone(event, 1), Phone(event, 2)):
        phone.send(), phone.send("second:played"), phone.post(do="referee")
    form = next(form for form in desk.get(at("desk", event)).text.split("<form") if "Dismiss all" in form)
    submit(desk, "dismiss_reports", event, **dict(re.findall(r'name="(reports|calls)" value="([^"]*)"', form)))
    assert (Report.objects.count(), RefereeCall.objects.count()) == (0, 0)


def test_a_result_accepted_by_itself_can_be_undone_from_the_desk(desk):
    event = hall(wait=15)
    phone = Phone(event)
    phone.send(), let_the_wait_pass()
    assert f"from the tables Gra: {people_in(phone.match)[0].name} wins Undo" in read(desk, "desk", event)
    question = desk.post(at("undo_result", event, phone.match.pk), {"outcome": "open", "seen": "first:played"})
    page = text(confirmed(desk, question.url))
    assert (phone.outcome, "from the tables" in page, "No results wait" in page) == ("open", False, True)


def test_the_app_warns_of_codes_printed_for_another_address_until_they_are_printed_again(desk, settings):
    def print_codes():
        page = desk.get(at("reporting_codes", event)).text
        codes, address = re.findall(r'data-code="(\d+)"', page), re.search(r'"address" value="([^"]*)"', page)[1]
        desk.post(at("codes_printed", event), {"codes": ",".join(codes), "address": address})

    event = hall()
    assert "Phones cannot reach this computer yet" in read(desk, "reporting_codes", event)
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    print_codes()
    assert "has changed" not in read(desk, "desk", event)
    settings.PUBLIC_URL = "http://192.168.1.21:8000"
    assert "Codes that no longer work: 2." in read(desk, "reporting_codes", event)
    assert "The address has changed" in read(desk, "desk", event)
    print_codes()
    assert "has changed" not in read(desk, "desk", event)


def test_the_desk_renews_the_kiosks_code(desk, client):
    event = hall()
    old, board = code_path(event), code_path(event, 1)
    submit(desk, "renew_codes", event, code=code_of(event).pk)
    assert [client.get(path).status_code for path in (old, code_path(event), board)] == [404, 200, 302]
    assert "The kiosk's code is renewed." in read(desk, "history", event)


def test_a_copy_of_the_event_has_no_codes():
    event = hall()
    code_of(event)
    copy = copy_event(event=event, actor=None, name="Kopia", key="0" * 32)
    assert not Code.objects.filter(reporting__event=copy).exists()
