"""Points as the reader writes them."""

from fractions import Fraction
from typing import Any

from django import forms
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _

from tournament.limits import MAX_POINTS
from tournament.points import as_text, from_text


def points_text(value: float | Fraction | None) -> str:
    """3, 3½ or 3,33, in the reader's language. Blank for None."""
    if value is None:
        return ""
    return as_text(value, "." if isinstance(value, int) else get_format("DECIMAL_SEPARATOR"))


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
