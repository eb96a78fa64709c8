import pytest

from games.models import Match
from games.services.boards import set_board_closed
from games.services.results import enter_result
from games.services.rounds import draw_first_rounds
from games.setup.services import edit_game
from registration.services.attendance import come_back, go_home, set_disqualified
from tests.factories import crowd
from tests.formats import enter
from tests.pages import read, submit
from tests.playing import draw, evening, match_of, people_in, win
from tests.stages import staged_event
from tournament.refusals import Refused


def at_boards(**where):
    return Match.objects.filter(outcome="open", **where).exclude(board=None)


def test_a_match_waits_while_its_player_is_at_another_board(event):
    anna, _bartek = crowd(event, 2)
    _ludo, draughts, morris, _noughts = event.games.all()
    draw(draughts), draw(morris)
    assert (match_of(anna, draughts).board, match_of(anna, morris).board) == (1, None)
    win(match_of(anna, draughts))
    assert match_of(anna, morris).board == 1


def test_eight_of_fifteen_matches_are_called_and_the_rest_wait_in_sight(event, desk):
    people = crowd(event, 30)
    draw(game := event.games.first())
    assert sorted(at_boards().values_list("board", flat=True)) == [1, 2, 3, 4, 5, 6, 7, 8]
    page = read(desk, "desk", event)
    assert all(f"{person.number} {person.first_name} {person.last_name}" in page for person in people)
    submit(desk, "game", event, game.pk, boards=10)
    assert at_boards().count() == 10


def test_fewer_boards_interrupt_no_match(event, desk):
    crowd(event, 20)
    draw(game := event.games.first())
    submit(desk, "game", event, game.pk, boards=2)
    assert at_boards().count() == 8
    win(at_boards().get(board=8))
    assert at_boards().count() == 7


def test_not_here_frees_the_board_and_pauses_the_child_with_no_walkover(event, desk):
    child, _bartek = crowd(event, 2)
    draw_first_rounds(event=event, actor=None)
    assert "Mark as back: Anna Nowak" in submit(desk, "away", event, child.number, away="yes")
    assert (at_boards().count(), Match.objects.filter(outcome="open").count()) == (0, 4)
    submit(desk, "away", event, child.number, away="no")
    assert at_boards().count() == 1


def test_a_paused_hall_or_game_calls_nobody(event, desk):
    crowd(event, 4)
    *paused, playing = event.games.all()
    submit(desk, "pause", event, paused="yes")
    draw_first_rounds(event=event, actor=None)
    assert not at_boards()
    for game in paused:
        submit(desk, "pause", event, game=game.pk, paused="yes")
    submit(desk, "pause", event, paused="no")
    assert [match.game for match in at_boards()] == [playing, playing]


def started(event, *, players, boards):
    crowd(event, players)
    edit_game(game=(game := event.games.first()), actor=None, boards=boards)
    draw(game)
    return game


def reopen(match):
    match.refresh_from_db()
    enter_result(match=match, actor=None, outcome="open", seen=match.outcome)


def close(game, board, closed=True):
    set_board_closed(game=game, actor=None, board=board, closed=closed)


@pytest.mark.parametrize(
    "leave", [go_home, lambda **who: set_disqualified(**who, disqualified=True)], ids=["home", "disqualified"]
)
def test_undo_puts_nobody_who_has_left_on_a_board_and_takes_nobody_off_it(event, leave):
    game = started(event, players=4, boards=1)
    played, following = game.matches.get(board=1), game.matches.get(board=None)
    win(played)
    called_at = at_boards().get().called_at
    leave(person=people_in(played)[0], actor=None)
    reopen(played)
    assert list(at_boards().values_list("pk", "called_at")) == [(following.pk, called_at)]


def test_a_leavers_reopened_walkover_is_called_only_when_they_are_back(event):
    match = started(event, players=2, boards=1).matches.get()
    go_home(person=people_in(match)[0], actor=None)
    reopen(match)
    assert not at_boards()
    come_back(person=people_in(match)[0], actor=None)
    assert at_boards().get() == match


def test_a_leaver_whom_an_older_version_left_on_a_board_is_taken_off_it(event):
    game = started(event, players=2, boards=1)
    go_home(person=event.people.first(), actor=None)
    game.matches.update(outcome="open", forfeited=False)
    assert at_boards()
    edit_game(game=game, actor=None, paused=True)
    assert not at_boards()


def test_the_match_at_a_closed_board_moves_to_a_free_one(event):
    game = started(event, players=6, boards=4)
    match = at_boards().get(board=2)
    close(game, 2), close(game, 2)
    assert at_boards().get(board=4) == match
    assert (game.closed_boards, event.history.filter(action="board_closed").count()) == ([2], 1)


def test_a_closed_board_takes_no_match_until_it_is_opened(event):
    game = started(event, players=20, boards=8)
    close(game, 3)
    win(at_boards().get(board=8))
    assert sorted(at_boards().values_list("board", flat=True)) == [1, 2, 4, 5, 6, 7, 8]
    close(game, 3, closed=False)
    assert at_boards().count() == 8


def test_undo_does_not_return_a_match_to_a_board_that_has_been_closed(event):
    game = started(event, players=2, boards=2)
    win(match := game.matches.get())
    close(game, 1)
    reopen(match)
    assert at_boards().get().board == 2


@pytest.mark.parametrize(("board", "cause"), [(1, "last open board"), (2, "has no board 2"), (0, "has no board 0")])
def test_a_board_that_cannot_be_closed_says_why(event, board, cause):
    with pytest.raises(Refused, match=cause):
        close(started(event, players=2, boards=1), board)


def test_nobody_in_a_group_plays_twice_running_while_others_are_ready(db):
    event = staged_event(stages=[{"pairing": "all_play_all", "groups": 2}], players=10)
    event.games.update(boards=1)
    draw_first_rounds(event=event, actor=None)
    last = set()
    for _match in range(12):
        (row,) = (row for row in evening(event).state.open_matches if row.board)
        assert last.isdisjoint(row.facts.players)
        enter(event, row, "first:played")
        last = set(row.facts.players)
