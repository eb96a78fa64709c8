"""Finding the list among a file's sheets, with whatever staff have corrected."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from registration.importing.columns.groups import with_group_columns
from registration.importing.columns.layout import Layout
from registration.importing.entries import Setting
from registration.importing.files.source import Source
from registration.importing.findings import Cause, Finding
from registration.importing.phrases.headings import Role, read_heading
from registration.importing.reading.emails import Letter, has_labelled_names, read_mail, sounds_like_a_letter
from registration.importing.reading.layouts import find_layout, layout_under
from registration.importing.reading.rows import Reading, read_rows
from registration.importing.reading.typed_lines import HEADER, is_typed_list, read_typed_list
from registration.importing.sheets import Row, Sheet, has_columns

SHEETS_SEARCHED = 20


@dataclass(frozen=True)
class Located:
    """The list's place in a file."""

    sheet: Sheet
    layout: Layout
    # Other sheets that look like lists too, and are not read.
    other_lists: list[str] = field(default_factory=list)
    # E-mails in prose, which staff type in themselves.
    letters: list[Letter] = field(default_factory=list)
    # Whatever else in the file is not read.
    unread: list[Finding] = field(default_factory=list)

    def with_roles(self, roles: Mapping[int, str]) -> "Located":
        corrected = [roles.get(column, role) for column, role in enumerate(self.layout.roles)]
        changed = {column for column, role in enumerate(self.layout.roles) if corrected[column] != role}
        return replace(self, layout=replace(self.layout, roles=corrected, chosen=self.layout.chosen | changed))

    @property
    def unused_columns(self) -> dict[int, list[str]]:
        """Each column that holds something and is not imported, with its different cells."""
        body, unused = self.layout.body(self.sheet), self.layout.columns(Role.IGNORED, Role.NOTES)
        cells = {column: [row.cell(column) for row in body if row.cell(column)] for column in unused}
        return {column: list(dict.fromkeys(found)) for column, found in cells.items() if found}

    @property
    def obstacle(self) -> Finding | None:
        if self.letters and not self.sheet.rows:
            return Finding(Cause.PROSE)
        if not self.layout.has_names:
            return Finding(Cause.NO_NAME_COLUMN)
        return None if self.layout.has_games or not self.layout.needs_games else Finding(Cause.NO_GAMES_COLUMN)

    def read(self, setting: Setting, answers: Mapping[str, str]) -> Reading:
        return read_rows(self.sheet, self.layout, setting, answers)


def locate(source: Source, setting: Setting, *, sheet_name: str = "", header_row: int | None = None) -> Located:
    """Finds the list: in the named sheet, or else the first that holds one, or else the one most like a list."""
    found = [Located(sheet, find_layout(sheet, setting.games)) for sheet in source.sheets[:SHEETS_SEARCHED]]
    lists = [one for one in found if not one.obstacle and one.layout.body(one.sheet)]
    likeliest = max(lists or found, key=lambda one: (bool(one.layout.header), () if lists else one.layout.score))
    sheet = next((sheet for sheet in source.sheets if sheet.name == sheet_name), likeliest.sheet)
    as_found = sheet is likeliest.sheet and header_row is None
    layout = likeliest.layout if as_found else find_layout(sheet, setting.games, header_row)
    other_lists = [one.sheet.name for one in lists if one.sheet is not sheet]
    others = [other.name for other in source.sheets if other is not sheet and other.name not in other_lists]
    unread = [*(Finding(Cause.OTHER_SHEET, name) for name in others), *source.hidden_sheets]
    located = Located(sheet, layout, other_lists, unread=unread + ([sheet.unread] if sheet.unread else []))
    if source.text and header_row is None:
        located = _without_columns(source.text, located, setting) or located
    layout = with_group_columns(located.layout, located.sheet, setting)
    return replace(located, layout=replace(layout, needs_games=layout.needs_games and not setting.games_follow))


def _without_columns(text: str, as_rows: Located, setting: Setting) -> Located | None:
    """The text as e-mails or as typed lines, if it is no table."""
    lines = re.split(r"\r\n?|\n", text.lstrip("\ufeff").rstrip("\t;|, \r\n"))
    games, layout = setting.games, as_rows.layout
    headings = [heading for heading in layout.headings if heading]
    is_labelled = has_labelled_names(lines)
    is_letter = sounds_like_a_letter(lines)
    if layout.header and layout.has_names:
        are_sentences = (
            any(re.search(r": \S", heading) for heading in headings) or len(list(filter(read_heading, headings))) == 1
        )
        if not (is_labelled and are_sentences) and (layout.body(as_rows.sheet) or not is_letter):
            return None
    if not is_labelled and is_typed_list(lines, games, numbered=is_letter):
        sheet = read_typed_list(lines, games)
        return _made_of(HEADER, sheet, setting)
    are_rows = sum(map(has_columns, lines)) > sum(map(bool, lines)) / 2
    has_sentences = any(len(cell.split()) > 5 for row in as_rows.sheet.rows[:30] for cell in row.cells)
    if is_labelled or (not are_rows and (is_letter or has_sentences)):
        mail = read_mail(lines, games)
        return replace(_made_of(mail.header, mail.sheet, setting), letters=mail.letters)
    return None


def _made_of(header: Row, sheet: Sheet, setting: Setting) -> Located:
    """The list made from e-mails or typed lines. An empty column of games is ignored: one game need not be named."""
    layout = layout_under(header, sheet, setting.games)
    empty = [column for column in range(header.width) if not any(row.cell(column) for row in sheet.rows)]
    roles = [Role.IGNORED if c in empty and role == Role.GAMES else role for c, role in enumerate(layout.roles)]
    return Located(sheet, replace(layout, roles=roles))
