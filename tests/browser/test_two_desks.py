"""Two desks on one account: in two browsers, or in two windows of one."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from games.models import Match
from tests.factories import EventFactory, crowd
from tests.games.desk.test_search import let_time_pass, two_games
from tests.pages import at
from tests.playing import draw, people_in


@pytest.fixture(params=["browsers", "windows"])
def two_desks(request, open_page, live_server, desk):
    def open_(event):
        address = live_server.url + at("desk", event)
        one = open_page(address, client=desk)
        if request.param == "windows":
            other = one.context.new_page()
            other.goto(address)
            return one, other
        again = Client()
        again.force_login(desk.staff, "django.contrib.auth.backends.ModelBackend")
        return one, open_page(address, client=again)

    return open_


def outcomes(*matches):
    return [Match.objects.get(pk=match.pk).outcome for match in matches]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(str(key))


def test_enter_alone_does_not_score_the_next_match_of_someone_whom_the_other_desk_has_entered(two_desks):
    event, first, second = two_games()
    one, other = two_desks(event)
    one.locator(".board button").first.click()
    expect(one.locator("#latest")).to_contain_text("wins")
    let_time_pass(event, 35)
    loser = first.numbers[1]
    press(other, loser, "Enter")
    expect(other.locator("#found .choice")).to_contain_text(["Already saved", "called only a moment ago"])
    press(other, "Enter", "Enter", "=")
    expect(other.get_by_role("searchbox")).to_be_focused()
    assert outcomes(first, second) == ["first:played", "open"]

    press(other, "ArrowDown", "Enter")
    expect(other.get_by_role("heading", level=1)).to_have_text("Another desk has changed this result.")
    other.go_back()
    other.get_by_role("searchbox").fill(str(loser))
    expect(other.locator("#found .choice")).to_have_count(2)
    press(other, "Enter", "ArrowDown", "ArrowDown", "Enter")
    expect(other.locator("#latest")).to_contain_text(f"{people_in(first)[1].name} wins · Warcaby")


def test_each_desk_undoes_its_own_result(two_desks):
    event = EventFactory(games=1)
    crowd(event, 6)
    matches = list(draw(event.games.get()).matches.all())
    one, other = two_desks(event)
    for page, match in zip((one, other), matches, strict=False):
        page.locator(f'.match[data-key="{match.pk}"] button').first.click()
        expect(page.locator("#latest")).to_contain_text(f"{people_in(match)[0].name} wins")
    one.reload()
    one.get_by_role("button", name="Undo").click()
    expect(one.get_by_role("button", name="Undo")).to_have_count(0)
    assert outcomes(*matches) == ["open", "first:played", "open"]

    # A match's own page posts a plain form.
    other.goto(f"{other.url}match/{matches[2].pk}/")
    other.get_by_role("button", name="Wins on dice").last.click()
    other.get_by_role("button", name="Undo").click()
    expect(other.get_by_role("button", name="Undo")).to_have_count(0)
    assert outcomes(*matches) == ["open", "first:played", "open"]
