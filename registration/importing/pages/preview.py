"""The preview's rows, put into words and sorted into its sections."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.name import SWAP
from registration.importing.files.sheets import letter
from registration.importing.findings import Cause, short
from registration.importing.listed import Decision, EventFacts, ListedPerson
from registration.importing.matching.outcome import SECTIONS, Outcome, RowOutcome
from registration.importing.pages.forms import PreviewForm
from registration.models import Consent
from registration.phones import readable_phone

_BUTTONS = {
    Decision.UPDATE: _("Same person: update"),
    Decision.ANOTHER: _("This is another person"),
    Decision.IMPORT: _("Import anyway"),
    "edit": pgettext_lazy("import", "Correct"),
    SWAP: _("Swap names"),
    Decision.SKIP: _("Leave out"),
    "undo": _("Undo my changes"),
}


@dataclass(frozen=True)
class _Shown:
    row: RowOutcome
    listed: ListedPerson
    phone: str
    # Each with whether it withdraws a consent.
    differences: list[tuple[str, bool]]
    consents: str
    # Each button's action and label.
    buttons: list[tuple[str, str]]
    is_edited: bool


def preview_context(form: PreviewForm, outcome: Outcome, facts: EventFacts) -> dict[str, Any]:
    located, corrections = form.located, form.corrections
    labels = {action: str(label) for action, label in _BUTTONS.items()}
    kinds = {kind.value: str(kind.label) for kind in Consent.Kind}
    headings = [f"{letter(column)}: {short(text)}".strip(": ") for column, text in enumerate(located.layout.headings)]

    def show(row: RowOutcome) -> _Shown:
        listed, is_edited = row.listed, corrections.is_edited(row.listed)
        offered = dict.fromkeys(row.choices, True) | {
            "edit": row.section not in ("settled", "known"),
            SWAP: not is_edited and (not row.problems or any(one.cause == Cause.NAME_ORDER for one in row.problems)),
            "undo": corrections.is_changed(listed),
        }
        return _Shown(
            row,
            listed,
            readable_phone(listed.phone),
            [(found.column.describe(found, facts.labels), found.withdraws) for found in row.differences],
            ", ".join(kinds[kind] for kind in listed.consents),
            [(action, label) for action, label in labels.items() if offered.get(action)],
            is_edited,
        )

    sections: dict[str, list[_Shown]] = {name: [] for name in SECTIONS}
    for row in outcome.newcomers + outcome.left_out:
        sections[row.section].append(show(row))
    being_corrected = corrections.open_form and corrections.open_form.listed.row
    cells = next((row.cells for row in located.layout.sheet.rows if row.number == being_corrected), ())
    return sections | {
        "row_form": corrections.open_form,
        "row_cells": [(heading, cell) for heading, cell in zip(headings, cells, strict=False) if cell],
        "has_categories": bool(facts.categories),
        "remarked": [shown for shown in sections["newcomers"] if shown.row.remarks],
        "unused": [
            (headings[column], [short(cell) for cell in cells[:8]], len(cells) > 8)
            for column, cells in located.unused_columns.items()
        ],
        "titles": [
            (row.number, short(" · ".join(filter(None, row.cells)), 300))
            for row in located.layout.sheet.rows
            if form.reading.skipped.get(row.number) == Cause.TITLE
        ],
    }
