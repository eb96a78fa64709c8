"""Several desks at the same instant. SQLite serialises all writers and would hide a missing lock."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from games.models import Match
from games.services.results import Conflict, enter_result
from games.services.rounds import draw_round
from games.setup.services import edit_game
from registration.services import seats
from tests.factories import EventFactory, crowd, sign_up
from tests.playing import draw
from tournament.models import Event, Game
from tournament.refusals import Refused

pytestmark = [pytest.mark.postgres_only, pytest.mark.django_db(transaction=True)]


def at_once(*actions):
    """Runs each on a connection of its own, and returns what each returned, or its refusal."""
    start = threading.Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            start.wait(30)
            return action()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


@pytest.fixture
def game():
    return EventFactory(games=1).games.get()


def test_fifty_sign_ups_for_the_last_seat_seat_one(game):
    edit_game(game=game, actor=None, seat_limit=1)
    people = at_once(*[lambda: sign_up(Event.objects.get())] * 50)
    assert sorted(person.number for person in people) == list(range(1, 51))
    assert game.seats.filter(status="seated").count() == 1


@pytest.mark.parametrize(("locked", "seated"), [(True, 1), (False, 2)])
def test_it_is_the_lock_that_keeps_two_people_out_of_one_seat(game, monkeypatch, locked, seated):
    event, other_game = game.event, Game.objects.create(event=game.event, name="Szachy", seat_limit=1)
    people = crowd(event, 2, games=[game], exempt=True)
    both_have_counted, count_seats = threading.Barrier(2), seats.free_seats

    def count_and_linger(event):
        free = count_seats(event)
        with suppress(threading.BrokenBarrierError):
            both_have_counted.wait(1 if locked else 30)
        return free

    monkeypatch.setattr(seats, "free_seats", count_and_linger)
    if not locked:
        monkeypatch.setattr("tournament.changes.take_lock", lambda event: None)
    at_once(*[lambda p=person: seats.change_games(person=p, actor=None, games=[game, other_game]) for person in people])
    assert other_game.seats.filter(status="seated").count() == seated


def test_two_draws_of_one_round_make_one(game):
    crowd(game.event, 9)
    assert at_once(*[lambda: draw_round(game=Game.objects.get(), actor=None, number=1)] * 2) == [None, None]
    assert (game.rounds.count(), game.matches.count()) == (1, 4)


def test_of_opposite_results_one_is_saved_and_the_other_is_a_conflict(game):
    crowd(game.event, 2)
    draw(game)
    outcomes = ["first:played", "second:played"]
    answers = at_once(*[lambda o=o: enter_result(match=Match.objects.get(), actor=None, outcome=o) for o in outcomes])
    assert {type(answer) for answer in answers} == {bool, Conflict}
    assert Match.objects.get().outcome == outcomes[answers.index(True)]
