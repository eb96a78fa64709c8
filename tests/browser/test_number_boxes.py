"""A number box keeps what is typed, so that 7,5 is refused and not saved as 75."""

import pytest
from playwright.sync_api import expect

from games.services.rounds import draw_first_rounds
from tests.formats import WORDS, event_of
from tests.pages import at
from tests.playing import evening


@pytest.mark.parametrize("typed", ["7,3", "7 5"])
def test_a_score_that_is_neither_whole_nor_a_half_is_refused_and_stays_in_its_box(open_page, live_server, desk, typed):
    event = event_of({"Scrabble": WORDS}, players=2)
    draw_first_rounds(event=event, actor=None)
    page = open_page(live_server.url + at("desk", event), client=desk)
    box = page.locator(".sheet .score").first
    box.press_sequentially(f"{typed}\n")
    page.keyboard.type("10\n")
    expect(page.locator("#notices")).to_contain_text("a score is a whole number")
    expect(box).to_have_value(typed)
    assert evening(event).state.matches[0].facts.is_open


@pytest.mark.parametrize(("route", "name"), [("game", "boards"), ("game_rules", "rounds")])
def test_a_setting_that_is_not_whole_is_refused(open_page, live_server, organiser, event, route, name):
    game = event.games.first()
    page = open_page(live_server.url + at(route, event, game.pk), client=organiser)
    page.locator("details.shared").evaluate_all("all => all.forEach(folded => folded.open = true)")
    box = page.locator(f"input[name={name}]")
    box.clear()
    box.press_sequentially("1,0\n")
    expect(page.get_by_text("Enter a whole number")).to_be_visible()
    after = event.games.first()
    assert (after.boards, after.rules) == (game.boards, game.rules)
