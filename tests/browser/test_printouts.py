import re

import pytest

from games.setup.services import edit_game
from tests.browser.axe import violations
from tests.browser.conftest import PHONE, viewport
from tests.browser.fitting import UNREADABLE_WORDS, WIDE_FONT, give_long_names
from tests.factories import EventFactory, arrive, crowd
from tests.formats import CHESS, KNOCK_OUT, TABLES, event_of, play_on
from tests.pictures import give_branding
from tests.playing import draw, play_game, play_to_the_end

A4_IN_POINTS = (595, 842)
PRINTOUTS = [
    "consent/",
    "check-in/",
    "pairings/",
    "fallback/",
    "rules/?for=games",
    "hall-poster/",
    "protocol/",
    "diplomas/",
]
# The last thing on the sheet has left the frame, which is 15 mm from the edge.
SPILLS = """sheet => sheet.scrollWidth > sheet.clientWidth + 1
    || sheet.getBoundingClientRect().bottom - sheet.lastElementChild.getBoundingClientRect().bottom < 15 * 96 / 25.4"""


@pytest.fixture
def paper(live_server, organiser, open_page, settings):
    """Opens a printout, each in the same tab."""
    settings.PUBLIC_URL, page = "http://hall.test:8000", None

    def open_(event, path):
        nonlocal page
        address = f"{live_server.url}/staff/{event.slug}/printouts/{path}"
        if page:
            page.goto(address)
        else:
            page = open_page(address, client=organiser, locale="pl")
        return page

    return open_


def printed_pages(page):
    """Chromium leaves each page's dictionary uncompressed."""
    pdf = page.pdf(prefer_css_page_size=True)
    sizes = [(round(float(w)), round(float(h))) for w, h in re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)]
    assert set(sizes) == {A4_IN_POINTS}
    return len(sizes)


def test_an_evening_of_37_takes_no_more_paper_than_it_should(paper):
    event = EventFactory(games=1, organiser="Dom Kultury „Pod Lipami”, ul. Lipowa 1", contact="biuro@example.pl")
    crowd(event, 37)
    draw(event.games.get())
    expected = {
        "consent/": 1,
        "consent/?person=1": 1,
        "check-in/": 2,
        "pairings/": 2,
        "fallback/": 3,
        "hall-poster/": 1,
    }

    assert {path: printed_pages(paper(event, path)) for path in expected} == expected


def test_rules_cards_go_two_to_a_page(paper, event):
    for game in event.games.all():
        edit_game(game=game, actor=None, boards=2, time_limit=20)

    assert printed_pages(paper(event, "rules/")) == 4


def test_each_diploma_keeps_to_its_page_with_the_longest_names(paper):
    event = EventFactory(games=1, rounds=1, name="Turniej " * 25, organiser="Dom " * 50, place="Sala " * 40)
    edit_game(game=event.games.get(), actor=None, name="Gra " * 25)
    arrive(event, first_name="W" * 100, last_name="Ż" * 100)
    arrive(event)
    play_to_the_end(event)

    def check(path, count):
        page = paper(event, path)
        assert printed_pages(page) == count
        assert [sheet.evaluate(SPILLS) for sheet in page.locator(".festive").all()] == [False] * count, path

    for path, count in {"diplomas/": 3, "diplomas/?for=everyone": 2, "diplomas/?for=blank": 1}.items():
        check(path, count)
    give_branding(event)
    for path, count in {"diplomas/": 3, "diplomas/?style=formal": 3, "hall-poster/": 1}.items():
        check(path, count)


def test_a_bracket_of_16_and_a_consent_form_with_groups_keep_to_a_page_each(paper):
    groups = {"categories": {"Do 12 lat": [1], "Kobiety": [2]}, "teams": ["SP 1"], "rules": {"general": False}}
    knock_out = event_of({"Go": KNOCK_OUT}, players=16, slug="go", **groups)
    give_long_names(knock_out)
    play_on(knock_out, 2)
    chess = event_of({"Szachy": CHESS | {"finalists": 4}}, players=2, slug="szachy", **groups)

    page = paper(knock_out, "bracket/")

    assert (printed_pages(page), page.evaluate(UNREADABLE_WORDS, ".bracket")) == (1, [])
    assert printed_pages(paper(chess, "consent/")) == 1


def test_the_branding_cuts_no_name_on_the_projector_and_hardly_shrinks_one(live_server, open_page):
    event = event_of({"Osadnicy": TABLES}, players=24, rules={"general": False})
    give_long_names(event)
    play_on(event, 1)

    def name_size():
        page = open_page(f"{live_server.url}/e/{event.slug}/screen/", size=(1920, 1080))
        page.evaluate(WIDE_FONT)
        assert page.evaluate(UNREADABLE_WORDS, "#stage") == []
        return page.locator(".direction th").first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)")

    plain = name_size()
    give_branding(event)

    assert name_size() >= 0.9 * plain


def test_the_button_prints_the_sheets_alone_marked_as_not_final(paper, event):
    crowd(event, 2)
    page = paper(event, "protocol/")
    page.evaluate("() => { window.print = () => { document.title = 'printed' } }")

    page.locator("[data-print]").press("Enter")
    page.emulate_media(media="print")

    assert page.title() == "printed"
    shown = [part for part in (".top", "h1", ".printout .tabs", ".watermark", ".sheet") if page.is_visible(part)]
    assert shown == [".watermark", ".sheet"]


def test_every_page_passes_axe_and_fits_a_phone(paper):
    """`test_accessibility` checks their contrast."""
    event = EventFactory(games=2, rounds=1)
    crowd(event, 3)
    play_game(event.games.first())
    draw(event.games.last())

    for path in ["", *PRINTOUTS]:
        page = paper(event, path)
        page.set_viewport_size(viewport(PHONE))
        assert violations(page, contrast=False) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0], path
