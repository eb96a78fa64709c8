"""A game's other settings follow its draw and its size of table."""

import pytest

from tests.filling import save
from tests.games.setup.test_game_rules import rules_page, running, stored
from tests.pages import text

OF_FOUR = {"2": [5, 1], "3": [5, 2.5, 1], "4": [5, 3, 2, 1]}


@pytest.mark.parametrize("preset", ["chess", "draughts", "evening"])
def test_all_play_all_brings_its_own_tie_breaks_and_takes_them_away(organiser, preset):
    _event, game = running(preset)
    before = game.settings
    assert "Changed to match: tie-breaks" in text(save(organiser, rules_page(game), pairing="all_play_all"))
    assert stored(game)["tie_breaks"] == ["direct", "sonneborn_berger", "round_wins"]
    save(organiser, rules_page(game), pairing="swiss")
    assert stored(game) == before


def test_tie_breaks_chosen_by_hand_stay(organiser):
    _event, game = running("evening")
    page = save(organiser, rules_page(game), pairing="all_play_all", tie_breaks_1="progressive")
    assert "Changed to match" not in text(page)
    for pairing in ("swiss", "all_play_all"):
        save(organiser, rules_page(game), pairing=pairing)
        assert stored(game)["tie_breaks"] == ["progressive"]


@pytest.mark.parametrize("preset", ["tables", "evening"])
@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_at_every_size_of_table_first_place_pays_the_same_and_last_place_1(organiser, preset, size):
    _event, game = running(preset)
    save(organiser, rules_page(game), table_size=size)
    paid = {count: (len(points), points[0], points[-1]) for count, points in stored(game)["place_points"].items()}
    assert paid == {str(count): (count, size + 1, 1) for count in range(2, size + 1)}
    save(organiser, rules_page(game), table_size=4)
    assert stored(game)["place_points"] == OF_FOUR


def test_smaller_tables_follow_the_full_one_unless_made_by_hand(organiser):
    _event, game = running("tables")
    save(organiser, rules_page(game), place_points_3="5 4 1")
    assert "Changed to match: points for places" in text(save(organiser, rules_page(game), place_points_4="10 6 3 0"))
    assert stored(game)["place_points"] == {"2": [10, 0], "3": [5, 4, 1], "4": [10, 6, 3, 0]}
    save(organiser, rules_page(game), table_size=3)
    assert stored(game)["place_points"] == {"2": [10, 0], "3": [10, 4.5, 0]}


def test_scores_that_are_the_points_stay_so_at_another_size(organiser):
    _event, game = running("tables")
    save(organiser, rules_page(game), scores=True, place_points_4="")
    save(organiser, rules_page(game), table_size=5)
    assert "place_points" not in stored(game)
