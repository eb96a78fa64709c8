"""Whether someone is under 18. They are an adult only when the whole cell, and its heading, are understood."""

import re
from datetime import date

from registration.importing.columns.base import NO, YES_OR_NO, Cell, Column, PersonCells
from registration.importing.columns.time import date_orders, full_year, read_moment
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.listed import AGES, ListedPerson, Role
from registration.importing.phrases.marks import NOT_APPLICABLE, PLAIN_MARKS, read_mark
from registration.importing.phrases.names import is_first_name
from registration.importing.phrases.words import LONG_ASIDE, Heading, has_only_words, heading_words, plain_words
from tournament.limits import ADULT_AGE, OLDEST
from tournament.polish import fold

# An age past this is more likely a slip, such as 110 for 10.
_LIKELY_OLDEST = 104
_MINOR = (
    r"(nie ?pelno ?let|nieletn|malolet|minor\b|under ?age|(under|below|ponizej|mniej niz|do|<) (lat )?18"
    r"|not (an )?adult|nie ?(mam?|ukonczyl\w*|ukonczon\w+) ((jeszcze|[us]konczon\w+|pelnych|lat) )*18)"
)
_ADULT = (
    r"((?<!nie )pelno ?let|dorosl|adult|of age|18 (\+|lat lub|(lat i|lub|i) wiecej|or over|or older)"
    r"|(over|powyzej|ponad|(?<!nie )[us]konczo\w+|>) 18)"
)
# A whole cell that says one of those.
_SAYS = r"(czy )?(jest(em)? |i am |i m |mam )?(osob[ay] |an? )?(%s)((n?i)?[aey]?)( lat| roku zycia| r z| wiecej)?"
_SAYS_MINOR = re.compile(_SAYS % rf"{_MINOR}|dziecko|child|nie jest(em)? (osoba )?(pelnolet|dorosl)")
_SAYS_ADULT = re.compile(_SAYS % _ADULT)
_AGE_WORDS = (
    r"(nie)?pelno(letni\w*|letnosc)?|letni\w?|nieletni\w*|maloletni\w*|dorosl\w+|wiek(u|ow[ay])?|kategoria|grupa"
    r"|przedzial|ile|lata?|latach|18|[<>+]|mam?|masz|jest(em|es)?|(nie)?[us]koncz\w+|ponizej|powyzej|mniej|niz|wiecej"
    r"|roku?|ponad|zycia|rocznik|data|ur|urodzenia|twoj|podaj|dniu|turnieju"
    r"|adult|minor|under|over|older|age|how|old|years?|date|birth|born|dob|yob|your|dd|mm|rrrr|yyyy"
)


class Age(Column):
    role, attribute = Role.MINOR, "minor"
    headings = (
        (Role.AGE, _MINOR, _ADULT),
        (Role.MINOR, rf"{_MINOR}|^(czy )?(dziecko|child)$"),
        (Role.ADULT, rf"{_ADULT}|(masz|ma|[us]konczyl\w*) 18"),
        (Role.BORN, r"(urodz|rocznik|(rok|data) ur\b|birth|born|dob$|yob$)"),
        (Role.AGE, r"(wiek\b|wiekowa|age\b|ile (\w+ )?lat|how old|^lata?$)"),
    )

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        verdicts, unclear = {_is_minor(listed.years)} - {None}, False
        for cell in cells.under(*AGES):
            years = cells.reader.once(_years, cell)
            minor = _is_minor(years) if years else cells.reader.once(_minor_as_stated, cell)
            if minor is None and not cell.is_nothing:
                minor = _ask_if_minor(cell, listed)
                # A year of birth that leaves it open does not speak against another column.
                unclear = unclear or (minor is None and not years)
            elif minor is not None and not _is_about_the_player(cells, cell, listed, minor=minor):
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


def _minor_as_stated(cell: Cell) -> bool | None:
    """What a mark, or words such as "pełnoletnia", say about being under 18."""
    if cell.role not in (Role.MINOR, Role.ADULT):
        return _minor_by_words(cell.text)
    # "Nie, jestem pełnoletnia": the mark and the words must agree.
    if both := re.fullmatch(r"(tak|nie|yes|no) ?[,.(–-] ?(.+)", cell.key):
        by_mark = PLAIN_MARKS[both[1]] == (cell.role == Role.MINOR)
        return by_mark if _minor_by_words(both[2]) is by_mark else None
    mark = None if cell.is_cross_among_ticks else PLAIN_MARKS.get(cell.key, cell.is_own_heading or None)
    if cell.key in NOT_APPLICABLE and cell.reader.layout.header:
        # Where only some are ticked and nobody has a "no", the blanks may be meant as one.
        only_ticks = set(map(read_mark, cell.reader.keys(cell.column))) - {None} == {True}
        mark = False if only_ticks and cell.reader.ask(Topic.BLANK, cell.column, "", {NO: YES_OR_NO[NO]}) else None
    return _minor_by_words(cell.text) if mark is None else mark == (cell.role == Role.MINOR)


def _ask_if_minor(cell: Cell, listed: ListedPerson) -> bool | None:
    until = listed.remarks, Cause.UNCLEAR_AGE
    if cell.role in (Role.MINOR, Role.ADULT):
        return None if (mark := cell.settle(None, until)) is None else mark == (cell.role == Role.MINOR)
    answer = cell.ask(Topic.AGE, {role: role.label for role in (Role.MINOR, Role.ADULT)}, until)
    return answer == Role.MINOR if answer else None


def _is_about_the_player(cells: PersonCells, cell: Cell, listed: ListedPerson, *, minor: bool) -> bool:
    """Whether the column gives the player's own age. A yes under "Comes with an adult" does not."""
    is_plain, asks_the_sender = cells.reader.once(_judge_heading, cell.subject)
    others = (note for note in cells.filled(Role.NOTES) if " " in note.text and is_first_name(note.text.split()[0]))
    # A guardian who answers "under 18" is speaking of the child.
    is_the_sender_s = asks_the_sender and not minor and (listed.guardian or any(others))
    return (is_plain and not is_the_sender_s) or cell.confirm_heading(listed.remarks)


def _judge_heading(heading: str) -> tuple[bool, bool]:
    """Whether all its words are about an age, and whether it asks whoever fills in the form, whose child may play."""
    asks = re.search(r"\b(jestes|jestem|masz|mam|twoj|you|your)\b", plain_words(heading)) and not Heading(heading).child
    # "(wymagana zgoda rodzica)" does not change whose age it is.
    if (aside := LONG_ASIDE.search(heading)) and not re.search(r"\b(nie|not?)\b|=", heading_words(aside[0])):
        heading = heading.replace(aside[0], " ")
    is_plain = has_only_words(heading, _AGE_WORDS) and not re.search(r"\b(z|nie|no|dla)\b", heading_words(heading))
    return is_plain, bool(asks)


def _minor_by_words(cell: str) -> bool | None:
    """Whether a cell says "under 18" or "adult" outright, as "pełnoletnia" does. None if it says anything else."""
    # A comma turns "nie jestem pełnoletnia" into its opposite.
    words = "" if re.search(r"[?,]", cell) else re.sub(r"(?<=[a-z]{4}) a$", "", plain_words(cell))
    return True if _SAYS_MINOR.fullmatch(words) else False if _SAYS_ADULT.fullmatch(words) else None


def _is_minor(years: tuple[int, int] | None) -> bool | None:
    return None if not years or years[0] < ADULT_AGE <= years[1] else years[1] < ADULT_AGE


def _years(cell: Cell) -> tuple[int, int] | None:
    """The least and the most that the age can be, from "12", "7-12 lat", "60+", or a year or date of birth."""
    pattern = r"(\d{1,3})(?:[.,](?:0+|5))?(?: ?[-–] ?(\d\d?))? ?(?:lata?|l|years?(?: old)?|\+(?: lat)?)?\.?"
    if cell.role == Role.AGE and (match := re.fullmatch(pattern, fold(cell.text))):
        least, most = int(match[1]), OLDEST if "+" in cell.text else int(match[2] or match[1])
        return (least, most) if 0 < least <= min(most, _LIKELY_OLDEST) and most <= OLDEST else None
    is_birth = cell.role == Role.BORN or (cell.role == Role.AGE and re.search(r"\b(19|20)\d\d", cell.text))
    return _years_by_birth(cell) if is_birth else None


def _years_by_birth(cell: Cell) -> tuple[int, int] | None:
    today, orders = cell.reader.facts.day, cell.reader.once(date_orders, cell.reader, cell.column)
    if match := re.fullmatch(r"(\d{4}|\d\d)(?:[.,]0+)? ?(?:r|rok)?\.?", fold(cell.text)):
        year = max(1, full_year(int(match[1]), today))
        days = [date(year, 1, 1), date(year, 12, 31)]
    else:
        days = [found.date() for order in orders if (found := read_moment(cell.text, order, today))]
    ages = [today.year - day.year - ((today.month, today.day) < (day.month, day.day)) for day in days]
    return (min(ages), max(ages)) if ages and min(ages) >= 0 and max(ages) <= _LIKELY_OLDEST else None
