"""People arrive and leave after the draw."""

from datetime import timedelta

import pytest
from django.db.models import F

from games.engine.draw import repeats
from games.models import Match
from games.services.pairs import opponent_offers, pair_with_opponent
from games.services.rounds import draw_first_rounds
from games.setup.services import edit_game
from games.state import read_state
from registration.services.attendance import come_back, go_home, set_disqualified
from registration.services.seats import change_games
from standings.scoreboard import read_scoreboard
from tests.factories import EventFactory, arrive, crowd, loaded
from tests.pages import read, submit
from tests.playing import draw, evening, match_of, open_matches, pairs, play_game, play_round, points, rounds, win
from tournament.refusals import Refused


def test_a_leaver_keeps_their_points_and_is_out_of_later_draws_after_a_restart(event):
    anna, *_others = crowd(event, 6)
    for game in event.games.all():
        play_round(game)
    go_home(person=anna, actor=None)
    read_state.latest.clear(), read_scoreboard.latest.clear()
    for game in event.games.all():
        play_round(game)
        assert anna.number not in rounds(event, game)[1].players
        assert points(event, game)[anna.number] == 3


def test_going_home_is_one_action_that_pays_walkovers_and_frees_boards(event, desk):
    games = list(event.games.all())[:3]
    anna, *_others = crowd(event, 6, games=games)
    draw_first_rounds(event=event, actor=None)
    preview = read(desk, "go_home", event, anna.number)
    assert preview.count("wins by walkover") == 3
    assert "Anna Nowak (1) will have no place in the general classification" in preview
    assert len(evening(event).state.open_matches) == 9
    submit(desk, "go_home", event, anna.number)
    assert [match_of(anna, game).outcome for game in games] == ["second:walkover"] * 3
    assert all(anna.number not in match.facts.pair for match in evening(event).state.open_matches)


def test_leaving_one_game_leaves_the_others_alone(event, desk):
    anna, _bartek = crowd(event, 2)
    draw_first_rounds(event=event, actor=None)
    submit(desk, "go_home", event, anna.number, query=f"games={event.games.first().pk}")
    assert [match_of(anna, game).is_open for game in event.games.all()] == [False, True, True, True]


def test_someone_who_arrives_before_round_three_is_paid_nothing_for_the_first_two(event):
    crowd(event, 6)
    game = event.games.first()
    play_round(game), play_round(game)
    before = rounds(event, game)
    late = arrive(event, first_name="Spóźniona")
    assert (rounds(event, game), points(event, game)[late.number]) == (before, 0)
    draw(game)
    assert late.number in rounds(event, game)[2].players


def test_a_tenth_player_is_offered_the_bye_holder(event, desk):
    crowd(event, 9)
    draw(game := event.games.first())
    before = rounds(event, game)[0]
    late = arrive(event, first_name="Tenth")
    page = read(desk, "desk", event)
    assert "Tenth Nowak can play" in page
    assert "The bye's points (2) then go." in page
    for _click in range(2):
        submit(desk, "pair_latecomer", event, game.pk, round=1, latecomer=late.number, opponent=before.byes[0])
    after = rounds(event, game)[0]
    assert (pairs(after), after.byes) == (sorted([*pairs(before), (*before.byes, late.number)]), ())
    assert points(event, game)[before.byes[0]] == 0


def test_two_latecomers_cannot_both_have_the_bye_holder(db):
    _event, game = loaded([[(1, 2), 3]], players=5)
    pair_with_opponent(game=game, actor=None, number=1, latecomer=4, opponent=3)
    with pytest.raises(Refused, match="no longer free"):
        pair_with_opponent(game=game, actor=None, number=1, latecomer=5, opponent=3)


def test_latecomers_are_offered_each_other_once_the_bye_holder_is_taken(db, desk):
    event, game = loaded([[(1, 2), 3]], players=7)
    assert [offer.pair for offer in opponent_offers(evening(event).state, 0)] == [(3, 4), (3, 5), (3, 6), (3, 7)]
    submit(desk, "pair_latecomer", event, game.pk, round=1, latecomer=5, opponent=3)
    assert [offer.pair for offer in opponent_offers(evening(event).state, 0)] == [(4, 6)]
    assert "The bye's points" not in read(desk, "desk", event)
    assert all("Pair them" in read(desk, "person", event, number) for number in (4, 6))
    assert "no longer free" in submit(desk, "pair_latecomer", event, game.pk, round=1, latecomer=6, opponent=3)
    submit(desk, "pair_latecomer", event, game.pk, round=1, latecomer=6, opponent=4)
    assert pairs(rounds(event, game)[0]) == [(1, 2), (3, 5), (4, 6)]
    assert "no longer free" in submit(desk, "pair_latecomer", event, game.pk, round=1, latecomer=6, opponent=7)


@pytest.mark.parametrize("seed", range(3))
def test_by_lots_pairing_two_latecomers_makes_no_rematch(db, seed):
    event = EventFactory(games=1, pairing="lots", auto_draw=True, seed=str(seed))
    crowd(event, 6)
    draw(game := event.games.get())
    # Or they could be called to a later round at once.
    edit_game(game=game, actor=None, paused=True)
    arrive(event), arrive(event)
    pair_with_opponent(game=game, actor=None, number=1, latecomer=8, opponent=7)
    assert repeats(evening(event).record.games[0]) == set()


def test_a_round_can_close_after_one_arrives_and_one_leaves(event):
    anna, *_others = crowd(event, 6)
    draw(game := event.games.first())
    late = arrive(event)
    go_home(person=anna, actor=None)
    play_round(game)
    draw(game)
    assert sorted(rounds(event, game)[1].players) == [2, 3, 4, 5, 6, late.number]


def test_a_withdrawal_reversed_at_once_gives_the_matches_back(event):
    anna, *_others = crowd(event, 4)
    draw_first_rounds(event=event, actor=None)
    before = evening(event).record
    go_home(person=anna, actor=None)
    come_back(person=anna, actor=None)
    assert evening(event).record == before


def test_two_who_left_one_match_both_get_it_back(event):
    people = crowd(event, 2)
    draw(game := event.games.first())
    for service in (go_home, come_back):
        for person in people:
            service(person=person, actor=None)
    assert game.matches.get().is_open


def test_someone_restored_after_round_three_was_drawn_plays_from_round_four_or_against_the_bye_holder(desk):
    event = EventFactory(games=1)
    anna, *_others = crowd(event, 8)
    game = event.games.first()
    play_round(game), draw(game)
    go_home(person=anna, actor=None)
    play_round(game), draw(game)
    assert "Chińczyk: Anna Nowak (1) plays from round 4" in read(desk, "come_back", event, anna.number)
    come_back(person=anna, actor=None)
    assert match_of(anna, game).outcome == "second:walkover"
    assert [(one.round, *one.pair) for one in opponent_offers(evening(event).state, 0)] == [
        (3, *rounds(event, game)[2].byes, anna.number)
    ]
    play_game(game)
    assert anna.number in rounds(event, game)[3].players


def test_a_disqualified_player_wins_nothing_and_can_be_reinstated(db):
    event = EventFactory(games=1)
    anna, *_others = crowd(event, 6)
    play_game(game := event.games.get())
    before = points(event, game)
    set_disqualified(person=anna, actor=None, disqualified=True)
    standings = evening(event).standings
    assert (standings.general[1].place, standings.games[0].rows[1].won, points(event, game)) == (None, False, before)
    set_disqualified(person=anna, actor=None, disqualified=False)
    assert evening(event).standings.games[0].winner == anna.number


def test_changing_a_game_in_play_forfeits_the_match_and_keeps_the_points(event):
    games = list(event.games.all())
    anna, *_others = crowd(event, 4, games=games[:3])
    play_round(games[0]), draw(games[0])
    change_games(person=anna, actor=None, games=games[1:])
    assert (match_of(anna, games[0]).outcome, points(event, games[0])[1]) == ("second:walkover", 3)
    assert anna.number in evening(event).record.games[3].players


@pytest.fixture
def drawn_ahead(db):
    event = EventFactory(games=1, pairing="lots", auto_draw=True)
    people = crowd(event, 8)
    edit_game(game=(game := event.games.get()), actor=None, boards=4)
    draw(game)
    return event, game, people


def test_by_lots_a_latecomer_is_drawn_into_the_rounds_ahead(drawn_ahead):
    event, game, _people = drawn_ahead
    first_round = rounds(event, game)[0]
    late = arrive(event)
    now = rounds(event, game)
    assert now[0] == first_round
    assert all(sorted(round_.players) == list(range(1, late.number + 1)) for round_ in now[1:])
    assert len({pair for round_ in now for pair in pairs(round_)}) == 16
    assert len({round_.byes for round_ in now[1:]}) == 3


def test_by_lots_a_match_ahead_that_was_called_stays(drawn_ahead):
    event, game, _people = drawn_ahead
    for match in open_matches(game)[:3]:
        win(match)
    called = list(Match.objects.filter(round__number__gt=1).exclude(board=None))
    assert called
    arrive(event)
    assert list(Match.objects.filter(pk__in=[match.pk for match in called])) == called


def test_by_lots_a_leaver_forfeits_one_match_and_is_out_of_the_rounds_ahead(drawn_ahead):
    event, game, people = drawn_ahead
    go_home(person=people[0], actor=None)
    assert game.matches.exclude(outcome="open").count() == 1
    assert all(sorted(round_.players) == [2, 3, 4, 5, 6, 7, 8] for round_ in rounds(event, game)[1:])


LOTS = {"pairing": "lots", "rounds": 3}


def test_by_lots_a_latecomer_gets_no_bye_in_rounds_that_are_over(db):
    event, game = loaded([[(1, 2), (3, 4, 3)], [(1, 3, 1), (2, 4, 2)], [(1, 4, 1), (2, 3, 2)]], players=4, rules=LOTS)
    before = rounds(event, game)
    arrive(event)
    assert rounds(event, game) == before


def test_by_lots_a_leaver_keeps_a_bye_that_they_have_played_past_and_no_other(db):
    played = [[(1, 2), (3, 4, 3), 5], [(1, 5), (2, 4), 3], [(3, 5, 3), (1, 4), 2]]
    event, game = loaded(played, players=5, rules=LOTS)
    go_home(person=event.people.get(number=3), actor=None)
    assert points(event, game)[3] == 8
    go_home(person=event.people.get(number=2), actor=None)
    assert points(event, game)[2] == 0


@pytest.mark.parametrize("seed", range(8))
def test_by_lots_pairing_a_latecomer_with_the_bye_holder_makes_no_rematch(db, seed):
    event = EventFactory(games=1, pairing="lots", auto_draw=True, hall_paused=seed % 2, seed=str(seed))
    crowd(event, 7)
    draw(game := event.games.get())
    arrive(event)
    for offer in opponent_offers(evening(event).state, 0):
        pair_with_opponent(game=game, actor=None, number=offer.round, latecomer=8, opponent=offer.opponent.number)
    assert repeats(evening(event).record.games[0]) == set()


def test_an_offer_that_would_be_a_rematch_says_so(desk):
    event, _game = loaded([[(1, 2, 1), (3, 4, 3)], [(1, 2), 3]], players=4)
    assert "then go. rematch" in read(desk, "person", event, 4)


@pytest.mark.parametrize(("minutes_ago", "rounds_left"), [(1, 1), (12, 2)])
def test_a_return_takes_back_an_automatic_draw_only_while_it_is_fresh(db, minutes_ago, rounds_left):
    event = EventFactory(games=1, auto_draw=True)
    anna, *_others = crowd(event, 6)
    draw(game := event.games.get())
    for match in set(open_matches(game)) - {match_of(anna, game)}:
        win(match)
    go_home(person=anna, actor=None)
    game.matches.update(decided_at=F("decided_at") - timedelta(minutes=minutes_ago))
    come_back(person=anna, actor=None)
    assert game.rounds.count() == rounds_left
