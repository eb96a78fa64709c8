import pytest

from tests.formats import TABLES, event_of
from tests.pages import text
from tests.standings.seasons.cast import season_of


@pytest.mark.parametrize("place_points", [None, [3, 2, 1]])
def test_a_season_of_points_says_that_finals_add_none(organiser, place_points):
    event = event_of({"Gra": TABLES | {"finalists": 4}}, players=8, rules={"general": False})

    page = text(organiser.get(season_of(event, place_points=place_points).get_absolute_url()))

    assert ("Finals pay no points" in page) == (place_points is None)
