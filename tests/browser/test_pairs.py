"""An evening of pairs, from the door to the diplomas."""

from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.test_door import type_fields
from tests.browser.waiting import skip_wait
from tests.factories import FIRST_NAMES, LAST_NAMES, event_of_lineups, lineup_of
from tests.formats import play_on
from tests.pages import at
from tests.playing import evening

NAMES = [f"{FIRST_NAMES[n % 11]} {LAST_NAMES[n % 13]}" for n in range(15)]


def fill_in(page, place, *texts, age="18 or over", ticks=()):
    person = page.get_by_role("group", name=f"Person {place}")
    person.get_by_label("First name").focus()
    type_fields(page, *texts)
    for label in (age, *ticks, "Acceptance of the rules", "Data for organising"):
        person.get_by_label(label).check()


def test_nine_pairs_three_of_them_drawn_go_from_the_door_to_their_diplomas(open_page, live_server, organiser):
    event = event_of_lineups(preset="groups")
    for names in [*zip(NAMES[:5], NAMES[5:10], strict=True), *zip(NAMES[10:])]:
        lineup_of(event, *names, here=False)

    page = open_page(live_server.url + at("new_person", event), client=organiser)
    fill_in(page, 1, "Halina", "Żak", "500000003")
    fill_in(page, 2, "Zosia", age="Under 18", ticks=["Same family", "Guardian's approval"])
    page.get_by_label("Name of the pair").fill("Orły")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Orły: saved and checked in")
    fill_in(page, 1, "Piotr", "Wiśniewski")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("waits for partners")
    assert not violations(page)

    page.goto(live_server.url + at("people", event))
    page.get_by_role("searchbox").fill(NAMES[5])
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("button", name="Check in", exact=True).click()
    expect(page.locator("#counts")).to_contain_text("2 of 12")
    page.get_by_role("searchbox").fill("")
    expect(page.locator("tbody tr")).to_have_count(12)
    page.get_by_label("Tick several people").check()
    page.get_by_label("Everyone shown").check()
    page.get_by_role("button", name="Check them in").click()
    page.get_by_role("button", name="Confirm").click()

    page.get_by_role("link", name="Draw the partners").click()
    expect(page.locator("form.next li")).to_have_count(3)
    page.get_by_role("button", name="Confirm the draw").click()
    page.get_by_role("link", name="Go to the list of people").click()
    expect(page.locator("#counts")).to_contain_text("9 of 9")

    page.goto(live_server.url + at("desk", event))
    page.get_by_role("link", name="Draw the groups").click()
    page.get_by_role("button", name="Confirm the draw").click()
    expect(page.locator(".match").first).to_contain_text("Group")
    play_on(event)
    groups, bracket = evening(event).state.record.games[0].stages
    assert (sum(map(len, groups.groups)), len(bracket.seeds)) == (9, 2 * len(groups.groups))
    skip_wait(page)
    expect(page.locator("#verdict")).to_contain_text("The results are final")

    page.goto(live_server.url + at("diplomas", event, query="for=everyone"))
    holders = [" ".join(name.split()) for name in page.locator(".diploma .holder").all_inner_texts()]
    assert sorted(holders) == sorted([*NAMES, "Halina Żak", "Zosia Żak", "Piotr Wiśniewski"])
    expect(page.locator(".diploma", has_text="Orły")).to_have_count(2)
