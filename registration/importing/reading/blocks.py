"""Gives each row what the list says once for several: by a merged cell, a ditto mark, or a line over a block."""

import re
from collections.abc import Sequence
from dataclasses import replace

from registration.importing.columns import read_heading
from registration.importing.columns.groups import named_among
from registration.importing.columns.lineup import Lineup
from registration.importing.columns.name import Name
from registration.importing.columns.notes import resigns
from registration.importing.columns.reader import IGNORED, NOTES, Layout
from registration.importing.files.sheets import Row
from registration.importing.findings import Cause, Finding
from registration.importing.listed import EventFacts
from registration.importing.phrases.names import has_first_name, is_first_name, looks_reversed
from registration.importing.phrases.school_classes import CLASS_WORD, take_class
from registration.importing.phrases.words import ALONE, LINEUP_WORD, MEMBER_WORD, plain_words
from registration.importing.reading.layouts import roles_if_headings
from registration.importing.reading.rows import reason_to_skip
from tournament.polish import fold

# The headings of the columns that are added for these values.
CLASS, TEAM, CATEGORY, LINEUP = "Klasa", "Drużyna", "Kategoria", "Nazwa pary lub zespołu"
_TITLE = re.compile(r"\b(list[ay]?|zapis|zglosz|turniej|uczestni|zawodni|pary|druzyny|zespoly|tournament|sign)")
_INSTITUTION = re.compile(r"(szkola|[zp]?sp|zespol|liceum|przedszkole|swietlica|klub|[ulm]ks|druzyna|school|team)\b")
_NUMBER = re.compile(r"\d{1,4}([.)]|$)")


def with_blocks(layout: Layout, facts: EventFacts) -> Layout:
    """The layout with each person's row complete, and the other lines marked as titles or as doubtful."""
    names = layout.columns(*Name.ALL)
    if not names:
        return layout
    reasons = {row.number: reason_to_skip(row, layout) for row in layout.sheet.rows}
    skipped = {number for number, reason in reasons.items() if reason not in (None, Cause.TITLE)}
    body = [row for row in layout.body if not reasons[row.number]]
    has_numbers = layout.roles[0] in (IGNORED, *Name.ALL)
    numbered = has_numbers and sum(map(_is_numbered, body)) >= max(2, len(body) / 3)
    detailed = sum(_is_bare(row, names) for row in body) < len(body) / 2
    rows: list[tuple[Row, dict[str, str]]] = []
    block: dict[str, str] = {}
    above, after_person = Row(0, (), 0), False
    for row in layout.sheet.rows:
        values: dict[str, str] = {}
        is_title = row.number < layout.last_header_row or Finding(Cause.TITLE) in row.flags
        stands_alone = row.number not in skipped and not (row.repeats or _is_numbered(row)) and _is_bare(row, names)
        is_apart = detailed or not rows or rows[-1][0].number < row.number - 1
        may_head = stands_alone or (row.number not in skipped and _has_only_notes(row, layout))
        text = row.text if is_title or stands_alone else row.cell(0)
        label = _label(text, facts) if is_title or may_head else {}
        if facts.members and row.number > layout.last_header_row and (stands_alone or is_title):
            is_unlike = numbered or is_title or not any(map(row.cell, names)) or _is_odd(text, is_apart)
            label = _lineup_label(text, label, facts, is_unlike=is_unlike)
        if after_person and rows[-1][0].number < row.number - 1:
            block.pop(LINEUP, "")
        if label:
            block, after_person = _opened(block, label), False
            row = replace(row, flags=(Finding(Cause.TITLE),)) if may_head else row
        elif is_title or row.number in skipped or (layout.header and roles_if_headings(row, facts)):
            pass
        elif (numbered and (stands_alone or row.numbered is False)) or (stands_alone and _is_odd(row.text, is_apart)):
            doubts = [Finding(Cause.NOT_A_PERSON, row.text)] if any(map(row.cell, names)) else []
            row = replace(row, flags=(*row.flags, *doubts))
            if has_first_name(row.text):
                above = row
                row, values = _without_class(row, names, block)
            elif after_person:
                # It may head a block of its own, to which the last one's school must not pass.
                block = {}
        else:
            above, after_person = _filled_down(row, above, names), True
            row, values = _without_class(above, names, block)
        rows.append((row, values))
    return _with_columns(layout, rows)


def _is_numbered(row: Row) -> bool:
    return bool(row.numbered or _NUMBER.match(row.cell(0)))


def _is_bare(row: Row, names: Sequence[int]) -> bool:
    """Whether the row has one cell, or nothing but a name."""
    filled = {column for column, cell in enumerate(row.cells) if cell}
    return len(filled) == 1 or filled.issubset(names)


def _has_only_notes(row: Row, layout: Layout) -> bool:
    """Whether nothing but remarks follow the first cell, as in "Klasa 3a; wych. Anna Lis"."""
    return all(role in (IGNORED, NOTES) for cell, role in zip(row.cells[1:], layout.roles[1:], strict=False) if cell)


def _is_odd(text: str, is_apart: bool) -> bool:
    """Whether to ask about a bare line. `is_apart` if it follows a gap, or the other rows have more cells."""
    first, *rest = text.split()
    # "Wychowawca Jan Rogala" opens with a heading, as no name does.
    is_headed = len(rest) > 1 and not is_first_name(first) and read_heading(first) is not None
    is_shaped = bool(rest) and all(word[0].isupper() for word in text.split())
    is_like_a_name = has_first_name(text) or looks_reversed(take_class(text)[0]) is not None
    return is_headed or ":" in text or (not is_like_a_name and (is_apart or not is_shaped))


def _label(text: str, facts: EventFacts) -> dict[str, str]:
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
    is_name = " " in opening and opening.istitle() and (text.startswith(opening) or has_first_name(opening))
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


def _opened(block: dict[str, str], label: dict[str, str]) -> dict[str, str]:
    """A new line ends the block of its own kind and those inside it: a new school ends the class."""
    outer = next((index for index, heading in enumerate(block) if heading in label), len(block))
    return dict(list(block.items())[:outer]) | label


def _filled_down(row: Row, above: Row, names: Sequence[int]) -> Row:
    # Under a whole name that is merged downwards there is no second person.
    repeats = row.repeats if any(map(row.cell, names)) else frozenset()
    width = max(len(row.cells), max(repeats, default=-1) + 1)
    return replace(row, cells=tuple((above if c in repeats else row).cell(c) for c in range(width))) if repeats else row


def _without_class(row: Row, names: Sequence[int], block: dict[str, str]) -> tuple[Row, dict[str, str]]:
    """Moves a class from beside the name to the row's values."""
    cells, values = list(row.cells), dict(block)
    for column in filter(row.cell, names):
        cells[column], its_class = take_class(cells[column])
        values |= {CLASS: its_class} if its_class else {}
    return replace(row, cells=tuple(cells)), values


def _with_columns(layout: Layout, rows: Sequence[tuple[Row, dict[str, str]]]) -> Layout:
    """Puts the values into the blank cells of a column with their heading, which is added if there is none."""
    used = dict.fromkeys(heading for _, values in rows for heading in values)
    headings = layout.headings + [heading for heading in used if heading not in layout.headings]
    added = range(len(layout.headings), len(headings))
    filled = []
    for row, values in rows:
        cells = (row.cell(column) or values.get(heading, "") for column, heading in enumerate(headings))
        filled.append(replace(row, cells=tuple(cells)) if values else row)
    sheet, roles = (
        replace(layout.sheet, rows=filled),
        layout.roles + [Lineup.role if headings[c] == LINEUP else IGNORED for c in added],
    )
    return replace(layout, sheet=sheet, headings=headings, roles=roles, chosen=layout.chosen.union(added))
