import pytest

from games.services.rounds import draw_first_rounds
from registration.services.attendance import go_home, leave_games
from tests.factories import arrive, sign_up
from tests.formats import CHESS, KNOCK_OUT, TABLES, event_of
from tests.pages import read, submit


@pytest.mark.parametrize(
    ("rules", "promise"),
    [
        (CHESS, "if the desk has an opponent"),
        (TABLES, "finds them a free seat"),
        (KNOCK_OUT, "Nothing is left to draw"),
    ],
)
def test_the_door_promises_a_latecomer_only_what_their_game_allows(door, rules, promise):
    event = event_of({"Gra": rules}, players=4, rules={"general": False})
    late = sign_up(event)
    draw_first_rounds(event=event, actor=None)

    page = submit(door, "check_in", event, late.number)

    assert promise in page
    assert page.count("Play has begun") == (rules is not KNOCK_OUT)


def test_the_door_does_not_show_someone_who_has_gone_home_as_being_here(event, door):
    leave_games(person=(person := arrive(event)), actor=None, games=[event.games.first()])
    assert "checked in" in read(door, "person_details", event, 1)

    go_home(person=person, actor=None)

    page = read(door, "person_details", event, 1)
    assert ("out of play" in page, "checked in" in page) == (True, False)
