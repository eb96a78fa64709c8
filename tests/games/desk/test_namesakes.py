"""Telling players apart at the desk: a namesake gets a start number, and gets it once."""

from registration.privacy.erasure import erase_person
from tests.factories import arrive, crowd
from tests.formats import play_on
from tests.pages import read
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
