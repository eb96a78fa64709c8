from datetime import timedelta

from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_printouts import SPILLS, printed_pages
from tests.browser.waiting import skip_wait
from tests.factories import EventFactory, crowd
from tests.pages import at
from tests.pictures import give_branding
from tests.playing import play_to_the_end
from tournament.events.services import edit_event


def test_the_fullest_poster_keeps_to_its_sheet(live_server, organiser, open_page):
    event = EventFactory(name="W" * 200, place="Sala " * 40, contact="k" * 200, organiser="Dom " * 50, fee=5)
    for number in range(10):
        event.categories.create(name=f"Kategoria numer {number} dla wszystkich", fee=number)
        event.games.create(name=f"Gra {number} " * 9)
    give_branding(event)

    page = open_page(live_server.url + at("poster", event), client=organiser, locale="pl")

    room = page.wait_for_selector("[data-fitted]")
    assert room.evaluate("room => room.scrollHeight <= room.clientHeight + 1 && room.scrollWidth <= room.clientWidth")
    assert (printed_pages(page), page.locator(".sheet").evaluate(SPILLS)) == (1, False)


def test_the_default_evening_goes_from_its_poster_to_its_article(live_server, organiser, open_page):
    event = EventFactory(starts_at=timezone.localtime() + timedelta(days=28), place="Sala lustrzana", contact="600 100")
    page = open_page(live_server.url + at("home", event), client=organiser)
    phase = page.locator("[aria-current=step] h2")
    expect(phase).to_have_text("Announcing")

    page.get_by_role("link", name="Announce the event").click()
    expect(page.locator("[data-fitted]")).to_contain_text("Sala lustrzana")
    assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
    assert printed_pages(page) == 1

    page.get_by_role("link", name="Picture and text to post").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the picture").click()
    assert Image.open(download.value.path()).size == (1080, 1350)
    page.get_by_role("button", name="Copy the text").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    post = page.get_by_label("A text to go with it")
    post.fill("")
    post.press("ControlOrMeta+v")
    assert "Where: Sala lustrzana" in post.input_value()

    page.get_by_role("link", name="Overview").click()
    crowd(event, 8)
    skip_wait(page)
    expect(phase).to_have_text("Sign-ups")
    edit_event(event=event, actor=None, starts_at=timezone.now())
    skip_wait(page)
    expect(phase).to_have_text("On the day")
    play_to_the_end(event)
    skip_wait(page)
    expect(phase).to_have_text("Afterwards")

    page.get_by_role("link", name="Publish the results").click()
    for fact in (event.name, "Sala lustrzana", "8 people", "Anna N"):
        expect(page.locator("#article")).to_contain_text(fact)
    expect(page.locator(".podium-picture")).to_have_js_property("naturalWidth", 1200)
