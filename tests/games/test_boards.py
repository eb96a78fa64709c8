from games.models import Match
from games.services.rounds import draw_first_rounds
from tests.factories import crowd
from tests.pages import read, submit
from tests.playing import draw, match_of, win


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
    assert all(f"{person.first_name} {person.number} {person.last_name}" in page for person in people)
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
    assert "Anna Nowak is back" in submit(desk, "away", event, child.number, away="yes")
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
