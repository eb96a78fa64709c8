"""Tells people's rows from other lines, and gives them what a merged cell, a ditto or a line says for several."""

import re
from itertools import pairwise

from registration.importing.columns import read_heading
from registration.importing.columns.details import whole_phone
from registration.importing.columns.memberships import named_among
from registration.importing.columns.notes import resigns
from registration.importing.findings import Cause, Finding
from registration.importing.layout import Layout, Row
from registration.importing.listed import NAMES, UNUSED, EventFacts, Role
from registration.importing.phrases.marks import NO_MARKS, mark_key
from registration.importing.phrases.names import CLASS_WORD, has_first_name, is_first_name, looks_reversed, take_class
from registration.importing.phrases.words import ALONE, LINEUP_WORD, MEMBER_WORD, plain_words
from registration.importing.reading.layouts import roles_if_headings
from tournament.polish import fold

# The headings of the columns that are added for these values.
CLASS, TEAM, CATEGORY, LINEUP = "Klasa", "Drużyna", "Kategoria", "Nazwa pary lub zespołu"
_TITLE = re.compile(r"\b(list[ay]?|zapis|zglosz|turniej|uczestni|zawodni|pary|druzyny|zespoly|tournament|sign)")
_INSTITUTION = re.compile(r"(szkola|[zp]?sp|zespol|liceum|przedszkole|swietlica|klub|[ulm]ks|druzyna|school|team)\b")
_NUMBER = re.compile(r"\d{1,4}([.)]|$)")
TOTAL = re.compile(
    r"(razem|suma|lacznie|ogolem|podsumowanie|liczba|ilosc|(grand |sub)?totals?|sum|count)"
    r"( (\d+|osob\w*|zgloszen\w*|uczestnikow|graczy|zapisanych|koncowa|people|players))*"
)
SUM = re.compile(r"[\d ,.]+( \w+)?|=.*")
# A row's number, a column's sum, or a ruled line.
FILLER = re.compile(r"[\W_]*(\d{1,4}[.,)]?0*)?")


def reason_to_skip(row: Row, layout: Layout) -> Cause | None:
    if any(row.cells == header.cells for header in layout.header):
        return Cause.HEADINGS
    if row.is_title:
        return Cause.TITLE
    texts = [c for c, cell in row.cells.items() if not FILLER.fullmatch(cell) and mark_key(cell) not in NO_MARKS]
    if not texts:
        return Cause.UNFILLED
    # Suma is also a surname, but then there is a first name or a phone beside it.
    rest = (row.cells[column] for column in texts[1:] if layout.roles[column] not in UNUSED)
    is_total = TOTAL.fullmatch(plain_words(row.cells[texts[0]]))
    return Cause.TOTAL if is_total and all(SUM.fullmatch(cell) and not whole_phone(cell) for cell in rest) else None


def complete_rows(layout: Layout) -> None:
    """Completes each person's row, and marks the other lines as titles or as doubtful."""
    facts, names = layout.facts, set(layout.columns(*NAMES))
    reasons = {row.number: reason_to_skip(row, layout) for row in layout.sheet.rows}
    body = {row.number for row in layout.body if not reasons[row.number]}
    with_number = {row.number for row in layout.sheet.rows if row.numbered or _NUMBER.match(row.cell(0))}
    # These have one cell, or nothing but a name.
    bare = {row.number for row in layout.sheet.rows if len(row.cells) == 1 or names.issuperset(row.cells)}
    numbered = layout.roles[0] in (Role.IGNORED, *NAMES) and len(body & with_number) >= max(2, len(body) / 3)
    detailed = len(body & bare) < len(body) / 2
    classed = sum(bool(take_class(row.cell(0))[1]) for row in layout.body) > len(body) / 2
    # What the lines so far say of the rows below them, by heading, and the cells of the last person.
    block: dict[str, str] = {}
    above: dict[int, str] = {}
    after_person = False
    for before, row in pairwise([Row(-1, {}, 0), *layout.sheet.rows]):
        follows_gap, is_skipped = before.number < row.number - 1, reasons[row.number] not in (None, Cause.TITLE)
        is_title, has_name = row.number < layout.last_header_row or row.is_title, not names.isdisjoint(row.cells)
        stands_alone = row.number in bare and not (is_skipped or row.repeats or row.number in with_number)
        # Only remarks may follow, as in "Klasa 3a; wych. Anna Lis".
        may_head = stands_alone or (not is_skipped and all(layout.roles[c] in UNUSED for c in row.cells if c))
        is_odd = stands_alone and _is_odd(row.text, is_apart=detailed or follows_gap)
        text = row.text if is_title or stands_alone else row.cell(0)
        label = _label(text, facts, names_have_classes=classed) if is_title or may_head else {}
        if facts.members and row.number > layout.last_header_row and (stands_alone or is_title):
            label = _lineup_label(text, label, facts, is_unlike=numbered or is_title or is_odd or not has_name)
        if after_person and follows_gap:
            block.pop(LINEUP, "")
        if label:
            # A new line ends the block of its own kind and those inside it: a new school ends the class.
            outer = next((index for index, heading in enumerate(block) if heading in label), len(block))
            block = dict(list(block.items())[:outer]) | label
            row.is_title, after_person = row.is_title or may_head, False
        elif is_title or is_skipped or (layout.header and roles_if_headings(row, facts)):
            continue
        elif is_odd or (numbered and (stands_alone or row.numbered is False)):
            row.flags += [Finding(Cause.NOT_A_PERSON, row.text)] if has_name else []
            if has_first_name(row.text):
                above = row.cells
            elif after_person:
                # It may head a block of its own, to which the last one's school must not pass.
                block = {}
            _add_values(layout, row, block)
        else:
            # Under a whole name that is merged downwards there is no second person.
            row.put({column: above.get(column, "") for column in row.repeats if has_name})
            above, after_person = row.cells, True
            _add_values(layout, row, block)


def _add_values(layout: Layout, row: Row, block: dict[str, str]) -> None:
    """Puts the block's values, and a class from beside the name, into blanks under their headings, added if need be."""
    for column in layout.columns(*NAMES):
        name, its_class = take_class(row.cell(column))
        if its_class:
            row.put({column: name})
            block = block | {CLASS: its_class}
    for heading, value in block.items():
        if heading not in layout.headings:
            layout.chosen.add(len(layout.headings))
            layout.headings.append(heading)
            layout.roles.append(Role.LINEUP if heading == LINEUP else Role.IGNORED)
        column = layout.headings.index(heading)
        row.put({column: row.cell(column) or value})


def _is_odd(text: str, *, is_apart: bool) -> bool:
    """Whether to ask about a bare line. `is_apart` if it follows a gap, or the other rows have more cells."""
    first, *rest = text.split()
    # "Wychowawca Jan Rogala" opens with a heading, as no name does.
    is_headed = len(rest) > 1 and not is_first_name(first) and read_heading(first) is not None
    is_shaped = bool(rest) and all(word[0].isupper() for word in text.split())
    is_like_a_name = has_first_name(text) or looks_reversed(take_class(text)[0]) is not None
    return is_headed or ":" in text or (not is_like_a_name and (is_apart or not is_shaped))


def _label(text: str, facts: EventFacts, *, names_have_classes: bool) -> dict[str, str]:
    """What a line says of the rows below it, by heading: "SP 1, klasa 3a" gives a team and a class."""
    rest, its_class = take_class(text)
    label = {}
    for piece in (text, rest, *re.split(r"[,:] | [-–—] ", rest)[:5]):
        for heading, names in ((TEAM, facts.teams), (CATEGORY, facts.categories)):
            if name := named_among(names, "", piece):
                label[CLASS if re.match(CLASS_WORD, fold(name)) else heading] = name
    is_institution = _INSTITUTION.match(fold(rest)) and not (len(rest.split()) == 2 and has_first_name(rest))
    if is_institution and not label:
        label[TEAM] = rest
    opening = " ".join(rest.split()[:2])
    # In capitals or small letters alone, the words or the other lines must tell. "WYCH. ANNA" is no name.
    is_caseless = (opening.isupper() or opening.islower()) and "." not in opening
    is_shaped = (names_have_classes or looks_reversed(opening) is not None) if is_caseless else opening.istitle()
    is_name = " " in opening and is_shaped and (text.startswith(opening) or has_first_name(opening))
    is_known = is_institution or opening in label.values()
    if (is_name or is_first_name(rest)) and not is_known and not read_heading(opening.split()[0]):
        return {}
    return label | {CLASS: its_class} if its_class else label


def _lineup_label(text: str, label: dict[str, str], facts: EventFacts, *, is_unlike: bool) -> dict[str, str]:
    """The label, with the pair or team that the line names. `is_unlike` if the line is unlike those with people."""
    words, name = plain_words(text), text.strip(" :")
    if label and (TEAM not in label or label[TEAM] in facts.teams):
        return label
    if ALONE.fullmatch(words):
        return {LINEUP: name}
    # Its members may follow on the same line.
    if re.match(rf"{LINEUP_WORD}\b", words) and not (has_first_name(text) and len(words.split()) > 3):
        return {LINEUP: name.rpartition(": ")[2]}
    if has_first_name(text) or resigns(text) or re.match(MEMBER_WORD, words) or _TITLE.search(words):
        return label
    return {LINEUP: name} if label or (is_unlike and looks_reversed(name) is None and len(words.split()) < 5) else {}
