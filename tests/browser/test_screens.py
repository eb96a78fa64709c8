"""The projector, and a player's phone."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.services.rounds import draw_first_rounds
from tests.browser.conftest import PHONE, PROJECTOR
from tests.factories import EventFactory, crowd
from tests.pages import at
from tests.playing import draw, match_of, win
from tournament.services.events import edit_event

EVERY_ROW_IS_IN_SIGHT = """() => [...document.querySelectorAll(".slide")].every((slide) => {
    slide.hidden = false;
    const edge = slide.getBoundingClientRect();
    const rows = [...slide.querySelectorAll(".spot, tr")].map((row) => row.getBoundingClientRect());
    return rows.length > 0 && edge.bottom <= innerHeight
        && rows.every((row) => row.bottom <= edge.bottom + 1 && row.right <= innerWidth);
})"""


@pytest.fixture
def event(live_server):
    return EventFactory(games=2)


def showing(page):
    return page.locator(".slide:visible").get_attribute("data-key")


@pytest.mark.parametrize("size", [PROJECTOR, (1024, 768)])
def test_forty_people_fit_one_view_with_no_scroll_bar(open_page, live_server, event, size):
    crowd(event, 40)
    draw_first_rounds(event=event, actor=None)
    page = open_page(live_server.url + at("screen", event), size=size)
    expect(page.locator(".slide:visible .spot")).to_have_count(40)
    expect(page.locator(".new-call")).to_have_count(2 * event.games.filter(matches__board__gt=0).count())
    assert page.evaluate(EVERY_ROW_IS_IN_SIGHT)
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(size)


def test_the_views_come_round_unattended_and_an_update_does_not_restart_them(open_page, live_server, event):
    anna, *_others = crowd(event, 41)
    draw(game := event.games.first())
    page = open_page(live_server.url + at("screen", event), size=PROJECTOR)
    page.clock.install()
    page.reload()
    page.clock.pause_at(timezone.now() + timedelta(seconds=5))
    seen = []
    for _view in range(12):
        seen.append(showing(page))
        page.clock.fast_forward(12_000)
    hall = ["hall 1", "hall 2"]
    assert seen == [*hall, "general 1", *hall, "general 2", *hall, "game-1 1", *hall, "game-1 2"]

    page.clock.fast_forward(12_000)
    page.evaluate("document.querySelector('.slide:not([hidden])').untouched = true")
    win(match_of(anna, game))
    edit_event(event=event, actor=None, announcement="Herbata!")
    while "Herbata!" not in page.locator("footer").inner_text():
        page.clock.run_for(200)
        page.wait_for_timeout(200)
    assert (showing(page), page.locator(".slide:visible").evaluate("slide => slide.untouched")) == ("hall 2", True)


@pytest.mark.parametrize(("route", "size"), [("screen", PROJECTOR), ("public", PHONE)])
def test_out_of_reach_a_screen_keeps_its_table_says_so_and_recovers(open_page, live_server, event, route, size):
    crowd(event, 4)
    draw(event.games.first())
    page = open_page(live_server.url + at(route, event), size=size)
    page.context.set_offline(True)
    expect(page.get_by_text("may be out of date")).to_be_visible()
    expect(page.get_by_text("Anna N.").first).to_be_visible()
    edit_event(event=event, actor=None, announcement="Herbata!")
    page.context.set_offline(False)
    expect(page.get_by_text("Herbata!")).to_be_visible()
    expect(page.get_by_text("may be out of date")).to_be_hidden()


def test_a_phone_picks_its_name_once_and_is_told_where_to_go(open_page, live_server, event):
    crowd(event, 2)
    page = open_page(live_server.url + at("players", event), size=PHONE)
    page.get_by_role("link", name="Bartek L.").click()
    draw(event.games.first())
    expect(page.locator(".now")).to_contain_text("board 1")
    page.goto(live_server.url + at("players", event), wait_until="commit")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Bartek L.")
    page.get_by_role("link", name="Someone else").click()
    expect(page.get_by_role("link", name="Anna N.")).to_be_visible()
