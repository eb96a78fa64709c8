import pytest

from games.services.setup import add_game, delete_game
from tests.factories import sign_up
from tests.pages import at, submit
from tournament.refusals import Refused


def test_only_an_empty_game_can_be_deleted(event):
    sign_up(event)
    with pytest.raises(Refused, match="can be cancelled"):
        delete_game(game=event.games.first(), actor=None)
    delete_game(game=add_game(event=event, actor=None, name="Szachy"), actor=None)
    assert event.games.count() == 4


def test_games_are_added_and_renamed_under_distinct_names(event, organiser):
    form = {"name": "mlynek", "kind": "crown", "boards": 4, "minutes": 20}
    assert "already has a game with that name" in submit(organiser, "new_game", event, **form)
    submit(organiser, "new_game", event, **form | {"name": "Szachy"})
    submit(organiser, "edit_game", event, event.games.last().pk, **form | {"name": "Szachy szybkie"})
    assert (event.games.last().name, event.games.last().boards) == ("Szachy szybkie", 4)


def test_a_new_game_is_offered_an_icon_that_no_other_has(event, organiser):
    add_game(event=event, actor=None, name="Szachy", kind="star")
    assert organiser.get(at("new_game", event)).context["form"]["kind"].value() == "crown"
