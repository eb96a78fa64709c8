"""Finding the list among a file's sheets, with whatever staff have corrected."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from registration.importing.files import Source
from registration.importing.findings import Cause, Finding
from registration.importing.layout import Layout, find_layout
from registration.importing.rows import Reading, Setting, read_rows
from registration.importing.sheets import Sheet

SHEETS_SEARCHED = 20


@dataclass(frozen=True)
class Located:
    """The list's place in a file."""

    sheet: Sheet
    layout: Layout
    # Other sheets that look like lists too, and are not read.
    other_lists: list[str] = field(default_factory=list)

    def with_roles(self, roles: Mapping[int, str]) -> "Located":
        corrected = [roles.get(column, role) for column, role in enumerate(self.layout.roles)]
        return replace(self, layout=replace(self.layout, roles=corrected))

    @property
    def obstacle(self) -> Finding | None:
        if not self.layout.has_names:
            return Finding(Cause.NO_NAME_COLUMN)
        return None if self.layout.has_games else Finding(Cause.NO_GAMES_COLUMN)

    def read(self, setting: Setting, answers: Mapping[str, str]) -> Reading:
        return read_rows(self.sheet, self.layout, setting, answers)


def locate(source: Source, setting: Setting, *, sheet_name: str = "", header_row: int | None = None) -> Located:
    """Unless a sheet is named, the first that holds a list; failing that, the one most like a list."""
    found = [Located(sheet, find_layout(sheet, setting.games)) for sheet in source.sheets[:SHEETS_SEARCHED]]
    lists = [one for one in found if not one.obstacle and one.layout.body(one.sheet)]
    likeliest = max(lists or found, key=lambda one: (bool(one.layout.header), () if lists else one.layout.score))
    sheet = next((sheet for sheet in source.sheets if sheet.name == sheet_name), likeliest.sheet)
    as_found = sheet is likeliest.sheet and header_row is None
    layout = likeliest.layout if as_found else find_layout(sheet, setting.games, header_row)
    return Located(sheet, layout, [one.sheet.name for one in lists if one.sheet is not sheet])
