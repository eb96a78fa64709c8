"""A game's settings by name: for its form, its refusals and the history."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.formats import FORMATS
from games.engine.formats.checking import Fault, setting_faults
from games.engine.ranking.tie_breaks import TIE_BREAKS
from tournament.rules import Rules
from tournament.web.point_fields import points_text

LABELS = {
    "table_size": _("players in a match"),
    "pairing": _("the draw"),
    "rounds": _("number of rounds"),
    "cycles": _("how often everyone meets"),
    "team_mates_apart": _("keep team-mates apart"),
    "sides": _("the draw says who starts (has white)"),
    "scores": _("record each player's score"),
    "win": _("points for a win"),
    "draw": _("points for a draw"),
    "loss": _("points for a loss"),
    "bye": _("points for a bye"),
    "place_points": _("points for places"),
    "tie_breaks": _("tie-breaks"),
    "finalists": _("number of finalists"),
    "third_place": _("match for third place"),
    "category": _("open to one category only"),
}
PAIRINGS = {name: _(format_.label) for name, format_ in FORMATS.items()}


def tie_break_label(name: str) -> str:
    return gettext(TIE_BREAKS[name].label) if name in TIE_BREAKS else name


def fault_in_words(fault: Fault) -> str:
    named = {"name": tie_break_label(str(fault.values.get("name")))}
    return gettext(fault.message) % (fault.values | named)


def faults_in_words(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each fault's setting and cause."""
    return ((fault.setting, fault_in_words(fault)) for fault in setting_faults(rules))


def changes_in_words(changes: Mapping[str, list[Any]], categories: Mapping[int, str]) -> str:
    """A history entry's `settings`, each with its value before and after. `categories` are names by key."""
    return "; ".join(
        f"{LABELS.get(name, name)}: {' → '.join(_value(name, value, categories) for value in values)}"
        for name, values in changes.items()
    )


def _value(name: str, value: Any, categories: Mapping[int, str]) -> str:
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if value in (None, []):
        return "–"
    match name:
        case "category":
            return categories.get(value, "–")
        case "pairing":
            return str(PAIRINGS.get(value, value))
        case "tie_breaks":
            return ", ".join(map(tie_break_label, value))
        case "place_points":
            return ", ".join("–".join(map(points_text, points)) for points in value.values())
    return points_text(value)
