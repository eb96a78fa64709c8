from playwright.sync_api import expect

from tests.pages import at


def test_switching_language_keeps_what_was_typed_even_in_a_form_that_was_refused(open_page, live_server, door, event):
    page = open_page(live_server.url + at("new_person", event), client=door)
    page.get_by_label("First name").fill("Małgorzata")
    page.get_by_label("18 or over").check()
    page.get_by_label("Warcaby").uncheck()

    page.get_by_role("link", name="Polski").click()

    expect(page.get_by_label("Imię", exact=False).first).to_have_value("Małgorzata")
    expect(page.get_by_label("Warcaby")).not_to_be_checked()
    page.locator("[name=phone]").fill("12")
    page.get_by_role("button", name="Zapisz").first.click()
    expect(page.locator("[name=phone].is-invalid")).to_be_visible()

    page.get_by_role("link", name="English").click()

    expect(page.get_by_label("First name")).to_have_value("Małgorzata")
    expect(page.get_by_label("18 or over")).to_be_checked()
    expect(page.get_by_label("Warcaby")).not_to_be_checked()
    assert page.evaluate("sessionStorage.length") == 0
