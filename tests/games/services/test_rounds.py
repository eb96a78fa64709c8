import pytest

from games.services.rounds import draw_first_rounds, draw_round, undo_draw
from tests.factories import EventFactory, crowd, loaded, sign_up
from tests.pages import read, submit
from tests.playing import draw, evening, open_matches, play_round, points, rounds, win
from tournament.refusals import Refused


def test_only_those_checked_in_are_drawn(event):
    crowd(event, 4)
    sign_up(event)
    draw(game := event.games.first())
    assert sorted(rounds(event, game)[0].players) == [1, 2, 3, 4]


def test_one_click_starts_every_game_with_four_different_byes(event):
    crowd(event, 7)
    for _click in range(2):
        draw_first_rounds(event=event, actor=None)
    played = evening(event).record.games
    assert [len(game.rounds) for game in played] == [1] * 4
    assert len({game.rounds[0].byes for game in played}) == 4


def test_a_double_clicked_draw_makes_one_round_with_one_bye(event, desk):
    crowd(event, 5)
    play_round(game := event.games.first())
    for _click in range(2):
        assert "waits" not in submit(desk, "draw", event, game.pk, round=2)
    assert [bool(round_.byes) for round_ in rounds(event, game)] == [True, True]


def test_swiss_waits_for_a_missing_result_and_names_the_match(db, desk):
    event, game = loaded([[(1, 2, 1), (3, 4)]], players=4)
    with pytest.raises(Refused, match="waits for: Celina Wrona – Darek Sowa"):
        draw(game)
    assert "The draw waits for: Celina Wrona – Darek Sowa." in read(desk, "desk", event)


def test_lots_need_not_wait(db):
    event = EventFactory(pairing="lots")
    crowd(event, 6)
    game = event.games.first()
    draw(game), draw(game)
    assert len(open_matches(game)) == 6


def test_a_round_drawn_again_after_an_undo_is_the_same(event):
    crowd(event, 9)
    play_round(game := event.games.first())
    after_round_one = points(event, game)
    draw(game)
    first_time = rounds(event, game), points(event, game)
    for _click in range(2):
        undo_draw(game=game, actor=None, number=2)
    assert points(event, game) == after_round_one
    draw(game)
    assert (rounds(event, game), points(event, game)) == first_time


def test_a_draw_with_a_result_cannot_be_undone(event):
    crowd(event, 4)
    draw(game := event.games.first())
    win(open_matches(game)[0])
    with pytest.raises(Refused, match="already has a result"):
        undo_draw(game=game, actor=None, number=1)


def test_a_stale_button_does_not_draw_the_wrong_round(event):
    crowd(event, 4)
    with pytest.raises(Refused, match="undone"):
        draw_round(game=event.games.first(), actor=None, number=2)


def test_repeats_are_labelled(event, desk):
    crowd(event, 3)
    game = event.games.first()
    for _round in range(3):
        play_round(game)
    draw(game)
    page = read(desk, "game", event, game.pk)
    assert (page.count("rematch"), page.count("repeated bye")) == (1, 1)
    assert "rematch" in read(desk, "desk", event)


def test_the_setting_draws_later_rounds_but_never_the_first(db):
    event = EventFactory(auto_draw=True)
    crowd(event, 6)
    game = event.games.first()
    assert not game.rounds.exists()
    play_round(game)
    assert [round_.automatic for round_ in game.rounds.all()] == [False, True]


def test_undoing_a_draw_pauses_the_setting_for_that_game(db):
    event = EventFactory(auto_draw=True)
    crowd(event, 6)
    play_round(game := event.games.first())
    undo_draw(game=game, actor=None, number=2)
    assert game.rounds.count() == 1
    play_round(game)
    assert game.rounds.count() == 3
