import pytest

from games.services.results import enter_result
from standings.results.services import set_locked
from tests.factories import loaded
from tests.pages import at, read, submit, text
from tests.playing import evening, throw, win
from tournament.refusals import Refused

# 1, 2 and 3 beat each other in a ring, and all beat 4.
RING = [[(1, 2, 1), (3, 4, 3)], [(2, 3, 2), (1, 4, 1)], [(3, 1, 3), (2, 4, 2)]]


@pytest.fixture
def tied(db):
    return loaded(RING, players=4, rules={"rounds": 3})


def roll(desk, event, game, pips, seen, how="dice"):
    query = f"game={game.pk}&players={','.join(map(str, pips))}"
    data = {f"player_{number}": value for number, value in pips.items()}
    return submit(desk, "throw", event, query=query, how=how, seen=seen, **data)


def test_the_desk_is_told_who_rolls_and_is_asked_again_on_a_level_throw(tied, desk, client):
    event, game = tied
    assert "Warcaby, place 1: Anna Nowak (1), Bartek Lis (2), Celina Wrona (3)" in read(desk, "verdict", event)
    page = roll(desk, event, game, {1: 5, 2: 5, 3: 2}, seen=0)
    assert "still level, so they throw again" in page
    assert "Celina" not in page
    assert "parted by dice 6:3" in roll(desk, event, game, {1: 3, 2: 6}, seen=1)
    assert evening(event).standings.games[0].winner == 2
    assert "Dice: Anna N.: 5, Bartek L.: 5, Celina W.: 2" in read(client, "public_game", event, 1)


def test_a_double_clicked_level_throw_is_kept_once_and_a_rival_one_is_refused(tied, desk):
    event, game = tied
    for _click in range(2):
        roll(desk, event, game, {1: 4, 2: 4, 3: 4}, seen=0)
    assert "has just changed" in roll(desk, event, game, {1: 6, 2: 1, 3: 1}, seen=0)
    assert event.throws.count() == 1


def test_a_die_shows_one_to_six_and_a_play_off_may_show_none(tied, desk):
    event, game = tied
    assert "A die shows 1 to 6" in roll(desk, event, game, {1: 7, 2: 1, 3: 2}, seen=0)
    assert "parted by a play-off" in roll(desk, event, game, {1: 2, 2: 1, 3: 0}, seen=0, how="play_off")


def test_a_mistyped_throw_is_struck_out_and_kept(tied, desk):
    event, game = tied
    throw(event, game, {1: 6, 2: 5, 3: 4})
    assert "is won by: nobody yet (before: Anna" in read(desk, "strike_out", event, event.throws.get().pk)
    submit(desk, "strike_out", event, event.throws.get().pk)
    throw(event, game, {1: 4, 2: 5, 3: 6})
    assert (event.throws.count(), evening(event).standings.games[0].winner) == (2, 3)


def test_a_correction_that_widens_a_tie_tells_the_desk_that_all_throw_again(desk):
    event, game = loaded([[(1, 2, 1), (3, 4, 3), (5, 6, 5)]], players=6, rules={"rounds": 1})
    match = game.matches.last()
    submit(desk, "correct", event, match.pk, query="outcome=neither:both_absent", seen="first:played")
    throw(event, game, {1: 6, 3: 2})
    preview = read(desk, "correct", event, match.pk, query="outcome=first:played")
    assert "This throw is void, since its tie has changed: Anna Nowak (1): 6, Celina Wrona (3): 2." in preview
    assert "A throw will be needed. Warcaby, place 1: Anna Nowak (1), Celina Wrona (3), Ewa Kruk (5)." in preview
    win(match, 5)
    assert "void: the tie that it was thrown for has changed" in read(desk, "rankings", event)


def test_a_correction_that_narrows_a_tie_lets_the_other_pips_stand(db):
    event, game = loaded([[(1, 2, 1), (3, 4, 3), (5, 6, 5)]], players=6, rules={"rounds": 1})
    throw(event, game, {1: 2, 3: 4, 5: 6})
    enter_result(match=game.matches.last(), actor=None, outcome="neither:both_absent", seen="first:played")
    assert evening(event).standings.games[0].winner == 3


def test_only_final_results_are_locked_and_unlocking_is_recorded(tied, organiser):
    event, game = tied
    with pytest.raises(Refused, match="not final"):
        set_locked(event=event, actor=None, locked=True)
    throw(event, game, {1: 6, 2: 5, 3: 4})
    throw(event, None, {2: 2, 3: 1})
    submit(organiser, "lock", event, locked="yes")
    with pytest.raises(Refused, match="locked"):
        win(game.matches.first(), 2)
    submit(organiser, "lock", event, locked="no")
    win(game.matches.first(), 2)
    assert "The final results were unlocked. Olga" in text(organiser.get(at("history", event)))


def test_a_locked_event_offers_no_throw_and_no_striking_out(organiser):
    event, game = loaded([[(1, 2, 1), (3, 4, 3)]], players=4, rules={"rounds": 1, "podium": 1})
    throw(event, game, {1: 6, 3: 2})
    offers = ("Record the throw", "Strike out")
    assert all(offer in read(organiser, "rankings", event) for offer in offers)
    set_locked(event=event, actor=None, locked=True)
    assert not any(offer in read(organiser, "rankings", event) for offer in offers)
    page = text(organiser.get(at("throw", event, query=f"game={game.pk}&players=2,4"), follow=True))
    assert "The results are locked" in page
    assert "Save the throw" not in page
