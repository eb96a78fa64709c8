"""What the protocol records beside the tables: the settings in force, and the organiser's decisions."""

from typing import Any

from django.template.defaultfilters import yesno
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from standings.evening import Evening
from standings.tables import Names
from tournament.models import Event
from tournament.rules import RULE_NAMES


def settings_in_force(event: Event) -> list[tuple[str, str]]:
    lines = []
    for name in RULE_NAMES:
        field: Any = event._meta.get_field(name)
        value = getattr(event, name)
        shown = yesno(value) if isinstance(value, bool) else dict(field.flatchoices).get(value, value)
        lines.append((str(capfirst(field.verbose_name)), str(shown)))
    return lines


def decisions(evening: Evening, names: Names) -> list[tuple[str, str]]:
    """Each kind of decision that was taken, and whom or what it concerns."""
    people, games = evening.play.people, list(zip(evening.play.games, evening.record.games, strict=True))
    kinds = {
        _("Games cancelled"): [game.label for game, played in games if played.cancelled],
        _("Games ended early"): [game.label for game, played in games if played.ended and not played.cancelled],
        _("Admitted with fewer games"): [name for number, name in names.items() if people[number].exempt],
        _("Disqualifications"): [name for number, name in names.items() if people[number].disqualified],
    }
    return [(kind, ", ".join(concerned)) for kind, concerned in kinds.items() if concerned]
