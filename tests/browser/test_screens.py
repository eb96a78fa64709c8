"""The projector, and a player's phone."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.services.rounds import draw_first_rounds
from games.setup.services import edit_game
from standings.screens.services import reveal
from tests.browser.axe import violations
from tests.browser.conftest import PHONE, PROJECTOR, viewport
from tests.browser.fitting import UNREADABLE_WORDS, WIDE_FONT, give_long_names, long_named_crowd
from tests.browser.waiting import skip_wait
from tests.factories import EventFactory, crowd
from tests.formats import CHESS, KNOCK_OUT, event_of, play_on
from tests.pages import at
from tests.playing import draw, match_of, play_game, play_to_the_end, settle_ties, win
from tests.stages import staged_event
from tournament.events.services import edit_event

SMALL_PROJECTOR, WIDE_PROJECTOR = (1024, 768), (1280, 720)
# The smallest name, as a share of the screen's height.
SMALLEST_NAME = """() => Math.min(...[...document.querySelectorAll(".slide:not([hidden]) :is(tbody th, .name, .who)")]
    .map((name) => parseFloat(getComputedStyle(name).fontSize))) / innerHeight"""
MEASURE_EVERY_SLIDE = f"""async (html) => {{
    const found = [], fresh = new DOMParser().parseFromString(html, "text/html");
    const script = (name) => import(new URL(name, document.querySelector("script[src*=screen]").src));
    const {{ fit }} = await script("fit.js"), {{ cutIntoPages, showPage }} = await script("pages.js");
    document.getElementById("stage").replaceChildren(...fresh.getElementById("stage").children);
    const slides = document.querySelectorAll(".slide");
    for (const slide of slides) {{
        for (const other of slides) other.hidden = other !== slide;
        const list = slide.querySelector("[data-list]"), cut = list ? cutIntoPages(list) : {{ pages: 1 }};
        for (let page = 0; page < cut.pages; page += 1) {{
            if (list) showPage(list, cut, page);
            fit(document);
            const {{ key }} = slide.dataset, isList = Boolean(list || slide.querySelector(".groups"));
            found.push({{ key, isList, cut: ({UNREADABLE_WORDS})("#stage"), smallest: ({SMALLEST_NAME})() }});
        }}
    }}
    return found;
}}"""
# Only the test turns the slides, fits them and brings new ones: loading the page each time would take far longer.
STAND_STILL = """
    window.setInterval = () => {};
    window.fetch = () => new Promise(() => {});
    addEventListener("resize", (event) => event.stopImmediatePropagation());
"""
# Turns the views as the projector's own timer would, and reports each.
HOLD_THE_TIMER = "window.setInterval = (turn, ms) => { if (ms === 12000) window.turn = turn; }"
WATCH = """(views) => Array.from({ length: views }, () => {
    const slide = document.querySelector(".slide:not([hidden])"), box = slide.querySelector("[data-list]");
    const names = [...box.querySelectorAll("tbody th")].filter((name) => name.checkVisibility());
    const view = {
        key: slide.dataset.key,
        page: parseInt(slide.querySelector("[data-page]").textContent || "1"),
        players: names.map((name) => Number(name.parentElement.dataset.key)),
        pixels: parseFloat(getComputedStyle(names[0]).fontSize),
    };
    turn();
    return view;
})"""


@pytest.fixture
def event(live_server):
    return EventFactory(games=2)


def showing(page):
    slide = page.locator(".slide:visible")
    return f"{slide.get_attribute('data-key')} {slide.locator('[data-page]').inner_text()}"


def watch(open_page, address, size, views):
    return open_page(address, size=size, locale="pl", script=HOLD_THE_TIMER).evaluate(WATCH, views)


@pytest.mark.parametrize(("players", "size"), [(37, SMALL_PROJECTOR), (80, WIDE_PROJECTOR), (80, PROJECTOR)])
def test_every_name_comes_round_readable_and_the_top_every_two_minutes(open_page, live_server, players, size):
    event = event_of({"Szachy": CHESS, "Warcaby": {}}, players=players)
    draw_first_rounds(event=event, actor=None)
    win(event.games.first().matches.first())
    views = watch(open_page, live_server.url + at("screen", event), size, 30)
    assert min(view["pixels"] for view in views) >= 20
    for key in ("hall", "general", "game-1", "game-2"):
        assert {n for view in views if view["key"] == key for n in view["players"]} == set(range(1, players + 1)), key
    tops = [index for index, view in enumerate(views) if (view["key"], view["page"]) == ("general", 1)]
    assert max(later - earlier for earlier, later in pairwise([0, *tops, len(views)])) * 12 <= 120


def test_with_no_general_table_the_top_of_the_game_keeps_coming_back(open_page, live_server):
    event = event_of({"Szachy": CHESS}, players=100, rules={"general": False})
    draw(event.games.get())
    win(event.games.get().matches.first())
    views = watch(open_page, live_server.url + at("screen", event), SMALL_PROJECTOR, 21)
    shown = [(view["key"], view["page"]) for view in views]
    assert all(("game-1", 1) in shown[start : start + 10] for start in range(12))


def test_forty_people_fit_one_view_with_no_scroll_bar(open_page, live_server, event):
    crowd(event, 40)
    draw_first_rounds(event=event, actor=None)
    page = open_page(live_server.url + at("screen", event), size=PROJECTOR)
    expect(page.locator(".direction:visible")).to_have_count(40)
    expect(page.locator(".new-call")).to_have_count(2 * event.games.filter(matches__board__gt=0).count())
    assert page.evaluate(UNREADABLE_WORDS, "#stage") == []
    assert page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == list(PROJECTOR)


@pytest.fixture
def projectors(open_page, live_server, client):
    """Checks an event's slides at both sizes, in Polish and a wide font, and returns their keys."""
    page = open_page("about:blank", size=PROJECTOR, script=STAND_STILL)
    sizes = [PROJECTOR, SMALL_PROJECTOR]

    def check(event):
        if page.url == "about:blank":
            page.goto(live_server.url + at("screen", event))
            page.evaluate(WIDE_FONT)
        html = client.get(at("screen", event), headers={"Accept-Language": "pl"}).text
        for width, height in sizes:
            page.set_viewport_size(viewport((width, height)))
            found = page.evaluate(MEASURE_EVERY_SLIDE, html)
            assert [one for one in found if one["cut"] or one["smallest"] <= 1 / 52] == [], width
            assert [one for one in found if one["isList"] and round(one["smallest"] * height) < 20] == [], width
        sizes.reverse()
        return list(dict.fromkeys(one["key"] for one in found))

    return check


@pytest.mark.parametrize(("groups", "slides"), [(8, 2), (6, 4), (4, 2), (2, 2)])
def test_the_groups_of_32_are_readable_several_to_a_slide(projectors, groups, slides):
    first = {"pairing": "all_play_all", "groups": groups} if groups > 4 else {"groups": groups, "rounds": 1}
    event = staged_event([first, KNOCK_OUT | {"field": 16}], players=32, settings={"scores": True})
    give_long_names(event)
    play_on(event, 2)
    assert len([key for key in projectors(event) if "stage" in key]) == slides


def test_groups_fit_a_phone_and_are_accessible(open_page, live_server):
    stages = [{"pairing": "all_play_all", "groups": 3}, KNOCK_OUT | {"field": 4}]
    event = staged_event(stages, players=9, settings={"scores": True})
    give_long_names(event)
    play_on(event, 2)
    page = open_page("about:blank", size=PHONE, locale="pl")
    for route in ("public_game", "public_cross_table", "player"):
        page.goto(live_server.url + at(route, event, 1))
        assert page.evaluate(UNREADABLE_WORDS, "main") == [], route
        assert not violations(page), route


def test_no_word_is_cut_on_any_view_from_the_welcome_to_the_podium(projectors, live_server, settings):
    settings.PUBLIC_URL = live_server.url
    name = "Międzypokoleniowy Zimowy Turniej Gier Planszowych o Puchar Burmistrza Szczebrzeszyna"
    event = EventFactory(games=2, rounds=1, podium=5, name=name)
    edit_game(game=event.games.last(), actor=None, name="Kółko i krzyżyk na dużej planszy")
    long_named_crowd(event, 20)
    assert projectors(event) == ["welcome"]
    draw_first_rounds(event=event, actor=None)
    for full_names in (False, True):
        edit_event(event=event, actor=None, announcement="Herbata czeka w sali obok. " * 7, full_names=full_names)
        assert projectors(event) == ["hall", "general", "game-1", "game-2"]
    for game in event.games.all():
        play_game(game)
    assert projectors(event)[0] == "throw"
    settle_ties(event)
    assert projectors(event) == ["podium 1", "general", "game-1", "game-2"]
    reveal(event=event, actor=None, count=6)
    assert projectors(event) == ["podium 1"]


def test_no_word_is_cut_in_a_bracket_of_32(projectors):
    event = event_of({"Warcaby": KNOCK_OUT}, players=32, rules={"general": False})
    play_on(event, 3)
    assert [key for key in projectors(event) if "finals" in key] == ["finals-1 1", "finals-1 2", "finals-1 3"]
    give_long_names(event)
    assert len([key for key in projectors(event) if "finals" in key]) == 5


def test_no_word_is_cut_at_tables_in_categories_or_in_teams(projectors):
    settings = {"table_size": 6, "scores": True, "rounds": 1, "finalists": 12, "tie_breaks": ["score_share", "score"]}
    event = event_of(
        {"Osadnicy z Catanu": settings},
        players=18,
        rules={"general": False},
        categories={"Dziewczęta i chłopcy z klas czwartych, piątych i szóstych": range(1, 9)},
        teams=[f"Szkoła Podstawowa nr {n} im. Marii Skłodowskiej-Curie w Szczebrzeszynie" for n in (1, 2, 3)],
    )
    give_long_names(event)
    play_on(event, 1)
    assert {"hall", "game-1", "game-1-category-1", "teams 1"} <= set(projectors(event))
    play_on(event)
    assert {"podium-game-1 1", "podium-game-1-category-1 1", "podium-teams 1", "finals-1 1"} <= set(projectors(event))


def test_a_few_people_fill_the_screen_and_still_do_after_an_update(open_page, live_server, event):
    crowd(event, 6)
    draw_first_rounds(event=event, actor=None)
    page = open_page(live_server.url + at("screen_view", event, "hall"), size=PROJECTOR)
    edit_event(event=event, actor=None, announcement="Herbata!")
    skip_wait(page)
    expect(page.get_by_text("Herbata!")).to_be_visible()
    assert page.locator("table").bounding_box()["height"] > 0.75 * PROJECTOR[1]
    assert page.evaluate(SMALLEST_NAME) > 1 / 20
    assert page.evaluate(UNREADABLE_WORDS, "#stage") == []


def test_no_name_is_broken_on_a_phone(open_page, live_server, organiser):
    event = EventFactory(rounds=1, full_names=True)
    long_named_crowd(event, 4)
    play_to_the_end(event)
    page = open_page(live_server.url, size=PHONE, client=organiser, locale="pl")
    for address in (at("rankings", event), at("public", event), at("players", event), at("player", event, 4)):
        page.goto(live_server.url + address)
        page.evaluate(WIDE_FONT)
        assert page.evaluate(UNREADABLE_WORDS, "main") == [], address
        assert not page.evaluate(
            "[...document.querySelectorAll('.table-responsive')].some((t) => t.scrollWidth > t.clientWidth)"
        ), address


def test_no_name_is_broken_in_a_bracket_or_a_cross_table_on_a_phone(open_page, live_server):
    event = event_of({"Szachy": CHESS | {"rounds": 1, "finalists": 8}}, players=8, rules={"general": False})
    give_long_names(event)
    play_on(event)
    page = open_page("about:blank", size=PHONE, locale="pl")
    for route, part in (("public_game", ".bracket"), ("public_cross_table", ".cross")):
        page.goto(live_server.url + at(route, event, 1))
        page.evaluate(WIDE_FONT)
        expect(page.locator(part)).to_contain_text("Brzęczyszczykiewicz")
        assert page.evaluate(UNREADABLE_WORDS, part) == [], route
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0], route


def test_the_projector_comes_back_with_the_public_pages(open_page, live_server, event):
    page = open_page(live_server.url + at("screen", event), size=PROJECTOR)
    edit_event(event=event, actor=None, public_pages=False)
    skip_wait(page)
    expect(page.get_by_role("heading", name="The public pages are off for now")).to_be_visible()
    edit_event(event=event, actor=None, public_pages=True)
    skip_wait(page)
    expect(page.get_by_role("heading", name="Welcome!")).to_be_visible()


def test_the_screens_page_keeps_up_and_keeps_a_half_typed_message(open_page, live_server, organiser):
    event = EventFactory(games=1, rounds=1)
    crowd(event, 2)
    reveal(event=event, actor=None, count=0)
    page = open_page(live_server.url + at("screens", event), client=organiser)
    page.get_by_label("Message on the screens").fill("Zaraz")
    play_to_the_end(event)
    skip_wait(page)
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
    hall = ["hall 1/2", "hall 2/2"]
    assert seen == [*hall, "general 1/2", *hall, "general 2/2", *hall, "game-1 1/2", *hall, "general 1/2"]

    for _view in range(2):
        page.clock.fast_forward(12_000)
    page.evaluate("document.querySelector('.slide:not([hidden])').untouched = true")
    win(match_of(anna, game))
    edit_event(event=event, actor=None, announcement="Herbata!")
    page.clock.run_for(1000)
    while "Herbata!" not in page.locator("footer").first.inner_text():
        page.clock.run_for(200)
        page.wait_for_timeout(200)
    assert (showing(page), page.locator(".slide:visible").evaluate("slide => slide.untouched")) == ("hall 2/2", True)


@pytest.mark.parametrize(("route", "size"), [("screen", PROJECTOR), ("public", PHONE)])
def test_out_of_reach_a_screen_keeps_its_table_says_so_and_recovers(open_page, live_server, event, route, size):
    crowd(event, 4)
    draw(event.games.first())
    page = open_page(live_server.url + at(route, event), size=size)
    page.context.set_offline(True)
    skip_wait(page)
    expect(page.get_by_text("may be out of date")).to_be_visible()
    expect(page.get_by_text("Anna N.").first).to_be_visible()
    edit_event(event=event, actor=None, announcement="Herbata!")
    page.context.set_offline(False)
    skip_wait(page)
    expect(page.get_by_text("Herbata!")).to_be_visible()
    expect(page.get_by_text("may be out of date")).to_be_hidden()


def test_a_phone_picks_its_name_once_and_is_told_where_to_go(open_page, live_server, event):
    crowd(event, 2)
    page = open_page(live_server.url + at("players", event), size=PHONE)
    page.get_by_role("link", name="Bartek L.").click()
    draw(event.games.first())
    skip_wait(page)
    expect(page.locator(".now")).to_contain_text("board 1")
    page.goto(live_server.url + at("players", event), wait_until="commit")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Bartek L.")
    page.get_by_role("link", name="Someone else").click()
    expect(page.get_by_role("link", name="Anna N.")).to_be_visible()
