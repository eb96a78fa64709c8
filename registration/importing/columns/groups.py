"""Categories and a team, from their columns or from age bands. Only the event's own are given, and none by a guess."""

import re
from collections.abc import Sequence
from dataclasses import replace

from registration.importing.columns.cells import NO_GAME, Cells, Reader
from registration.importing.columns.layout import Layout
from registration.importing.entries import Entry, Setting
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.phrases.headings import Role
from registration.importing.phrases.meanings import group_role
from registration.importing.sheets import Sheet, letter, named_among, plain_words
from tournament.limits import ADULT_AGE, MAX_CATEGORIES, OLDEST
from tournament.polish import fold

# A heading, and the categories that its cells may choose among although they do not spell them: "K" under "Płeć".
_SORTS_INTO = {
    r"plec|sex|gender": r"kobie|mezczy|dziewcz|chlop|pan(ie|owie)|wom[ae]n|men\b|girl|boy",
    r"klasa|kl|class|grade": r"\bkl\b|klas|class|grade",
    r"szkola|school": r"szkol|\bsp\b|school|lice",
}
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")
_CLASS = r"(?:kl|klas[ay]|class|classes|grades?)"
_YEAR = rf"([0-9]{{1,2}}|{'|'.join(_ROMAN)})"


def with_group_columns(layout: Layout, sheet: Sheet, setting: Setting) -> Layout:
    """Gives categories or teams to the unused columns that say so, or that name the event's own."""
    if not (setting.categories or setting.teams):
        return layout
    roles, body, maybe_teams = list(layout.roles), layout.body(sheet), []
    for column, heading in enumerate(layout.headings):
        said, words = group_role(heading), plain_words(heading)
        if roles[column] not in (Role.IGNORED, Role.NOTES, Role.AGE) or (roles[column] == Role.AGE and not said):
            continue
        # "Kategoria wiekowa" holds ages, unless it names the categories.
        said = None if roles[column] == Role.AGE else said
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
    reader, setting = cells.reader, cells.reader.setting
    classes = (cells.row.cell(column) for column in reader.once(_class_columns, reader) if column not in cells.others)
    entry.school_class = reader.once(plain_words, next(classes, "")).replace(" ", "")
    chosen = set()
    for column, cell in cells.filled(Role.CATEGORY, Role.CATEGORY_AND_TEAM):
        for piece in reader.once(_pieces, setting.categories, reader.layout.headings[column], cell):
            chosen.add(_pick(reader, entry, Topic.CATEGORY, column, piece, setting.categories))
    if banded := [name for name in setting.bands if name in chosen]:
        _check_bands(setting, entry, banded)
    elif entry.years or not cells.under(Role.CATEGORY, Role.CATEGORY_AND_TEAM):
        chosen.update(_bands_by_age(setting, entry))
    entry.categories = [name for name in setting.categories if name in chosen]
    for column, cell in cells.filled(Role.TEAM, Role.CATEGORY_AND_TEAM)[:1]:
        entry.team = _pick(reader, entry, Topic.TEAM, column, cell, setting.teams)


def _class_columns(reader: Reader) -> list[int]:
    return [column for column, text in enumerate(reader.layout.headings) if re.fullmatch(_CLASS, plain_words(text))]


def _pieces(names: Sequence[str], heading: str, cell: str, separators: str = ";,") -> list[str]:
    """Splits a cell into categories, only as far as it has to, since a category's own name may hold a comma."""
    if not separators or named_among(names, heading, cell):
        return [cell]
    parts = cell.split(separators[0])[:MAX_CATEGORIES]
    return [piece for part in parts for piece in _pieces(names, heading, part.strip(), separators[1:])]


def _pick(reader: Reader, entry: Entry, topic: Topic, column: int, cell: str, names: Sequence[str]) -> str:
    """The category or team that a cell names or that staff chose for it, or a blank."""
    if not cell or not names:
        return ""
    if name := reader.once(named_among, names, reader.layout.headings[column], cell):
        return name
    if topic == Topic.CATEGORY and (name := reader.once(_holding_class, names, reader.layout.headings[column], cell)):
        return name
    answer = reader.ask(topic, column, cell, (*names, NO_GAME), reader.key(cell))
    if not answer:
        cause = Cause.UNKNOWN_TEAM if topic == Topic.TEAM else Cause.UNKNOWN_CATEGORY
        entry.remarks.append(Finding(cause, cell, letter(column)))
    return "" if answer == NO_GAME else answer


def _holding_class(names: Sequence[str], heading: str, cell: str) -> str:
    """The one category whose name is a range of school years with this class in it: "5a" is in "Klasy IV–VI"."""
    said = re.fullmatch(rf"{_CLASS} {_YEAR} ?[a-h]?", plain_words(f"{heading} {cell}"))
    ranges = {name: re.fullmatch(rf"{_CLASS}\.? ?{_YEAR} ?[-–—] ?{_YEAR}", fold(name)) for name in names}
    found = [
        name
        for name, span in ranges.items()
        if said and span and _school_year(span[1]) <= _school_year(said[1]) <= _school_year(span[2])
    ]
    return found[0] if len(found) == 1 else ""


def _school_year(written: str) -> int:
    return _ROMAN.index(written) + 1 if written in _ROMAN else int(written)


def _years(entry: Entry) -> tuple[int, int] | None:
    return entry.years or {True: (0, ADULT_AGE - 1), False: (ADULT_AGE, OLDEST), None: None}[entry.minor]


def _check_bands(setting: Setting, entry: Entry, named: Sequence[str]) -> None:
    """Remarks on a named band that the age does not fit; it stands. With no age, a children's band says "under 18"."""
    years = _years(entry)
    for name in named:
        least, most = setting.bands[name]
        if years and (years[1] < least or years[0] > most):
            entry.remarks.append(Finding(Cause.UNCLEAR_BAND, name))
        elif not years and most < ADULT_AGE:
            entry.minor = True


def _bands_by_age(setting: Setting, entry: Entry) -> list[str]:
    """The categories whose bands surely hold the age. Two with one band, as for girls and boys, are left open."""
    years, found = _years(entry), []
    for name, (least, most) in setting.bands.items():
        if years and years[0] <= most and years[1] >= least:
            if least <= years[0] and years[1] <= most and list(setting.bands.values()).count((least, most)) == 1:
                found.append(name)
            else:
                entry.remarks.append(Finding(Cause.UNCLEAR_BAND, name))
    return found
