from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.services.rounds import draw_first_rounds
from games.setup.services import add_game, edit_game
from tests.browser.conftest import DESK, PHONE
from tests.browser.waiting import skip_wait
from tests.factories import EventFactory, crowd
from tests.pages import at
from tests.playing import draw, people_in, play_round, win
from tournament.changes import take_lock


@pytest.fixture
def game(live_server):
    event = EventFactory(games=1, rounds=2)
    crowd(event, 10)
    edit_game(game=(game := event.games.get()), actor=None, boards=2)
    draw(game)
    game.matches.exclude(board=None).update(called_at=timezone.now() - timedelta(minutes=1))
    take_lock(event)
    return game


@pytest.fixture
def page(open_page, live_server, game, desk):
    return open_page(live_server.url + at("desk", game.event), client=desk)


def decided(game):
    return list(game.matches.exclude(outcome="open"))


def test_a_result_touches_only_the_rows_that_it_changes(page):
    page.evaluate("""() => {
      const rows = [document.querySelectorAll(".board")[1], [...document.querySelectorAll(".queue .match")].pop()];
      const hits = (one) => rows.some((row) => row.contains(one.target) || [...one.addedNodes].includes(row));
      window.touched = 0;
      new MutationObserver((changes) => (window.touched += changes.filter(hits).length))
        .observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    }""")
    page.locator(".board button").first.click()
    expect(page.locator(".queue .match")).to_have_count(2)
    assert page.evaluate("touched") == 0


def test_a_result_is_one_click_with_no_reload_and_a_visible_undo(page, game):
    match = game.matches.get(board=1)
    page.evaluate("window.sameVisit = true")
    page.locator(".board button").first.click()
    expect(page.locator("#latest")).to_contain_text(f"{people_in(match)[0].name} wins")
    assert (decided(game), page.evaluate("window.sameVisit")) == ([match], True)
    page.get_by_role("button", name="Undo").click()
    # The next pair has been called to that board.
    expect(page.get_by_text("will be stopped")).to_be_visible()
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".board").first).to_contain_text(people_in(match)[0].first_name)
    assert decided(game) == []


def test_a_slow_double_click_does_not_score_the_next_match_on_that_board(page, game):
    page.clock.install()
    page.clock.pause_at(timezone.now() + timedelta(minutes=1))
    page.locator(".board button").first.click()
    expect(page.locator("#latest")).to_contain_text("wins")
    page.mouse.down(), page.mouse.up()
    page.wait_for_timeout(300)
    assert len(decided(game)) == 1


def test_a_result_is_entered_without_the_mouse(page, game):
    first, second = game.matches.get(board=1), game.matches.get(board=2)
    for match, typed in ((first, str(first.numbers[1])), (second, people_in(second)[1].name.lower())):
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#latest")).to_contain_text(f"{people_in(match)[1].name} wins")
        expect(page.get_by_role("searchbox")).to_have_value("")
    assert [match.outcome for match in decided(game)] == ["second:played"] * 2


def test_enter_does_not_guess_between_two_people(page, game):
    page.keyboard.type("d")  # Darek Sowa, or Gosia Duda
    page.keyboard.press("Enter")
    expect(page.locator("#found")).to_contain_text("To save one, click it")
    expect(page.get_by_role("searchbox")).to_have_value("d")
    assert decided(game) == []


def test_another_desks_change_arrives_without_taking_the_focus_or_the_text(page, game):
    page.keyboard.type("zz")
    win(game.matches.get(board=1))
    skip_wait(page)
    expect(page.locator(".match")).to_have_count(4)
    expect(page.get_by_role("searchbox")).to_be_focused()
    expect(page.get_by_role("searchbox")).to_have_value("zz")


def test_an_update_does_not_move_the_button_under_the_pointer(page, game):
    page.emulate_media(reduced_motion="no-preference")
    last = game.matches.filter(board=None).last()
    button = page.locator(f'.match[data-key="{last.pk}"] button').first
    button.hover()
    before = button.bounding_box()
    win(game.matches.get(board=1))
    skip_wait(page)
    expect(page.locator(".queue .stale")).to_have_count(1)
    assert button.bounding_box() == before
    page.mouse.move(5, 5)
    expect(page.locator(".queue .match")).to_have_count(2)


def test_a_result_that_cannot_be_sent_is_reported_and_can_be_retried(page, game):
    page.context.set_offline(True)
    page.locator(".board button").first.click()
    one, other = (person.name for person in people_in(game.matches.get(board=1)))
    expect(page.locator(".unsaved")).to_contain_text(f"Not saved: {game.name} · {one} – {other} · {one} wins")
    assert decided(game) == []
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#latest")).to_contain_text("wins")
    assert len(decided(game)) == 1


def test_a_conflicting_click_is_shown_and_overwrites_nothing(page, game):
    match = game.matches.get(board=1)
    page.route("**/desk/", lambda route: route.abort() if route.request.headers.get("x-poll") else route.continue_())
    page.locator(".board button").first.hover()
    win(match, match.numbers[1])
    page.locator(".board button").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Another desk has changed this result.")
    assert game.matches.get(pk=match.pk).outcome == "second:played"


def test_any_result_is_corrected_in_four_clicks(page, game):
    play_round(game), play_round(game)
    match = game.matches.first()
    page.get_by_role("heading", name=game.name).get_by_role("link").click()
    page.locator(f'a[href$="match/{match.pk}/"]').click()
    page.get_by_role("button", name="Wins on dice").last.click()
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("#latest")).to_contain_text("on dice")
    assert game.matches.first().outcome == "second:dice"


def test_a_match_past_its_time_limit_stands_out(page, game):
    game.matches.filter(board=2).update(called_at=timezone.now() - timedelta(minutes=12, seconds=5))
    edit_game(game=game, actor=None, time_limit=10)
    skip_wait(page)
    expect(page.locator(".overdue")).to_have_text("212′")


@pytest.mark.parametrize("size", [DESK, PHONE], ids=["laptop", "phone"])
def test_the_undo_stays_in_sight_far_down_the_queue(open_page, live_server, desk, size):
    event = EventFactory(games=1)
    crowd(event, 50)
    draw(game := event.games.get())
    page = open_page(live_server.url + at("desk", event), client=desk, size=size)
    page.emulate_media(reduced_motion="no-preference")
    page.locator(".queue .match button").last.click()
    undo = page.get_by_role("button", name="Undo")
    expect(undo).to_be_in_viewport(ratio=1)
    assert (len(decided(game)), page.evaluate("scrollY > 300")) == (1, True)
    undo.click()
    expect(undo).to_have_count(0)
    assert decided(game) == []


def test_the_undo_never_covers_the_focus(open_page, live_server, desk):
    event = EventFactory(games=1)
    crowd(event, 70)
    draw(event.games.get())
    page = open_page(live_server.url + at("desk", event), client=desk)
    page.locator(".queue .match button").last.focus()
    gap = """document.querySelector(":focus").getBoundingClientRect().top
        - document.querySelector(".desk-tools").getBoundingClientRect().bottom"""
    for _ in range(60):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(gap) >= 0


def test_a_double_click_in_the_queue_does_not_score_the_match_that_moves_up(page, game):
    page.locator(".queue .match button").first.click()
    expect(page.locator("#latest")).to_contain_text("wins")
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    page.wait_for_timeout(300)
    assert len(decided(game)) == 1


def enter(page, *queries):
    for query in queries:
        page.keyboard.type(str(query))
        page.keyboard.press("Enter")


def test_enter_twice_does_not_score_a_match_that_nobody_has_played(page, game):
    enter(page, game.matches.filter(board=None).first().numbers[0])
    expect(page.locator("#found")).to_contain_text("not called yet")
    page.keyboard.press("Enter")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.keyboard.type("z")
    expect(page.locator(".unsaved")).to_contain_text("Not saved")
    assert decided(game) == []


def test_numbers_typed_ahead_of_a_slow_connection_are_each_saved_or_reported(page, game):
    matches, held = [game.matches.get(board=1), game.matches.get(board=2)], []
    page.route("**/find/*", lambda route: held.append(route) if held is not None else route.continue_())
    enter(page, matches[0].numbers[0], 99, matches[1].numbers[1])
    expect(page.get_by_role("searchbox")).to_have_value("")
    page.keyboard.type("z")
    waiting, held = held, None
    for route in waiting:
        route.continue_()
    expect(page.locator("#latest")).to_contain_text(f"{people_in(matches[1])[1].name} wins")
    expect(page.locator(".unsaved b")).to_have_text("“99”")
    expect(page.get_by_role("searchbox")).to_have_value("z")
    assert [match.outcome for match in decided(game)] == ["first:played", "second:played"]


def test_a_row_that_another_desk_decides_under_the_pointer_says_who_won(page, game):
    match = game.matches.get(board=1)
    page.locator(".board button").first.hover()
    win(match, match.numbers[1])
    skip_wait(page)
    expect(page.locator(".board .stale")).to_have_attribute("data-result", f"{people_in(match)[1].name} wins")


def test_a_result_is_one_request_even_in_a_browser_without_submitter(page, game):
    page.evaluate("delete SubmitEvent.prototype.submitter")
    sent = []
    page.on("request", lambda request: "x-poll" in request.headers or sent.append(request.url))
    page.locator(".board button").nth(1).click()
    expect(page.locator("#latest")).to_contain_text("wins")
    assert [match.outcome for match in decided(game)] == ["second:played"]
    assert len([address for address in sent if "/desk/" in address]) == 1


def test_search_goes_on_when_the_browser_refuses_to_change_the_address(open_page, live_server, game, door):
    page = open_page(live_server.url + at("people", game.event), client=door)
    page.evaluate("() => { history.replaceState = () => { throw new DOMException('too often', 'SecurityError') } }")
    page.get_by_role("searchbox").fill("celina")
    expect(page.locator("#list tbody tr")).to_have_count(1)


def test_a_games_page_follows_the_desk(open_page, live_server, game, desk):
    page = open_page(live_server.url + at("game", game.event, game.pk), client=desk)
    play_round(game)
    skip_wait(page)
    expect(page.get_by_role("button", name="Draw round 2")).to_be_visible()


def test_six_games_are_side_by_side_on_a_small_laptop(open_page, live_server, desk):
    event = EventFactory()
    for name in ("Szachy", "Domino"):
        add_game(event=event, actor=None, name=name)
    crowd(event, 4)
    draw_first_rounds(event=event, actor=None)
    # 1280 px, less a scrollbar.
    page = open_page(live_server.url + at("desk", event), client=desk, size=(1265, 720))
    tops = [column.bounding_box()["y"] for column in page.locator(".column").all()]
    assert tops == [tops[0]] * 6
