from fractions import Fraction

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from tournament.points import as_number, from_text
from tournament.web.point_fields import PointsListField, points_text


@pytest.mark.parametrize(
    ("typed", "points"),
    {"3": 3, "0,5": 0.5, ",5": 0.5, "2.50": 2.5, "½": 0.5, " 1 ½": 1.5, "1/2": 0.5, "1 1/2": 1.5, "2,0": 2}.items(),
)
def test_points_are_read_as_people_type_them(typed, points):
    assert from_text(typed) == points


@pytest.mark.parametrize("typed", ["", ",", "0,3", "-1", "11/2", "1,5,", "trzy", "1e3", "²"])
def test_anything_else_is_no_points(typed):
    assert from_text(typed) is None


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        *((typed, [10, 8, 5]) for typed in ("10 8 5", "10, 8, 5", "10,8,5", "10-8-5", "10 – 8 – 5", "10; 8 5;")),
        *((typed, [5, 2.5, 1]) for typed in ("5; 2,5; 1", "5 2,5 1", "5, 2.5, 1", "5,2½,1", "5; 2 ½; 1", "5-2,5-1")),
        *((typed, [10.5]) for typed in ("10,5;", "10½", "10.5")),
        ("10; 5", [10, 5]),
        ("1; 0", [1, 0]),
        ("1; 0,0", [1, 0]),
        (" ", None),
    ],
)
def test_a_list_of_points_is_read_as_people_type_it(typed, points):
    assert PointsListField(required=False).clean(typed) == points


@pytest.mark.parametrize("typed", ["10,5", "10,5,", "1,0", "10, 8,5", "3,1,0,5"])
def test_a_comma_that_could_mean_two_things_is_asked_about(typed):
    with pytest.raises(ValidationError, match="a half or the next place"):
        PointsListField().clean(typed)


@pytest.mark.parametrize("typed", ["5 -1", "5; 2,3", "10,8 5", "5 trzy", "999999 1"])
def test_anything_else_is_no_list_of_points(typed):
    with pytest.raises(ValidationError, match="for each place"):
        PointsListField().clean(typed)


def test_points_are_shown_exactly_or_to_two_places():
    values = [7, Fraction(7, 2), Fraction(1, 2), Fraction(10, 3), -40, Fraction(-1, 2), Fraction(4), None]
    with translation.override("pl"):
        assert list(map(points_text, values)) == ["7", "3½", "½", "3,33", "−40", "−½", "4", ""]
    assert [repr(as_number(value)) for value in values[:-1]] == ["7", "3.5", "0.5", "3.3333", "-40", "-0.5", "4"]
