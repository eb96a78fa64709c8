import pytest

from games.services.rounds import draw_first_rounds
from games.services.sitting_out import requested_points
from games.setup.services import edit_game_rules
from tests.formats import CHESS, SCORED_TABLES, TABLES, enter, event_of
from tests.pages import submit
from tests.playing import evening


def ask(desk, event, number, points):
    """The page that answers player 1's request, and what is then saved for that round."""
    page = submit(desk, "requested_bye", event, event.games.get().pk, number, 1, points=points)
    return page, requested_points(evening(event).state, 0, number, 1)


@pytest.mark.parametrize(("rules", "win"), [(CHESS, 1), (TABLES, 5), (SCORED_TABLES, 0)])
def test_a_requested_bye_pays_a_win_at_most(desk, rules, win):
    event = event_of({"Gra": rules}, players=8)
    page, saved = ask(desk, event, 1, f"{win},5")
    assert (f"The most is {win}." in page, saved) == (True, None)
    assert ask(desk, event, 1, str(win))[1] == win


def test_where_scores_are_the_points_a_win_is_the_best_score_so_far(desk):
    event = event_of({"Skat": SCORED_TABLES | {"pairing": "swiss", "tie_breaks": []}}, players=4)
    draw_first_rounds(event=event, actor=None)
    enter(event, evening(event).state.matches[0], "table:placed/1,2,3,4/40,30,20,-5")
    assert [ask(desk, event, 2, points)[1] for points in ("41", "40")] == [None, 40]


def test_a_request_follows_a_win_that_is_lowered_before_the_draw(desk):
    event = event_of({"Gra": CHESS | {"win": 3}}, players=5)
    assert ask(desk, event, 1, "3")[1] == 3
    edit_game_rules(game=event.games.get(), actor=None, win=1)
    draw_first_rounds(event=event, actor=None)
    assert evening(event).record.games[0].rounds[0].requested_byes == {1: 1}
