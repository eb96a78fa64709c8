"""The public pages of an event that has every format, categories and teams."""

import pytest

from tests.formats import mixed_event, play_on
from tests.pages import at

VIEWS = ["hall", "general", "games", "categories", "teams", "finals", "game-1", "game-5"]


def public_addresses(event):
    games, categories = range(1, event.games.count() + 1), range(1, event.categories.count() + 1)
    mains = [""] if event.rules.general else [f"game/{game}/" for game in games]
    paths = ["", "players/", "teams/", "screen/", "standings.json", *(f"screen/{view}/" for view in VIEWS)]
    paths += [f"game/{game}/{page}" for game in games for page in ("", "cross-table/")]
    paths += [f"{main}category/{category}/" for main in mains for category in categories]
    paths += [f"player/{person.number}/" for person in event.people.all()]
    return [at("public", event) + path for path in paths]


@pytest.mark.parametrize("rules", [{"general_place_points": [10, 8, 6.5]}, {"general": False}], ids=str)
def test_every_page_opens_from_the_first_draw_to_the_podium(organiser, rules):
    event = mixed_event(**rules)
    for steps in (0, 1, 4, 500):
        play_on(event, steps)
        for address in [*public_addresses(event), *(at(route, event) for route in ("tables", "verdict", "screens"))]:
            assert organiser.get(address).status_code == 200, address
