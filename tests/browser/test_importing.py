import pytest
from django.urls import reverse

from tests.browser.axe import load_axe, violations
from tests.browser.conftest import DESK, PHONE
from tests.registration.importing.helpers import LISTS


def assert_usable(page):
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("size", [DESK, PHONE])
def test_a_list_is_uploaded_corrected_and_imported(live_server, open_page, door, event, size):
    page = open_page(live_server.url + reverse("import", args=[event.slug]), client=door, size=size)
    load_axe(page)
    page.reload()
    assert_usable(page)
    page.get_by_label("A file").set_input_files(LISTS / "problems.csv")
    page.get_by_role("button", name="Show the preview").click()

    page.get_by_label("Which game is “Szachy”?").select_option("-")
    assert_usable(page)
    page.get_by_label("Row with the headings").press("Enter")
    page.get_by_role("button", name="Import 4 sign-ups").wait_for()
    page.locator("#row-5").get_by_role("button", name="Correct").click()
    page.get_by_label("Phone (optional)").fill("500 000 012")
    assert_usable(page)
    page.get_by_label("Phone (optional)").press("Enter")
    page.get_by_text("corrected by hand").wait_for()
    confirm = page.get_by_role("button", name="Import 4 sign-ups")
    assert not event.people.exists()
    confirm.click()

    page.get_by_text("4 sign-ups were imported.").wait_for()
    assert event.people.count() == 4
    assert event.people.get(last_name="Król").phone == "+48500000012"
    page.go_back()
    page.get_by_role("button", name="Show the preview").wait_for()
