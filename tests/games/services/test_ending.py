import pytest

from games.services.ending import end_game, reopen_game
from registration.services.attendance import check_in, go_home
from tests.factories import EventFactory, arrive, crowd, loaded, release_everyone_absent, sign_up
from tests.pages import read, submit
from tests.playing import evening, play_to_the_end, points, rounds


@pytest.mark.parametrize("players", [0, 1])
def test_a_game_without_a_field_says_so_and_can_be_cancelled_at_no_cost(organiser, players):
    event = EventFactory(rounds=1)
    *games, empty = event.games.all()
    crowd(event, 4, games=games)
    for _player in range(players):
        arrive(event, games=[*games[:2], empty])
    assert "needs at least two players" in read(organiser, "desk", event)
    assert "the game is cancelled" in read(organiser, "end_game", event, empty.pk)
    submit(organiser, "end_game", event, empty.pk)
    play_to_the_end(event)
    standings = evening(event).standings
    assert standings.final
    assert all(row.place for row in standings.general.values())


def test_ending_removes_a_round_in_which_nothing_was_played_with_its_bye(db):
    event, game = loaded([[(1, 2, 1), 3], [(1, 3), 2]], players=3)
    end_game(game=game, actor=None)
    assert (len(rounds(event, game)), points(event, game)) == (1, {1: 3, 3: 2, 2: 1})
    assert evening(event).standings.games[0].winner == 1


def test_ending_removes_open_matches_and_reopening_brings_them_back(db):
    event, game = loaded([[(1, 2, 1), (3, 4), 5]], players=5)
    before = evening(event).record
    end_game(game=game, actor=None)
    assert [len(round_.matches) for round_ in rounds(event, game)] == [1]
    for _click in range(2):
        reopen_game(game=game, actor=None)
    assert evening(event).record == before


def test_by_lots_the_rounds_that_stay_are_numbered_again(db):
    _event, game = loaded([[(1, 2), (3, 4)], [(1, 3, 1), (2, 4)]], players=4, rules={"pairing": "lots"})
    end_game(game=game, actor=None)
    assert [(round_.number, round_.matches.get().numbers) for round_ in game.rounds.all()] == [(1, (1, 3))]


def test_reopening_pays_a_walkover_against_someone_who_left_meanwhile(db):
    event, game = loaded([[(1, 2, 1), (3, 4)]], players=4)
    end_game(game=game, actor=None)
    go_home(person=event.people.get(number=3), actor=None)
    reopen_game(game=game, actor=None)
    assert points(event, game)[4] == 3


def test_a_cancelled_game_does_not_cost_a_latecomer_their_place(db):
    event = EventFactory(rounds=1)
    cancelled, *games, _other = event.games.all()
    late = sign_up(event, games=[cancelled, *games])
    crowd(event, 3)
    release_everyone_absent(event)
    end_game(game=cancelled, actor=None)
    check_in(person=late, actor=None)
    play_to_the_end(event)
    assert evening(event).standings.general[late.number].place


def test_an_event_left_with_one_game_by_cancelling_the_other_has_no_general_classification(db):
    event = EventFactory(games=2)
    crowd(event, 2)
    end_game(game=event.games.last(), actor=None)
    assert not evening(event).standings.has_general
    reopen_game(game=event.games.last(), actor=None)
    assert evening(event).standings.has_general
