"""A sheet's columns, each with its heading and its role."""

from dataclasses import dataclass

from registration.importing.phrases.headings import FULL_NAMES, NAMES, ONE_GAME, Role
from registration.importing.sheets import Row, Sheet


@dataclass(frozen=True)
class Layout:
    # None, one, or two where a heading spans several columns.
    header: tuple[Row, ...]
    headings: list[str]
    roles: list[str]
    # The columns whose roles staff have set.
    chosen: frozenset[int] = frozenset()
    # False where people have no games to choose between.
    needs_games: bool = True

    @property
    def last_header_row(self) -> int:
        return self.header[-1].number if self.header else 0

    @property
    def score(self) -> tuple[bool, int]:
        return bool(self.columns(*NAMES)), sum(role != Role.IGNORED for role in self.roles)

    @property
    def has_names(self) -> bool:
        return bool(self.columns(*FULL_NAMES) or (self.columns(Role.FIRST_NAME) and self.columns(Role.LAST_NAME)))

    @property
    def has_games(self) -> bool:
        return any(role in (Role.GAMES, Role.SOME_GAME) or role.startswith(ONE_GAME) for role in self.roles)

    def columns(self, *roles: str) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def body(self, sheet: Sheet) -> list[Row]:
        return [row for row in sheet.rows if row.number > self.last_header_row]
