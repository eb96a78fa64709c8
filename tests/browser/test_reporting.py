"""Reporting from the table, with phones, a kiosk and a desk."""

from playwright.sync_api import expect

from games.models import Match, Report
from games.services.results import enter_result
from tests.browser.conftest import PHONE
from tests.browser.waiting import skip_wait
from tests.formats import TABLES
from tests.games.reporting.cast import code_path, hall, let_the_wait_pass
from tests.pages import at

TABLET = (1024, 768)


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def report(page, side):
    page.locator(".choice").nth(side).click()
    press(page, "Send the result")


def test_a_round_with_two_phones_a_kiosk_and_a_desk(open_page, live_server, desk):
    event = hall(players=8, boards=2)
    at_desk = open_page(live_server.url + at("desk", event), client=desk)
    ola, jan = (open_page(live_server.url + code_path(event, 1), size=PHONE) for _ in range(2))
    kiosk = open_page(live_server.url + code_path(event), size=TABLET)

    def match_at(board):
        return Match.objects.get(board=board, outcome="open").pk

    # A dispute: both claim the win, and the desk decides.
    disputed, by_kiosk = match_at(1), match_at(2)
    report(ola, 0)
    skip_wait(jan)
    jan.get_by_text("Report a different result").wait_for()
    report(jan, 1)
    skip_wait(ola)
    expect(ola.get_by_text("The result is disputed")).to_be_visible()
    press(jan, "Call the referee")
    expect(jan.get_by_role("button", name="Call the referee")).to_have_count(0)
    skip_wait(at_desk)
    press(at_desk, "Referee wanted: Gra, board 1")
    expect(at_desk.get_by_role("button", name="Referee wanted")).to_have_count(0)
    skip_wait(jan)
    expect(jan.get_by_role("button", name="Call the referee")).to_be_visible()
    at_desk.get_by_role("link", name="Decide").click()
    at_desk.get_by_role("button", name="Accept").nth(1).click()
    skip_wait(ola)
    expect(ola.get_by_text("The result is saved")).to_be_visible()
    expect(ola.locator(".choice")).to_have_count(0)

    # A stale page: it has lost the network, and the desk enters its match's result meanwhile.
    overtaken = match_at(1)
    jan.goto(live_server.url + code_path(event, 1))
    jan.context.set_offline(True)
    report(jan, 1)
    expect(jan.get_by_text("Not sent yet")).to_be_visible()
    at_desk.locator(f'.match[data-key="{overtaken}"] .first').click()
    expect(at_desk.locator(f'.match[data-key="{overtaken}"]')).to_have_count(0)
    jan.context.set_offline(False)
    skip_wait(jan)
    expect(jan.get_by_text("so nothing was sent")).to_be_visible()
    assert not Report.objects.filter(state__startswith=f"{match_at(1)}-").exists()

    # A lost connection: the report gets through when the network is back.
    delayed = match_at(1)
    ola.goto(live_server.url + code_path(event, 1))
    ola.context.set_offline(True)
    report(ola, 1)
    expect(ola.get_by_text("Not sent yet")).to_be_visible()
    ola.context.set_offline(False)
    skip_wait(ola)
    expect(ola.get_by_text("Reported result")).to_be_visible()
    expect(ola.get_by_text("Not sent yet")).to_be_hidden()

    # The kiosk goes back to its list by itself.
    kiosk.clock.install()
    kiosk.locator(f'.kiosk a[data-key="{by_kiosk}"]').click()
    report(kiosk, 0)
    expect(kiosk.get_by_text("Reported result")).to_be_visible()
    kiosk.clock.fast_forward(6000)
    expect(kiosk.locator(".kiosk .chip")).to_have_text(["reported", "reported"])

    skip_wait(at_desk)
    press(at_desk, "Accept the undisputed reports (2)")
    expect(at_desk.get_by_role("button", name="Accept the undisputed")).to_have_count(0)
    kiosk.clock.fast_forward(1000)
    expect(kiosk.get_by_text("Nobody is playing now")).to_be_visible()
    assert dict(Match.objects.values_list("pk", "outcome")) == {
        disputed: "second:played",
        overtaken: "first:played",
        delayed: "second:played",
        by_kiosk: "first:played",
    }
    assert event.history.filter(data__has_key="reported").count() == 3


def test_a_table_is_tapped_in_order_and_a_half_filled_sheet_goes_with_its_match(open_page, live_server, db):
    event = hall(TABLES, wait=120)
    first, second = Match.objects.order_by("board")
    phone = open_page(live_server.url + code_path(event, 1), size=PHONE)
    for seat in (2, 0, 3, 1):
        phone.locator(".line .name").nth(seat).click()
    press(phone, "Send the result")
    expect(phone.locator("[data-due]")).to_contain_text("s")
    let_the_wait_pass()
    skip_wait(phone)
    expect(phone.get_by_text("The result is saved")).to_be_visible()
    assert list(first.players.values_list("place", flat=True)) == [2, 4, 1, 3]

    phone.goto(live_server.url + code_path(event, 2))
    phone.locator(".line .name").first.click()
    enter_result(match=second, actor=None, outcome="table:placed/1,2,3,4/")
    skip_wait(phone)
    expect(phone.get_by_text("The result is saved")).to_be_visible()
    expect(phone.locator(".line")).to_have_count(0)


def test_printing_the_codes_notes_the_address_that_they_hold(open_page, live_server, desk, settings):
    event, settings.PUBLIC_URL = hall(), live_server.url
    page = open_page(live_server.url + at("reporting_codes", event), client=desk)
    with page.expect_response(live_server.url + at("codes_printed", event)):
        page.pdf()
    settings.PUBLIC_URL = "http://192.168.1.21:8000"
    page.reload()
    expect(page.get_by_text("Codes that no longer work: 2.")).to_be_visible()
