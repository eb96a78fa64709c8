from playwright.sync_api import expect

from tests.factories import arrive


def test_only_a_browser_without_margin_boxes_is_told_about_headers(live_server, organiser, open_page, event):
    arrive(event)
    page = open_page(f"{live_server.url}/staff/{event.slug}/printouts/check-in/", client=organiser)
    hint = page.get_by_text("adds its own header and footer")
    expect(hint).to_be_hidden()

    page.add_init_script("delete window.CSSMarginRule")
    page.reload()
    expect(hint).to_be_visible()
    page.emulate_media(media="print")
    expect(hint).to_be_hidden()
