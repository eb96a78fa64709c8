"""A season on the projector, and at the door."""

import pytest
from playwright.sync_api import expect

from registration.services.consents import give_consent
from registration.services.signup import edit_person
from tests import pages
from tests.browser.conftest import PROJECTOR
from tests.browser.fitting import FIRST_NAMES, LAST_NAMES, UNREADABLE_WORDS, WIDE_FONT
from tests.factories import EventFactory
from tests.standings.seasons.cast import ANNA, BARTEK, at, entry, played, season_of
from tournament.events.services import edit_event

# In one go, so that neither a poll nor the rotation comes between.
EACH_SLIDE = """() => [...document.querySelectorAll(".slide")].map((slide) => {
    dispatchEvent(new Event("resize"));
    const faults = slide.hidden ? ["not shown"] : (%s)("#stage");
    slide.remove();
    return faults;
})"""


@pytest.mark.parametrize("size", [PROJECTOR, (1024, 768)])
def test_every_name_is_whole_on_the_projector(open_page, live_server, size):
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
    page = open_page(live_server.url + at("season_screen", season), size=size)
    expect(page.locator("#stage")).to_contain_text("Wiśniewska-Wojciechowska")
    page.evaluate(WIDE_FONT)
    assert page.evaluate(EACH_SLIDE % UNREADABLE_WORDS) == [[], []]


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
    expect(phone.locator("tbody th")).to_have_text(["name hidden", "Bartek L."])
