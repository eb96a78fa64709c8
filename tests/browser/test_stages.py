"""A game in stages, at the desk."""

from msgspec.structs import replace
from playwright.sync_api import expect

from games.outcomes import full_outcome
from tests.browser.waiting import skip_wait
from tests.formats import enter, play_on
from tests.pages import at
from tests.playing import evening
from tests.stages import staged_event

STAGES = [{"pairing": "all_play_all", "groups": 2, "tie_breaks": ["direct"]}, {"pairing": "knock_out", "field": 4}]


def tick(page, *players):
    for player in players:
        page.locator(f"[name=pick][value='{player}']").check()
    page.get_by_role("button", name="Swap the two ticked").click()


def test_ten_players_go_from_the_groups_through_a_throw_to_the_final(open_page, live_server, desk):
    event = staged_event(stages=STAGES, players=10, seeded=range(1, 11))
    page = open_page(live_server.url + at("desk", event), client=desk)
    page.get_by_role("link", name="Draw the groups").click()
    expect(page.locator("fieldset")).to_have_count(2)
    tick(page, 9, 10)
    expect(page.get_by_text("Swapped:")).to_be_visible()
    page.get_by_role("button", name="Confirm the draw").click()
    expect(page.locator(".match").first).to_contain_text("Group")
    state = evening(event).state
    assert list(map(sorted, state.record.games[0].stage.groups)) == [[1, 4, 5, 8, 10], [2, 3, 6, 7, 9]]

    # The lower number wins, but 5 beats 1, so that 1, 4 and 5 beat each other in a ring.
    for row in state.matches:
        winner = 5 if row.facts.pair == (1, 5) else min(row.facts.pair)
        enter(event, row, full_outcome(replace(row.facts, winner=winner, how="played")))
    skip_wait(page)
    page.get_by_role("link", name="Finals: a throw first").click()
    expect(page.locator(".next")).to_contain_text("group A")
    expect(page.locator("[data-key=through] li")).to_have_count(2)
    for player, pips in {1: 2, 4: 6, 5: 4}.items():
        page.locator(f"[name=player_{player}]").fill(str(pips))
    page.get_by_role("button", name="Save the throw").click()
    expect(page.locator("[data-key=through]")).to_contain_text("parted by dice")
    page.get_by_role("button", name="Confirm the draw").click()
    expect(page.locator(".match")).to_have_count(2)
    assert {row.facts.pair for row in evening(event).state.open_matches} == {(3, 4), (2, 5)}

    play_on(event, 1)
    skip_wait(page)
    expect(page.locator(".match")).to_have_count(1)
    page.locator(".match button.first").click()
    expect(page.locator(".match:not(.stale)")).to_have_count(0)
    skip_wait(page)
    expect(page.locator("#verdict")).to_contain_text("The results are final")
