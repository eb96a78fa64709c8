"""Roles that a column's cells show, where its heading gives none. Ages and consents are never told from cells alone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from registration.importing.columns.layout import Layout
from registration.importing.phrases.game_names import GameNames, may_stand_for
from registration.importing.phrases.headings import NAMES, ONE_GAME, Role, read_heading
from registration.importing.phrases.meanings import (
    is_against_games,
    is_beside_the_point,
    is_for_notes,
    is_notice,
    speaks_of_consent,
    whom,
)
from registration.importing.phrases.names import has_first_name, is_first_name
from registration.importing.phrases.phones import phone_among_words
from registration.importing.phrases.yes_or_no import is_nothing, mark_key, read_game_mark
from registration.importing.sheets import Row


def infer_roles(layout: Layout, sample: Sequence[Row], games: GameNames) -> None:
    """Completes the layout's roles in place, going by a sample of its rows."""
    columns, roles, headings = _Columns(layout, sample), layout.roles, layout.headings
    _infer_ticks_for_games(columns, games)
    if Role.ORGANISING not in roles:
        columns.assign(Role.ORGANISING, [c for c in columns.holding(speaks_of_consent) if is_notice(headings[c])])
    _infer_more_names(columns)
    _infer_lists_of_games(columns, games)
    if Role.PHONE not in roles:
        columns.assign(Role.PHONE, columns.holding(phone_among_words)[:1])
    if Role.TIME not in roles:
        columns.assign(Role.TIME, columns.holding(re.compile(r"20\d\d").search, among=[Role.CLOCK]))
    if not layout.has_names:
        _infer_missing_names(columns)


@dataclass(frozen=True)
class _Columns:
    layout: Layout
    sample: Sequence[Row]

    def holding(self, test: Callable[[str], object], *, among: Sequence[str] = (Role.IGNORED,)) -> list[int]:
        """The columns of those roles in which most filled cells pass the test."""
        filled = {
            column: [row.cell(column) for row in self.sample if not is_nothing(row.cell(column))]
            for column in self.layout.columns(*among)
        }
        return [c for c, cells in filled.items() if sum(bool(test(cell[:200])) for cell in cells) > len(cells) / 2]

    def assign(self, role: Role, columns: Sequence[int]) -> None:
        for column in columns:
            self.layout.roles[column] = role


def _infer_ticks_for_games(columns: _Columns, games: GameNames) -> None:
    roles, headings = columns.layout.roles, columns.layout.headings
    missing = [name for name in games.names if ONE_GAME + name not in roles]
    columns.assign(Role.SOME_GAME, columns.holding(_is_tick, among=[Role.GAMES]))
    if Role.GAMES not in roles and len(games.names) > 1:
        ticked = columns.holding(_is_tick)
        columns.assign(Role.SOME_GAME, [c for c in ticked if any(may_stand_for(headings[c], g) for g in missing)])


def _infer_lists_of_games(columns: _Columns, games: GameNames) -> None:
    layout = columns.layout
    if not layout.has_games:
        naming = columns.holding(lambda cell: games.find(cell).games)
        columns.assign(Role.GAMES, [c for c in naming if not is_against_games(layout.headings[c])])
    elif layout.header and layout.roles[min(layout.header[-1].width, len(layout.roles)) - 1] == Role.GAMES:
        # Games typed with commas, in a list typed with commas, run on past the last heading.
        columns.assign(Role.GAMES, range(layout.header[-1].width, len(layout.roles)))


def _infer_more_names(columns: _Columns) -> None:
    """Finds other columns of names. Any may be the player's, unless its heading says whose they are."""
    headings = columns.layout.headings
    # Under "Dziecko" there may be ticks or names.
    named = columns.holding(has_first_name, among=[Role.MINOR])
    columns.assign(Role.NAME, [c for c in named if whom(headings[c]).child])
    if columns.layout.has_names:
        columns.assign(Role.NAME, [c for c in columns.holding(_is_full_name) if _may_head_players(headings[c])])


def _infer_missing_names(columns: _Columns) -> None:
    """Finds first names with a column of single words beside them, or else whole names."""
    has_a_part = bool(columns.layout.columns(*NAMES))
    first, words = columns.holding(is_first_name), columns.holding(lambda cell: cell.replace("-", "").isalpha())
    beside = [column for column in words if first and abs(column - first[0]) == 1]
    if len(beside) == 1 and not has_a_part:
        columns.assign(Role.FIRST_NAME, first[:1])
        columns.assign(Role.LAST_NAME, beside)
    else:
        among = (Role.FIRST_NAME, Role.LAST_NAME) if has_a_part else (Role.IGNORED,)
        columns.assign(Role.NAME, columns.holding(lambda cell: " " in cell and has_first_name(cell), among=among)[:1])


def _is_tick(cell: str) -> bool:
    return read_game_mark(mark_key(cell)) is not None


def _is_full_name(cell: str) -> bool:
    return 1 < len(cell.split()) < 5 and has_first_name(cell) and not re.search(r"\d|(?i:\b(ul|im|sw)\.)", cell)


def _may_head_players(heading: str) -> bool:
    known = read_heading(heading)
    return (known is None or known.role == Role.NAME) and not (is_beside_the_point(heading) or is_for_notes(heading))
