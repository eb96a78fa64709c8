"""Finding a sheet's headings, and from them what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from registration.importing.columns.layout import Layout
from registration.importing.phrases.game_names import GameNames
from registration.importing.phrases.headings import AGES, CONSENT_KINDS, NAMES, ONE_GAME, Role, read_heading
from registration.importing.phrases.meanings import is_against_games, is_beside_the_point
from registration.importing.phrases.names import has_first_name
from registration.importing.phrases.phones import phone_among_words
from registration.importing.phrases.yes_or_no import mark_key, read_mark
from registration.importing.reading.inferring import infer_roles
from registration.importing.sheets import Row, Sheet, plain_words

ROWS_SEARCHED, CHARACTERS_SEARCHED = 30, 30_000
# Several columns of these add up. Of any other role only the likeliest column is read.
ADDING_UP = (Role.GAMES, Role.GUARDIAN_NAME, Role.PHONE, Role.CONSENTS, *CONSENT_KINDS, *AGES, *NAMES)


def find_layout(sheet: Sheet, games: GameNames, header_row: int | None = None) -> Layout:
    """The sheet's likeliest headings and roles. `header_row` is 0 for no headings, and None to look for them."""
    width = max(len(row.cells) for row in sheet.rows)
    if header_row is None:
        rows = _first_rows(sheet.rows)
        single = [_from_headings((row,), width, games) for row in rows]
        pairs = [(top, low) for top, low in pairwise(rows) if low.number == top.number + 1]
        double = [_from_headings(pair, width, games) for pair in pairs if _may_be_one_header(*pair)]
        split = [_from_headings(pair, width, games) for pair in pairs if _is_yes_and_no(pair[1])]
        layouts = [layout for layout in split + single + double if _is_header(layout)]
    else:
        layouts = [_from_headings((row,), width, games) for row in sheet.rows if row.number == header_row]
    no_header = Layout((), [""] * width, [Role.IGNORED] * width)
    layout = max(layouts, key=lambda layout: layout.score, default=no_header)
    return _completed(layout, sheet, games)


def layout_under(header: Row, sheet: Sheet, games: GameNames) -> Layout:
    """The layout of a sheet made from e-mails or typed lines, whose headings are in no row of the file."""
    # Each e-mail words its labels in its own way, so none is the rival of another.
    roles = [_role(heading, games)[0] for heading in header.cells]
    return _completed(Layout((), list(header.cells), roles), sheet, games)


def roles_if_headings(row: Row, games: GameNames) -> list[str] | None:
    """What the row's cells would stand for, if it looks like the headings of another table further down."""
    if not any(
        re.search(r"(?i)\b(imi[eę]|nazwisko|(sur)?name|uczestnik|ucze[nń]|zawodnik)\b", cell) for cell in row.cells
    ):
        return None
    layout = _from_headings((row,), len(row.cells), games)
    is_headings = layout.has_names and layout.score[1] > 1 and all(len(cell) < 600 for cell in row.cells)
    return layout.roles if is_headings and _is_header(layout) and not any(map(has_first_name, row.cells)) else None


def _completed(layout: Layout, sheet: Sheet, games: GameNames) -> Layout:
    """Adds the roles that the cells show, and makes notes of the other columns that may matter."""
    body = layout.body(sheet)
    infer_roles(layout, _first_rows(body), games)
    for column in layout.columns(Role.IGNORED):
        cells = [cell for row in body if (cell := row.cell(column))]
        heading = layout.headings[column]
        is_numbering = column == 0 and all(re.fullmatch(r"\d+[.)]?", cell) for cell in cells)
        if cells and not is_numbering and not is_beside_the_point(heading) and cells != [heading] * len(cells):
            layout.roles[column] = Role.NOTES
    return replace(layout, needs_games=len(games.names) > 1)


def _first_rows(rows: Sequence[Row]) -> list[Row]:
    before = accumulate((sum(map(len, row.cells)) for row in rows), initial=0)
    return [row for row, size in zip(rows[:ROWS_SEARCHED], before, strict=False) if size < CHARACTERS_SEARCHED]


def _may_be_one_header(top: Row, low: Row) -> bool:
    """Whether two rows may both be headings: the upper is not a title, and the lower holds no answers."""
    is_title = sum(map(bool, top.cells)) == 1 and (len(top.cells) == 1 or len(top.cells[-1].split()) > 3)
    has_answers = any(re.search(r"\d{3}", cell) or read_mark(mark_key(cell)) is not None for cell in low.cells)
    return not (is_title or has_answers)


def _is_yes_and_no(row: Row) -> bool:
    """Whether the row heads one column to tick for a yes and another for a no."""
    return {mark_key(cell) for cell in row.cells if cell} in ({"tak", "nie"}, {"yes", "no"}) and not row.cell(0)


def _is_header(layout: Layout) -> bool:
    """Whether these are headings. A row with games or consents spelled out looks alike, but has a name or a phone."""
    below = layout.header[1:]
    if any(row.cell(c) and not read_heading(row.cell(c)) for row in below for c in layout.columns(*NAMES)):
        return False
    short_cells = [cell for cell in layout.header[-1].cells if len(cell) < 40]
    if any(map(phone_among_words, short_cells)):
        return False
    has_a_person = any(map(has_first_name, short_cells))
    return bool(layout.columns(*NAMES) or (layout.columns(Role.PHONE) and not has_a_person))


def _from_headings(header: tuple[Row, ...], width: int, games: GameNames) -> Layout:
    headings, found, group = [], [], ""
    for column in range(width):
        own = header[-1].cell(column)
        if len(header) > 1:
            # A merged cell has its text in its first column only.
            group = header[0].cell(column) or (group if own else "")
        headings.append(f"{group} {own}".strip())
        # Only "Guardian" above them changes what headings mean.
        of_guardian = len(group.split()) <= 3 and _role(group, games)[0] == Role.GUARDIAN_NAME
        if group and (mark := read_mark(mark_key(own))) is not None:
            found.append(_role(group if mark else "", games))
        else:
            found.append(_role(headings[-1] if of_guardian else own or group, games))
    return Layout(header, headings, _settle_rivals(found, headings))


def _role(heading: str, games: GameNames) -> tuple[str, int]:
    """A heading's role, and its rank among rivals for that role."""
    if not heading:
        return Role.IGNORED, 0
    if game := games.named(heading):
        return ONE_GAME + game, 0
    known = read_heading(heading)
    if known is None or known.role == Role.GAMES:
        if is_against_games(heading):
            return Role.IGNORED, 0
        words = plain_words(heading[:200]).split()
        mentioned = {games.at(words, position)[0] for position in range(len(words))} - {""}
        if len(mentioned) == 1:
            return ONE_GAME + mentioned.pop(), 1
    return known or (Role.IGNORED, 0)


def _settle_rivals(found: Sequence[tuple[str, int]], headings: Sequence[str]) -> list[str]:
    """Each column's role, once the less likely of those that claim the same one are ignored."""
    best = {role: found.index(min(rival for rival in found if rival[0] == role)) for role in dict(found)}
    # A form with a branch for children repeats its questions, and each person answers one of the two.
    wording = [plain_words(heading).rstrip(" 0123456789") for heading in headings]
    roles = [
        role if role in ADDING_UP or wording[column] == wording[best[role]] else Role.IGNORED
        for column, (role, _) in enumerate(found)
    ]
    # "Name" is the first name beside "Surname". Beside anything fuller, its cells must show that it holds names.
    if {Role.FIRST_LAST, Role.LAST_FIRST, Role.FIRST_NAME}.intersection(roles):
        return [Role.IGNORED if role == Role.NAME else role for role in roles]
    return [Role.FIRST_NAME if role == Role.NAME and Role.LAST_NAME in roles else role for role in roles]
