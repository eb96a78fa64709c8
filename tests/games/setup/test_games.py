import pytest
from django.utils import translation

from games.setup.services import add_game, delete_game
from tests.factories import sign_up
from tests.pages import at, read, submit
from tournament.events.services import create_event
from tournament.known_games import built_in_rules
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


def test_deleting_a_game_asks_first(event, organiser):
    game = add_game(event=event, actor=None, name="Halma", own_rules="Białe zaczynają.")
    assert f'href="{at("delete_game", event, game.pk)}"' in organiser.get(at("edit_game", event, game.pk)).text
    question = read(organiser, "delete_game", event, game.pk)
    assert "Delete “Halma”?" in question
    assert "The rules that were written for its players go too" in question
    assert event.games.count() == 5
    assert "The game is deleted" in submit(organiser, "delete_game", event, game.pk)
    assert event.games.count() == 4


def test_a_game_that_cannot_be_deleted_says_why_instead_of_asking(event, organiser):
    sign_up(event)
    page = organiser.get(at("delete_game", event, event.games.first().pk)).text
    assert "It can be cancelled" in page
    assert "Delete the game</button>" not in page


@pytest.fixture
def polish_event(db):
    with translation.override("pl"):
        return create_event(actor=None, name="Zima")


def test_a_built_in_game_is_edited_under_its_readers_name_and_keeps_its_own(polish_event, organiser):
    game = polish_event.games.first()
    form = organiser.get(at("edit_game", polish_event, game.pk)).context["form"]
    assert form["name"].value() == "Ludo"
    typed = {"name": "Ludo", "initial-name": "Ludo", "kind": "ludo", "boards": 3, "minutes": 8}
    submit(organiser, "edit_game", polish_event, game.pk, **typed)
    game.refresh_from_db()
    assert (game.name, game.label, game.boards) == ("Chińczyk", "Ludo", 3)


def test_no_two_games_have_one_name_in_either_language(polish_event):
    with translation.override("pl"), pytest.raises(Refused, match="Chińczyk"):
        add_game(event=polish_event, actor=None, name="ludo")


def test_a_new_game_is_offered_the_match_length_that_all_the_others_have(event, organiser):
    event.games.update(minutes=25)
    assert organiser.get(at("new_game", event)).context["form"]["minutes"].value() == 25


def test_a_category_s_chess_has_the_rules_of_chess_but_a_variant_has_not(event):
    names = ["Szachy 4–6", "Szachy – klasy 1-3", "Szachy do 12 lat", "Chess U12", "Szachy heksagonalne"]
    assert ["White moves" in built_in_rules(name, event.rules) for name in names] == [True] * 4 + [False]
