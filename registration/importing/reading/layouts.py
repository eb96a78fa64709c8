"""What each column holds, by its heading or else by its cells. Ages and consents are never told from cells alone."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise, starmap

from registration.importing.columns import read_heading
from registration.importing.columns.consents import SPEAKS_OF_CONSENT, is_notice
from registration.importing.columns.details import written_phones
from registration.importing.columns.memberships import HEADS_MEMBERS
from registration.importing.layout import Layout, Row, Sheet
from registration.importing.listed import NAMES, ONE_GAME, EventFacts, Role
from registration.importing.phrases.game_names import GameNames, may_stand_for
from registration.importing.phrases.marks import NOTHING, mark_key, read_game_mark, read_mark
from registration.importing.phrases.names import has_first_name, is_first_name
from registration.importing.phrases.words import Heading, heading_words, plain_words

ROWS_SEARCHED, CHARACTERS_SEARCHED = 30, 30_000
# Of several columns with such a role only the likeliest is read. Those with any other add up.
_SINGLE = (Role.TIME, Role.HOUR, Role.EXEMPT, Role.HIDDEN, ONE_GAME)
# Games under such a heading are not chosen ones: "Nie chcę grać w", "Gra rezerwowa", but not "nie mniej niż trzy".
_AGAINST_GAMES = re.compile(
    r"\b(nie(?! (mniej|wiecej)\b)|not?(?! (fewer|less|more)\b)|bez|oprocz|poza|don t|except"
    r"|(rezygn|rezerw|zapasow|ulubion|favou?r)\w+)\b"
)


def find_layout(sheet: Sheet, facts: EventFacts, header_row: int | None = None) -> Layout:
    """The sheet's likeliest headings and roles. `header_row` is 0 for no headings, and None to look for them."""
    width = max(max(row.cells) for row in sheet.rows) + 1
    under = partial(_from_headings, sheet, facts, width)
    if header_row is None:
        layouts = list(filter(_is_header, starmap(under, _possible_headers(_first_rows(sheet.rows)))))
    else:
        layouts = [under(row) for row in sheet.rows if row.number == header_row]
    bare = Layout(sheet, facts, (), [""] * width, [Role.IGNORED] * width)
    return _completed(max(layouts, key=score, default=bare))


def layout_under(headings: list[str], sheet: Sheet, facts: EventFacts) -> Layout:
    """The layout of rows made from e-mails or typed lines, whose headings are in no row of the file."""
    # Each e-mail words its labels in its own way, so none is the rival of another.
    layout = _completed(Layout(sheet, facts, (), headings, [_role(one, facts.games)[0] for one in headings]))
    # An empty column of games is ignored: one game need not be named.
    layout.give(Role.IGNORED, [column for column in layout.columns(Role.GAMES) if not layout.values(column)])
    return layout


def score(layout: Layout) -> tuple[bool, int]:
    """How like a list it is."""
    return bool(layout.columns(*NAMES)), sum(role != Role.IGNORED for role in layout.roles)


def roles_if_headings(row: Row, facts: EventFacts) -> list[str] | None:
    """What the row's cells would stand for, if it looks like the headings of another table further down."""
    if not re.search(r"(?i)\b(imi[eę]|nazwisko|(sur)?name|uczestnik|ucze[nń]|zawodnik)\b", row.text):
        return None
    layout = _from_headings(Sheet("", [row]), facts, max(row.cells) + 1, row)
    is_headings = layout.has_names and score(layout)[1] > 1 and all(len(cell) < 600 for cell in row.cells.values())
    return layout.roles if is_headings and _is_header(layout) and not has_first_name(row.text) else None


def _first_rows(rows: Sequence[Row]) -> list[Row]:
    before = accumulate((len(row.text) for row in rows), initial=0)
    return [row for row, size in zip(rows[:ROWS_SEARCHED], before, strict=False) if size < CHARACTERS_SEARCHED]


def _possible_headers(rows: Sequence[Row]) -> list[tuple[Row, ...]]:
    """Each row, and each two of which the upper is no title and the lower holds no answers."""
    split, double = [], []
    for top, low in ((top, low) for top, low in pairwise(rows) if low.number == top.number + 1):
        keys = set(map(mark_key, low.cells.values()))
        is_title = len(top.cells) == 1 and (0 in top.cells or len(top.text.split()) > 3)
        # The lower may head one column to tick for a yes and another for a no.
        if keys in ({"tak", "nie"}, {"yes", "no"}) and not low.cell(0):
            split.append((top, low))
        elif not (is_title or re.search(r"\d{3}", low.text) or any(read_mark(key) is not None for key in keys)):
            double.append((top, low))
    return [*split, *((row,) for row in rows), *double]


def _is_header(layout: Layout) -> bool:
    """Whether these are headings. A row with games or consents spelled out looks alike, but has a name or a phone."""
    below = layout.header[1:]
    if any(row.cell(c) and not read_heading(row.cell(c)) for row in below for c in layout.columns(*NAMES)):
        return False
    short_cells = [cell for cell in layout.header[-1].cells.values() if len(cell) < 40]
    if any(any(written_phones(cell)) for cell in short_cells):
        return False
    has_a_person = any(map(has_first_name, short_cells))
    return bool(layout.columns(*NAMES) or (layout.columns(Role.PHONE) and not has_a_person))


def _from_headings(sheet: Sheet, facts: EventFacts, width: int, *header: Row) -> Layout:
    headings, found, group, games = [], [], "", facts.games
    for column in range(width):
        own = header[-1].cell(column)
        if len(header) > 1:
            # A merged cell has its text in its first column only.
            group = header[0].cell(column) or (group if own else "")
        headings.append(f"{group} {own}".strip())
        # Only "Guardian" above them changes what headings mean.
        of_guardian = len(group.split()) <= 3 and _role(group, games)[0] == Role.GUARDIAN
        if group and (mark := read_mark(mark_key(own))) is not None:
            found.append(_role(group if mark else "", games))
        elif facts.members and HEADS_MEMBERS.fullmatch(plain_words(own or group)):
            found.append((Role.EITHER_ORDER, 0))
        else:
            found.append(_role(headings[-1] if of_guardian else own or group, games))
    return Layout(sheet, facts, header, headings, _settle_rivals(found, headings))


def _role(heading: str, games: GameNames) -> tuple[str, int]:
    """A heading's role, and its rank among rivals for that role."""
    if game := games.named(heading):
        return ONE_GAME + game, 0
    known = read_heading(heading)
    if known is None or known[0] == Role.GAMES:
        if _AGAINST_GAMES.search(heading_words(heading)):
            return Role.IGNORED, 0
        if len(mentioned := games.mentioned(heading[:200])) == 1:
            return ONE_GAME + mentioned.pop(), 1
    return known or (Role.IGNORED, 0)


def _settle_rivals(found: Sequence[tuple[str, int]], headings: Sequence[str]) -> list[str]:
    """Each column's role, once the less likely of those that claim the same one are ignored."""
    best = {role: found.index(min(rival for rival in found if rival[0] == role)) for role in dict(found)}
    # A form with a branch for children repeats its questions, and each person answers one of the two.
    wording = [plain_words(heading).rstrip(" 0123456789") for heading in headings]
    roles = [
        role if not role.startswith(_SINGLE) or wording[column] == wording[best[role]] else Role.IGNORED
        for column, (role, _) in enumerate(found)
    ]
    # "Name" is the first name beside "Surname". Beside anything fuller, its cells must show that it holds names.
    if {Role.FIRST_LAST, Role.LAST_FIRST, Role.FIRST}.intersection(roles):
        return [Role.IGNORED if role == Role.EITHER_ORDER else role for role in roles]
    return [Role.FIRST if role == Role.EITHER_ORDER and Role.LAST in roles else role for role in roles]


def _completed(layout: Layout) -> Layout:
    """Adds the roles that the cells show, and makes notes of the other columns that may matter."""
    roles, headings, games, give = layout.roles, layout.headings, layout.facts.games, layout.give
    holding = partial(_holding, layout, _first_rows(layout.body))
    give(Role.SOME_GAME, holding(_is_tick, Role.GAMES))
    if Role.GAMES not in roles and len(games.names) > 1:
        missing = [name for name in games.names if ONE_GAME + name not in roles]
        give(Role.SOME_GAME, [c for c in holding(_is_tick) if any(may_stand_for(headings[c], g) for g in missing)])
    if not layout.has_games:
        naming = holding(lambda cell: games.find(cell)[0])
        give(Role.GAMES, [c for c in naming if not _AGAINST_GAMES.search(heading_words(headings[c]))])
    elif layout.header and roles[min(layout.header[-1].width, len(roles)) - 1] == Role.GAMES:
        # Games typed with commas, in a list typed with commas, run on past the last heading.
        give(Role.GAMES, range(layout.header[-1].width, len(roles)))
    if Role.ORGANISING not in roles:
        give(Role.ORGANISING, [c for c in holding(SPEAKS_OF_CONSENT.search) if is_notice(headings[c])])
    if Role.PHONE not in roles:
        give(Role.PHONE, holding(lambda cell: any(written_phones(cell)))[:1])
    if Role.TIME not in roles:
        give(Role.TIME, holding(re.compile(r"20\d\d").search, Role.HOUR))
    _find_names(layout, holding)
    for column in layout.columns(Role.IGNORED):
        cells, heading = layout.values(column), headings[column]
        is_numbering = column == 0 and all(re.fullmatch(r"\d+[.)]?", cell) for cell in cells)
        if cells not in ([], [heading]) and not is_numbering and not Heading(heading).is_beside_the_point:
            roles[column] = Role.NOTES
    return layout


def _find_names(layout: Layout, holding: Callable[..., list[int]]) -> None:
    headings, give = layout.headings, layout.give
    # Under "Dziecko" there may be ticks or names.
    give(Role.EITHER_ORDER, [c for c in holding(has_first_name, Role.MINOR) if Heading(headings[c]).child])
    parts = [part for part in (Role.FIRST, Role.LAST) if part in layout.roles]
    first, words = holding(is_first_name), holding(lambda cell: cell.replace("-", "").isalpha())
    beside = [column for column in words if first and abs(column - first[0]) == 1]
    if layout.has_names:
        # Any other column of names may be the player's, unless its heading says whose they are.
        for column in holding(_is_full_name):
            (role, _rank), about = read_heading(headings[column]) or (Role.EITHER_ORDER, 0), Heading(headings[column])
            if role == Role.EITHER_ORDER and not (about.is_beside_the_point or about.is_for_notes):
                layout.roles[column] = role
    elif len(beside) == 1 and not parts:
        give(Role.FIRST, first[:1])
        give(Role.LAST, beside)
    else:
        give(Role.EITHER_ORDER, holding(lambda cell: " " in cell and has_first_name(cell), *parts)[:1])


def _holding(layout: Layout, sample: Sequence[Row], test: Callable[[str], object], *roles: str) -> list[int]:
    """The unused columns, or those of these roles, in which most filled cells pass the test."""
    columns = layout.columns(*roles or [Role.IGNORED])
    cells = {c: [row.cell(c) for row in sample if mark_key(row.cell(c)) not in NOTHING] for c in columns}
    return [c for c, filled in cells.items() if sum(bool(test(cell[:200])) for cell in filled) > len(filled) / 2]


def _is_tick(cell: str) -> bool:
    return read_game_mark(mark_key(cell)) is not None


def _is_full_name(cell: str) -> bool:
    return 1 < len(cell.split()) < 5 and has_first_name(cell) and not re.search(r"\d|(?i:\b(ul|im|sw)\.)", cell)
