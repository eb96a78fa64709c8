"""Finding the list among a file's sheets, e-mails or typed lines."""

import re

from registration.importing.columns import details, memberships, name, notes, read_heading
from registration.importing.files.source import read_sheets
from registration.importing.findings import Cause, Finding, Unreadable
from registration.importing.layout import Layout
from registration.importing.listed import NAMES, UNUSED, EventFacts
from registration.importing.reading.blocks import complete_rows, reason_to_skip
from registration.importing.reading.layouts import find_layout, score
from registration.importing.reading.mail import SEPARATOR, Letter, has_labelled_name, has_words_of_a_letter, read_mail
from registration.importing.reading.typed import is_typed_list, read_typed_list

SHEETS_SEARCHED = 20
_ALIGNED = re.compile(r"[^\t;|]*?\w {3,}\w[^\t;|]*")


class FoundList:
    """The list in a file: in the named sheet, or else the first that holds one, or else the one most like a list."""

    def __init__(self, content: bytes, facts: EventFacts, encoding: str, sheet: str, header_row: int | None) -> None:
        every = read_sheets(content, encoding)
        self.sheets = {one.name: one for one in every if one.rows}
        if not self.sheets:
            raise Unreadable(Cause.EMPTY)
        found = [find_layout(one, facts) for one in list(self.sheets.values())[:SHEETS_SEARCHED]]
        lists = [one for one in found if not _obstacle(one) and one.body]
        layout = max(lists or found, key=lambda one: (bool(one.header), () if lists else score(one)))
        read = self.sheets.get(sheet, layout.sheet)
        if read is not layout.sheet or header_row is not None:
            layout = find_layout(read, facts, header_row)
        # The letters are e-mails in prose, which staff type in themselves.
        self.layout, self.letters = _read_text(layout) if read.text and header_row is None else (layout, [])
        # Blank for a workbook.
        self.encoding = read.encoding
        # Other sheets that look like lists too, and whatever else in the file is not read.
        self.other_lists = [one.sheet.name for one in lists if one.sheet is not read]
        self.unread = [Finding(Cause.OTHER_SHEET, s) for s in self.sheets if s not in (read.name, *self.other_lists)]
        self.unread += filter(None, [*(one.unread for one in every if not one.rows), read.unread])
        self.layout.assign(memberships.lineup_role)
        if self.layout.columns(*NAMES):
            complete_rows(self.layout)
        for role_of in (memberships.category_or_team_role, memberships.school_role, details.extra_role):
            self.layout.assign(role_of)

    @property
    def obstacle(self) -> Finding | None:
        """Why no row can be read, with the columns as staff have corrected them."""
        return Finding(Cause.PROSE) if self.letters and not self.layout.sheet.rows else _obstacle(self.layout)

    @property
    def unused_columns(self) -> dict[int, list[str]]:
        """Each column that holds something and is not imported, with its different cells."""
        return {c: cells for c in self.layout.columns(*UNUSED) if (cells := self.layout.values(c))}

    @property
    def advice_on_extras(self) -> list[str]:
        """For each column that would be imported if the event asked for it."""
        columns = (column for column in self.unused_columns if details.extra_role(self.layout, column))
        return [str(Finding(Cause.NOT_ASKED_FOR, self.layout.headings[column])) for column in columns]


def _read_text(layout: Layout) -> tuple[Layout, list[Letter]]:
    """The sheet's text as typed lines or as e-mails, with those in prose; or the same layout, if it is a table."""
    lines, facts, headings = re.split(r"\r\n?|\n", layout.sheet.text), layout.facts, [*filter(None, layout.headings)]
    is_labelled, is_letter = has_labelled_name(lines), has_words_of_a_letter(lines)
    aligned = sum(bool(_ALIGNED.fullmatch(line[:300])) for line in lines[:100])
    is_aligned = aligned > max(1, sum(map(bool, lines[:100])) / 4) and not (is_labelled or is_letter)
    if is_aligned and len(headings) < 2 and (layout.header or not is_typed_list(lines, facts, numbered=False)):
        raise Unreadable(Cause.FIXED_WIDTH)
    has_answers = any(re.search(r": \S", heading) for heading in headings)
    are_labels = is_labelled and (has_answers or len(list(filter(read_heading, headings))) == 1)
    if layout.header and layout.has_names and not are_labels and (layout.body or not is_letter):
        return layout, []
    are_rows = len([*filter(SEPARATOR.search, lines)]) > sum(map(bool, lines)) / 2
    has_sentences = any(len(cell.split()) > 5 for row in layout.sheet.rows[:30] for cell in row.cells.values())
    if not is_labelled and is_typed_list(lines, facts, numbered=is_letter):
        return read_typed_list(lines, facts), []
    if is_labelled or (not are_rows and (is_letter or has_sentences)):
        return read_mail(lines, facts)
    return layout, []


def _obstacle(layout: Layout) -> Finding | None:
    if any(map(name.GARBLED.search, layout.headings)):
        return Finding(Cause.GARBLED_HEADINGS)
    if not layout.has_names:
        return Finding(Cause.NO_NAME_COLUMN)
    if layout.has_games or not layout.facts.needs_games or layout.sheet.is_mail:
        return None
    # Like an e-mail, resignations may be about people who are signed up, and so name no game.
    rows = [row for row in layout.body if not reason_to_skip(row, layout)]
    return None if rows and all(notes.resigns(row.text) for row in rows) else Finding(Cause.NO_GAMES_COLUMN)
