"""The projector, and a player's phone."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.services.rounds import draw_first_rounds
from games.services.setup import edit_game
from standings.services.closing import reveal
from tests.browser.conftest import PHONE, PROJECTOR
from tests.browser.fitting import UNREADABLE_WORDS, WIDE_FONT, long_named_crowd
from tests.factories import EventFactory, crowd
from tests.pages import at
from tests.playing import draw, match_of, play_game, play_to_the_end, settle_ties, win
from tournament.services.events import edit_event

SMALL_PROJECTOR = (1024, 768)
SHOW_ONLY = """(key) => {
    for (const slide of document.querySelectorAll(".slide")) slide.hidden = slide.dataset.key !== key;
    const script = document.querySelector("script[src*=screen]");
    return import(new URL("fit.js", script.src)).then(({ fit }) => fit(document));
}"""
# The smallest name, as a share of the screen's height.
SMALLEST_NAME = """() => Math.min(...[...document.querySelectorAll(".slide:not([hidden]) :is(tbody th, .name)")]
    .map((name) => parseFloat(getComputedStyle(name).fontSize))) / innerHeight"""


@pytest.fixture
def event(live_server):
    return EventFactory(games=2)


def showing(page):
    return page.locator(".slide:visible").get_attribute("data-key")


@pytest.mark.parametrize("size", [PROJECTOR, SMALL_PROJECTOR])
def test_forty_people_fit_one_view_with_no_scroll_bar(open_page, live_server, event, size):
    crowd(event, 40)
    draw_first_rounds(event=event, actor=None)
    page = open_page(live_server.url + at("screen", event), size=size)
    expect(page.locator(".slide:visible .spot")).to_have_count(40)
    expect(page.locator(".new-call")).to_have_count(2 * event.games.filter(matches__board__gt=0).count())
    assert page.evaluate(UNREADABLE_WORDS, "#stage") == []
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(size)


def check_every_slide(page):
    """At both sizes and in a wide font. Returns the slides' keys."""
    page.reload()
    keys = page.locator(".slide").evaluate_all("slides => slides.map((slide) => slide.dataset.key)")
    for width, height in (PROJECTOR, SMALL_PROJECTOR):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(WIDE_FONT)
        for key in keys:
            page.evaluate(SHOW_ONLY, key)
            assert page.evaluate(UNREADABLE_WORDS, "#stage") == [], (key, width)
            assert page.evaluate(SMALLEST_NAME) > 1 / 52, (key, width)
    return keys


@pytest.mark.parametrize("full_names", [False, True])
def test_no_word_is_cut_on_any_view_from_the_welcome_to_the_podium(open_page, live_server, settings, full_names):
    settings.PUBLIC_URL = live_server.url
    name = "Międzypokoleniowy Zimowy Turniej Gier Planszowych o Puchar Burmistrza Szczebrzeszyna"
    event = EventFactory(games=2, rounds=2, podium=5, name=name, full_names=full_names)
    edit_game(game=event.games.last(), actor=None, name="Kółko i krzyżyk na dużej planszy")
    long_named_crowd(event, 20)
    page = open_page(live_server.url + at("screen", event), locale="pl-PL")
    # Only the test turns the slides.
    page.add_init_script("window.setInterval = () => {}")
    assert check_every_slide(page) == ["welcome"]
    draw_first_rounds(event=event, actor=None)
    edit_event(event=event, actor=None, announcement="Herbata i ciasto czekają w sali obok. " * 5)
    assert check_every_slide(page) == ["hall 1", "general 1", "game-1 1", "game-2 1"]
    for game in event.games.all():
        play_game(game)
    assert check_every_slide(page)[0] == "throw 1"
    settle_ties(event)
    assert check_every_slide(page) == ["podium 1", "general 1", "game-1 1", "game-2 1"]
    reveal(event=event, actor=None, count=6)
    assert check_every_slide(page) == ["podium 1"]


def test_a_few_people_fill_the_screen_and_still_do_after_an_update(open_page, live_server, event):
    crowd(event, 6)
    draw_first_rounds(event=event, actor=None)
    page = open_page(live_server.url + at("screen_view", event, "hall"), size=PROJECTOR)
    edit_event(event=event, actor=None, announcement="Herbata!")
    expect(page.get_by_text("Herbata!")).to_be_visible()
    assert page.locator("table").bounding_box()["height"] > 0.8 * PROJECTOR[1]
    assert page.evaluate(SMALLEST_NAME) > 1 / 20
    assert page.evaluate(UNREADABLE_WORDS, "#stage") == []


def test_no_name_is_broken_on_a_phone(open_page, live_server, organiser):
    event = EventFactory(rounds=1, full_names=True)
    long_named_crowd(event, 4)
    play_to_the_end(event)
    page = open_page(live_server.url, size=PHONE, client=organiser, locale="pl-PL")
    for address in (at("tables", event), at("public", event), at("players", event), at("player", event, 4)):
        page.goto(live_server.url + address)
        page.evaluate(WIDE_FONT)
        assert page.evaluate(UNREADABLE_WORDS, "main") == [], address
        assert not page.evaluate(
            "[...document.querySelectorAll('.table-responsive')].some((t) => t.scrollWidth > t.clientWidth)"
        ), address


def test_the_projector_comes_back_with_the_public_pages(open_page, live_server, event):
    page = open_page(live_server.url + at("screen", event), size=PROJECTOR)
    edit_event(event=event, actor=None, public_pages=False)
    expect(page.get_by_role("heading", name="The public pages are off for now")).to_be_visible()
    edit_event(event=event, actor=None, public_pages=True)
    expect(page.get_by_role("heading", name="Welcome!")).to_be_visible()


def test_the_screens_page_keeps_up_and_keeps_a_half_typed_message(open_page, live_server, organiser):
    event = EventFactory(games=1, rounds=1)
    crowd(event, 2)
    reveal(event=event, actor=None, count=0)
    page = open_page(live_server.url + at("screens", event), client=organiser)
    page.get_by_label("Message on the screens").fill("Zaraz")
    play_to_the_end(event)
    expect(page.get_by_role("button", name="Reveal the next")).to_be_visible()
    expect(page.get_by_label("Message on the screens")).to_have_value("Zaraz")
    page.get_by_role("button", name="Reveal the next").click()
    expect(page.locator("#ceremony .chip")).to_have_count(1)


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
