"""Finding the list among a file's sheets, with whatever staff have corrected."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from registration.importing.columns import read_heading
from registration.importing.columns.extras import extras_among_unused, with_extra_columns
from registration.importing.columns.games import has_games
from registration.importing.columns.groups import with_group_columns
from registration.importing.columns.lineup import with_lineup_columns
from registration.importing.columns.name import GARBLED, has_names
from registration.importing.columns.notes import resigns
from registration.importing.columns.reader import IGNORED, NOTES, Layout
from registration.importing.files.sheets import has_columns
from registration.importing.files.source import Source
from registration.importing.findings import Cause, Finding, Unreadable
from registration.importing.listed import EventFacts
from registration.importing.reading.blocks import with_blocks
from registration.importing.reading.emails import Letter, has_labelled_names, read_mail, sounds_like_a_letter
from registration.importing.reading.layouts import find_layout, score
from registration.importing.reading.rows import reason_to_skip
from registration.importing.reading.typed_lines import is_typed_list, read_typed_list

SHEETS_SEARCHED = 20
_ALIGNED = re.compile(r"[^\t;|]*?\w {3,}\w[^\t;|]*")


@dataclass(frozen=True)
class FoundList:
    """The list's place in a file."""

    layout: Layout
    # Other sheets that look like lists too, and are not read.
    other_lists: list[str] = field(default_factory=list)
    # E-mails in prose, which staff type in themselves.
    letters: list[Letter] = field(default_factory=list)
    # Whatever else in the file is not read.
    unread: list[Finding] = field(default_factory=list)

    def with_roles(self, roles: Mapping[int, str]) -> "FoundList":
        corrected = [roles.get(column, role) for column, role in enumerate(self.layout.roles)]
        changed = {column for column, role in enumerate(self.layout.roles) if corrected[column] != role}
        return replace(self, layout=replace(self.layout, roles=corrected, chosen=self.layout.chosen | changed))

    @property
    def unused_columns(self) -> dict[int, list[str]]:
        """Each column that holds something and is not imported, with its different cells."""
        return {c: cells for c in self.layout.columns(IGNORED, NOTES) if (cells := self.layout.values(c))}

    @property
    def advice_on_extras(self) -> list[str]:
        """For each column that would be imported if the event asked for it."""
        text = _("To keep the column “%(value)s”, the organiser first turns it on under Settings → Signing up.")
        columns = self.unused_columns.keys() & dict(extras_among_unused(self.layout))
        return [text % {"value": self.layout.headings[column]} for column in sorted(columns)]

    @property
    def obstacle(self) -> Finding | None:
        if self.letters and not self.layout.sheet.rows:
            return Finding(Cause.PROSE)
        if any(map(GARBLED.search, self.layout.headings)):
            return Finding(Cause.GARBLED_HEADINGS)
        if not has_names(self.layout):
            return Finding(Cause.NO_NAME_COLUMN)
        if has_games(self.layout) or not self.layout.needs_games or self.layout.is_mail:
            return None
        # Like an e-mail, resignations may be about people who are signed up, and so name no game.
        rows = [row for row in self.layout.body if not reason_to_skip(row, self.layout)]
        return None if rows and all(resigns(row.text) for row in rows) else Finding(Cause.NO_GAMES_COLUMN)


def locate(source: Source, facts: EventFacts, *, sheet_name: str = "", header_row: int | None = None) -> FoundList:
    """Finds the list: in the named sheet, or else the first that holds one, or else the one most like a list."""
    found = [find_layout(sheet, facts) for sheet in source.sheets[:SHEETS_SEARCHED]]
    lists = [one for one in found if not FoundList(one).obstacle and one.body]
    layout = max(lists or found, key=lambda one: (bool(one.header), () if lists else score(one)))
    sheet = next((sheet for sheet in source.sheets if sheet.name == sheet_name), layout.sheet)
    if sheet is not layout.sheet or header_row is not None:
        layout = find_layout(sheet, facts, header_row)
    other_lists = [one.sheet.name for one in lists if one.sheet is not sheet]
    others = [other.name for other in source.sheets if other is not sheet and other.name not in other_lists]
    unread = [Finding(Cause.OTHER_SHEET, name) for name in others]
    unread += filter(None, [*source.hidden_sheets, sheet.unread])
    letters: list[Letter] = []
    if source.text and header_row is None:
        layout, letters = _without_columns(source.text, layout, facts)
    layout = with_group_columns(with_blocks(with_lineup_columns(layout, facts), facts), facts)
    layout = replace(layout, needs_games=len(facts.games.names) > 1 and not facts.games_follow)
    return FoundList(with_extra_columns(layout, facts), other_lists, letters, unread)


def _without_columns(text: str, layout: Layout, facts: EventFacts) -> tuple[Layout, list[Letter]]:
    """The text as e-mails or as typed lines, if it is no table."""
    lines = re.split(r"\r\n?|\n", text.lstrip("\ufeff").rstrip("\t;|, \r\n"))
    headings = [heading for heading in layout.headings if heading]
    is_labelled = has_labelled_names(lines)
    is_letter = sounds_like_a_letter(lines)
    aligned = sum(bool(_ALIGNED.fullmatch(line[:300])) for line in lines[:100])
    is_aligned = aligned > max(1, sum(map(bool, lines[:100])) / 4) and not (is_labelled or is_letter)
    if is_aligned and len(headings) < 2 and (layout.header or not is_typed_list(lines, facts, numbered=False)):
        raise Unreadable(Cause.FIXED_WIDTH)
    if layout.header and has_names(layout):
        has_answers = any(re.search(r": \S", heading) for heading in headings)
        are_sentences = has_answers or len(list(filter(read_heading, headings))) == 1
        if not (is_labelled and are_sentences) and (layout.body or not is_letter):
            return layout, []
    if not is_labelled and is_typed_list(lines, facts, numbered=is_letter):
        return read_typed_list(lines, facts), []
    are_rows = sum(map(has_columns, lines)) > sum(map(bool, lines)) / 2
    has_sentences = any(len(cell.split()) > 5 for row in layout.sheet.rows[:30] for cell in row.cells)
    if is_labelled or (not are_rows and (is_letter or has_sentences)):
        return read_mail(lines, facts.games)
    return layout, []
