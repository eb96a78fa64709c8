"""Categories and a team, from their columns or from age bands. Only the event's own are given, and none by a guess."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.categories import has_age_band
from registration.importing.columns.age import Age
from registration.importing.columns.base import Column, Difference, Turn
from registration.importing.columns.reader import IGNORED, NOTES, OR_NONE, Cell, Layout, PersonCells, Reader, Role
from registration.importing.findings import Cause, Finding, Topic, Words
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.phrases.school_classes import CLASS_WORD, school_class, school_years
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
_SCHOOL = re.compile(r"(nazwa )?(szkol|school|klub|club)")
ABOVE_OR_NONE = {"above": _("The same as in the row above"), **OR_NONE}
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
        classes = [column for column in reader.once(_class_columns, reader) if column not in cells.others]
        listed.school_class = reader.once(_spelling, cells.row.cell(classes[0]) if classes else "")
        pieces = (piece for cell in _filled(cells, self.role) for piece in reader.once(_pieces, cell))
        chosen = {_pick(piece, listed, Topic.CATEGORY, facts.categories) for piece in pieces}
        if banded := [name for name in facts.bands if name in chosen]:
            _check_bands(facts, listed, banded)
        elif listed.years or not cells.under(Categories.role, CATEGORY_AND_TEAM):
            chosen.update(_bands_by_age(facts, listed))
        listed.categories = [name for name in facts.categories if name in chosen]

    def stored(self, person: Person) -> list[str]:
        return [category.name for category in person.player.categories.all()]

    def export(self, person: Person) -> list[str]:
        return ["; ".join(self.stored(person))]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        every = set(person.event.categories.all())
        theirs = {category for category in every if category.name in difference.after}
        change_categories(person=person.player, actor=actor, add=theirs, remove=every - theirs)


class Team(Column):
    role = Role("team", pgettext_lazy("column", "Team"))
    attribute, read_in = "team", Turn.LATE

    def roles(self, facts: EventFacts) -> Mapping[str, Words]:
        return super().roles(facts) if facts.teams else {}

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        for cell in _filled(cells, self.role)[:1]:
            listed.team = _pick(cell, listed, Topic.TEAM, cells.reader.facts.teams)

    def stored(self, person: Person) -> str:
        return team.name if (team := person.player.team) else ""

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        set_team(person=person.player, actor=actor, team=person.event.teams.get(name=difference.after))


def kind_of(category: Category) -> str:
    """What a category sorts people by. A bare "3a" or "IV–VI" is a class."""
    name = re.sub(r"\b(\d+|[ivx]+)[a-h]\b|^[ivx\d]+\b", "klasa", fold(category.name))
    kinds = (subject for subject, sorts in _SORTS_INTO.items() if re.search(sorts, name))
    return "age" if has_age_band(category) else next(kinds, "")


def with_group_columns(layout: Layout, facts: EventFacts) -> Layout:
    """Gives categories or teams to the unused columns that say so, or that name the event's own."""
    roles = [_group_role(layout, column, facts) or role for column, role in enumerate(layout.roles)]
    schools = [c for c in layout.columns(IGNORED, NOTES) if _SCHOOL.match(plain_words(layout.headings[c]))]
    schools = [column for column in schools if roles[column] != Categories.role]
    if facts.teams and schools and not {Team.role, CATEGORY_AND_TEAM}.intersection(roles):
        roles[schools[0]] = Team.role
    return replace(layout, roles=roles)


def _group_role(layout: Layout, column: int, facts: EventFacts) -> Role | None:
    role, heading, words = layout.roles[column], layout.headings[column], plain_words(layout.headings[column])
    says = [bool(re.match(r"kategori|categor", words)), bool(re.match(r"(nazwa )?(druzyn|zespol|team)", words))]
    if role not in (IGNORED, NOTES) and not (role == Age.YEARS and any(says)):
        return None
    # "Kategoria wiekowa" holds ages, unless it names the categories.
    if role == Age.YEARS or not any(says):
        body = (row for row in layout.body if Finding(Cause.TITLE) not in row.flags)
        # A row's number is not the team called "1".
        is_numbering = column == 0 and role == IGNORED and len(words) < 4
        cells = [cell for cell in dict.fromkeys(row.cell(column) for row in body) if cell and not is_numbering][:100]
        says = [any(_named_or_holding(names, heading, c) for c in cells) for names in (facts.categories, facts.teams)]
    sorts = [sorts for subject, sorts in _SORTS_INTO.items() if re.match(rf"({subject})\b", words)]
    is_category = any(says[0] or (sorts and re.search(sorts[0], fold(name))) for name in facts.categories)
    if says[1] and facts.teams:
        return CATEGORY_AND_TEAM if is_category else Team.role
    return Categories.role if is_category else None


def _class_columns(reader: Reader) -> list[int]:
    return [column for column, text in enumerate(reader.layout.headings) if re.match(rf"{CLASS_WORD}\b", fold(text))]


def _filled(cells: PersonCells, role: Role) -> list[Cell]:
    """The person's cells for that role. A blank is asked about where it may be what is left of a merged cell."""
    reader, found = cells.reader, cells.filled(role, CATEGORY_AND_TEAM)
    for cell in cells.under(role, CATEGORY_AND_TEAM):
        above = reader.once(_above_blanks, reader, cell.column).get(cells.row.number)
        if above and reader.ask(Topic.BLANK, cell.column, "", ABOVE_OR_NONE) not in ("", *OR_NONE):
            found.append(reader.cell(cell.column, above))
    return found


def _above_blanks(reader: Reader, column: int) -> dict[int, str]:
    """By row, the value over each blank, if the column says each value once and has several blanks."""
    values, blanks = [], {}
    for row in reader.body:
        if cell := row.cell(column):
            values.append(cell)
        elif values and not row.flags:
            blanks[row.number] = values[-1]
    return blanks if len(blanks) > 1 and len(set(values)) == len(values) and reader.body[0].cell(column) else {}


def _pieces(cell: Cell, separators: str = ";,") -> list[Cell]:
    """Splits a cell into categories, only as far as it has to, since a category's own name may hold a comma."""
    if not separators or named_among(cell.reader.facts.categories, cell.heading, cell.text):
        return [cell]
    parts = (cell.reader.cell(cell.column, part.strip()) for part in cell.text.split(separators[0])[:MAX_CATEGORIES])
    return [piece for part in parts for piece in _pieces(part, separators[1:])]


def _pick(cell: Cell, listed: ListedPerson, topic: Topic, names: Sequence[str]) -> str:
    """The category or team that a cell names or that staff chose for it, or a blank."""
    name = cell.reader.once(named_among if topic == Topic.TEAM else _named_or_holding, names, cell.heading, cell.text)
    if name or not (cell.text and names):
        return name
    until = listed.remarks, Cause.UNKNOWN_TEAM if topic == Topic.TEAM else Cause.UNKNOWN_CATEGORY
    options = {name: name for name in names} | OR_NONE
    answer = cell.reader.ask(topic, cell.column, cell.text, options, until, school_class(cell.text) or cell.key)
    return "" if answer in OR_NONE else answer


def _named_or_holding(names: Sequence[str], heading: str, cell: str) -> str:
    """The name that the cell spells, or the one range of school years with this class in it: "5a" in "Klasy IV–VI"."""
    is_class = re.match(CLASS_WORD, fold(heading)) or not cell.isdigit()
    year = re.match(r"\d+", school_class(cell) if is_class else "")
    found = [name for name in names if year and int(year[0]) in school_years(fold(name))]
    return named_among(names, heading, cell) or (found[0] if len(found) == 1 else "")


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


def named_among(names: Sequence[str], heading: str, cell: str) -> str:
    """The one name that the cell spells, alone or with its heading: "4 A" under "Klasa" is "Klasa 4a"."""
    spellings = {_spelling(text) for text in (cell, f"{heading} {cell}")}
    found = [name for name in names if name == cell]
    found = found or [name for name in names if _spelling(name) in spellings]
    return found[0] if len(found) == 1 else ""


def _spelling(text: str) -> str:
    return school_class(text) or plain_words(text).replace(" ", "")
