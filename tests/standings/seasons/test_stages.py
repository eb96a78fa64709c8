"""A game in stages, in a season."""

import pytest

from registration.models import Consent
from standings.seasons.standings import read_season
from standings.seasons.words import rules_in_words
from tests.formats import play_on
from tests.stages import GROUPS, staged_event
from tests.standings.seasons.cast import season_of, totals


@pytest.fixture
def cup(db):
    """1 and 2 win their groups of three, and then meet in the final."""
    cup = staged_event([GROUPS, {"pairing": "knock_out", "field": 2}], players=6, seeded=range(1, 7))
    Consent.objects.bulk_create(Consent(person=one, kind="organising", how="paper") for one in cup.people.all())
    play_on(cup)
    return cup


def test_a_season_adds_up_the_points_of_the_groups_and_says_that_the_bracket_pays_none(cup):
    season = season_of(cup)
    assert [total for _name, total in totals(season)] == [6, 6, 4, 4, 2, 2]
    assert "Finals pay no points" in " ".join(rules_in_words(read_season(season, for_public=False)))


def test_a_season_pays_for_the_places_after_the_last_stage(cup):
    paid = totals(season_of(cup, place_points=[10, 8, 6, 4]))
    assert [total for _name, total in paid[:4]] == [10, 8, 6, 4]
    assert paid[0][0] == cup.people.get(number=1).name
