"""Telling players apart at the desk: a namesake gets a start number, and gets it once."""

from games.services.boards import set_away
from games.services.sitting_out import sit_out
from registration.privacy.erasure import erase_person
from tests.factories import EventFactory, arrive, crowd
from tests.formats import play_on
from tests.pages import read
from tests.playing import draw, play_round
from tournament.events.services import create_event


def table_tennis_with_two_annas():
    event = create_event(actor=None, name="Turniej", preset="table_tennis")
    for _ in range(2):
        arrive(event, first_name="Anna", last_name="Kos")
    crowd(event, 4)
    play_on(event, 1)
    return event


def test_lists_and_the_search_number_a_namesake_even_without_the_other_beside_them(organiser):
    event = table_tennis_with_two_annas()
    groups = read(organiser, "game", event, event.games.get().pk).partition("Stage 2")[0]
    assert ["Anna Kos (1)" in groups, "Anna Kos (2)" in groups, groups.count("(")] == [True, True, 2]
    found = read(organiser, "finder", event, query="q=anna").partition("Player's card")[0]
    assert found.count("Anna Kos") == found.count("Anna Kos (") > 0


def test_a_cross_table_gives_the_start_number_once(organiser):
    event = table_tennis_with_two_annas()
    page = read(organiser, "cross_table", event, event.games.get().pk)
    assert "1 Anna Kos" in page
    assert "Anna Kos (1)" not in page


def test_an_erased_player_still_has_a_name_to_click(organiser):
    event = table_tennis_with_two_annas()
    erase_person(person=event.people.get(number=3), actor=None)
    assert "3 No. 3" in read(organiser, "desk", event)


def test_sentences_at_the_desk_say_which_namesake_they_mean(desk):
    event = EventFactory(games=1)
    crowd(event, 4)
    draw(game := event.games.get())
    first, _second = (arrive(event, first_name="Anna", last_name="Kos") for _ in range(2))
    set_away(person=first, actor=None, away=True)
    page = read(desk, "desk", event)
    assert "Anna Kos (6) can play Anna Kos (5) now." in page
    assert "Mark as back: Anna Kos (5)" in page
    assert "Anna Kos (6) sits out round 2" in read(desk, "requested_bye", event, game.pk, 2, 6)
    sit_out(game=game, actor=None, player=6, number=2, points=1)
    play_round(game), draw(game)
    assert "Anna Kos (6) (1 pts)" in read(desk, "desk", event)
