"""Points as the reader writes them."""

from fractions import Fraction
from typing import Any

from django import forms
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _

from tournament.limits import MAX_PEOPLE, MAX_POINTS
from tournament.points import AmbiguousCommaError, as_text, from_text, list_from_text


def points_text(value: float | Fraction | None, decimals: bool = False) -> str:
    """3, 3½ or 3,33, in the reader's language. Blank for None. In a column, pass what `needs_decimals` says of it."""
    if value is None:
        return ""
    if isinstance(value, int) and not decimals:
        return as_text(value)
    return as_text(value, get_format("DECIMAL_SEPARATOR"), decimals=decimals)


class PointsField(forms.Field):
    """Whole or half points, typed as 3, 0,5 or ½."""

    widget = forms.TextInput({"inputmode": "decimal", "size": 5, "autocomplete": "off"})
    default_error_messages = {"invalid": _("Give whole or half points up to %(limit)d, such as 1, 0,5 or ½.")}

    def prepare_value(self, value: Any) -> Any:
        return value if isinstance(value, str) else points_text(value)

    def to_python(self, value: Any) -> float | None:
        if value is None or not str(value).strip():
            return None
        points = from_text(str(value))
        if points is None or points > MAX_POINTS:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid", params={"limit": MAX_POINTS})
        return points


class PointsListField(PointsField):
    """Points for first place, second and so on, typed as "5; 2,5; 1", "5, 3, 1" or "5-3-1"."""

    widget = forms.TextInput({"autocomplete": "off"})
    default_error_messages = {
        "invalid": _("Give whole or half points up to %(limit)d for each place, such as 5; 2,5; 1."),
        "ambiguous": _(
            "A comma here could mean a half or the next place. Put a semicolon after each place: "
            "“10; 5” is two places, and “10,5;” is one."
        ),
    }

    def prepare_value(self, value: Any) -> Any:
        return value if isinstance(value, str) else "; ".join(map(points_text, value or ()))

    def to_python(self, value: Any) -> Any:
        try:
            points = list_from_text(str(value or ""))
        except AmbiguousCommaError:
            raise forms.ValidationError(self.error_messages["ambiguous"], code="ambiguous") from None
        if points is None or any(one > MAX_POINTS for one in points):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid", params={"limit": MAX_POINTS})
        if len(points) > MAX_PEOPLE:
            raise forms.ValidationError(_("Give points for at most %(limit)d places.") % {"limit": MAX_PEOPLE})
        return points or None
