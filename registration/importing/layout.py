"""Where a sheet's headings are, and what each column holds."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from registration.importing.game_names import GameNames
from registration.importing.headings import AGES, CONSENT_KINDS, FULL_NAMES, NAMES, ONE_GAME, Role, read_heading
from registration.importing.marks import is_nothing, mark_key, read_game_mark, read_mark
from registration.importing.meanings import is_against_games, is_beside_the_point, is_for_notes, is_notice, whom
from registration.importing.names import is_first_name
from registration.importing.phone_cells import phone_among_words
from registration.importing.sheets import Row, Sheet, plain_words

ROWS_SEARCHED, CHARACTERS_SEARCHED = 30, 30_000
# Several columns of these add up. Of any other role only the likeliest column is read.
ADDING_UP = (Role.GAMES, Role.GUARDIAN_NAME, Role.PHONE, Role.CONSENTS, *CONSENT_KINDS, *AGES, *NAMES)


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


def find_layout(sheet: Sheet, games: GameNames, header_row: int | None = None) -> Layout:
    """`header_row` is 0 for a list without headings, and None to look for them."""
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
    """For a sheet made from e-mails or typed lines, whose headings are in no row of the file."""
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
    return layout.roles if is_headings and _is_header(layout) and not _names_someone(row) else None


def _names_someone(row: Row) -> bool:
    return any(is_first_name(word) for cell in row.cells for word in cell.split())


def _completed(layout: Layout, sheet: Sheet, games: GameNames) -> Layout:
    body = layout.body(sheet)
    _complete_from_cells(layout, _first_rows(body), games)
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
    """The upper row is not a title, and the lower one holds no answers."""
    is_title = sum(map(bool, top.cells)) == 1 and (len(top.cells) == 1 or len(top.cells[-1].split()) > 3)
    has_answers = any(re.search(r"\d{3}", cell) or read_mark(mark_key(cell)) is not None for cell in low.cells)
    return not (is_title or has_answers)


def _is_yes_and_no(row: Row) -> bool:
    """The lower headings of a table with one column to tick for a yes and another for a no."""
    return {mark_key(cell) for cell in row.cells if cell} in ({"tak", "nie"}, {"yes", "no"}) and not row.cell(0)


def _is_header(layout: Layout) -> bool:
    """A person's row can look like headings too, with games or consents spelled out. But it has a name or a phone."""
    below = layout.header[1:]
    if any(row.cell(c) and not read_heading(row.cell(c)) for row in below for c in layout.columns(*NAMES)):
        return False
    short_cells = [cell for cell in layout.header[-1].cells if len(cell) < 40]
    if any(map(phone_among_words, short_cells)):
        return False
    has_a_person = any(is_first_name(word) for cell in short_cells for word in cell.split())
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


def may_stand_for(heading: str, game: str) -> bool:
    """Initials, a short form or a slip: "CH", "Warc.", "Warcby"."""
    short, name = (plain_words(text).replace(" ", "") for text in (heading, game))
    letters = iter(name)
    is_short_form = bool(short) and short[0] == name[:1] and all(letter in letters for letter in short)
    return is_short_form or SequenceMatcher(None, short[:100], name).ratio() > 0.75


def _complete_from_cells(layout: Layout, rows: Sequence[Row], games: GameNames) -> None:
    """Names, phones and games are plain to see without a heading. Ages and consents are never inferred."""
    roles = layout.roles

    def holding(test: Callable[[str], object], *, among: Sequence[str] = (Role.IGNORED,)) -> list[int]:
        filled = {
            column: [row.cell(column) for row in rows if not is_nothing(row.cell(column))]
            for column in layout.columns(*among)
        }
        return [c for c, cells in filled.items() if sum(bool(test(cell[:200])) for cell in cells) > len(cells) / 2]

    def assign(role: Role, columns: Sequence[int]) -> None:
        for column in columns:
            roles[column] = role

    def is_tick(cell: str) -> bool:
        return read_game_mark(mark_key(cell)) is not None

    def is_full_name(cell: str) -> bool:
        words = cell.split()
        return 1 < len(words) < 5 and any(map(is_first_name, words)) and not re.search(r"\d|(?i:\b(ul|im|sw)\.)", cell)

    headings = layout.headings
    missing = [name for name in games.names if ONE_GAME + name not in roles]
    assign(Role.SOME_GAME, holding(is_tick, among=[Role.GAMES]))
    if Role.GAMES not in roles and len(games.names) > 1:
        assign(Role.SOME_GAME, [c for c in holding(is_tick) if any(may_stand_for(headings[c], g) for g in missing)])
    if Role.ORGANISING not in roles:
        agreeing = holding(lambda cell: re.search("zgod|zgadzam|agree|consent", cell.lower()))
        assign(Role.ORGANISING, [column for column in agreeing if is_notice(headings[column])])
    # Under "Dziecko" there may be ticks or names.
    named = holding(lambda cell: any(map(is_first_name, cell.split())), among=[Role.MINOR])
    assign(Role.NAME, [column for column in named if whom(headings[column])[0]])
    if layout.has_names:
        # Any other column of names may be the player's, unless its heading says whose they are.
        for column in holding(is_full_name):
            known, heading = read_heading(headings[column]), headings[column]
            if (known is None or known.role == Role.NAME) and not (
                is_beside_the_point(heading) or is_for_notes(heading)
            ):
                roles[column] = Role.NAME
    if not layout.has_games:
        assign(
            Role.GAMES, [c for c in holding(lambda cell: games.find(cell).games) if not is_against_games(headings[c])]
        )
    elif layout.header and roles[min(layout.header[-1].width, len(roles)) - 1] == Role.GAMES:
        # Games typed with commas, in a list typed with commas, run on past the last heading.
        assign(Role.GAMES, range(layout.header[-1].width, len(roles)))
    if Role.PHONE not in roles:
        assign(Role.PHONE, holding(phone_among_words)[:1])
    if Role.TIME not in roles:
        assign(Role.TIME, holding(lambda cell: re.search(r"20\d\d", cell), among=[Role.CLOCK]))
    if not layout.has_names:
        among = (Role.FIRST_NAME, Role.LAST_NAME) if layout.columns(*NAMES) else (Role.IGNORED,)
        full = holding(lambda cell: " " in cell and any(map(is_first_name, cell.split())), among=among)
        first, words = holding(is_first_name), holding(lambda cell: cell.replace("-", "").isalpha())
        beside = [column for column in words if first and abs(column - first[0]) == 1]
        if len(beside) == 1 and not layout.columns(*NAMES):
            assign(Role.FIRST_NAME, first[:1])
            assign(Role.LAST_NAME, beside)
        else:
            assign(Role.NAME, full[:1])
