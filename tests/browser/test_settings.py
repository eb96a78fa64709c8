from tests.pages import at
from tournament.models import Event


def test_a_start_typed_without_an_hour_is_held_back_until_it_is_whole(open_page, live_server, organiser, event):
    page = open_page(live_server.url + at("details", event), client=organiser)
    start, save = page.locator("[name=starts_at]"), page.get_by_role("button", name="Save")
    start.focus()
    page.keyboard.type("11112040")
    save.click()
    assert start.evaluate("box => box.validationMessage").startswith("Give the whole date and the time")
    assert event.history.count() == 1
    start.fill("2040-11-11T17:00")
    save.click()
    page.get_by_text("Saved.").wait_for()
    assert Event.objects.get().starts_at.year == 2040
