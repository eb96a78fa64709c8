from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.fitting import UNREADABLE_WORDS, WIDE_FONT
from tests.factories import arrive, sign_up
from tests.pages import at
from tests.playing import draw


def test_no_name_breaks_on_a_small_laptops_desk_or_on_the_doors_phone(open_page, live_server, event, organiser):
    names = ("Grzegorz Brzęczyszczykiewicz", "Przemysław Włodarczyk", "Tymoteusz Wiśniewski", "Magdalena Lis")
    for first_name, last_name in map(str.split, names):
        arrive(event, first_name=first_name, last_name=last_name)
    sign_up(event, first_name="Maksymiliana", last_name="Szczepankiewicz")
    for game in event.games.all():
        draw(game)

    page = open_page(live_server.url + at("desk", event), size=(1280, 720), client=organiser)
    page.evaluate(WIDE_FONT)
    assert page.locator(".match").count() == 8
    assert page.evaluate(UNREADABLE_WORDS, ".match") == []

    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    page.goto(live_server.url + at("people", event))
    page.evaluate(WIDE_FONT)
    assert page.evaluate(UNREADABLE_WORDS, ".people tbody") == []

    page.get_by_label("Tick several people").check()
    expect(page.get_by_role("button", name="Check them in")).to_be_disabled()
    page.get_by_label("Everyone shown").check()
    expect(page.locator("#ticked")).to_contain_text("Ticked: 5")
