import pytest

from games.setup.services import edit_game
from registration.services.signup import edit_person
from standings.screens.services import reveal
from tests.factories import EventFactory, crowd
from tests.pages import read
from tests.playing import draw, open_matches, play_round, win
from tests.standings.printouts.reading import fetch, tables, text


@pytest.fixture
def game(db):
    return EventFactory(games=1).games.get()


def test_by_board_puts_called_pairs_first_then_waiting_then_finished(desk, game):
    edit_game(game=game, actor=None, boards=2)
    crowd(game.event, 8)
    draw(game)
    win(game.matches.get(board=1), how="dice")

    by_board, _ = tables(fetch(desk, game.event, "pairings"))

    assert [row[0] for row in by_board] == ["1", "2", "", "–"]
    assert {int(side.split()[0]) for side in by_board[1][1:3]} == set(game.matches.get(board=2).numbers)
    assert [" ".join(row).count("ticked") for row in by_board] == [0, 0, 0, 1]
    assert by_board[3][3] == "on dice"


def test_by_name_lists_everyone_once_with_their_opponent_or_bye(desk, game):
    crowd(game.event, 3)
    round_ = draw(game)
    names = {1: "Anna N.", 2: "Bartek L.", 3: "Celina W."}
    a, b = round_.matches.get().numbers
    expected = {a: ["1", names[b]], b: ["1", names[a]], round_.byes.get().seat.person.number: ["–", "bye"]}

    _, by_name = tables(fetch(desk, game.event, "pairings"))

    assert by_name == [[names[number], *expected[number]] for number in names]


def test_a_hidden_name_is_a_number_at_the_end_of_the_list(desk, game):
    anna, *_ = crowd(game.event, 4)
    edit_person(person=anna, actor=None, hidden=True)
    draw(game)

    response = fetch(desk, game.event, "pairings")

    assert [row[0] for row in tables(response)[1]] == ["Bartek L.", "Celina W.", "Darek S.", "No. 1"]
    assert not any(name in response.text for name in ("Anna", "Nowak", "Wrona"))


def test_results_stay_off_the_wall_while_the_tables_are_held_back(desk, game):
    crowd(game.event, 2)
    draw(game)
    win(open_matches(game)[0], how="walkover")
    reveal(event=game.event, actor=None, count=0)

    page = text(fetch(desk, game.event, "pairings"))

    assert "ticked" not in page
    assert "walkover" not in page


def test_it_shows_the_current_round_unless_another_is_chosen(desk, game):
    crowd(game.event, 2)
    play_round(game)
    draw(game)

    (now,), _ = tables(fetch(desk, game.event, "pairings"))
    (before,), _ = tables(fetch(desk, game.event, "pairings", game=game.pk, round=1))

    assert (now[0], now[3]) == ("1", "rematch")
    assert (before[0], before[3]) == ("–", "")


@pytest.mark.parametrize("number", [0, 2])
def test_a_round_that_is_not_drawn_is_refused_in_words(desk, game, number):
    crowd(game.event, 2)
    draw(game)

    response = fetch(desk, game.event, "pairings", game=game.pk, round=number)

    assert "That round is not drawn" in desk.get(response.url).text


def test_a_namesakes_start_number_is_not_given_twice(desk, game):
    for person in crowd(game.event, 2):
        edit_person(person=person, actor=None, first_name="Anna", last_name="Kowalska")
    draw(game)

    by_board, by_name = tables(fetch(desk, game.event, "pairings"))

    assert {"1 Anna K.", "2 Anna K."} == set(by_board[0][1:3])
    assert [row[0] for row in by_name] == ["Anna K. (1)", "Anna K. (2)"]
    assert "1 Anna K. 2 Anna K." in read(desk, "players", game.event)
