"""What the preview shows of an outcome: what needs a decision first, once for each cause."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.details import EXTRA_COLUMNS
from registration.importing.columns.name import SWAP
from registration.importing.findings import Cause, Words
from registration.importing.listed import Decision, ListedPerson, Role
from registration.importing.matching.outcome import SECTIONS, Outcome, RowOutcome
from registration.importing.pages.corrections import ALL_ROWS
from registration.importing.pages.preview import PreviewForm
from registration.models import Consent
from registration.phones import readable_phone
from registration.requirements import Missing

# Drawing every row of a long list takes as long as reading it. Past these, a clean row is shown on request.
FIRST_ROWS = 200


@dataclass
class _Matter:
    """A question or a cause, with the rows that it keeps out, and the new people under each remark that it makes."""

    question: forms.BoundField | None = None
    rows: list[dict[str, Any]] = field(default_factory=list)
    remarks: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def shared(self) -> dict[str, Any]:
        """What is said of all the rows, and what can be decided for them at once."""
        return {
            "sentences": [one for one in self.rows[0]["sentences"] if all(one in r["sentences"] for r in self.rows)],
            "decisions": [one for one in Decision if all(one in row["buttons"] for row in self.rows)],
            "keys": ",".join(row["listed"].key for row in self.rows),
        }


def rows_shown(form: PreviewForm, outcome: Outcome) -> dict[str, Any]:
    """The rows by section, and gathered under the question or the cause that concerns them."""
    corrections, asked = form.corrections, {key: _Matter(field) for key, field in form.questions.items()}
    sections: dict[str, list[dict[str, Any]]] = {name: [] for name in SECTIONS}
    by_cause: dict[str, dict[Cause, _Matter]] = {name: defaultdict(_Matter) for name in SECTIONS}
    most = len(outcome.newcomers) if ALL_ROWS in corrections.state else FIRST_ROWS
    changed = {name.partition(":")[2] for name in corrections.state}
    touched = {corrections.key, *changed}
    later = [mates for mates in outcome.players[most:] if any(r.remarks or r.listed.key in touched for r in mates)]
    first_rows = {mates[0]: mates for mates in outcome.players}
    for row in chain(*outcome.players[:most], *later, outcome.left_out):
        shown = vars(row) | {
            "mates": first_rows.get(row),
            "sentences": row.sentences,
            "phone": readable_phone(row.listed.phone),
            "differences": [(one.describe(form.facts.labels), one.withdraws) for one in row.differences],
            "consents": [Consent.Kind(kind).label for kind in row.listed.consents],
            "extras": {c.role.label: c.text(said) for c in EXTRA_COLUMNS if (said := getattr(row.listed, c.attribute))},
            "is_edited": (is_edited := f"edit:{row.listed.key}" in corrections.state),
            "buttons": _buttons(row, is_edited=is_edited, is_changed=row.listed.key in changed),
        }
        sections[row.section].append(shown)
        for finding in row.problems[:1] or row.remarks:
            matter = asked.get(finding.question) or by_cause[row.section][finding.cause]
            (matter.rows if row.problems else matter.remarks.setdefault(str(finding), [])).append(shown)
    return sections | {
        "lacked_by_all": _lacked_by_all([row.listed for row in outcome.newcomers]),
        "questions": list(asked.values()),
        "is_asking": not all(field.value() for field in form.questions.values()),
        "matters": {name: list(causes.values()) for name, causes in by_cause.items()},
    }


def _buttons(row: RowOutcome, *, is_edited: bool, is_changed: bool) -> dict[str, Words]:
    buttons: dict[str, Words] = {one.value: one.label for one in row.choices}
    if row.section not in ("settled", "known"):
        buttons["edit"] = pgettext_lazy("import", "Correct")
    if not is_edited and (not row.problems or any(one.cause == Cause.NAME_ORDER for one in row.problems)):
        buttons[SWAP] = _("Swap names")
    if is_changed:
        buttons["undo"] = _("Undo my changes")
    return dict(sorted(buttons.items(), key=lambda button: button[0] in (Decision.SKIP, "undo")))


def _lacked_by_all(people: list[ListedPerson]) -> dict[str, Words]:
    """What no row gives, as where the list has no column for it. That is said once, and not on each row."""
    needed: dict[str, Words] = {Role.RULES: _("rules not accepted"), Role.ORGANISING: Missing.CONSENT.label}
    needed |= {Role.APPROVAL: Missing.GUARDIAN.label} if any(one.minor for one in people) else {}
    lacked = {kind: words for kind, words in needed.items() if not any(one.verdicts.get(kind) for one in people)}
    return lacked | ({Role.AGE: Missing.AGE.label} if all(one.minor is None for one in people) else {})
