from registration.privacy.erasure import erase_person
from registration.services.attendance import set_disqualified
from tests.factories import EventFactory, arrive, crowd, sign_up
from tests.playing import play_game, play_to_the_end
from tests.standings.printouts.reading import fetch, sheets, text

EVERYONE = {"for": "everyone"}


def awards(response):
    return [sheet.partition("is awarded to ")[2].partition(" Zimowy turniej")[0] for sheet in sheets(response)]


def test_a_games_diploma_comes_with_its_title_and_the_podiums_with_the_final_results(organiser):
    event = EventFactory(games=2, rounds=1)
    crowd(event, 2)
    assert "No game has a winner yet" in text(fetch(organiser, event, "diplomas"))

    play_game(event.games.first())
    assert awards(fetch(organiser, event, "diplomas")) == ["Anna Nowak for winning the game “Chińczyk”"]

    play_to_the_end(event)
    assert awards(fetch(organiser, event, "diplomas"))[1:] == [
        "Anna Nowak for winning the game “Warcaby”",
        "Bartek Lis for taking place 2 in the general classification",
        "Anna Nowak for taking place 1 in the general classification",
    ]


def test_everyone_who_takes_part_gets_one_with_their_own_games(organiser, event):
    arrive(event, last_name="Łuczak")
    arrive(event, last_name="Lis", games=[event.games.last()], exempt=True)
    sign_up(event, last_name="Absent")
    set_disqualified(person=arrive(event, last_name="Cheat"), actor=None, disqualified=True)

    response = fetch(organiser, event, "diplomas", **EVERYONE)

    assert awards(response) == [f"Anna {name} for taking part and playing fair" for name in ("Lis", "Łuczak")]
    assert ["Warcaby" in sheet for sheet in sheets(response)] == [False, True]


def test_without_a_name_there_is_a_line_to_write_on(organiser, event):
    erase_person(person=arrive(event), actor=None)

    response = fetch(organiser, event, "diplomas", **EVERYONE)

    assert awards(response) == ["for taking part and playing fair"]
    assert sheets(response)[0].endswith("No. 1")
    assert awards(fetch(organiser, event, "diplomas", **{"for": "blank"})) == ["for"]
