from playwright.sync_api import expect

from tests.factories import EventFactory, crowd
from tests.formats import play_on


def test_a_table_pastes_as_a_table_without_the_clipboard_api(live_server, organiser, open_page):
    event = EventFactory(games=2, rounds=2, counted_games=1)
    crowd(event, 4)
    play_on(event)
    page = open_page(f"{live_server.url}/staff/{event.slug}/afterwards/", client=organiser)
    page.evaluate("delete Navigator.prototype.clipboard")

    page.get_by_role("button", name="Copy the table").first.click()

    expect(page.get_by_text("Copied")).to_be_visible()
    page.goto("data:text/html,<div contenteditable>")
    page.locator("div").press("Control+V")
    expect(page.locator("table tbody tr")).to_have_count(4)
    expect(page.locator("td b").first).to_have_text("Anna N.")
