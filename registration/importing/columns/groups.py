"""Categories and a team, from their columns or from age bands. Only the event's own are given, and none by a guess."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.categories import has_age_band
from registration.importing.columns.age import Age
from registration.importing.columns.base import Column, Difference, Turn
from registration.importing.columns.reader import (
    IGNORED,
    NONE_OF_THEM,
    NOTES,
    OR_NONE,
    Layout,
    PersonCells,
    Reader,
    Role,
)
from registration.importing.files.sheets import letter
from registration.importing.findings import Cause, Finding, Topic, Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.phrases.school_classes import CLASS_WORD, YEAR, school_class, school_year
from registration.importing.phrases.words import plain_words
from registration.models import Person
from registration.services.membership import change_categories, set_team
from tournament.limits import ADULT_AGE, MAX_CATEGORIES, OLDEST
from tournament.models import Category, Staff
from tournament.polish import fold

# A heading, and the categories that its cells may choose among although they do not spell them: "K" under "Płeć".
_SORTS_INTO = {
    r"plec|sex|gender": r"kobie|mezczy|dziewcz|chlop|pan(ie|owie)|wom[ae]n|men\b|girl|boy",
    r"klasa|kl|class|grade": r"\bkl\b|klas|class|grade",
    r"szkola|school": r"szkol|\bsp\b|school|lice",
}
_AS_ABOVE = "above"
CATEGORY_AND_TEAM = Role("category_and_team", pgettext_lazy("column", "Category and team"))


class Categories(Column):
    role = Role("category", pgettext_lazy("column", "Categories"))
    # Read after the age, which may choose a band.
    attribute, read_in = "categories", Turn.LATE

    def roles(self, facts: EventFacts) -> Mapping[str, Words]:
        offered = [self.role, CATEGORY_AND_TEAM] if facts.teams else [self.role]
        return {role: role.label for role in offered if facts.categories}

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader, facts = cells.reader, cells.reader.facts
        classes = (
            cells.row.cell(column) for column in reader.once(_class_columns, reader) if column not in cells.others
        )
        listed.school_class = reader.once(_spelling, next(classes, ""))
        chosen = set()
        for column, cell in _filled(cells, Categories.role, CATEGORY_AND_TEAM):
            for piece in reader.once(_pieces, facts.categories, reader.layout.headings[column], cell):
                chosen.add(_pick(reader, listed, Topic.CATEGORY, column, piece, facts.categories))
        if banded := [name for name in facts.bands if name in chosen]:
            _check_bands(facts, listed, banded)
        elif listed.years or not cells.under(Categories.role, CATEGORY_AND_TEAM):
            chosen.update(_bands_by_age(facts, listed))
        listed.categories = [name for name in facts.categories if name in chosen]

    def stored(self, person: Person) -> list[str]:
        return [category.name for category in person.categories.all()]

    def export(self, person: Person) -> list[str]:
        return ["; ".join(self.stored(person))]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        every = set(person.event.categories.all())
        theirs = {category for category in every if category.name in difference.after}
        change_categories(person=person, actor=actor, add=theirs, remove=every - theirs)


class Team(Column):
    role = Role("team", pgettext_lazy("column", "Team"))
    attribute, read_in = "team", Turn.LATE

    def roles(self, facts: EventFacts) -> Mapping[str, Words]:
        return super().roles(facts) if facts.teams else {}

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        for column, cell in _filled(cells, self.role, CATEGORY_AND_TEAM)[:1]:
            listed.team = _pick(cells.reader, listed, Topic.TEAM, column, cell, cells.reader.facts.teams)

    def stored(self, person: Person) -> str:
        return person.team.name if person.team else ""

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        set_team(person=person, actor=actor, team=person.event.teams.get(name=difference.after))


def kind_of(category: Category) -> str:
    """What a category sorts people by. A bare "3a" or "IV–VI" is a class."""
    name = re.sub(r"\b(\d+|[ivx]+)[a-h]\b|^[ivx\d]+\b", "klasa", fold(category.name))
    kinds = (subject for subject, sorts in _SORTS_INTO.items() if re.search(sorts, name))
    return "age" if has_age_band(category) else next(kinds, "")


def with_group_columns(layout: Layout, facts: EventFacts) -> Layout:
    """Gives categories or teams to the unused columns that say so, or that name the event's own."""
    if not (facts.categories or facts.teams):
        return layout
    roles, maybe_teams = list(layout.roles), []
    body = [row for row in layout.body if Finding(Cause.TITLE) not in row.flags]
    for column, heading in enumerate(layout.headings):
        said, words = _said_role(heading), plain_words(heading)
        if roles[column] not in (IGNORED, NOTES, Age.YEARS) or (roles[column] == Age.YEARS and not said):
            continue
        # "Kategoria wiekowa" holds ages, unless it names the categories.
        said = None if roles[column] == Age.YEARS else said
        cells = [cell for cell in dict.fromkeys(row.cell(column) for row in body) if cell][:100]
        # A row's number is not the team called "1".
        cells = [] if column == 0 and roles[column] == IGNORED and len(words) < 4 else cells
        is_category, is_team = (
            bool(names)
            and (
                said == role
                if said
                else any(named_among(names, heading, cell) or _holding_class(names, heading, cell) for cell in cells)
            )
            for role, names in ((Categories.role, facts.categories), (Team.role, facts.teams))
        )
        for subject, sorts in _SORTS_INTO.items():
            if re.match(rf"({subject})\b", words) and any(re.search(sorts, fold(name)) for name in facts.categories):
                is_category = True
        if is_category or is_team:
            roles[column] = CATEGORY_AND_TEAM if is_category and is_team else Team.role if is_team else Categories.role
        elif facts.teams and re.match(r"(nazwa )?(szkol|school|klub|club)", words):
            maybe_teams.append(column)
    if maybe_teams and not {Team.role, CATEGORY_AND_TEAM}.intersection(roles):
        roles[maybe_teams[0]] = Team.role
    return replace(layout, roles=roles)


def _class_columns(reader: Reader) -> list[int]:
    return [column for column, text in enumerate(reader.layout.headings) if re.match(rf"{CLASS_WORD}\b", fold(text))]


def _filled(cells: PersonCells, *roles: str) -> list[tuple[int, str]]:
    """The person's cells of those roles. A blank is asked about where it may be what is left of a merged cell."""
    reader, found = cells.reader, dict(cells.filled(*roles))
    options = {_AS_ABOVE: _("The same as in the row above"), **OR_NONE}
    for column, _cell in cells.under(*roles):
        above = reader.once(_above_blanks, reader, column).get(cells.row.number)
        if above and reader.ask(Topic.BLANK, column, "", options) == _AS_ABOVE:
            found[column] = above
    return list(found.items())


def _above_blanks(reader: Reader, column: int) -> dict[int, str]:
    """By row, the value over each blank, if the column says each value once and has several blanks."""
    values, blanks = [], {}
    for row in reader.body:
        if cell := row.cell(column):
            values.append(cell)
        elif values and not row.flags:
            blanks[row.number] = values[-1]
    return blanks if len(blanks) > 1 and len(set(values)) == len(values) and reader.body[0].cell(column) else {}


def _pieces(names: Sequence[str], heading: str, cell: str, separators: str = ";,") -> list[str]:
    """Splits a cell into categories, only as far as it has to, since a category's own name may hold a comma."""
    if not separators or named_among(names, heading, cell):
        return [cell]
    parts = cell.split(separators[0])[:MAX_CATEGORIES]
    return [piece for part in parts for piece in _pieces(names, heading, part.strip(), separators[1:])]


def _pick(reader: Reader, listed: ListedPerson, topic: Topic, column: int, cell: str, names: Sequence[str]) -> str:
    """The category or team that a cell names or that staff chose for it, or a blank."""
    if not cell or not names:
        return ""
    if name := reader.once(named_among, names, reader.layout.headings[column], cell):
        return name
    if topic == Topic.CATEGORY and (name := reader.once(_holding_class, names, reader.layout.headings[column], cell)):
        return name
    answer = reader.ask(
        topic, column, cell, {**{name: name for name in names}, **OR_NONE}, school_class(cell) or reader.key(cell)
    )
    if not answer:
        cause = Cause.UNKNOWN_TEAM if topic == Topic.TEAM else Cause.UNKNOWN_CATEGORY
        listed.remarks.append(Finding(cause, cell, letter(column)))
    return "" if answer == NONE_OF_THEM else answer


def _holding_class(names: Sequence[str], heading: str, cell: str) -> str:
    """The one category whose name is a range of school years with this class in it: "5a" is in "Klasy IV–VI"."""
    said = re.match(r"\d+", school_class(cell)) if re.match(CLASS_WORD, fold(heading)) or not cell.isdigit() else None
    ranges = {name: re.fullmatch(rf"{CLASS_WORD}\.? ?{YEAR} ?[-–—] ?{YEAR}", fold(name)) for name in names}
    found = [
        name
        for name, span in ranges.items()
        if said and span and school_year(span[1]) <= int(said[0]) <= school_year(span[2])
    ]
    return found[0] if len(found) == 1 else ""


def _years(listed: ListedPerson) -> tuple[int, int] | None:
    return listed.years or {True: (0, ADULT_AGE - 1), False: (ADULT_AGE, OLDEST), None: None}[listed.minor]


def _check_bands(facts: EventFacts, listed: ListedPerson, named: Sequence[str]) -> None:
    """Remarks on a named band that the age does not fit; it stands. With no age, a children's band says "under 18"."""
    years = _years(listed)
    for name in named:
        least, most = facts.bands[name]
        if years and (years[1] < least or years[0] > most):
            listed.remarks.append(Finding(Cause.UNCLEAR_BAND, name))
        elif not years and most < ADULT_AGE:
            listed.minor = True


def _bands_by_age(facts: EventFacts, listed: ListedPerson) -> list[str]:
    """The categories whose bands surely hold the age. Two with one band, as for girls and boys, are left open."""
    years, found = _years(listed), []
    for name, (least, most) in facts.bands.items():
        if years and years[0] <= most and years[1] >= least:
            if least <= years[0] and years[1] <= most and list(facts.bands.values()).count((least, most)) == 1:
                found.append(name)
            else:
                listed.remarks.append(Finding(Cause.UNCLEAR_BAND, name))
    return found


def _said_role(text: str) -> Role | None:
    """For a heading that says outright that it holds categories or teams."""
    words = plain_words(text)
    if re.match(r"(kategori|categor)", words):
        return Categories.role
    return Team.role if re.match(r"(nazwa )?(druzyn|zespol|team)", words) else None


def named_among(names: Sequence[str], heading: str, cell: str) -> str:
    """The one name that the cell spells, alone or with its heading: "4 A" under "Klasa" is "Klasa 4a"."""
    spellings = {_spelling(text) for text in (cell, f"{heading} {cell}")}
    found = [name for name in names if name == cell]
    found = found or [name for name in names if _spelling(name) in spellings]
    return found[0] if len(found) == 1 else ""


def _spelling(text: str) -> str:
    return school_class(text) or plain_words(text).replace(" ", "")
