from datetime import timedelta

import pytest
from django.utils import timezone

from games.setup.services import edit_game
from registration.services.attendance import cancel, check_in, come_back, go_home, leave_games, return_to_games
from registration.services.seats import change_games
from tests.factories import EventFactory, arrive, crowd, release_everyone_absent, sign_up
from tests.pages import read, submit
from tests.playing import draw, play_game
from tournament.refusals import Refused


@pytest.fixture
def games(event):
    return list(event.games.all())


def limit(game, seats):
    edit_game(game=game, actor=None, seat_limit=seats)


def status(person, game):
    return person.seats.get(game=game).status


def test_everyone_plays_three_games_unless_exempt(event, games):
    with pytest.raises(Refused, match="at least 3 games"):
        sign_up(event, games=[games[0], games[1], games[1]])
    assert sign_up(event, games=games[:1], exempt=True).number == 1
    with pytest.raises(Refused, match="at least 1 game"):
        sign_up(event, games=[], exempt=True)


def test_an_event_of_two_games_asks_for_both(db):
    assert sign_up(EventFactory(games=2)).seats.count() == 2


def test_a_freed_seat_goes_down_the_waiting_list(event, games):
    limit(games[0], 8)
    people = [sign_up(event) for _ in range(10)]
    assert [status(person, games[0]) for person in people] == ["seated"] * 8 + ["waiting"] * 2
    cancel(person=people[0], actor=None)
    assert (status(people[8], games[0]), status(people[9], games[0])) == ("seated", "waiting")
    cancel(person=people[8], actor=None)
    assert status(people[9], games[0]) == "seated"


def test_a_sign_up_typed_in_late_displaces_nobody_but_waits_in_its_true_place(event, games):
    limit(games[0], 1)
    holder, walk_in = sign_up(event), sign_up(event)
    by_email = sign_up(event, signed_up_at=timezone.now() - timedelta(days=3))
    assert status(holder, games[0]) == "seated"
    limit(games[0], 2)
    assert (status(by_email, games[0]), status(walk_in, games[0])) == ("seated", "waiting")


def test_someone_left_with_two_seats_is_flagged_and_offered_the_fourth_game(event, games, door):
    limit(games[0], 1)
    sign_up(event, first_name="Ewa")
    person = sign_up(event, games=games[:3])
    page = read(door, "person_details", event, person.number)
    assert "Chińczyk: waiting list" in page
    assert "too few games There is room in: Kółko i krzyżyk" in page
    submit(door, "change_games", event, person.number, query="&".join(f"games={game.pk}" for game in games))
    assert "too few games" not in read(door, "person_details", event, person.number)


def test_staff_see_whom_to_phone_until_they_have(event, games, door):
    limit(games[0], 1)
    holder, waiting = sign_up(event), sign_up(event, first_name="Ewa", phone="+48500000002")
    cancel(person=holder, actor=None)
    assert "have a seat: 1" in read(door, "home", event)
    assert "phone 500 000 002" in read(door, "people", event, query="only=phone")
    submit(door, "phoned", event, waiting.number)
    assert "Ewa" not in read(door, "people", event, query="only=phone")


def test_whoever_is_drawn_need_not_be_told_of_their_seat(event, games, door):
    limit(games[0], 2)
    holder, _other, _waiting = sign_up(event), arrive(event), arrive(event)
    cancel(person=holder, actor=None)
    assert "have a seat: 1" in read(door, "home", event)
    draw(games[0])
    assert "have a seat" not in read(door, "home", event)


def test_the_overview_names_what_to_settle_about_seats_before_the_draw(event, games, door):
    limit(games[0], 2)
    sign_up(event), arrive(event), arrive(event, games=games[:3])
    page = read(door, "home", event)
    assert "Release the seats" in page
    assert "too few games for a place in the general classification: 1" in page
    release_everyone_absent(event)
    page = read(door, "home", event)
    assert ("Release the seats" in page, "too few games" in page) == (False, False)


def test_the_overview_does_not_count_a_leaver_whom_its_link_would_not_show(event, games, door):
    leave_games(person=arrive(event), actor=None, games=games[:2])
    assert "Nobody matches" in read(door, "people", event, query="only=short")
    assert "too few games" not in read(door, "home", event)


def test_the_seats_of_those_who_never_came_go_to_those_who_did(event, games):
    limit(games[0], 1)
    absent, also_absent, present = sign_up(event), sign_up(event), arrive(event)
    assert release_everyone_absent(event) == 2
    assert (status(also_absent, games[0]), status(present, games[0])) == ("released", "seated")
    check_in(person=absent, actor=None)
    assert [status(absent, game) for game in games] == ["waiting", "seated", "seated", "seated"]


def test_leaving_during_play_frees_no_seat(event, games):
    limit(games[0], 2)
    leaver, _other, waiting = crowd(event, 3)
    draw(games[0])
    go_home(person=leaver, actor=None)
    assert status(waiting, games[0]) == "waiting"


def test_changing_games_keeps_to_the_limits_and_the_minimum(event, games):
    limit(games[3], 1)
    sign_up(event)
    person = sign_up(event, games=games[:3])
    with pytest.raises(Refused, match="at least 3"):
        change_games(person=person, actor=None, games=games[:2])
    change_games(person=person, actor=None, games=games[1:])
    assert [(seat.game, seat.status) for seat in person.seats.all()] == [
        (games[1], "seated"),
        (games[2], "seated"),
        (games[3], "waiting"),
    ]


def test_a_limit_cannot_go_below_the_seats_taken(event, games):
    crowd(event, 3)
    with pytest.raises(Refused, match="taken: 3"):
        limit(games[0], 2)


def test_a_finished_game_cannot_be_joined_and_does_not_count_for_one_who_missed_it(event, games, door):
    crowd(event, 2)
    late = sign_up(event, games=games[:3])
    play_game(games[0])
    with pytest.raises(Refused, match="Chińczyk is over"):
        sign_up(event, games=games[:3])
    assert "too few games There is room in: Kółko i krzyżyk" in read(door, "person_details", event, late.number)


def test_a_latecomer_whose_seat_has_gone_is_told_so(event, games, door):
    limit(games[0], 1)
    late, _present = sign_up(event), arrive(event)
    release_everyone_absent(event)
    assert "Chińczyk: Anna Nowak (1) joins the waiting list" in read(door, "arrive", event, late.number)
    assert "On the waiting list for: Chińczyk." in submit(door, "check_in", event, late.number)


def test_released_seats_are_no_way_round_the_minimum(event, games):
    person = sign_up(event)
    release_everyone_absent(event)
    with pytest.raises(Refused, match="at least 3"):
        change_games(person=person, actor=None, games=games[:1])


def playing(person):
    return [seat.game for seat in person.seats.in_play()]


def test_a_game_left_before_going_home_does_not_return(event, games):
    anna, _bartek = crowd(event, 2)
    draw(games[0])
    leave_games(person=anna, actor=None, games=games[:1])
    for service in (go_home, go_home, come_back, come_back):
        service(person=anna, actor=None)
    assert playing(anna) == games[1:]
    return_to_games(person=anna, actor=None, games=games[:1])
    go_home(person=anna, actor=None), come_back(person=anna, actor=None)
    assert playing(anna) == games


def test_nor_does_a_waiting_list_that_was_left(event, games):
    limit(games[0], 1), limit(games[1], 1)
    _holder, person = crowd(event, 2)
    leave_games(person=person, actor=None, games=games[:1])
    go_home(person=person, actor=None), come_back(person=person, actor=None)
    assert [status(person, game) for game in games] == ["released", "waiting", "seated", "seated"]


def test_someone_present_who_comes_off_a_waiting_list_is_flagged(event, games, door):
    limit(games[0], 1)
    holder, present = sign_up(event), arrive(event, first_name="Ewa")
    cancel(person=holder, actor=None)
    assert "tell them in the hall (Chińczyk)" in read(door, "people", event, query="only=phone")
    submit(door, "phoned", event, present.number)
    assert "Ewa" not in read(door, "people", event, query="only=phone")


def test_staff_choose_whose_seats_are_released(event, games, door):
    people = [sign_up(event), sign_up(event)]
    assert "Nobody was ticked" in submit(door, "release", event)
    assert "seats of 1 person" in submit(door, "release", event, people=[2])
    assert [status(person, games[0]) for person in people] == ["seated", "released"]


@pytest.mark.parametrize(("route", "data"), [("check_in", {}), ("complete", {}), ("complete", {"at_door": "yes"})])
def test_a_child_in_the_hall_waiting_for_a_form_keeps_the_seats(event, games, door, route, data):
    child, absent = sign_up(event, first_name="Ola", minor=True), sign_up(event)
    submit(door, route, event, child.number, **data)
    assert "so they keep their seats: Ola Nowak (1)" in read(door, "release", event)
    submit(door, "release", event, people=[1, 2])
    assert (status(child, games[0]), status(absent, games[0])) == ("seated", "released")
    submit(door, "undo_check_in", event, child.number), submit(door, "release", event, people=[1])
    assert status(child, games[0]) == "released"


def test_cancelling_says_first_who_gets_the_seat(event, games, door):
    limit(games[0], 1)
    holder, _waiting = sign_up(event), sign_up(event)
    assert "waiting gets the seat in: Chińczyk." in read(door, "cancel_signup", event, 1)
    assert status(holder, games[0]) == "seated"
    assert "is cancelled" in submit(door, "cancel_signup", event, 1)
    assert status(holder, games[0]) == "released"
