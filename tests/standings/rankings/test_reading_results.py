"""Results and calls are worded as the hall would word them, and staff can reach every table."""

import re

import pytest
from django.utils import translation

from standings.rankings.lines import Ranking
from standings.scoring.rows import Classification
from tests.formats import CHESS, KNOCK_OUT, LEAGUE, event_of, play_on
from tests.pages import at, read
from tournament.events.presets import PRESETS
from tournament.events.services import edit_event
from tournament.known_games import built_in_name


def test_staff_reach_the_cross_table_of_a_game_with_rounds_while_the_public_cannot(organiser):
    event = event_of({"Szachy": CHESS, "Go": KNOCK_OUT}, players=4)
    play_on(event, 2)
    edit_event(event=event, actor=None, public_pages=False)
    chess = event.games.first()

    links = re.findall(r'href="([^"]*cross-table/)"', organiser.get(at("rankings", event)).text)

    assert links == [at("cross_table", event, chess.pk)]
    assert "Anna Nowak" in read(organiser, "cross_table", event, chess.pk)


def test_a_column_with_quarters_has_decimals_throughout_and_its_neighbour_keeps_halves(db):
    evening = play_on(event_of({"Szachy": LEAGUE}, players=4, rules={"general": False}))

    lines = Ranking(evening, Classification(0), evening.state.names(), hidden=()).lines

    assert [re.findall(r"<td>(.*?)</td>", line.cells) for line in lines] == [["2.25"], ["2.25"], ["0.00"], ["0.00"]]
    assert [line.points for line in lines] == ["2½", "2½", "1", "0"]


@pytest.mark.parametrize("preset", [key for key, preset in PRESETS.items() if preset.game])
def test_a_presets_game_is_named_in_the_readers_language(preset):
    name = PRESETS[preset].game["name"]
    with translation.override("pl"):
        stored = str(name)
    with translation.override("en"):
        assert built_in_name(stored) == str(name) != stored


@pytest.mark.parametrize(("name", "colours"), [("Szachy 4–6", True), ("Warcaby", True), ("Scrabble", False)])
def test_chess_and_draughts_name_the_sides_by_colour(organiser, name, colours):
    event = event_of({name: CHESS}, players=2)
    play_on(event, 1)
    game = event.games.get()
    pages = [("screen",), ("desk",), ("game", game.pk), ("match", game.matches.get().pk), ("pairings",)]

    for route, *args in [*pages, ("player", 1), ("player", 2), ("cross_table", game.pk)]:
        words = set(re.findall(r"\w+", read(organiser, route, event, *args).lower().replace("(has white)", "")))
        assert bool(words & {"white", "black"}) == colours, route


@pytest.mark.parametrize(("address", "advised"), [("http://192.168.1.5:8000", True), ("https://turniej.test", False)])
def test_a_halls_qr_code_has_advice_for_android_beside_it(organiser, event, settings, address, advised):
    settings.PUBLIC_URL = address
    for route in ("hall_poster", "screen", "screens"):
        assert ("Android may leave" in read(organiser, route, event)) == advised, route
