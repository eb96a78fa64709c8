"""What the desk, a game's page and a match's page say, and where they lead."""

import re
from fractions import Fraction

import pytest

from games.models import Match
from games.services.boards import set_away
from games.services.rounds import draw_first_rounds
from games.setup.services import edit_game
from games.waiting import whereabouts
from registration.services.attendance import go_home
from standings.decisions.preview import PointsChange
from tests.factories import EventFactory, arrive, crowd, loaded
from tests.pages import at, read, submit, text
from tests.playing import draw, evening, play_round, win
from tournament.events.services import edit_event

FIRST_WINS = {"outcome": "first:played", "seen": "open"}


def test_the_desks_script_gets_the_result_in_one_request_and_a_plain_form_a_redirect(desk):
    event, game = loaded([[(1, 2), (3, 4)]], players=4)
    quick, plain = (at("result", event, match.pk) for match in game.matches.all())
    answer = desk.post(quick, FIRST_WINS, headers={"X-Quick": "1"})
    assert "Anna Nowak wins · Warcaby Undo" in text(answer)
    assert answer["Content-Location"] == desk.post(plain, FIRST_WINS).url == at("desk", event)


def test_a_result_is_answered_with_its_game_and_those_to_which_it_let_players_go(desk):
    event = EventFactory(games=3)
    crowd(event, 2)
    draw_first_rounds(event=event, actor=None)
    called = Match.objects.get(board__isnull=False)
    answer = desk.post(at("result", event, called.pk), FIRST_WINS, headers={"X-Quick": "1"})
    moved = {called.game_id, Match.objects.get(outcome="open", board__isnull=False).game_id}
    assert len(moved) == 2
    assert set(map(int, re.findall(r'id="column-(\d+)"', answer.text))) == moved
    # Without an ETag, the next poll brings the other game.
    assert "ETag" not in answer


def test_the_answers_to_results_keep_every_column_as_a_poll_would_show_it(desk):
    def columns(response):
        markup = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text)
        return dict(re.findall(r'id="column-(\d+)"(.*?)</section>', markup, re.S))

    event = EventFactory(games=3, rounds=2, auto_draw=True)
    crowd(event, 5)
    draw_first_rounds(event=event, actor=None)
    shown = columns(desk.get(at("desk", event)))
    while called := Match.objects.filter(outcome="open", board__isnull=False).last():
        shown |= columns(desk.post(at("result", event, called.pk), FIRST_WINS, headers={"X-Quick": "1"}))
        assert shown == columns(desk.get(at("desk", event)))
    assert len(shown) == 3


def test_the_slower_desk_is_told_who_saved_it_and_its_undo_is_for_that_match(desk, organiser):
    event, game = loaded([[(1, 2), (3, 4)]], players=4)
    older, match = game.matches.all()
    submit(desk, "result", event, older.pk, **FIRST_WINS)
    submit(organiser, "result", event, match.pk, **FIRST_WINS)
    page = submit(desk, "result", event, match.pk, **FIRST_WINS)
    assert "Warcaby: this was already saved: Celina Wrona wins (entered by Olga)." in page
    assert "Celina Wrona wins · Warcaby Undo" in page


def test_undo_after_the_next_draw_warns_first(desk):
    event, game = loaded([[(1, 2, 1), (3, 4, 3)], [(1, 3), (2, 4)]], players=4)
    match = game.matches.first()
    page = submit(desk, "undo_result", event, match.pk, outcome="open", seen="first:played")
    assert "round 2 was drawn with the earlier result, and its pairs stay" in page
    assert not game.matches.first().is_open


def test_a_leavers_reopened_match_and_the_draw_say_for_whom_they_wait(desk):
    event, game = loaded([[(1, 2), (3, 4), (5, 6), (7, 8)]], players=8)
    go_home(person=event.people.get(number=1), actor=None)
    match, waits = game.matches.first(), "Out of play: Anna Nowak."
    assert f"The match will wait. {waits}" in read(desk, "correct", event, match.pk, query="outcome=open")
    page = submit(desk, "correct", event, match.pk, query="outcome=open")
    assert "The draw waits for a match of someone out of play: Anna Nowak." in page
    assert all(waits in one for one in (page, read(desk, "game", event, game.pk), read(desk, "match", event, match.pk)))
    assert whereabouts(evening(event).state, 1) == (None, "no more matches")


def test_the_desk_says_why_boards_stand_empty(desk):
    event = EventFactory(games=2)
    anna, *_others = crowd(event, 4)
    draw_first_rounds(event=event, actor=None)
    assert "the players are at other boards" in read(desk, "desk", event)
    first, second = event.games.all()
    play_round(second)
    assert "1 free: waiting for the draw" in read(desk, "desk", event)
    set_away(person=anna, actor=None, away=True)
    assert all(words in read(desk, "desk", event) for words in ("a player is missing", "Not here: Anna Nowak."))
    win(first.matches.get(board=None))
    assert "no match is left to call" in read(desk, "desk", event)
    edit_game(game=first, actor=None, paused=True)
    assert "the game is paused" in read(desk, "desk", event)
    edit_event(event=event, actor=None, hall_paused=True)
    assert "1 free: the hall is paused" in read(desk, "desk", event)


def test_a_board_is_closed_and_opened_from_the_pages(desk):
    event, game = loaded([[(1, 2), (3, 4)]], players=4)
    submit(desk, "close_board", event, game.pk, board=1, closed="yes")
    assert "1 closed Open it" in read(desk, "desk", event)
    assert "1 is closed: open it" in read(desk, "game", event, game.pk)
    submit(desk, "close_board", event, game.pk, board=1, closed="no")
    assert "closed" not in read(desk, "desk", event)


def test_the_desk_shows_that_the_tables_are_held_back(event, desk):
    assert "held back" not in read(desk, "desk", event)
    type(event).objects.update(revealed=0)
    assert "The public tables are held back" in read(desk, "desk", event)


def test_a_games_page_is_live(desk):
    event, game = loaded([[(1, 2)]], players=2)
    seen = {"If-None-Match": desk.get(at("game", event, game.pk))["ETag"]}
    assert desk.get(at("game", event, game.pk), headers=seen).status_code == 304
    win(game.matches.get())
    assert "Draw round 2" in text(desk.get(at("game", event, game.pk), headers=seen))


def test_a_result_or_correction_begun_on_a_card_ends_on_it(desk):
    event, game = loaded([[(1, 2)]], players=2)
    pk, card = game.matches.get().pk, at("person", event, 2)
    entering = at("result", event, pk, query="card=2")
    assert f'action="{entering}"' in desk.get(at("match", event, pk, query="card=2")).text
    assert desk.post(entering, FIRST_WINS).url == card
    assert 'name="card" value="2"' in desk.get(at("match", event, pk, query="card=2")).text
    conflict = desk.post(entering, {"outcome": "second:played", "seen": "open"})
    assert desk.post(conflict.url, {"seen": "first:played"}).url == card


@pytest.mark.parametrize("route", ["match", "correct"])
def test_back_after_a_swap_does_not_say_that_nothing_was_saved(desk, route):
    event, game = loaded([[(1, 2), (3, 4)]], players=4)
    pk = game.matches.first().pk
    submit(desk, "swap", event, game.pk, 1, 1, other=3, seen=2)
    page = text(desk.get(at(route, event, pk, query="outcome=open"), follow=True))
    assert "no longer in the draw" in page
    assert "Nothing was saved" not in page


def test_the_bye_offer_on_a_card_gives_the_byes_points(desk):
    event, _game = loaded([[(1, 2), 3]], players=3)
    assert "The bye's points (2) then go." in read(desk, "person", event, arrive(event).number)


def test_ending_a_game_early_says_all_that_it_will_do(organiser):
    event, game = loaded([[(1, 2, 1), (3, 4, 3), (5, 6, 5)], [(1, 4, 1), (3, 5), (2, 6)]], players=6)
    page = read(organiser, "end_game", event, game.pk)
    for words in (
        "2 matches without a result are removed.",
        "rounds that will not be drawn: 2.",
        "is under way, and will be stopped: Celina Wrona (3) – Ewa Kruk (5).",
        "fewer rounds than the others: Bartek Lis (2), Celina Wrona (3), Ewa Kruk (5), Filip Bąk (6).",
        "for the title: Celina Wrona (3), Ewa Kruk (5).",
    ):
        assert words in page
    assert "Nobody's points change" not in page


def test_nobody_is_a_round_short_when_the_whole_round_goes(organiser):
    event, game = loaded([[(1, 2, 1), (3, 4, 3)], [(1, 3), (2, 4)]], players=4)
    assert "fewer rounds" not in read(organiser, "end_game", event, game.pk)


def test_undoing_a_draw_says_all_that_it_will_do(desk):
    event = EventFactory(auto_draw=True, games=1)
    crowd(event, 6)
    edit_game(game=(game := event.games.get()), actor=None, boards=2)
    draw(game)
    page = read(desk, "undo_draw", event, game.pk, 1)
    assert "3 matches without a result are removed." in page
    assert page.count("is under way, and will be stopped") == 2
    assert "automatic draws stop" in page


def test_the_desk_warns_of_rematches_before_the_first_draw(event, desk):
    crowd(event, 2)
    assert "pairs will repeat" in read(desk, "desk", event)


@pytest.mark.parametrize(("after", "shown"), [(3, "+2"), (0, "−1"), (Fraction(5, 2), "+1½"), (Fraction(1, 2), "−½")])
def test_a_previewed_change_of_points_may_be_a_half(after, shown):
    assert PointsChange("Anna", "Warcaby", 1, after).difference == shown
