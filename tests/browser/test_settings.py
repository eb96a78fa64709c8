from msgspec.structs import replace

from games.engine.formats import applies
from registration.services.categories_and_teams import add_teams
from tests.pages import at
from tournament.models import Event
from tournament.rules import EVENT_SETTING_NAMES, RULEBOOK, SETTING_NAMES


def test_a_start_typed_without_an_hour_is_held_back_until_it_is_whole(open_page, live_server, organiser, event):
    page = open_page(live_server.url + at("details", event), client=organiser)
    start, save = page.locator("[name=starts_at]"), page.get_by_role("button", name="Save")
    start.focus()
    page.keyboard.type("11112040")
    save.click()
    assert start.evaluate("box => box.validationMessage").startswith("Give the whole date and the time")
    assert event.history.count() == 1
    start.fill("2040-11-11T17:00")
    save.click()
    page.get_by_text("Saved.").wait_for()
    assert Event.objects.get().starts_at.year == 2040


def test_a_games_rules_show_just_the_settings_that_apply(open_page, live_server, organiser, event):
    add_teams(event=event, actor=None, names=["SP 1"])
    page = open_page(live_server.url + at("game_rules", event, event.games.first().pk), client=organiser)
    page.locator("details.shared").evaluate_all("all => all.forEach(folded => folded.open = true)")
    duels = [(2, pairing, 0) for pairing in ("swiss", "all_play_all", "knock_out")]
    for size, pairing, finalists in [*duels, (2, "lots", 4), (3, "lots", 3), (5, "swiss", 0)]:
        page.select_option("#id_pairing", pairing)
        page.select_option("#id_table_size", str(size))
        page.locator("#id_finalists").evaluate("(box, text) => box.value = text", str(finalists or ""))
        boxes = page.locator(".game-rules :is(input, select):visible").evaluate_all("all => all.map(box => box.name)")
        rules = replace(RULEBOOK, table_size=size, pairing=pairing, finalists=finalists)
        assert {box.rstrip("_0123456789") for box in boxes} == {name for name in SETTING_NAMES if applies(name, rules)}
        assert sum(box.startswith("place_points") for box in boxes) == (size - 1 if rules.at_tables else 0)


def test_a_games_rounds_have_one_box_until_it_is_made_to_differ(open_page, live_server, organiser, event):
    page = open_page(live_server.url + at("rules", event), client=organiser)
    page.get_by_label("Rounds in each game").fill("3")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Saved.").wait_for()
    page.goto(live_server.url + at("game_rules", event, event.games.first().pk))
    boxes = page.locator(".game-rules :is(input, select):visible").evaluate_all("all => all.map(box => box.name)")
    assert {box.rstrip("_0123456789") for box in boxes}.isdisjoint([*EVENT_SETTING_NAMES, "tie_breaks"])
    page.get_by_text("Number of rounds: 3").click()
    page.locator("#id_rounds").fill("5")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Saved.").wait_for()
    assert page.locator("#id_rounds").is_visible()
    assert [game.rules.rounds for game in Event.objects.get().games.all()] == [5, 3, 3, 3]
