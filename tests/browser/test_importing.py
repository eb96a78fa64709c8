import pytest
from django.urls import reverse

from tests.browser.axe import violations
from tests.browser.conftest import DESK, PHONE, viewport
from tests.registration.importing.helpers import LISTS


def assert_usable(page):
    assert violations(page, contrast=page.viewport_size == viewport(DESK)) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("size", [DESK, PHONE])
def test_a_list_is_uploaded_corrected_and_imported(live_server, open_page, door, event, size):
    page = open_page(live_server.url + reverse("import", args=[event.slug]), client=door, size=size)
    assert_usable(page)
    page.get_by_label("A file").set_input_files(LISTS / "problems.csv")
    page.get_by_role("button", name="Show the preview").click()

    page.get_by_label("Which game is “Szachy”?").select_option("-")
    assert_usable(page)
    page.get_by_text("How the columns are read").click()
    page.get_by_label("Row with the headings").press("Enter")
    page.get_by_role("button", name="Import 4 sign-ups").wait_for()
    page.locator("#row-5 summary").click()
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


def paste(page, text):
    page.get_by_label("Or pasted text").fill(text)
    page.get_by_role("button", name="Show the preview").click()
    page.get_by_role("heading", name="Preview of the import").wait_for()


def test_clean_rows_are_a_line_each_and_fit_about_one_screen(live_server, open_page, door, event):
    page = open_page(live_server.url + reverse("import", args=[event.slug]), client=door)
    surnames = ("Żak", "Sroka", "Wilk", "Czajka", "Gawron", "Nowak", "Zięba")
    people = [f"{first};{last};all;tak;30" for first in ("Iga", "Marek", "Zofia") for last in surnames]
    paste(page, "\n".join(["Imię;Nazwisko;Gry;RODO;Wiek", *people]))

    last = page.locator("#row-22").bounding_box()
    assert last["y"] + last["height"] < 1.15 * DESK[1]
    assert page.locator(".newcomers button:visible").count() == 0
    page.locator("#row-22 summary").click()
    page.get_by_role("button", name="Leave out").click()
    page.get_by_role("button", name="Import 20 sign-ups").wait_for()


def test_an_answer_is_imported_at_the_first_press_without_scripts(live_server, open_page, door, event):
    page = open_page(live_server.url + reverse("import", args=[event.slug]), client=door)
    refused = []
    page.route("**/*.js", lambda route: refused.append(route.abort()))
    page.reload()
    paste(page, "Imię;Nazwisko;Gry\nIga;Żak;all, szachy\nJan;Kot;all, szachy")

    page.get_by_label("Which game is “szachy”?").select_option("-")
    page.get_by_role("button", name="Import with these answers").click()

    page.get_by_text("2 sign-ups were imported.").wait_for()
    assert event.people.count() == 2
    assert refused, "the scripts came from the cache"
