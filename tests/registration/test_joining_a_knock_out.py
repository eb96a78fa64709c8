"""Signing up, and changing games, once a knock-out can no longer be joined."""

import pytest

from games.services.stages import undo_stage
from registration.services.seats import change_games
from tests.formats import KNOCK_OUT, draw_next_stage, event_of
from tests.pages import at, read, submit
from tests.registration.forms import form_values

pytestmark = pytest.mark.django_db
REASON = "Szachy: the bracket is drawn."
WALK_IN = {"first_name": "Zofia", "last_name": "Późna", "age": "adult", "organising": "on", "rules": "on"}


def test_the_door_says_why_before_and_after_typing_and_the_way_out_works(organiser):
    event = event_of({"Szachy": KNOCK_OUT}, players=4)
    draw_next_stage(event.games.get())
    assert REASON in read(organiser, "new_person", event)
    typed = form_values(organiser.get(at("new_person", event)), containing="first_name") | WALK_IN
    assert submit(organiser, "new_person", event, **typed).count(REASON) == 1
    undo_stage(game=event.games.get(), actor=None)
    assert "saved and checked in" in submit(organiser, "new_person", event, **typed)


def test_the_card_offers_the_one_game_that_is_still_undrawn(organiser):
    event = event_of({"Szachy": KNOCK_OUT, "Go": KNOCK_OUT}, players=4, rules={"general": False})
    chess, go = event.games.all()
    change_games(person=event.people.get(number=1), actor=None, games=[chess])
    draw_next_stage(chess)
    assert all("Change games" in read(organiser, "person", event, number) for number in (1, 2))
    submit(organiser, "change_games", event, 1, query=f"games={go.pk}")
    assert event.people.get(number=1).seats.in_play().count() == 2
    draw_next_stage(go)
    assert "Change games" not in read(organiser, "person", event, 1)
