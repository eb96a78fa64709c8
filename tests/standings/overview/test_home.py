import pytest

from tests.factories import EventFactory, arrive
from tests.formats import CHESS, TABLES, event_of, play_on
from tests.pages import at, read


def test_the_overview_gives_each_podium_a_line(organiser):
    event = event_of({"Szachy": CHESS, "Warcaby": CHESS}, players=4, rules={"general": False})
    play_on(event)

    assert "<br>Warcaby: 1." in organiser.get(at("home", event)).text


@pytest.mark.parametrize(("rules", "wanted"), [(CHESS, 5), (TABLES, 3)])
def test_the_overview_says_when_a_round_will_not_fit_on_the_boards(organiser, rules, wanted):
    event = event_of({"Gra": rules}, players=11, rules={"general": False})
    event.games.update(boards=2)

    assert f"Boards: 2. To play a whole round at once takes {wanted}." in read(organiser, "home", event)


def test_the_overviews_podium_tells_namesakes_apart(organiser):
    event = EventFactory(games=1, rounds=1)
    arrive(event), arrive(event)
    play_on(event)
    assert "1. Anna Nowak (1), 2. Anna Nowak (2)" in read(organiser, "home", event)
