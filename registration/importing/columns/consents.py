"""Consents. One is recorded only when the whole cell, and the heading above it, are understood."""

import re
from itertools import combinations

from registration.importing.columns.cells import NO, YES, Cells, Reader
from registration.importing.entries import Entry
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.phrases.headings import CONSENT_KINDS, Role
from registration.importing.phrases.meanings import (
    consents_joined,
    consents_mentioned,
    is_legend,
    is_notice,
    is_plain_heading,
    speaks_of_consent,
)
from registration.importing.phrases.yes_or_no import AGREES, NO_MARKS, NOT_APPLICABLE, read_mark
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
    """Sorts the consents that the list asks about into given, refused and unticked."""
    reader = cells.reader
    verdicts: dict[Role, list[bool]] = {kind: [] for kind in CONSENT_KINDS}
    asked = set()
    for kind in CONSENT_KINDS:
        columns = dict(cells.under(kind))
        given = {
            column: _gives(reader, entry, kind, column, cell)
            for column, cell in columns.items()
            if reader.key(cell) not in NOT_APPLICABLE
        }
        verdicts[kind] += given.values()
        if given and not all(columns.values()) and reader.once(_answered_together, reader, tuple(columns)):
            verdicts[kind].append(False)
        for column in columns:
            further = _further_consents(reader, entry, column, is_given=given.get(column, False))
            asked |= {kind, *further}
            for other in further if column in given else ():
                verdicts[other].append(given[column])
    for column, cell in cells.under(Role.CONSENTS):
        named = reader.once(_named_in, cell)
        if named is None:
            named = _ask_which(reader, entry, column, cell)
        asked |= set(CONSENT_KINDS)
        for kind in named:
            verdicts[kind].append(True)
    for kind, found in verdicts.items():
        if found or kind in asked:
            (entry.unticked if not found else entry.consents if all(found) else entry.refused).append(kind.value)
        if len(set(found)) > 1:
            entry.remarks.append(Finding(Cause.CONSENTS_DISAGREE))


def _gives(reader: Reader, entry: Entry, kind: Role, column: int, cell: str) -> bool:
    """Whether the cell gives that consent. A mark or a heading that is not plain is asked about."""
    mark = reader.once(_understood, reader, kind, column, cell)
    if mark is None:
        mark = reader.settle_mark(entry, column, cell)
    heading = reader.layout.headings[column]
    is_plain = reader.once(is_plain_heading, heading, kind) and kind not in reader.once(_explained_away, reader)
    if not mark or is_plain or column in reader.layout.chosen:
        return mark
    # Having read a notice is no consent, but an answer under it can be one.
    return (is_notice(heading) and speaks_of_consent(cell)) or reader.settle_heading(entry, column, kind)


def _further_consents(reader: Reader, entry: Entry, column: int, *, is_given: bool) -> list[Role]:
    """The other consents that the column's heading names, if staff say that it stands for them too."""
    further = []
    for kind in reader.once(_without_a_column, reader, column):
        answer = reader.ask(Topic.SECOND_CONSENT, column, kind, (YES, NO), kind)
        remark = Finding(Cause.SECOND_CONSENT, "", letter(column))
        if answer == YES:
            further.append(kind)
        elif is_given and not answer and remark not in entry.remarks:
            entry.remarks.append(remark)
    return further


def _without_a_column(reader: Reader, column: int) -> list[Role]:
    """The consents that the heading joins, less those that have a column of their own, which decides."""
    joined = consents_joined(reader.layout.headings[column])
    return [kind for kind in CONSENT_KINDS if kind in joined and not reader.columns(kind)]


def _understood(reader: Reader, kind: Role, column: int, cell: str) -> bool | None:
    """The cell as a yes or a no, or None unless all of it is understood."""
    key = reader.key(cell)
    if reader.is_cross_among_ticks(column, cell):
        return None
    # A form's tick box is saved as its own label.
    if key == reader.key(reader.layout.headings[column]) and read_mark(key) is not False:
        return True
    # A star points to a footnote.
    if (mark := read_mark(key)) is False or re.search(r"[?*]", cell):
        return False if mark is False else None
    words = plain_words(cell)
    return True if mark or (re.match(AGREES, words) and _GIVES[kind].fullmatch(words)) else None


def _explained_away(reader: Reader) -> set[str]:
    """The consents whose marks a line above or below the list gives another meaning."""
    lines = [row.cells[-1] for row in reader.sheet.rows if sum(map(bool, row.cells)) == 1]
    return {kind for line in lines if is_legend(line) for kind in consents_mentioned(line)}


def _answered_together(reader: Reader, columns: tuple[int, ...]) -> bool:
    """Whether these are separate questions, so that each needs a yes, and not one question in a form's branches."""
    return any(sum(bool(row.cell(column)) for column in columns) > 1 for row in reader.body)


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


def _ask_which(reader: Reader, entry: Entry, column: int, cell: str) -> set[Role]:
    """Asks which consents a cell gives. The options are the choices among an adult's, as in "rules+organising"."""
    kinds = [kind for kind in CONSENT_KINDS if kind != Role.GUARDIAN]
    options = [NO, *("+".join(chosen) for count in range(1, 5) for chosen in combinations(kinds, count))]
    if not (answer := reader.ask(Topic.CONSENTS, column, cell, options, reader.key(cell))):
        entry.remarks.append(Finding(Cause.UNCLEAR_CONSENTS, cell, letter(column)))
    return {kind for kind in kinds if kind in answer.split("+")}
