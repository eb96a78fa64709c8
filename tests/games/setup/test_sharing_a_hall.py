"""Games that look alike, such as two categories', must not call two matches to one number."""

import pytest
from django.urls import reverse

from games.services.boards import set_board_closed
from games.services.rounds import draw_first_rounds
from games.setup.services import edit_game
from tests.factories import EventFactory, crowd
from tests.filling import save
from tests.formats import event_of
from tests.pages import at, read
from tests.playing import evening, win
from tournament.models import Event
from tournament.refusals import Refused


def called(event):
    return sorted((match.game, match.board) for match in evening(event).state.open_matches if match.board)


def two_games_of_darts(first_board_of_the_second):
    """Both in play, on two boards each, with matches waiting."""
    event = event_of({"Darts A": {}, "Darts B": {}}, players=16)
    first, second = event.games.all()
    edit_game(game=first, actor=None, boards=2)
    edit_game(game=second, actor=None, boards=2, first_board=first_board_of_the_second)
    draw_first_rounds(event=event, actor=None)
    return event, first, second


def test_an_added_game_numbers_its_boards_on_from_the_others(organiser):
    save(organiser, reverse("new_event"), name="Turniej", preset="table_tennis")
    event = Event.objects.get()
    save(organiser, at("new_game", event), name="Table tennis U12", boards=2)
    first, second = event.games.all()
    crowd(event, 12, games=[first])
    crowd(event, 12, games=[second])
    draw_first_rounds(event=event, actor=None)

    assert called(event) == [(0, 1), (0, 2), (0, 3), (0, 4), (1, 5), (1, 6)]
    assert "Table tennis U12 Board 6" in read(organiser, "rules_cards", event)


def test_a_number_in_two_games_of_a_sport_is_pointed_out_until_one_gives_it_up(organiser):
    event = event_of({"Darts A": {}, "Darts B": {}, "Memory": {}}, players=4)
    first, second, _other = event.games.all()
    edit_game(game=second, actor=None, first_board=8)
    pages = [("games", event), ("game", event, first.pk)]
    assert all("Darts A and Darts B both have a board 8." in read(organiser, *page) for page in pages)
    set_board_closed(game=first, actor=None, board=8, closed=True)
    assert not any("both have" in read(organiser, *page) for page in pages)


def test_a_board_in_use_passes_to_the_other_game_only_once_it_is_closed(db):
    event = event_of({"Darts A": {}, "Darts B": {}}, players=4)
    first, second = event.games.all()
    edit_game(game=second, actor=None, first_board=9)
    draw_first_rounds(event=event, actor=None)
    with pytest.raises(Refused, match="Board 9 is in use in Darts B"):
        edit_game(game=first, actor=None, boards=9)
    set_board_closed(game=second, actor=None, board=9, closed=True)
    edit_game(game=first, actor=None, boards=9)
    with pytest.raises(Refused, match="Board 9 is in use in Darts A"):
        set_board_closed(game=second, actor=None, board=9, closed=False)


def test_a_game_that_is_renumbered_in_play_takes_its_matches_along(organiser):
    event, _first, second = two_games_of_darts(1)
    playing = set(second.matches.exclude(board=None))
    save(organiser, at("edit_game", event, second.pk), first_board=3)
    assert set(second.matches.exclude(board=None)) == playing
    assert called(event) == [(0, 1), (0, 2), (1, 3), (1, 4)]


def test_a_board_that_was_given_up_is_not_free_until_its_match_is_over(db):
    event, first, second = two_games_of_darts(3)
    edit_game(game=second, actor=None, first_board=4, boards=1)
    with pytest.raises(Refused, match="Darts B still has a match at board 3"):
        edit_game(game=first, actor=None, boards=3)
    win(second.matches.get(board=3))
    edit_game(game=first, actor=None, boards=3)
    assert called(event) == [(0, 1), (0, 2), (0, 3), (1, 4)]


def test_the_evening_is_not_asked_for_a_first_board(organiser):
    assert "first_board" not in organiser.get(at("new_game", EventFactory())).context["form"].fields
