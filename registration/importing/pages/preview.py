"""The preview's rows, gathered under the question or the cause that concerns them."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from django.forms import BoundField
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.name import SWAP
from registration.importing.findings import Cause
from registration.importing.listed import Decision, EventFacts
from registration.importing.matching.outcome import SECTIONS, Outcome, RowOutcome
from registration.importing.pages.corrections import ALL_ROWS
from registration.importing.pages.forms import PreviewForm
from registration.models import Consent
from registration.phones import readable_phone

# Drawing every row of a long list takes as long as reading it. Past these, a clean row is shown on request.
FIRST_ROWS = 200
_BUTTONS = {
    Decision.RESIGN: _("Cancel this sign-up"),
    Decision.UPDATE: _("Same person: update"),
    Decision.ANOTHER: _("This is another person"),
    Decision.IMPORT: _("Import anyway"),
    "edit": pgettext_lazy("import", "Correct"),
    SWAP: _("Swap names"),
    Decision.SKIP: _("Leave out"),
    "undo": _("Undo my changes"),
}


@dataclass
class _Matter:
    """A question or a cause, with the rows that it keeps out, and the new people under each remark that it makes."""

    question: BoundField | None = None
    rows: list[dict[str, Any]] = field(default_factory=list)
    remarks: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def shared(self) -> dict[str, Any]:
        """What is said of all the rows, and what can be decided for them at once."""
        first = self.rows[0]
        common = [button for button in first["buttons"] if all(button in row["buttons"] for row in self.rows)]
        return {
            "sentences": [text for text in first["sentences"] if all(text in row["sentences"] for row in self.rows)],
            "buttons": [(action, label) for action, label in common if action in set(Decision)],
            "keys": ",".join(row["key"] for row in self.rows),
        }


def preview_context(form: PreviewForm, outcome: Outcome, facts: EventFacts) -> dict[str, Any]:
    corrections = form.corrections
    labels = {action: str(label) for action, label in _BUTTONS.items()}
    kinds = {kind.value: str(kind.label) for kind in Consent.Kind}

    mates_of = {row: mates for mates in outcome.players for row in mates}

    def show(row: RowOutcome) -> dict[str, Any]:
        listed, is_edited = row.listed, corrections.is_edited(row.listed)
        offered = dict.fromkeys(row.choices, True) | {
            "edit": row.section not in ("settled", "known"),
            SWAP: not is_edited and (not row.problems or any(one.cause == Cause.NAME_ORDER for one in row.problems)),
            "undo": corrections.is_changed(listed),
        }
        return vars(listed) | {
            "key": listed.key,
            "name": listed.name,
            "outcome": row,
            "mates": mates_of.get(row),
            "sentences": row.sentences,
            "phone": readable_phone(listed.phone),
            "differences": [(one.column.describe(one, facts.labels), one.withdraws) for one in row.differences],
            "consent_names": ", ".join(kinds[kind] for kind in listed.consents),
            "seats": [(facts.label(game.name), game.kind, status) for game, status in row.seats.items()],
            "buttons": [(action, label) for action, label in labels.items() if offered.get(action)],
            "is_edited": is_edited,
        }

    asked = {key: _Matter(field) for key, field in form.questions.items()}
    sections: dict[str, list[dict[str, Any]]] = {name: [] for name in SECTIONS}
    by_cause: dict[str, dict[Cause, _Matter]] = {name: defaultdict(_Matter) for name in SECTIONS}
    most = len(outcome.newcomers) if ALL_ROWS in corrections.state else FIRST_ROWS
    touched = {corrections.key, *(name.partition(":")[2] for name in corrections.state)}
    later = [mates for mates in outcome.players[most:] if any(r.remarks or r.listed.key in touched for r in mates)]
    for row in chain(*outcome.players[:most], *later, outcome.left_out):
        sections[row.section].append(shown := show(row))
        for finding in row.problems[:1] or row.remarks:
            matter = asked.get(finding.question) or by_cause[row.section][finding.cause]
            (matter.rows if row.problems else matter.remarks.setdefault(str(finding), [])).append(shown)
    return sections | {
        "questions": list(asked.values()),
        "is_asking": not all(field.value() for field in form.questions.values()),
        "matters": {name: list(causes.values()) for name, causes in by_cause.items()},
        "has_categories": bool(facts.categories),
    }
