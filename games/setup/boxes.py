"""The boxes of the rules' forms, made from the settings' declarations.

The stylesheet hides whatever is `for-` a trait while an option that has `no-` such trait is chosen.
"""

from collections.abc import Container, Iterable, Mapping
from typing import Any, get_args

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from msgspec.inspect import BoolType, FloatType, IntType

from games.engine.formats import AT_TABLES, traits
from games.engine.ranking.tie_breaks import TIE_BREAKS
from games.setup.words import PAIRINGS, tie_break_label
from tournament.limits import MAX_TABLE_SIZE
from tournament.rules import SETTINGS, Pairing, Rules, Trait, types_of
from tournament.web.point_fields import PointsField, PointsListField

# Two settings take several boxes: one for each size of table, and one for each tie-break in turn.
SIZES = {f"place_points_{size}": size for size in range(MAX_TABLE_SIZE, 1, -1)}
TURNS = [f"tie_breaks_{turn}" for turn in range(1, len(TIE_BREAKS) + 1)]
_SETTING_OF = dict.fromkeys(SIZES, "place_points") | dict.fromkeys(TURNS, "tie_breaks")
TIE_BREAK_CLASSES = {name: " ".join(f"for-{need}" for need in known.needs) for name, known in TIE_BREAKS.items()}


def setting_of(box: str) -> str:
    return _SETTING_OF.get(box, box)


class SettingBox(forms.BoundField):
    def css_classes(self, extra_classes: str | Iterable[str] | None = None) -> str:
        return " ".join(f"for-{trait}" for trait in SETTINGS[setting_of(self.name)].needs)


class _Select(forms.Select):
    def __init__(self, classes: Mapping[str, str]) -> None:
        super().__init__()
        self.classes = classes

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["class"] = self.classes.get(value, "")
        return option


def boxes_of(name: str) -> dict[str, forms.Field]:
    """The boxes of one of a game's settings, by their names."""
    if name == "place_points":
        label = _("Points for places at a table of %(size)d")
        return {box: PointsListField(label=label % {"size": size}) for box, size in SIZES.items()}
    if name == "tie_breaks":
        choices = [("", "–"), *((known, tie_break_label(known)) for known in TIE_BREAKS)]
        return {
            box: forms.ChoiceField(
                label=_("Tie-break %(turn)d") % {"turn": turn}, choices=choices, widget=_Select(TIE_BREAK_CLASSES)
            )
            for turn, box in enumerate(TURNS, 1)
        }
    field = _box(name)
    field.label, field.help_text = capfirst(_(SETTINGS[name].label)), _(SETTINGS[name].help)
    return {name: field}


def _box(name: str) -> forms.Field:
    setting = SETTINGS[name]
    if name == "table_size":
        sizes = [(size, _("Tables of up to %(size)d") % {"size": size}) for size in range(3, MAX_TABLE_SIZE + 1)]
        return forms.TypedChoiceField(choices=[(2, _("One against one")), *sizes], coerce=int)
    if name == "pairing":
        return pairing_box(at_tables=AT_TABLES)
    if setting.choices:
        choices = [(value, _(words)) for value, words in setting.choices]
        return forms.TypedChoiceField(choices=choices, coerce=type(choices[0][0]))
    match types_of(name):
        case (BoolType(),):
            return forms.BooleanField()
        case (IntType(), FloatType(), *_rest):
            return PointsField()
        case (IntType(ge=least, le=most), *_rest):
            widget = forms.NumberInput({"placeholder": _(setting.blank)} if setting.blank else None)
            return forms.IntegerField(min_value=least, max_value=most, widget=widget)
    raise TypeError(f"no kind of box suits the setting {name}")


def pairing_box(*, at_tables: Container[str]) -> forms.Field:
    """Only the formats in `at_tables` are offered for tables."""
    classes = {one: _classes(one) + " for-duels" * (one not in at_tables) for one in get_args(Pairing)}
    return forms.ChoiceField(choices=PAIRINGS, widget=_Select(classes))


def _classes(pairing: Pairing) -> str:
    lacking = sorted(set(get_args(Trait)) - traits(Rules(pairing=pairing)) - {"tables"})
    if "free-pairs" not in traits(Rules(pairing=pairing, table_size=3)):
        lacking.append("free-pairs-at-tables")
    return " ".join(f"no-{trait}" for trait in lacking)
