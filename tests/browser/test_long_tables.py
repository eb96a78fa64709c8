"""A table that is too long for a page, or too wide for a phone, can still be read."""

import shutil
import subprocess

import pytest

from tests.browser.conftest import PHONE
from tests.formats import CHESS, LEAGUE, TABLES, event_of, play_on
from tests.pages import at

OUT_OF_SIGHT = """cells => cells.filter(cell => {
    cell.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const box = cell.getBoundingClientRect();
    return cell.closest(".table-responsive").scrollLeft || box.right > innerWidth
        || !cell.contains(document.elementFromPoint(box.right - 2, box.top + box.height / 2));
}).length"""


@pytest.mark.parametrize("rules", [CHESS | {"rounds": 7}, LEAGUE, TABLES | {"rounds": 4}])
def test_a_phone_shows_every_round_of_a_cross_table(live_server, open_page, rules):
    event = event_of({"Gra": rules}, players=8)
    play_on(event)

    page = open_page(live_server.url + at("public_cross_table", event, 1), size=PHONE, locale="pl")

    assert page.locator(".cross td").count() >= 8 * 5
    assert page.locator(".cross td").evaluate_all(OUT_OF_SIGHT) == 0


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")
def test_every_page_of_a_printout_says_what_it_is(live_server, organiser, open_page):
    event = event_of({"Szachy": CHESS}, players=60, rules={"general": False})
    play_on(event, 3)

    tab = open_page(live_server.url + "/healthz", client=organiser, locale="pl")

    def pages(route):
        tab.goto(live_server.url + at(route, event))
        pdf = tab.pdf(prefer_css_page_size=True)
        text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
        return text.lower().split("\f")[:-1]

    pairings = pages("pairings")
    assert len(pairings) >= 4
    assert all("szachy" in page and "runda 2" in page for page in pairings)
    for route in ("check_in_list", "fallback_sheet", "protocol"):
        printed = pages(route)
        assert len(printed) > 1
        assert all("puchar" in page for page in printed), route
    assert all("szachy" in page for page in printed if "nowak" in page)
