"""Consents. One is recorded only when the whole cell, and the heading above it, are understood."""

import re
from itertools import combinations

from registration.importing.cells import NO, YES, Cells, Table
from registration.importing.entries import Entry
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.headings import CONSENT_KINDS, Role
from registration.importing.marks import AGREES, NO_MARKS, NOT_APPLICABLE, read_mark
from registration.importing.meanings import consents_mentioned, is_legend, is_notice, is_plain_heading
from registration.importing.sheets import letter, plain_words

_WHOSE = r"( (mojego|moich|mego|moj|moje|my))?"
_CHILD = r"( (mojego )?(dziecka|syna)| (mojej )?corki)?"
_EVENT = r"( (turnieju|wydarzenia|zawodow|of the (event|tournament)))?"
# What each consent is for, as a form's tick box or a clerk names it.
_SUBJECTS = {
    Role.RULES: rf"(akceptacja )?(regulaminu?|(the )?(rules|terms)){_EVENT}",
    Role.GUARDIAN: rf"(udzial{_CHILD}( w (turnieju|wydarzeniu|zawodach))?|zgoda (rodzica|opiekuna))",
    Role.ORGANISING: (
        rf"(rodo|gdpr|dane osobowe|przetwarzanie{_WHOSE} danych( osobowych)?{_CHILD}"
        rf"( (w celu|do celow|na potrzeby) organizacji{_EVENT})?|(the )?processing of{_WHOSE}( personal)? data)"
    ),
    Role.PROMOTION: rf"(promocj[ae]{_EVENT}|promotion|marketing)",
    Role.IMAGE: (
        rf"(wizerunek{_CHILD}|zdjecia|photos?|image|(the )?use of{_WHOSE} image"
        rf"|(nieodplatn[ea] )?(wykorzystanie|publikacj[ae]|rozpowszechnianie){_WHOSE} (wizerunku|zdjec){_CHILD})"
    ),
}
_GIVES = {kind: re.compile(rf"(({AGREES}|zgoda)( (na|to))? )?{subject}") for kind, subject in _SUBJECTS.items()}


def read_consents(cells: Cells, entry: Entry) -> None:
    verdicts: dict[Role, list[bool]] = {kind: [] for kind in CONSENT_KINDS}
    asked = set()
    for kind in CONSENT_KINDS:
        columns = cells.under(kind)
        answered = [(column, cell) for column, cell in columns if cells.table.key(cell) not in NOT_APPLICABLE]
        verdicts[kind] = [_gives(cells.table, entry, kind, column, cell) for column, cell in answered]
        asked |= {kind} if columns else set()
        blanks = [column for column, cell in columns if not cell]
        if blanks and answered and cells.table.once(_answered_together, cells.table, tuple(dict(columns))):
            verdicts[kind].append(False)
    for column, cell in cells.under(Role.CONSENTS):
        named = cells.table.once(_named_in, cell)
        if named is None:
            named = _ask_which(cells.table, entry, column, cell)
        asked |= set(CONSENT_KINDS)
        for kind in named:
            verdicts[kind].append(True)
    for kind, found in verdicts.items():
        if found or kind in asked:
            (entry.unticked if not found else entry.consents if all(found) else entry.refused).append(kind.value)
        if len(set(found)) > 1:
            entry.remarks.append(Finding(Cause.CONSENTS_DISAGREE))


def _gives(table: Table, entry: Entry, kind: Role, column: int, cell: str) -> bool:
    mark = table.once(_understood, table, kind, column, cell)
    if mark is None and (mark := table.ask_mark(column, cell)) is None:
        entry.remarks.append(Finding(Cause.UNKNOWN_MARK, cell, letter(column)))
    heading = table.layout.headings[column]
    is_plain = table.once(is_plain_heading, heading, kind) and kind not in table.once(_explained_away, table)
    if not mark or is_plain or column in table.layout.chosen:
        return bool(mark)
    # Having read a notice is no consent, but an answer under it can be one.
    if is_notice(heading) and re.search("zgod|zgadzam|agree|consent", table.key(cell)):
        return True
    if not (answer := table.ask(Topic.HEADING, column, kind, (YES, NO))):
        entry.remarks.append(Finding(Cause.UNCLEAR_HEADING, heading, letter(column)))
    return answer == YES


def _understood(table: Table, kind: Role, column: int, cell: str) -> bool | None:
    key = table.key(cell)
    if table.is_cross_among_ticks(column, cell):
        return None
    # A form's tick box is saved as its own label.
    if key == table.key(table.layout.headings[column]) and read_mark(key) is not False:
        return True
    # A star points to a footnote.
    if (mark := read_mark(key)) is False or re.search(r"[?*]", cell):
        return False if mark is False else None
    words = plain_words(cell)
    return True if mark or (re.match(AGREES, words) and _GIVES[kind].fullmatch(words)) else None


def _explained_away(table: Table) -> set[str]:
    """The consents whose marks a line above or below the list gives another meaning."""
    lines = [row.cells[-1] for row in table.sheet.rows if sum(map(bool, row.cells)) == 1]
    return {kind for line in lines if is_legend(line) for kind in consents_mentioned(line)}


def _answered_together(table: Table, columns: tuple[int, ...]) -> bool:
    """Whether these are separate questions, so that each needs a yes, and not one question in a form's branches."""
    return any(sum(bool(row.cell(column)) for column in columns) > 1 for row in table.body)


def _named_in(cell: str) -> set[Role] | None:
    """The consents that a cell lists, or None if anything else is in it."""
    if plain_words(cell) in NO_MARKS | NOT_APPLICABLE:
        return set()
    named = set()
    for piece in filter(None, map(plain_words, re.split(r"[;,+]|\. | (?:i|oraz|and) ", cell))):
        kind = next((kind for kind, gives in _GIVES.items() if gives.fullmatch(piece)), None)
        if kind is None:
            return None
        named.add(kind)
    return None if re.search(r"[?*]", cell) else named


def _ask_which(table: Table, entry: Entry, column: int, cell: str) -> set[Role]:
    """The options are every choice among the consents that an adult gives, as in "rules+organising"."""
    kinds = [kind for kind in CONSENT_KINDS if kind != Role.GUARDIAN]
    options = [NO, *("+".join(chosen) for count in range(1, 5) for chosen in combinations(kinds, count))]
    if not (answer := table.ask(Topic.CONSENTS, column, cell, options, table.key(cell))):
        entry.remarks.append(Finding(Cause.UNCLEAR_CONSENTS, cell, letter(column)))
    return {kind for kind in kinds if kind in answer.split("+")}
