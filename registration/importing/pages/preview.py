"""The preview's rows, put into words and sorted into its sections."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.name import SWAP
from registration.importing.entries import Decision, Entry, Setting
from registration.importing.findings import Cause
from registration.importing.matching.fates import LeftOut, Newcomer, Plan
from registration.importing.pages import words
from registration.importing.pages.corrections import RowForm
from registration.importing.pages.forms import PreviewForm
from registration.importing.sheets import letter
from registration.models import Consent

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
    row: Newcomer | LeftOut
    entry: Entry
    message: str
    # Each with whether it withdraws a consent.
    differences: list[tuple[str, bool]]
    consents: str
    # Each button's action and label.
    buttons: list[tuple[str, str]]
    is_edited: bool
    # Set while the row is being corrected, with the row's cells under their headings.
    form: RowForm | None
    cells: list[tuple[str, str]]


def preview_context(form: PreviewForm, plan: Plan, setting: Setting) -> dict[str, Any]:
    located, corrections = form.located, form.corrections
    labels = {action: str(label) for action, label in _BUTTONS.items()}
    kinds = {kind.value: str(kind.label) for kind in Consent.Kind}
    headings = [
        f"{letter(column)}: {words.short(text)}".strip(": ") for column, text in enumerate(located.layout.headings)
    ]

    def show(row: Newcomer | LeftOut) -> _Shown:
        entry, is_edited = row.entry, corrections.is_edited(row.entry)
        actions = _actions(row) - ({SWAP} if is_edited else set())
        if corrections.is_changed(entry):
            actions.add("undo")
        is_open = corrections.open_form and corrections.open_form.entry.key == entry.key
        cells = next(one.cells for one in located.sheet.rows if one.number == entry.row) if is_open else ()
        return _Shown(
            row,
            entry,
            "\n".join(map(words.explain, row.remarks if isinstance(row, Newcomer) else row.problems + row.notes)),
            [(words.difference(found, setting.labels), found.withdraws) for found in row.differences],
            ", ".join(kinds[kind] for kind in entry.consents),
            [(action, label) for action, label in labels.items() if action in actions],
            is_edited,
            corrections.open_form if is_open else None,
            [(heading, cell) for heading, cell in zip(headings, cells, strict=False) if cell],
        )

    sections: dict[str, list[_Shown]] = {name: [] for name in ("undecided", "updates", "known", "settled", "problems")}
    for row in plan.left_out:
        sections[_section(row)].append(show(row))
    newcomers = list(map(show, plan.newcomers))
    return sections | {
        "newcomers": newcomers,
        "has_categories": bool(setting.categories),
        "remarked": [shown for shown in newcomers if shown.message],
        "consents_kept": plan.consents_kept and words.consents_kept(plan.consents_kept),
        "unused": [
            (headings[column], [words.short(cell) for cell in cells[:8]], len(cells) > 8)
            for column, cells in located.unused_columns.items()
        ],
        "unread": words.explain(*located.unread),
        "skipped": words.skipped_rows(form.reading.skipped),
        "titles": [
            (row.number, words.short(" · ".join(filter(None, row.cells)), 300))
            for row in located.sheet.rows
            if form.reading.skipped.get(row.number) == Cause.TITLE
        ],
    }


def _section(row: LeftOut) -> str:
    if row.awaits_decision:
        return "undecided"
    if row.is_known:
        return "updates" if row.is_update else "known"
    return "settled" if row.is_settled else "problems"


def _actions(row: Newcomer | LeftOut) -> set[str]:
    if isinstance(row, Newcomer):
        is_merged = any(remark.cause == Cause.REPLACES for remark in row.remarks)
        return {"edit", SWAP, Decision.SKIP} | ({Decision.ANOTHER} if is_merged else set())
    causes = {problem.cause for problem in row.problems}
    is_closed = row.is_settled or (row.is_known and not row.awaits_decision and not row.is_update)
    return {*row.choices, *([] if is_closed else ["edit"]), *([SWAP] if Cause.NAME_ORDER in causes else [])}
