import pytest
from django.db import IntegrityError

from games.models import Match
from games.services.results import enter_result, last_entered
from games.services.rounds import undo_draw
from games.setup.services import edit_game
from tests.factories import EventFactory, crowd, loaded
from tests.pages import at, submit, text
from tests.playing import draw, evening, open_matches, play_round, points, win


def undo(match):
    match.refresh_from_db()
    enter_result(match=match, actor=None, outcome="open", seen=match.outcome)


@pytest.mark.parametrize(
    ("outcome", "paid"),
    [
        ("first:played", (3, 1)),
        ("second:dice", (1, 3)),
        ("first:referee", (3, 1)),
        ("second:walkover", (0, 3)),
        ("neither:both_absent", (0, 0)),
    ],
)
def test_each_result_pays_its_points_and_closes_the_round(desk, outcome, paid):
    event, game = loaded([[(1, 2)]], players=2)
    page = submit(desk, "result", event, game.matches.get().pk, outcome=outcome, seen="open")
    assert points(event, game) == {1: paid[0], 2: paid[1]}
    assert "Draw round 2" in page


def test_a_repeated_result_does_nothing_twice(desk):
    event, game = loaded([[(1, 2)]], players=2)
    for _click in range(2):
        page = submit(desk, "result", event, game.matches.get().pk, outcome="first:played", seen="open")
    assert "Anna Nowak wins · Warcaby Undo" in page
    assert event.history.filter(action="result").count() == 1


def test_undoing_a_correction_brings_back_the_earlier_result(desk):
    event, game = loaded([[(1, 2, 1)]], players=2)
    submit(desk, "correct", event, game.matches.get().pk, query="outcome=second:dice", seen="first:played")
    assert desk.get(at("desk", event)).context["latest"].before == "first:played"


def test_the_second_desk_sees_the_first_result_and_who_entered_it_and_chooses(desk, organiser):
    event, game = loaded([[(1, 2)]], players=2)
    pk = game.matches.get().pk
    submit(desk, "result", event, pk, outcome="first:played", seen="open")
    conflict = organiser.post(at("result", event, pk), {"outcome": "second:played", "seen": "open"}, follow=True)
    assert "Saved: Anna Nowak wins (entered by Dorota) Yours, not saved: Bartek Lis wins" in text(conflict)
    assert points(event, game) == {1: 3, 2: 1}
    organiser.post(conflict.redirect_chain[-1][0], {"seen": "first:played"})
    assert points(event, game) == {1: 1, 2: 3}


def test_a_result_for_a_match_that_is_gone_is_refused(event, desk):
    crowd(event, 2)
    draw(game := event.games.first())
    pk = game.matches.get().pk
    undo_draw(game=game, actor=None, number=1)
    draw(game)
    assert "no longer exists" in submit(desk, "result", event, pk, outcome="first:played", seen="open")
    assert game.matches.get().is_open


def test_undoing_a_slip_gives_the_match_its_board_back(event):
    crowd(event, 4)
    edit_game(game=(game := event.games.first()), actor=None, boards=1)
    draw(game)
    playing = game.matches.get(board=1)
    called_at = playing.called_at
    win(playing)
    undo(playing)
    assert list(game.matches.exclude(board=None).values_list("pk", "called_at")) == [(playing.pk, called_at)]


def test_undoing_the_result_that_set_off_a_draw_takes_the_draw_back(db):
    event = EventFactory(auto_draw=True)
    crowd(event, 6)
    play_round(game := event.games.first())
    last = game.matches.filter(round__number=1).latest("decided_at")
    undo(last)
    assert (game.rounds.count(), open_matches(game)) == (1, [last])
    win(last)
    assert game.rounds.count() == 2


def test_a_result_can_be_entered_for_a_match_that_was_never_called(event):
    crowd(event, 4)
    edit_game(game=(game := event.games.first()), actor=None, boards=1)
    draw(game)
    win(game.matches.get(board=None))
    assert sorted(points(event, game).values()) == [0, 0, 1, 3]


def test_an_unchanged_desk_answers_304(event, desk):
    crowd(event, 2)
    seen = {"If-None-Match": desk.get(at("desk", event))["ETag"]}
    assert desk.get(at("desk", event), headers=seen).status_code == 304
    draw(event.games.first())
    assert desk.get(at("desk", event), headers=seen).status_code == 200


@pytest.mark.parametrize("nonsense", [{"outcome": "third:played"}, {"board": 1}])
def test_the_database_refuses_nonsense(event, nonsense):
    crowd(event, 4)
    draw(event.games.first())
    assert len(evening(event).state.open_matches) == 2
    with pytest.raises(IntegrityError):
        Match.objects.update(**nonsense)


def test_the_slower_of_two_desks_learns_of_it_and_its_last_result_is_that_match(desk, organiser):
    event, game = loaded([[(1, 2), (3, 4)]], players=4)
    older, match = game.matches.all()
    enter_result(match=older, actor=desk.staff, outcome="first:played")
    saved = [enter_result(match=match, actor=one.staff, outcome="first:played") for one in (organiser, desk, desk)]
    assert saved == [True, False, False]
    assert (last_entered(event, desk.staff)["match"], match.decided_by) == (match.pk, organiser.staff)
    assert event.history.filter(action="result_repeated").count() == 1
