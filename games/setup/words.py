"""A game's settings by name: for its form, its refusals and the history."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.formats import FORMATS
from games.engine.formats.checking import Fault
from games.engine.ranking.tie_breaks import TIE_BREAKS
from tournament.rules import SETTINGS
from tournament.web.point_fields import points_text

LABELS = {name: _(setting.label) for name, setting in SETTINGS.items()}
LABELS["category"] = _("open to one category only")
SECTIONS = {
    "play": _("How it is played"),
    "points": _("Points"),
    "tie_breaks": _("On equal points"),
    "general": _("General classification"),
    "teams": _("Teams"),
}
PAIRINGS = {name: _(format_.label) for name, format_ in FORMATS.items()}


def tie_break_label(name: str) -> str:
    return gettext(TIE_BREAKS[name].label) if name in TIE_BREAKS else name


def fault_in_words(fault: Fault) -> str:
    named = {"name": tie_break_label(str(fault.values.get("name")))}
    return gettext(fault.message) % (fault.values | named)


def in_stage(index: int, words: str) -> str:
    return gettext("Stage %(number)s") % {"number": index + 1} + ": " + words


def changes_in_words(changes: Mapping[str, list[Any]], categories: Mapping[int, str]) -> str:
    """A history entry's `settings`, each with its value before and after. `categories` are names by key."""
    return "; ".join(
        f"{LABELS.get(name, name)}: {' → '.join(value_in_words(name, value, categories) for value in values)}"
        for name, values in changes.items()
    )


def value_in_words(name: str, value: Any, categories: Mapping[int, str]) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if value in (None, []):
        return "–"
    match name:
        case "category":
            return categories.get(value, "–")
        case "pairing":
            return str(PAIRINGS.get(value, value))
        case "grouping" | "seeding":
            return gettext(dict(SETTINGS[name].choices)[value])
        case "tie_breaks":
            return ", ".join(map(tie_break_label, value))
        case "place_points":
            return ", ".join("–".join(map(points_text, points)) for points in value.values())
    return points_text(value)
