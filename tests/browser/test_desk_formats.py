"""Entering draws, scores and tables at the desk."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Match
from games.services.rounds import draw_first_rounds
from tests.browser.conftest import DESK, PHONE
from tests.browser.waiting import skip_wait
from tests.formats import CHESS, KNOCK_OUT, SCORED_TABLES, TABLES, WORDS, enter, event_of
from tests.pages import at
from tests.playing import evening
from tournament.changes import take_lock


@pytest.fixture
def desk_of(open_page, live_server, desk):
    def open_(rules, *, players=8, boards=2, size=DESK):
        event = event_of({"Gra": rules}, players=players)
        event.games.update(boards=boards)
        draw_first_rounds(event=event, actor=None)
        Match.objects.exclude(board=None).update(called_at=timezone.now() - timedelta(minutes=5))
        take_lock(event)
        page = open_page(live_server.url + at("desk", event), client=desk, size=size)
        return event, evening(event).state.matches, page

    return open_


def outcomes(event):
    return [row.outcome for row in evening(event).state.matches]


def tap(page, row, seat, what=".name"):
    page.locator(f"#sheet-{row.pk} .line").nth(seat).locator(what).click()


def test_a_draw_is_one_click_or_one_key(desk_of):
    event, (_clicked, typed, *_others), page = desk_of(CHESS)
    page.get_by_role("button", name="Draw", exact=True).first.click()
    expect(page.locator("#latest")).to_contain_text("a draw")
    page.keyboard.type(f"{typed.facts.players[1]}=")
    expect(page.locator(".match")).to_have_count(2)
    assert outcomes(event) == ["neither:draw", "neither:draw", "open", "open"]


def test_a_table_is_four_taps_on_a_phone_even_with_a_shared_place_and_an_absentee(desk_of):
    event, (table, _other), page = desk_of(TABLES, size=PHONE)
    tap(page, table, 2), tap(page, table, 0, "[data-same]"), tap(page, table, 1, ".absent"), tap(page, table, 3)
    expect(page.locator("#latest")).to_contain_text("absent")
    expect(page.locator(".sheet")).to_have_count(1)
    assert outcomes(event) == ["table:placed/1,,1,3/", "open"]
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".sheet")).to_have_count(2)
    assert outcomes(event) == ["open", "open"]


@pytest.mark.parametrize(
    ("rules", "keys", "code"),
    [
        (TABLES, "2143\n", "table:placed/2,1,4,3/"),
        (SCORED_TABLES, "10\n-5\n30\n10\n", "table:placed/2,4,1,2/10,-5,30,10"),
        (SCORED_TABLES, "10\nx30\n5\n", "table:placed/2,,1,3/10,,30,5"),
        (WORDS, "300\n410\n", "second:played//300,410"),
    ],
    ids=["places", "scores", "absentee", "duel"],
)
def test_the_finder_opens_a_sheet_and_the_keyboard_fills_it(desk_of, rules, keys, code):
    event, (match, *_others), page = desk_of(rules)
    page.keyboard.type(f"{match.facts.players[1]}\n")
    expect(page.locator(f"#sheet-{match.pk} input:focus")).to_have_count(1)
    assert outcomes(event)[0] == "open"
    page.keyboard.type(keys)
    expect(page.locator(f"#sheet-{match.pk}")).to_have_count(0)
    assert outcomes(event)[0] == code


def test_scores_typed_before_the_sheet_opens_win_nobody_a_duel(open_page, live_server, desk):
    event = event_of({"Skat": SCORED_TABLES, "Warcaby": {}}, players=8)
    event.games.update(boards=1)
    draw_first_rounds(event=event, actor=None)
    Match.objects.exclude(board=None).update(called_at=timezone.now() - timedelta(minutes=5))
    take_lock(event)
    table, duel = (row for row in evening(event).state.matches if row.board)
    page, held = open_page(live_server.url + at("desk", event), client=desk), []
    page.route("**/find/*", lambda route: held.append(route) if held is not None else route.continue_())
    page.keyboard.type(f"{table.facts.players[0]}\n{duel.facts.players[0]}\n")
    waiting, held = held, None
    for route in waiting:
        route.continue_()
    expect(page.locator(".unsaved b")).to_have_text(f"“{duel.facts.players[0]}”")
    expect(page.locator(f"#sheet-{table.pk} input:focus")).to_have_count(1)
    assert set(outcomes(event)) == {"open"}


def test_equal_scores_are_parted_by_a_tap_and_a_refused_sheet_keeps_its_numbers(desk_of):
    event, (table, _other), page = desk_of(SCORED_TABLES)
    page.locator(".score").first.click()
    page.keyboard.type("7\n7\n9\n")
    page.locator("[data-save]").first.click()
    expect(page.locator("#notices")).to_contain_text("Give a score, or mark as absent")
    page.locator(".score").nth(3).fill("1")
    tap(page, table, 1)
    page.keyboard.press("Enter")
    expect(page.locator(".sheet")).to_have_count(1)
    assert outcomes(event)[0] == "table:placed/3,2,1,4/7,7,9,1"


def test_a_half_entered_table_follows_its_call_and_outlives_another_desks_result(desk_of):
    event, (playing, waiting), page = desk_of(TABLES, boards=1)
    tap(page, waiting, 3), tap(page, waiting, 2)
    page.mouse.move(5, 5)
    enter(event, playing, "table:placed/1,2,3,4/")
    skip_wait(page)
    expect(page.locator(f".board #sheet-{waiting.pk} .place").last).to_have_value("1")
    expect(page.locator(".sheet")).to_have_count(1)
    enter(event, waiting, "table:placed/1,2,3,4/")
    skip_wait(page)
    expect(page.locator(".overtaken-note")).to_be_visible()
    tap(page, waiting, 1), tap(page, waiting, 0)
    expect(page.get_by_role("heading", level=1)).to_have_text("Another desk has changed this result.")
    page.get_by_role("button", name="Replace it with mine").click()
    expect(page.locator("#latest")).to_contain_text("Undo")
    assert outcomes(event)[1] == "table:placed/4,3,2,1/"


def test_a_table_that_cannot_be_sent_is_kept_and_sent_again(desk_of):
    event, (table, _other), page = desk_of(TABLES)
    page.context.set_offline(True)
    for seat in range(4):
        tap(page, table, seat)
    expect(page.locator(".unsaved")).to_contain_text("Not saved: Gra")
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".sheet")).to_have_count(1)
    assert outcomes(event)[0] == "table:placed/1,2,3,4/"


def test_no_name_is_cut_with_six_games_of_every_kind(open_page, live_server, desk):
    games = {"A": {}, "B": CHESS, "C": TABLES, "D": SCORED_TABLES, "E": WORDS, "F": KNOCK_OUT}
    event = event_of(games, players=8)
    for person in event.people.all():
        person.first_name, person.last_name = "Małgorzata", f"Brzęczyszczykiewicz-Kowalczy{'kjlt'[person.number % 4]}"
        person.save()
    draw_first_rounds(event=event, actor=None)
    page = open_page(live_server.url + at("desk", event), client=desk, size=(1265, 720))
    spills = """names => names.filter((name) => {
        const [own, room] = [name, name.closest("button")].map((part) => part.getBoundingClientRect());
        return own.right > room.right || own.bottom > room.bottom + 2 || room.width < 70;
    }).length"""
    names = page.locator(".game-columns button span")
    assert (names.count(), names.evaluate_all(spills)) == (48, 0)
