"""Categories and a team, from their columns or from age bands. Only the event's own are given, and none by a guess."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from registration.importing.cells import NO, NO_GAME, YES, Cells, Table
from registration.importing.entries import Entry, Setting
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.headings import Role
from registration.importing.layout import Layout
from registration.importing.meanings import group_role
from registration.importing.sheets import Sheet, letter, named_among, plain_words
from tournament.polish import fold

OLDEST = 120
_BANDS: tuple[tuple[str, Callable[..., tuple[int, int]]], ...] = (
    (r"(?:od )?(\d\d?) ?(?:[-–]|do|to) ?(\d\d?)", lambda least, most: (least, most)),
    (r"(?:do|up to) (?:lat )?(\d\d?)", lambda most: (0, most)),
    (r"(?:ponizej|under|u|<) ?-?(\d\d?)", lambda limit: (0, limit - 1)),
    (r"(?:powyzej|ponad|over|>) ?(\d\d?)", lambda limit: (limit + 1, OLDEST)),
    (r"(?:od|from) (\d\d?)", lambda least: (least, OLDEST)),
    (r"(\d\d?) ?\+", lambda least: (least, OLDEST)),
    (r"dorosli|pelnoletni|adults", lambda: (18, OLDEST)),
    (r"niepelnoletni|minors", lambda: (0, 17)),
)


# A heading, and the categories that its cells may choose among although they do not spell them: "K" under "Płeć".
_SORTS_INTO = {
    r"plec|sex|gender": r"kobie|mezczy|dziewcz|chlop|pan(ie|owie)|wom[ae]n|men\b|girl|boy",
    r"klasa|kl|class|grade": r"\bkl\b|klas|class|grade",
    r"szkola|school": r"szkol|\bsp\b|school|lice",
}


def with_group_columns(layout: Layout, sheet: Sheet, setting: Setting) -> Layout:
    """Gives categories or teams to the unused columns that say so, or that name the event's own."""
    if not (setting.categories or setting.teams):
        return layout
    roles, body, maybe_teams = list(layout.roles), layout.body(sheet), []
    for column, heading in enumerate(layout.headings):
        said, words = group_role(heading), plain_words(heading)
        if roles[column] not in (Role.IGNORED, Role.NOTES) and not (said and roles[column] == Role.AGE):
            continue
        cells = [cell for cell in dict.fromkeys(row.cell(column) for row in body) if cell][:100]
        # A row's number is not the team called "1".
        cells = [] if column == 0 and roles[column] == Role.IGNORED and len(words) < 4 else cells
        is_category, is_team = (
            bool(names) and (said == role if said else any(named_among(names, heading, cell) for cell in cells))
            for role, names in ((Role.CATEGORY, setting.categories), (Role.TEAM, setting.teams))
        )
        for subject, sorts in _SORTS_INTO.items():
            if re.match(rf"({subject})\b", words) and any(re.search(sorts, fold(name)) for name in setting.categories):
                is_category = True
        if is_category or is_team:
            roles[column] = (
                Role.CATEGORY_AND_TEAM if is_category and is_team else Role.TEAM if is_team else Role.CATEGORY
            )
        elif setting.teams and re.match(r"(nazwa )?(szkol|school|klub|club)", words):
            maybe_teams.append(column)
    if maybe_teams and not {Role.TEAM, Role.CATEGORY_AND_TEAM}.intersection(roles):
        roles[maybe_teams[0]] = Role.TEAM
    return replace(layout, roles=roles)


def read_groups(cells: Cells, entry: Entry) -> None:
    table, setting = cells.table, cells.table.setting
    chosen = set()
    for column, cell in cells.filled(Role.CATEGORY, Role.CATEGORY_AND_TEAM):
        whole = table.once(named_among, setting.categories, table.layout.headings[column], cell)
        for piece in [cell] if whole else re.split(r" ?[;,] ?", cell)[:20]:
            chosen.add(_pick(table, entry, Topic.CATEGORY, column, piece, setting.categories))
    # A band that a column gives is not worked out again from the age.
    if not any(map(age_band, chosen)):
        chosen.update(name for name in setting.categories if _is_in_band(table, entry, name))
    entry.categories = [name for name in setting.categories if name in chosen]
    for column, cell in cells.filled(Role.TEAM, Role.CATEGORY_AND_TEAM)[:1]:
        entry.team = _pick(table, entry, Topic.TEAM, column, cell, setting.teams)


def _pick(table: Table, entry: Entry, topic: Topic, column: int, cell: str, names: Sequence[str]) -> str:
    if not cell or not names:
        return ""
    if name := table.once(named_among, names, table.layout.headings[column], cell):
        return name
    answer = table.ask(topic, column, cell, (*names, NO_GAME), table.key(cell))
    if not answer:
        cause = Cause.UNKNOWN_TEAM if topic == Topic.TEAM else Cause.UNKNOWN_CATEGORY
        entry.remarks.append(Finding(cause, cell, letter(column)))
    return "" if answer == NO_GAME else answer


def age_band(category: str) -> tuple[int, int] | None:
    """The ages that a name such as "Do 12 lat" or "Seniorzy 60+" may stand for."""
    text = fold(category)
    if re.search(r"\b(kl\b|klas|class|grade|rocznik)", text):
        return None
    for pattern, band in _BANDS:
        if found := re.search(rf"(?<!\w)(?:{pattern})(?!\w)", text):
            return band(*map(int, found.groups()))
    return None


def _is_in_band(table: Table, entry: Entry, category: str) -> bool:
    """Staff confirm each band once, because a name can say more than an age: "Dziewczęta do 12 lat"."""
    band = table.once(age_band, category)
    years = entry.years or {True: (0, 17), False: (18, OLDEST), None: None}[entry.minor]
    if not band or not years or years[1] < band[0] or years[0] > band[1]:
        return False
    answer = table.ask(Topic.BAND, None, category, (YES, NO), plain_words(category))
    inside = band[0] <= years[0] and years[1] <= band[1]
    if not answer or (answer == YES and not inside):
        entry.remarks.append(Finding(Cause.UNCLEAR_BAND, category))
    return answer == YES and inside
