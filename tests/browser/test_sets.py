from playwright.sync_api import expect

from tests.games.desk.test_formats import rows
from tests.games.desk.test_sets import played_in_sets
from tests.pages import at


def test_sets_take_one_click_or_are_typed_as_they_are_said(open_page, live_server, desk):
    event = played_in_sets(rounds=1)
    page = open_page(live_server.url + at("desk", event), client=desk)
    clicked, typed = (page.locator(f"#sheet-{row.pk}:not(.stale)") for row in rows(event))
    clicked.get_by_text("3:2").last.click()
    expect(clicked).to_have_count(0)
    typed.locator(".score").first.focus()
    page.keyboard.type("3:1\n")
    expect(typed).to_have_count(0)
    assert [row.outcome for row in rows(event)] == ["second:played//2,3", "first:played//3,1"]


def test_sets_are_typed_from_the_side_of_whoever_was_named(open_page, live_server, desk):
    event = played_in_sets(rounds=1)
    page, row = open_page(live_server.url + at("desk", event), client=desk), rows(event)[0]
    page.keyboard.type(str(row.facts.players[1]))
    page.locator("#found [data-opens]").click()
    page.keyboard.type("31\n")
    expect(page.locator(f"#sheet-{row.pk}:not(.stale)")).to_have_count(0)
    assert rows(event)[0].outcome == "second:played//1,3"
