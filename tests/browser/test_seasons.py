"""A season on the projector, and at the door."""

import pytest
from playwright.sync_api import expect

from registration.services.consents import give_consent
from registration.services.signup import edit_person
from standings.seasons.views import paging
from tests import pages
from tests.browser.conftest import PROJECTOR
from tests.browser.fitting import FIRST_NAMES, LAST_NAMES, UNREADABLE_WORDS, WIDE_FONT
from tests.browser.waiting import skip_wait
from tests.factories import EventFactory
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, at, entry, played, season_of
from tournament.events.services import edit_event

# In one go, so that neither a poll nor the rotation comes between.
EACH_SLIDE = """() => [...document.querySelectorAll(".slide")].map((slide) => {
    dispatchEvent(new Event("resize"));
    const faults = slide.hidden ? ["not shown"] : (%s)("#stage");
    slide.remove();
    return faults;
})"""


def test_every_name_is_whole_on_the_projector(open_page, live_server):
    people = [f"{first.split()[0]} {last}" for first in FIRST_NAMES for last in LAST_NAMES]
    teams = dict.fromkeys(people, "Szkoła Podstawowa nr 2 im. Marii Konopnickiej w Sierpcu")
    events = [played(f"Turniej {n}", *(people * 2)[2 * n :][:6], teams=teams) for n in range(10)]
    for event in events:
        for person in event.people.all():
            give_consent(person=person, actor=None, kind="promotion", how="paper")
        edit_event(event=event, actor=None, full_names=True)
    season = season_of(
        *events, name="Grand Prix Ziemi Sierpeckiej w warcabach stupolowych", counting="best", how_many=2
    )
    for size in (PROJECTOR, (1024, 768)):
        page = open_page(live_server.url + at("season_screen", season), size=size)
        expect(page.locator("#stage")).to_contain_text("Wiśniewska-Wojciechowska")
        page.evaluate(WIDE_FONT)
        assert page.evaluate(EACH_SLIDE % UNREADABLE_WORDS) == [[], []], size


def test_the_door_finds_a_returning_player_and_the_season_follows(open_page, live_server, door):
    first, event = played("Styczeń", ANNA, BARTEK), EventFactory()
    season = season_of(first, event)
    phone = open_page(live_server.url + at("season_public", season))
    page = open_page(live_server.url + pages.at("new_person", event), client=door)
    page.get_by_label("Played in this season before?").press_sequentially("now")
    expect(page.locator("#returning-found b")).to_have_text([ANNA])
    page.get_by_role("link", name="Fill in the form").click()
    expect(page.get_by_label("Surname")).to_have_value("Nowak")
    edit_person(person=entry(first, ANNA), actor=None, hidden=True)
    skip_wait(phone)
    expect(phone.locator("tbody th")).to_have_text(["name hidden", "Bartek L."])


@pytest.mark.parametrize(
    ("route", "names"), [("season_public", "tbody th"), ("season", "tbody th"), ("season_people", ".everyone a")]
)
def test_a_search_in_a_long_table_is_in_no_address(open_page, live_server, organiser, monkeypatch, route, names):
    monkeypatch.setattr(paging, "PAGE_SIZE", 1)
    season = season_of(played("Luty", BARTEK, ANNA, CELINA, "Anna Sowa"))
    page = open_page(live_server.url + at(route, season), client=organiser)
    visited = []
    page.on("framenavigated", lambda frame: visited.append(frame.url))

    page.get_by_role("searchbox").fill("anna")
    page.keyboard.press("Enter")
    expect(page.locator(names)).to_contain_text(["Anna N"])
    page.locator("a[href*='page=2']").click()
    expect(page.locator(names)).to_contain_text(["Anna S"])
    page.reload()
    expect(page.locator(names)).to_contain_text(["Anna S"])
    page.get_by_role("link", name="Show everyone").click()

    expect(page.locator(names)).to_contain_text(["Bartek L"])
    expect(page.get_by_role("searchbox")).to_have_value("")
    assert visited
    assert not [address for address in visited if "q=" in address]
