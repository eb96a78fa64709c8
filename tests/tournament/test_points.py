from fractions import Fraction

import pytest
from django.utils import translation

from tournament.forms.points import points_text
from tournament.points import as_number, from_text


@pytest.mark.parametrize(
    ("typed", "points"),
    {"3": 3, "0,5": 0.5, ",5": 0.5, "2.50": 2.5, "½": 0.5, " 1 ½": 1.5, "1/2": 0.5, "1 1/2": 1.5, "2,0": 2}.items(),
)
def test_points_are_read_as_people_type_them(typed, points):
    assert from_text(typed) == points


@pytest.mark.parametrize("typed", ["", ",", "0,3", "-1", "11/2", "1,5,", "trzy", "1e3", "²"])
def test_anything_else_is_no_points(typed):
    assert from_text(typed) is None


def test_points_are_shown_exactly_or_to_two_places():
    values = [7, Fraction(7, 2), Fraction(1, 2), Fraction(10, 3), -40, Fraction(-1, 2), Fraction(4), None]
    with translation.override("pl"):
        assert list(map(points_text, values)) == ["7", "3½", "½", "3,33", "−40", "−½", "4", ""]
    assert [repr(as_number(value)) for value in values[:-1]] == ["7", "3.5", "0.5", "3.3333", "-40", "-0.5", "4"]
