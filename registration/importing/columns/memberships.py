"""What a person belongs to: categories and a team, only the event's own and none by a guess, and a lineup."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from registration.categories import has_age_band
from registration.importing.columns.base import ABOVE_OR_NONE, OR_NONE, Cell, Column, Difference, PersonCells, Reader
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.layout import Layout
from registration.importing.listed import UNUSED, EventFacts, ListedPerson, Role
from registration.importing.phrases.names import CLASS_WORD, has_first_name, school_class, school_years
from registration.importing.phrases.words import ALONE, LINEUP_WORD, MEMBER_WORD, plain_words
from registration.models import Person
from registration.services.signup import correct_signup, edit_person
from tournament.limits import ADULT_AGE, MAX_CATEGORIES, MAX_NAME_LENGTH, OLDEST
from tournament.models import Category, Staff
from tournament.polish import fold

# A heading, and the categories that its cells may choose among although they do not spell them: "K" under "Płeć".
_SORTS_INTO = {
    r"plec|sex|gender": r"kobie|mezczy|dziewcz|chlop|pan(ie|owie)|wom[ae]n|men\b|girl|boy",
    r"klasa|kl|class|grade": r"\bkl\b|klas|class|grade",
    r"szkola|school": r"szkol|\bsp\b|school|lice",
}
_MAY_BE_CLASS = (Role.CATEGORY, Role.CATEGORY_AND_TEAM, Role.TEAM, *UNUSED)
_SCHOOL = re.compile(r"(nazwa )?(szkol|school|klub|club)")
_NUMBER = r"(nr|numer|no|number)"
_MEMBERS = r"para(?! \d)|sklad|zawodnicy|gracze|uczestnicy|czlon(ek|kowie)|pair(?! \d)|members?|players"
HEADS_MEMBERS = re.compile(rf"((zawodni\w+|gracz) )?({MEMBER_WORD}|{_MEMBERS})( (\d+|partnerka|ka|{LINEUP_WORD}))?")


class Categories(Column):
    role, attribute = Role.CATEGORY, "categories"

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader, facts = cells.reader, cells.reader.facts
        classes = (cell for cell in cells.under(*_MAY_BE_CLASS) if re.match(rf"(?i){CLASS_WORD}\b", cell.heading))
        listed.school_class = next((reader.once(_spelling, cell.text) for cell in classes), "")
        pieces = (piece for cell in _filled(cells, self.role) for piece in reader.once(_pieces, cell))
        chosen = {_pick(piece, listed, Topic.CATEGORY, facts.categories) for piece in pieces}
        if listed.years or not chosen.isdisjoint(facts.bands) or not cells.under(Role.CATEGORY, Role.CATEGORY_AND_TEAM):
            chosen.update(_bands(facts, listed, chosen.intersection(facts.bands)))
        listed.categories = [name for name in facts.categories if name in chosen]

    def export(self, person: Person, listed: ListedPerson) -> list[str]:
        return ["; ".join(listed.categories)]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        every = set(person.event.categories.all())
        theirs = {category for category in every if category.name in difference.after}
        correct_signup(person=person, actor=actor, edits={"add": theirs, "remove": every - theirs}, queue_last=False)


class Team(Column):
    role, attribute = Role.TEAM, "team"

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        for cell in _filled(cells, self.role)[:1]:
            listed.team = _pick(cell, listed, Topic.TEAM, cells.reader.facts.teams)

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        team = person.event.teams.get(name=difference.after)
        correct_signup(person=person, actor=actor, edits={"team": team}, queue_last=False)


class Lineup(Column):
    role, attribute, exports = Role.LINEUP, "own_name", (Role.LINEUP_NUMBER, Role.LINEUP)

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        """The number joins rows, or else the name. "Para 3" is no name."""
        filled = cells.filled(Role.LINEUP_NUMBER) + cells.filled(self.role)
        for cell in (cell for cell in reversed(filled) if not ALONE.fullmatch(plain_words(cell.text))):
            listed.lineup = plain_words(cell.text) or cell.text
            is_number = cell is filled[0] and re.fullmatch(rf"{LINEUP_WORD}( {_NUMBER})? \d+", listed.lineup)
            if cell.role == self.role and not is_number:
                listed.own_name = cell.text[:MAX_NAME_LENGTH]
                listed.remarks += [cell.finding(Cause.CUT_SHORT)] if listed.own_name != cell.text else []
                # A line over a block may be someone with a rare name.
                if cell.is_chosen and " " in cell.text and cell.text.istitle():
                    listed.remarks.append(Finding(Cause.LINEUP_OR_PERSON, cell.text))

    def export(self, person: Person, listed: ListedPerson) -> list[str]:
        return [str(person.start_number), listed.own_name]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        edit_person(person=person.player, actor=actor, own_name=difference.after)


def kind_of(category: Category) -> str:
    """What a category sorts people by. A bare "3a" or "IV–VI" is a class."""
    name = re.sub(r"\b(\d+|[ivx]+)[a-h]\b|^[ivx\d]+\b", "klasa", fold(category.name))
    kinds = (subject for subject, sorts in _SORTS_INTO.items() if re.search(sorts, name))
    return "age" if has_age_band(category) else next(kinds, "")


def lineup_role(layout: Layout, column: int) -> Role | None:
    facts = layout.facts
    if not facts.members or layout.roles[column] not in (*UNUSED, Role.EITHER_ORDER):
        return None
    words, cells = plain_words(layout.headings[column]), layout.values(column)[:100]
    are_numbers = bool(cells) and all(re.fullmatch(r"\d+\.?", cell) for cell in cells)
    if re.fullmatch(rf"{_NUMBER}( of the)? {LINEUP_WORD}.*|{LINEUP_WORD} {_NUMBER}", words):
        return Role.LINEUP_NUMBER
    # A row's number that is merged over a pair, or written twice.
    if re.fullmatch(rf"l ?p|{_NUMBER}", words):
        twice = sum(column in b.repeats or a.cell(column) == b.cell(column) != "" for a, b in pairwise(layout.body))
        return Role.LINEUP_NUMBER if twice > len(cells) / 2 else None
    if found := re.fullmatch(rf"(nazwa |name of the )?{LINEUP_WORD}( .*?)??( name)?|nazwa", words):
        is_name = words.startswith(("nazwa", "name")) or words.endswith("name")
        is_team = not is_name or any(named_among(facts.teams, "", cell) for cell in cells)
        if facts.teams and is_team and not re.search(r"\b(par[ay]|pair|sklad)", found[0]):
            return None
        if is_name or sum(has_first_name(cell) and " " in cell for cell in cells) <= len(cells) / 2:
            return Role.LINEUP_NUMBER if are_numbers and not is_name else Role.LINEUP
    if found or HEADS_MEMBERS.fullmatch(words):
        # Under "Kapitan" there may be ticks.
        return Role.EITHER_ORDER if not cells or any(" " in cell for cell in cells) else Role.NOTES
    return None


def school_role(layout: Layout, column: int) -> Role | None:
    """A school or a club is the team, where no other column gives one."""
    is_school = layout.roles[column] in UNUSED and _SCHOOL.match(plain_words(layout.headings[column]))
    is_wanted = layout.facts.teams and not layout.columns(Role.TEAM, Role.CATEGORY_AND_TEAM)
    return Role.TEAM if is_school and is_wanted else None


def category_or_team_role(layout: Layout, column: int) -> Role | None:
    """Categories or teams, for an unused column that says so, or that names the event's own."""
    role, heading, facts = layout.roles[column], layout.headings[column], layout.facts
    words = plain_words(heading)
    says = [bool(re.match(r"kategori|categor", words)), bool(re.match(r"(nazwa )?(druzyn|zespol|team)", words))]
    if role not in UNUSED and not (role == Role.AGE and any(says)):
        return None
    # "Kategoria wiekowa" holds ages, unless it names the categories.
    if role == Role.AGE or not any(says):
        # A row's number is not the team called "1".
        is_numbering = column == 0 and role == Role.IGNORED and len(words) < 4
        cells = [] if is_numbering else layout.values(column)[:100]
        says = [any(_named_or_holding(names, heading, c) for c in cells) for names in (facts.categories, facts.teams)]
    sorts = [sorts for subject, sorts in _SORTS_INTO.items() if re.match(rf"({subject})\b", words)]
    is_category = any(says[0] or (sorts and re.search(sorts[0], fold(name))) for name in facts.categories)
    if says[1] and facts.teams:
        return Role.CATEGORY_AND_TEAM if is_category else Role.TEAM
    return Role.CATEGORY if is_category else None


def _filled(cells: PersonCells, role: Role) -> list[Cell]:
    """The person's cells for that role. A blank is asked about where it may be what is left of a merged cell."""
    reader, found = cells.reader, cells.filled(role, Role.CATEGORY_AND_TEAM)
    for cell in cells.under(role, Role.CATEGORY_AND_TEAM):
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


def _bands(facts: EventFacts, listed: ListedPerson, named: set[str]) -> Iterator[str]:
    """The bands that surely hold the age, unless the row names one. That stands, with a remark if it does not fit."""
    years = listed.years or {True: (0, ADULT_AGE - 1), False: (ADULT_AGE, OLDEST), None: None}[listed.minor]
    for name, (least, most) in facts.bands.items():
        may_hold = years and years[0] <= most and years[1] >= least
        if not years:
            # With no age, a children's band says "under 18".
            listed.minor = listed.minor or (name in named and most < ADULT_AGE) or None
        # Two with one band, as for girls and boys, are left open.
        elif not named and least <= years[0] <= years[1] <= most and [*facts.bands.values()].count((least, most)) == 1:
            yield name
        elif (name in named and not may_hold) or (may_hold and not named):
            listed.remarks.append(Finding(Cause.UNCLEAR_BAND, name))


def named_among(names: Sequence[str], heading: str, cell: str) -> str:
    """The one name that the cell spells, alone or with its heading: "4 A" under "Klasa" is "Klasa 4a"."""
    spellings = {_spelling(text) for text in (cell, f"{heading} {cell}")}
    found = [name for name in names if name == cell]
    found = found or [name for name in names if _spelling(name) in spellings]
    return found[0] if len(found) == 1 else ""


def _spelling(text: str) -> str:
    return school_class(text) or plain_words(text).replace(" ", "")
