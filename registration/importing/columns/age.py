"""Whether someone is under 18. They are an adult only when the whole cell, and its heading, are understood."""

import re
from datetime import date

from django.utils.translation import pgettext_lazy

from registration.importing.columns.base import Column
from registration.importing.columns.reader import NO, NOTES, YES_OR_NO, PersonCells, Reader, Role
from registration.importing.files.sheets import letter
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.listed import ListedPerson
from registration.importing.phrases import dates
from registration.importing.phrases.names import is_first_name
from registration.importing.phrases.words import (
    LITTLE_WORDS,
    LONG_ASIDE,
    OF_THE_PLAYER,
    heading_words,
    plain_words,
    whom,
)
from registration.importing.phrases.yes_or_no import NOT_APPLICABLE, read_mark
from tournament.limits import ADULT_AGE, OLDEST
from tournament.polish import fold

# Fewer than for a consent: "zgoda", "ok" or "brak" says nothing about an age.
_MARKS = {
    **dict.fromkeys(("tak", "t", "yes", "y", "true", "prawda", "1", "x", "×", "v", "+", "checked", *"✓✔√☑☒✅"), True),
    **dict.fromkeys(("nie", "n", "no", "false", "falsz", "0", "unchecked", *"-–—☐"), False),
}
# An age past this is more likely a slip, such as 110 for 10.
_LIKELY_OLDEST = 104
_SAYS_AGE = r"(czy )?(jest(em)? |i am |i m )?(osob[ay] |an? )?"
_SAYS_MINOR = re.compile(
    rf"{_SAYS_AGE}(nie ?pelno ?letni[ae]?|nieletni[ae]?|maloletni[ae]?|dziecko|child|minor|under ?age|not (an )?adult)"
    r"|nie jest(em)? (osoba )?(pelnoletni[ae]?|dorosl[ya])"
    r"|(nie ?ukonczon[ey]|nie ukonczyl(em|am|a)?|nie mam?( jeszcze| ukonczonych)?"
    r"|(mam )?(ponizej|mniej niz)|under|below|<)"
    r" (lat )?18( lat| roku zycia| r z)?|do 18 lat"
)
_SAYS_ADULT = re.compile(
    rf"{_SAYS_AGE}(pelno ?letni[ae]?|dorosl[yai]|adult|of age)"
    r"|(mam )?((u|s)konczone|powyzej|ponad|over|>) 18( lat| roku zycia| r z)?"
    r"|(mam )?18 (\+|(lat )?(lub|i) wiecej|or (over|older))"
)
_MINOR = (
    r"(nie ?pelno ?let|nieletn|malolet|minor\b|under ?age|not (an )?adult|nie ?(mam?|ukonczyl\w*|ukonczon\w+) (\w+ )?18"
    r"|(under|below|ponizej|mniej niz|do|<) (lat )?18)"
)
_ADULT = (
    r"((?<!nie )pelno ?let|dorosl|adult|of age|18 (\+|lat lub|or over|or older)"
    r"|(over|powyzej|(?<!nie )[us]konczo\w+|>) 18)"
)
_AGE_WORDS = re.compile(
    rf"{OF_THE_PLAYER}|(nie)?pelno(letni\w*|letnosc)?|letni\w?|nieletni\w*|maloletni\w*"
    r"|dorosl\w+|wiek(u|owa)?|kategoria|grupa"
    r"|przedzial|wiekowy|ile|lata?|latach|18|[<>+]|mam?|masz|jest(em|es)?"
    r"|(nie)?[us]koncz\w+|ponizej|powyzej|mniej|niz|wiecej|roku?"
    r"|zycia|rocznik|data|ur|urodzenia|twoj|podaj|dniu|turnieju|adult|minor|under|over"
    r"|older|age|how|old|years?|date|birth|born"
    r"|dob|yob|your|dd|mm|rrrr|yyyy"
)


class Age(Column):
    MINOR = Role("minor", pgettext_lazy("column", "Under 18"))
    ADULT = Role("adult", pgettext_lazy("column", "Adult"))
    YEARS = Role("age", pgettext_lazy("column", "Age"))
    BORN = Role("born", pgettext_lazy("column", "Year or date of birth"))
    ALL = (MINOR, ADULT, YEARS, BORN)
    role = MINOR
    attribute, fields, precedence, adds_up = "minor", ("minor",), 7, True
    headings = (
        (YEARS, _MINOR, _ADULT),
        (MINOR, rf"{_MINOR}|^(czy )?(dziecko|child)$"),
        (ADULT, rf"{_ADULT}|(masz|ma|[us]konczyl\w*) 18"),
        (BORN, r"(urodz|rocznik|(rok|data) ur\b|birth|born|dob$|yob$)"),
        (YEARS, r"(wiek\b|wiekowa|age\b|ile (\w+ )?lat|how old|^lata?$)"),
    )

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader, beside_name = cells.reader, listed.age_beside_name
        listed.years = _years_by_age(beside_name, reader.facts.day) if beside_name else None
        verdicts, unclear = {_is_minor(listed.years)} - {None}, False
        for column, cell in cells.under(*Age.ALL):
            years = reader.once(_years, reader, column, cell)
            minor = _is_minor(years) if years else reader.once(_minor_as_stated, reader, column, cell)
            if minor is None and not reader.is_nothing(cell):
                minor = _ask_if_minor(reader, column, cell)
                if minor is None:
                    listed.remarks.append(Finding(Cause.UNCLEAR_AGE, cell, letter(column)))
                    # A year of birth that leaves it open does not speak against another column.
                    unclear = unclear or not years
            elif minor is not None and not _is_about_the_player(cells, listed, column, minor=minor):
                continue
            listed.years = years or listed.years
            verdicts |= {minor} - {None}
        if len(verdicts) > 1:
            listed.remarks.append(Finding(Cause.AGES_DISAGREE))
            listed.years = None
        elif verdicts == {True} or (verdicts and not unclear):
            listed.minor = verdicts.pop()
        if listed.minor is False and listed.guardian:
            listed.remarks.append(Finding(Cause.ADULT_WITH_GUARDIAN))


def _years(reader: Reader, column: int, cell: str) -> tuple[int, int] | None:
    role, day = reader.layout.roles[column], reader.facts.day
    if role == Age.BORN:
        return _years_by_birth(cell, day, month_first=reader.month_comes_first(column))
    return _years_by_age(cell, day) if role == Age.YEARS else None


def _minor_as_stated(reader: Reader, column: int, cell: str) -> bool | None:
    """What a mark, or words such as "pełnoletnia", say about being under 18."""
    role, key = reader.layout.roles[column], reader.key(cell)
    if role not in (Age.MINOR, Age.ADULT):
        return _minor_by_words(cell)
    # "Nie, jestem pełnoletnia": the mark and the words must agree.
    if both := re.fullmatch(r"(tak|nie|yes|no) ?[,.(–-] ?(.+)", key):
        by_mark = _MARKS[both[1]] == (role == Age.MINOR)
        return by_mark if _minor_by_words(both[2]) is by_mark else None
    mark = None if reader.is_cross_among_ticks(column, cell) else _MARKS.get(key)
    if key in NOT_APPLICABLE and reader.layout.header and reader.once(_only_ticks, reader, column):
        # Where only some are ticked and nobody has a "no", the blanks may be meant as one.
        mark = False if reader.ask(Topic.BLANK, column, "", {NO: YES_OR_NO[NO]}) else None
    elif mark is None and key and key == reader.key(reader.layout.headings[column]):
        mark = True
    return _minor_by_words(cell) if mark is None else mark == (role == Age.MINOR)


def _only_ticks(reader: Reader, column: int) -> bool:
    marks = {read_mark(reader.key(cell)) for cell in reader.column(column)}
    return True in marks and False not in marks


def _ask_if_minor(reader: Reader, column: int, cell: str) -> bool | None:
    role = reader.layout.roles[column]
    if role in (Age.MINOR, Age.ADULT):
        mark = reader.ask_mark(column, cell)
        return None if mark is None else mark == (role == Age.MINOR)
    answer = reader.ask(Topic.AGE, column, cell, {one: one.label for one in (Age.MINOR, Age.ADULT)}, reader.key(cell))
    return answer == Age.MINOR if answer else None


def _is_about_the_player(cells: PersonCells, listed: ListedPerson, column: int, *, minor: bool) -> bool:
    """Whether the column gives the player's own age. A yes under "Comes with an adult" does not."""
    reader = cells.reader
    heading, role = reader.layout.headings[column], Age.ALL[Age.ALL.index(reader.layout.roles[column])]
    others = (cell for _, cell in cells.filled(NOTES) if " " in cell and is_first_name(cell.split()[0]))
    is_the_sender_s = reader.once(_speaks_to_the_sender, heading) and (listed.guardian or any(others))
    # A guardian who answers "under 18" is speaking of the child.
    is_doubtful = is_the_sender_s and not minor
    is_plain = reader.once(_is_plain, heading) and not is_doubtful
    return is_plain or column in reader.layout.chosen or reader.settle_heading(listed, column, role)


def _is_plain(heading: str) -> bool:
    """Whether all the heading's words are about an age. "(wymagana zgoda rodzica)" does not change whose it is."""
    aside = LONG_ASIDE.search(heading)
    if aside and not re.search(r"\b(nie|not?)\b|=", heading_words(aside[0])):
        heading = heading.replace(aside[0], " ")
    little = set(LITTLE_WORDS.split()) - {"z", "nie", "no", "dla"}
    return all(word in little or _AGE_WORDS.fullmatch(word) for word in heading_words(heading).split())


def _speaks_to_the_sender(text: str) -> bool:
    """Whether the heading asks whoever fills in the form, as "Czy jesteś pełnoletni?" does. Their child may play."""
    return bool(re.search(r"\b(jestes|jestem|masz|mam|twoj|you|your)\b", plain_words(text))) and not whom(text).child


def _minor_by_words(cell: str) -> bool | None:
    """Whether a cell says "under 18" or "adult" outright, as "pełnoletnia" does. None if it says anything else."""
    # A comma turns "nie jestem pełnoletnia" into its opposite.
    words = "" if re.search(r"[?,]", cell) else re.sub(r"(?<=[a-z]{4}) a$", "", plain_words(cell))
    return True if _SAYS_MINOR.fullmatch(words) else False if _SAYS_ADULT.fullmatch(words) else None


def _is_minor(years: tuple[int, int] | None) -> bool | None:
    return None if not years or years[0] < ADULT_AGE <= years[1] else years[1] < ADULT_AGE


def _years_by_age(cell: str, today: date) -> tuple[int, int] | None:
    """The least and the most that the age can be, from "12", "7-12 lat", "60+", or a year or date of birth."""
    pattern = r"(\d{1,3})(?:[.,](?:0+|5))?(?: ?[-–] ?(\d\d?))? ?(?:lata?|l|years?(?: old)?|\+(?: lat)?)?\.?"
    match = re.fullmatch(pattern, fold(cell))
    if not match:
        return _years_by_birth(cell, today) if re.search(r"\b(19|20)\d\d", cell) else None
    least, most = int(match[1]), OLDEST if "+" in cell else int(match[2] or match[1])
    return (least, most) if 0 < least <= min(most, _LIKELY_OLDEST) and most <= OLDEST else None


def _years_by_birth(cell: str, today: date, *, month_first: bool | None = None) -> tuple[int, int] | None:
    """The least and the most that the age can be, from a year or date of birth."""
    if match := re.fullmatch(r"(\d{4}|\d\d)(?:[.,]0+)? ?(?:r|rok)?\.?", fold(cell)):
        year = max(1, dates.full_year(int(match[1]), today))
        days = [date(year, 1, 1), date(year, 12, 31)]
    else:
        orders = (False, True) if month_first is None else (month_first,)
        days = [found.date() for order in orders if (found := dates.read_moment(cell, month_first=order, today=today))]
    ages = [today.year - day.year - ((today.month, today.day) < (day.month, day.day)) for day in days]
    return (min(ages), max(ages)) if ages and min(ages) >= 0 and max(ages) <= _LIKELY_OLDEST else None
