from playwright.sync_api import expect

from tests.browser.conftest import PROJECTOR
from tests.browser.waiting import skip_wait
from tests.formats import KNOCK_OUT, TABLES, event_of, play_on
from tests.pages import at
from tests.playing import evening


def play_the_boards(page, event):
    """Enters every result as its match is called, with lower start numbers doing better."""
    while called := [row for row in evening(event).state.open_matches if row.board]:
        row = called[0]
        shown = page.locator(f'.board > [data-key="{row.pk}"]')
        for player in sorted(row.facts.players) if row.facts.is_table else [min(row.facts.players)]:
            shown.locator(".name, .first, .second").nth(row.facts.players.index(player)).click()
        page.mouse.move(5, 5)
        expect(shown).to_have_count(0)


def press(page, label):
    button = page.get_by_role("button", name=label)
    button.click()
    expect(button).to_have_count(0)


def throw_for(page, event):
    """Lower start numbers throw higher."""
    tied = evening(event).standings.dice_needed[0].players
    for rank, number in enumerate(sorted(tied)):
        page.get_by_label(event.people.get(number=number).name).fill(str(6 - rank))
    press(page, "Save the throw")


def test_fourteen_play_three_rounds_of_tables_and_a_final_table_beside_a_knock_out(open_page, live_server, desk):
    games = {"Osadnicy": TABLES | {"rounds": 3, "finalists": 4}, "Warcaby": KNOCK_OUT}
    event = event_of(games, players=14, rules={"general": False})
    page = open_page(live_server.url + at("desk", event), client=desk)
    page.get_by_role("link", name="Draw the bracket").click()
    press(page, "Confirm the draw")
    press(page, "Draw round 1")
    play_the_boards(page, event)
    for label in ("Draw round 2", "Draw round 3"):
        press(page, label)
        expect(page.locator(".sheet")).to_have_count(4)
        # Another desk enters these rounds.
        play_on(event, 1)
        page.mouse.move(5, 5)
        skip_wait(page)

    page.locator(".next-draw a").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Who goes through")
    if evening(event).standings.dice_needed:
        throw_for(page, event)
    expect(page.locator("ol li")).to_have_count(4)
    press(page, "Confirm the draw")
    expect(page.locator(".board .sheet")).to_contain_text("Final table")
    play_the_boards(page, event)

    now = evening(event)
    tables, knock_out = now.record.games
    assert [[len(match.players) for match in one.matches] for one in tables.rounds] == [[4, 4, 3, 3]] * 3 + [[4]]
    assert sum(len(one.matches) for one in knock_out.rounds) == 14
    podium = [now.state.people[number] for number in sorted(tables.stage.seeds)[:3]]
    skip_wait(page)
    expect(page.locator("#verdict")).to_contain_text("The results are final")
    expect(page.locator("#verdict")).to_contain_text(", ".join(f"{n}. {p.name}" for n, p in enumerate(podium, 1)))
    projector = open_page(live_server.url + at("screen", event), size=PROJECTOR)
    expect(projector.locator(".place-1").first).to_contain_text("Anna N.")
