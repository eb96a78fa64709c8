"""What each column holds, by its heading or else by its cells. Ages and consents are never told from cells alone."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate, chain, pairwise

from registration.importing.columns import ADDING_UP, read_heading
from registration.importing.columns.age import Age
from registration.importing.columns.consents import Consents, is_notice, speaks_of_consent
from registration.importing.columns.games import Games, has_games, is_against_games
from registration.importing.columns.lineup import HEADS_MEMBERS
from registration.importing.columns.name import Guardian, Name, has_names
from registration.importing.columns.phone import Phone, written_phones
from registration.importing.columns.reader import IGNORED, NOTES, ONE_GAME, Layout, Role
from registration.importing.columns.time import Time
from registration.importing.files.sheets import Row, Sheet
from registration.importing.listed import EventFacts
from registration.importing.phrases.game_names import GameNames, may_stand_for
from registration.importing.phrases.names import has_first_name, is_first_name
from registration.importing.phrases.words import is_beside_the_point, is_for_notes, plain_words, whom
from registration.importing.phrases.yes_or_no import is_nothing, mark_key, read_game_mark, read_mark

ROWS_SEARCHED, CHARACTERS_SEARCHED = 30, 30_000
_Holding = Callable[..., list[int]]
_Shown = Iterator[tuple[Role, Sequence[int]]]


def find_layout(sheet: Sheet, facts: EventFacts, header_row: int | None = None) -> Layout:
    """The sheet's likeliest headings and roles. `header_row` is 0 for no headings, and None to look for them."""
    width = max(len(row.cells) for row in sheet.rows)
    if header_row is None:
        rows = _first_rows(sheet.rows)
        single = [_from_headings((row,), sheet, width, facts) for row in rows]
        pairs = [(top, low) for top, low in pairwise(rows) if low.number == top.number + 1]
        double = [_from_headings(pair, sheet, width, facts) for pair in pairs if _may_be_one_header(*pair)]
        split = [_from_headings(pair, sheet, width, facts) for pair in pairs if _is_yes_and_no(pair[1])]
        layouts = [layout for layout in split + single + double if _is_header(layout)]
    else:
        layouts = [_from_headings((row,), sheet, width, facts) for row in sheet.rows if row.number == header_row]
    bare = Layout(sheet, (), [""] * width, [IGNORED] * width)
    return _completed(max(layouts, key=score, default=bare), facts.games)


def layout_under(headings: list[str], sheet: Sheet, games: GameNames) -> Layout:
    """The layout of a sheet made from e-mails or typed lines, whose headings are in no row of the file."""
    # Each e-mail words its labels in its own way, so none is the rival of another.
    layout = _completed(Layout(sheet, (), headings, [_role(heading, games)[0] for heading in headings]), games)
    # An empty column of games is ignored: one game need not be named.
    empty = [column for column in layout.columns(Games.role) if not layout.values(column)]
    return replace(layout, roles=[IGNORED if column in empty else role for column, role in enumerate(layout.roles)])


def score(layout: Layout) -> tuple[bool, int]:
    """How like a list it is."""
    return bool(layout.columns(*Name.ALL)), sum(role != IGNORED for role in layout.roles)


def roles_if_headings(row: Row, facts: EventFacts) -> list[str] | None:
    """What the row's cells would stand for, if it looks like the headings of another table further down."""
    if not re.search(r"(?i)\b(imi[eę]|nazwisko|(sur)?name|uczestnik|ucze[nń]|zawodnik)\b", row.text):
        return None
    layout = _from_headings((row,), Sheet("", [row]), len(row.cells), facts)
    is_headings = has_names(layout) and score(layout)[1] > 1 and all(len(cell) < 600 for cell in row.cells)
    return layout.roles if is_headings and _is_header(layout) and not has_first_name(row.text) else None


def _completed(layout: Layout, games: GameNames) -> Layout:
    """Adds the roles that the cells show, and makes notes of the other columns that may matter."""
    holding = partial(_holding, layout, _first_rows(layout.body))
    # Each step sees the roles that the ones before it gave.
    for role, columns in chain(_shown_by_cells(layout, holding, games), _shown_as_names(layout, holding)):
        for column in columns:
            layout.roles[column] = role
    for column in layout.columns(IGNORED):
        cells, heading = layout.values(column), layout.headings[column]
        is_numbering = column == 0 and all(re.fullmatch(r"\d+[.)]?", cell) for cell in cells)
        if cells and not is_numbering and not is_beside_the_point(heading) and cells != [heading]:
            layout.roles[column] = NOTES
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
    if any(row.cell(c) and not read_heading(row.cell(c)) for row in below for c in layout.columns(*Name.ALL)):
        return False
    short_cells = [cell for cell in layout.header[-1].cells if len(cell) < 40]
    if any(any(written_phones(cell)) for cell in short_cells):
        return False
    has_a_person = any(map(has_first_name, short_cells))
    return bool(layout.columns(*Name.ALL) or (layout.columns(Phone.role) and not has_a_person))


def _from_headings(header: tuple[Row, ...], sheet: Sheet, width: int, facts: EventFacts) -> Layout:
    headings, found, group, games = [], [], "", facts.games
    for column in range(width):
        own = header[-1].cell(column)
        if len(header) > 1:
            # A merged cell has its text in its first column only.
            group = header[0].cell(column) or (group if own else "")
        headings.append(f"{group} {own}".strip())
        # Only "Guardian" above them changes what headings mean.
        of_guardian = len(group.split()) <= 3 and _role(group, games)[0] == Guardian.role
        if group and (mark := read_mark(mark_key(own))) is not None:
            found.append(_role(group if mark else "", games))
        elif facts.members and HEADS_MEMBERS.fullmatch(plain_words(own or group)):
            found.append((Name.EITHER_ORDER, 0))
        else:
            found.append(_role(headings[-1] if of_guardian else own or group, games))
    return Layout(sheet, header, headings, _settle_rivals(found, headings))


def _role(heading: str, games: GameNames) -> tuple[str, int]:
    """A heading's role, and its rank among rivals for that role."""
    if game := games.named(heading):
        return ONE_GAME + game, 0
    known = read_heading(heading)
    if known is None or known[0] == Games.role:
        if is_against_games(heading):
            return IGNORED, 0
        if len(mentioned := games.mentioned(heading[:200])) == 1:
            return ONE_GAME + mentioned.pop(), 1
    return known or (IGNORED, 0)


def _settle_rivals(found: Sequence[tuple[str, int]], headings: Sequence[str]) -> list[str]:
    """Each column's role, once the less likely of those that claim the same one are ignored."""
    best = {role: found.index(min(rival for rival in found if rival[0] == role)) for role in dict(found)}
    # A form with a branch for children repeats its questions, and each person answers one of the two.
    wording = [plain_words(heading).rstrip(" 0123456789") for heading in headings]
    roles = [
        role if role in ADDING_UP or wording[column] == wording[best[role]] else IGNORED
        for column, (role, _) in enumerate(found)
    ]
    # "Name" is the first name beside "Surname". Beside anything fuller, its cells must show that it holds names.
    if {Name.FIRST_LAST, Name.LAST_FIRST, Name.FIRST}.intersection(roles):
        return [IGNORED if role == Name.EITHER_ORDER else role for role in roles]
    return [Name.FIRST if role == Name.EITHER_ORDER and Name.LAST in roles else role for role in roles]


def _holding(layout: Layout, sample: Sequence[Row], test: Callable[[str], object], *roles: str) -> list[int]:
    """The unused columns, or those of these roles, in which most filled cells pass the test."""
    columns = layout.columns(*roles or [IGNORED])
    cells = {c: [row.cell(c) for row in sample if not is_nothing(row.cell(c))] for c in columns}
    return [c for c, filled in cells.items() if sum(bool(test(cell[:200])) for cell in filled) > len(filled) / 2]


def _shown_by_cells(layout: Layout, holding: _Holding, games: GameNames) -> _Shown:
    roles, headings = layout.roles, layout.headings
    yield Games.UNNAMED, holding(_is_tick, Games.role)
    if Games.role not in roles and len(games.names) > 1:
        missing = [name for name in games.names if ONE_GAME + name not in roles]
        yield Games.UNNAMED, [c for c in holding(_is_tick) if any(may_stand_for(headings[c], g) for g in missing)]
    if not has_games(layout):
        yield Games.role, [c for c in holding(lambda cell: games.find(cell)[0]) if not is_against_games(headings[c])]
    elif layout.header and roles[min(layout.header[-1].width, len(roles)) - 1] == Games.role:
        # Games typed with commas, in a list typed with commas, run on past the last heading.
        yield Games.role, range(layout.header[-1].width, len(roles))
    if Consents.ORGANISING not in roles:
        yield Consents.ORGANISING, [c for c in holding(speaks_of_consent) if is_notice(headings[c])]
    if Phone.role not in roles:
        yield Phone.role, holding(lambda cell: any(written_phones(cell)))[:1]
    if Time.role not in roles:
        yield Time.role, holding(re.compile(r"20\d\d").search, Time.HOUR)


def _shown_as_names(layout: Layout, holding: _Holding) -> _Shown:
    # Under "Dziecko" there may be ticks or names.
    yield Name.EITHER_ORDER, [c for c in holding(has_first_name, Age.MINOR) if whom(layout.headings[c]).child]
    parts = [part for part in (Name.FIRST, Name.LAST) if part in layout.roles]
    first, words = holding(is_first_name), holding(lambda cell: cell.replace("-", "").isalpha())
    beside = [column for column in words if first and abs(column - first[0]) == 1]
    if has_names(layout):
        # Any other column of names may be the player's, unless its heading says whose they are.
        yield Name.EITHER_ORDER, [c for c in holding(_is_full_name) if _may_head_players(layout.headings[c])]
    elif len(beside) == 1 and not parts:
        yield from ((Name.FIRST, first[:1]), (Name.LAST, beside))
    else:
        yield Name.EITHER_ORDER, holding(lambda cell: " " in cell and has_first_name(cell), *parts)[:1]


def _is_tick(cell: str) -> bool:
    return read_game_mark(mark_key(cell)) is not None


def _is_full_name(cell: str) -> bool:
    return 1 < len(cell.split()) < 5 and has_first_name(cell) and not re.search(r"\d|(?i:\b(ul|im|sw)\.)", cell)


def _may_head_players(heading: str) -> bool:
    role, _rank = read_heading(heading) or (Name.EITHER_ORDER, 0)
    return role == Name.EITHER_ORDER and not (is_beside_the_point(heading) or is_for_notes(heading))
