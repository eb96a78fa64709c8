from playwright.sync_api import expect

from tests.browser.conftest import PHONE, PROJECTOR, viewport
from tests.browser.fitting import FIRST_NAMES, LAST_NAMES, UNREADABLE_WORDS, WIDE_FONT
from tests.factories import EventFactory, arrive, lineup_of, sign_up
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

    page.set_viewport_size(viewport(PHONE))
    page.goto(live_server.url + at("people", event))
    page.evaluate(WIDE_FONT)
    assert page.evaluate(UNREADABLE_WORDS, ".people tbody") == []

    page.get_by_label("Tick several people").check()
    expect(page.get_by_role("button", name="Check them in")).to_be_disabled()
    page.get_by_label("Everyone shown").check()
    expect(page.locator("#ticked")).to_contain_text("Ticked: 5")


def test_the_names_of_pairs_and_teams_are_whole_at_the_desk_and_on_the_projector(open_page, live_server, organiser):
    event = EventFactory(members=[2, 5], games=4, public_pages=True)
    event.games.filter(pk=event.games.last().pk).update(settings={"scores": True})
    event.games.filter(pk=event.games.first().pk).update(settings={"draw": 2})
    for start, size in enumerate((2, 2, 5, 5)):
        lineup_of(event, *(f"{FIRST_NAMES[n % 3]} {LAST_NAMES[n % 5]}" for n in range(start, start + size)))
    for game in event.games.all():
        draw(game)

    page = open_page(live_server.url + at("desk", event), size=(1280, 720), client=organiser)
    page.evaluate(WIDE_FONT)
    assert page.locator(".game-columns .lineup").count() == 16
    assert page.evaluate(UNREADABLE_WORDS, ".match, .sheet") == []

    page.set_viewport_size(viewport(PROJECTOR))
    page.goto(live_server.url + at("screen_view", event, "hall"))
    page.evaluate(WIDE_FONT)
    expect(page.locator(".slide:visible").first).to_contain_text("Małgorzata W. and Przemysław W.")
    assert page.evaluate(UNREADABLE_WORDS, ".slide") == []
