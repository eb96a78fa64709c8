"""A board is closed under a match, and no other is free."""

from datetime import UTC, datetime

import pytest

from games.engine.simulation.evening import Simulation
from games.forecast.starting_point import read_scenario
from games.services.boards import set_away, set_board_closed
from games.setup.services import edit_game
from games.waiting import Hindrance, Waits
from tests.formats import TABLES, enter, event_of, usual_result
from tests.pages import read
from tests.playing import draw, evening

pytestmark = pytest.mark.django_db


def interrupt(rules=None, players=16):
    """Two boards are in use, the first closes, and then a game with boards to spare is drawn."""
    event = event_of({"Warcaby": rules or {}, "Młynek": {}}, players=players)
    first, second = event.games.all()
    edit_game(game=first, actor=None, boards=2), edit_game(game=second, actor=None, boards=20, paused=True)
    draw(first), draw(second)
    stopped = at_board(event, 1)
    set_board_closed(game=first, actor=None, board=1, closed=True)
    edit_game(game=second, actor=None, paused=False)
    return event, stopped


def at_board(event, board):
    return next(row for row in evening(event).state.open_matches if (row.game, row.board) == (0, board))


def playing(event):
    return {player for row in evening(event).state.open_matches if row.board for player in row.facts.players}


@pytest.mark.parametrize("rules", [{}, {"sides": True, "pairing": "all_play_all"}, TABLES])
def test_its_players_go_to_no_other_game_and_get_the_next_board(rules):
    event, stopped = interrupt(rules)
    assert playing(event).isdisjoint(stopped.facts.players)
    other = at_board(event, 2)
    enter(event, other, usual_result(other, evening(event).record.games[0].stage.rules))
    resumed = at_board(event, 2)
    assert (resumed.pk, resumed.interrupted) == (stopped.pk, False)


def test_it_gets_its_board_back_when_that_is_opened():
    event, stopped = interrupt()
    set_board_closed(game=event.games.first(), actor=None, board=1, closed=False)
    assert at_board(event, 1).pk == stopped.pk


def test_the_players_and_the_desk_are_told_what_they_wait_for(desk):
    event, stopped = interrupt()
    for player in stopped.facts.players:
        assert [w.hindrance for w in Waits(evening(event).state).of(player)] == [Hindrance.NEXT_BOARD, Hindrance.HELD]
    page = read(desk, "desk", event)
    assert "Interrupted: first to the next free board." in page
    assert "players are waiting to finish an interrupted match" in page


def test_a_pause_or_a_missing_opponent_sets_the_players_free():
    event, stopped = interrupt()
    edit_game(game=event.games.first(), actor=None, paused=True)
    assert not evening(event).state.caller.held_for_a_board
    assert not playing(event).isdisjoint(stopped.facts.players)
    set_away(person=event.people.get(number=stopped.facts.players[0]), actor=None, away=True)
    assert not evening(event).state.row_of(stopped.pk).interrupted


def test_the_forecast_plays_it_before_any_other_match_of_its_players():
    event, stopped = interrupt()
    started = []

    class Watched(Simulation):
        def _start(self, key, board, elapsed=0.0):
            started.append((self.game_of[key], self.open[self.game_of[key]][key].players))
            super()._start(key, board, elapsed)

    Watched(read_scenario(evening(event).state, datetime.now(UTC)), seed=1).run()
    assert next(one for one in started if {*one[1]} & {*stopped.facts.players}) == (0, stopped.facts.players)
