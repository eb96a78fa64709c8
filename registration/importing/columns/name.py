"""A person's name, and their guardian's."""

import re

from registration.importing.columns.base import YES, Column, Difference, PersonCells, Reader, Until
from registration.importing.findings import Cause, Finding, Topic, Words
from registration.importing.listed import WHOLE_NAMES, ListedPerson, Role
from registration.importing.phrases.marks import NO_MARKS, mark_key, read_mark
from registration.importing.phrases.names import looks_reversed, split_members, split_name
from registration.importing.phrases.words import ABOUT_PARENT
from registration.models import Person
from registration.services.signup import edit_person
from tournament.limits import MAX_NAME_LENGTH
from tournament.models import Staff
from tournament.polish import fold

# The key of the answer that swaps every name. With ":" and a listed person's key, it swaps that one.
SWAP = "swap"
# A dash, a question mark, or a spreadsheet's error such as #REF!.
_NO_VALUE = re.compile(r"[-–—?.]+|#[A-Z/0]+[!?]?|N/A|NaN|NULL")
_SEVERAL = re.compile(r"\S (i|oraz|and|z|ze|with|та|і) \S|^(Rodzina|Państwo|Bracia|Siostry) |[&+,]|\w ?/ ?\w")
# What one encoding makes of another's letters: "Micha│", "Michaі", and of UTF-8 "MichaĹ‚" or "РћР»РµРЅР°".
GARBLED = re.compile(
    r"[\u2500-\u259f]|[A-Za-z]{2}[Ѐ-ӿ]|[Ѐ-ӿ]»?[a-z]{2}"
    r"|Ĺ|Ăł|[a-z]Ä|Ä[^A-Za-z]|([ĐŃ][^A-Za-z]?){2}|([РС][^А-Я]){3}"
)
# In a name these show it too: "B±k", "Ja¶", "KuĽma".
_BROKEN = re.compile(rf"{GARBLED.pattern}|[\ufffd±¶¦¬ˇ˝˘]|[a-z]Ľ")
_ASIDE = re.compile(r" \(([^()]*)\)|,? (\d\d? ?(?:lata?|l\.)|\d{3,4}|-\|\|-|jw\.?|[A-Z]{2,3} (?:nr )?\d+)$|^\d+[.)] ?")
_FIRST = r"(imie|imiona|first ?name|given name|forename)\b"
_LAST = r"(nazwisko|surname|last ?name|family name)\b"
_NTH = r"((pierwsz|drug|trzec|czwart)\w+ |(first|second|third) )"
# It is tried after every column's own.
VAGUE_HEADING = (
    Role.EITHER_ORDER,
    rf"^{_NTH}?(uczestni|zawodni|gracz|osoba|dane uczestnika|kto\b|player|participant|person\b)\w*( \w{{1,4}})?$"
    rf"|^{_NTH}?(uczen|uczennica|podopieczny|pupil|student)( (uczennica|\w{{1,4}}))?$"
    rf"|^({_NTH}(dziecko|child)|(dziecko|child) \d)$|^((what is )?your |(player|participant|child)( s)? )?name$",
)


class Name(Column):
    role, exports = Role.FIRST_LAST, (Role.FIRST, Role.LAST)
    headings = (
        (Role.FIRST_LAST, rf"({_FIRST}|name) .*{_LAST}|first (and )?last name|full ?name"),
        (Role.LAST_FIRST, rf"{_LAST} .*({_FIRST}|name)"),
        (Role.FIRST, rf"(?<!drugie ){_FIRST}|^first$"),
        (Role.LAST, rf"{_LAST}|^last$"),
    )

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader = cells.reader
        asides: list[Finding] = []

        def first_of(*roles: str) -> tuple[int, str]:
            cell = next((cell for cell in cells.under(*roles) if cell.text), reader.cell(0, ""))
            asides.extend(cell.finding(Cause.NOTE, a or b) for a, b in _ASIDE.findall(cell.text) if a or b)
            return cell.column, _ASIDE.sub("", cell.text).strip()

        of_all, of_one = (reader.answers.get(key) == YES for key in (SWAP, f"{SWAP}:{listed.key}"))
        until = None if of_all or of_one else (listed.problems, Cause.NAME_ORDER)
        (column, first), (other, last) = first_of(Role.FIRST), first_of(Role.LAST)
        is_swapped = of_all != of_one
        if first and last:
            if is_swapped != _surname_is_first(reader, (column, other), f"{first} {last}", until):
                first, last = last, first
        elif "," in (whole := first_of(*WHOLE_NAMES))[1]:
            first, last = split_name(whole[1], surname_first=False)[:: -1 if is_swapped else 1]
        elif whole[1]:
            surname_first = is_swapped != _surname_is_first(reader, whole[:1], whole[1], until)
            first, last = split_name(whole[1], surname_first=surname_first)
            listed.remarks += [Finding(Cause.LONG_SURNAME, last)] if " " in last else []
        listed.first_name, listed.last_name = first, last
        _check(listed, swapped_by_hand=of_one)
        for note in asides:
            if not listed.years and (age := re.fullmatch(r"(0?[1-9]|[1-9]\d) ?(lata?|l\.?)", str(note.value))):
                listed.years = int(age[1]), int(age[1])
            else:
                listed.remarks.append(note)

    def differences(self, earlier: ListedPerson, later: ListedPerson) -> list[Difference]:
        """A corrected name. Capitals, another apostrophe and lost accents do not count."""
        before, after = (re.sub("[’‘ʼ`´]", "'", one.name).casefold() for one in (earlier, later))
        names = ((one.first_name, one.last_name) for one in (earlier, later))
        return [] if after in (before, fold(before)) else [Difference(self, self.role, *names)]

    def text(self, value: tuple[str, str]) -> str:
        return " ".join(value).strip()

    def export(self, person: Person, listed: ListedPerson) -> list[str]:
        return [person.first_name, person.last_name]

    def save(self, person: Person, actor: Staff | None, difference: Difference) -> None:
        edit_person(person=person, actor=actor, first_name=difference.after[0], last_name=difference.after[1])


class Guardian(Column):
    role, attribute = Role.GUARDIAN, "guardian"
    headings = (
        (Role.IGNORED, r"(e ?mail|adres|address|podpis|signature|nauczyciel|wychowawc|trener|teacher|coach)"),
        (Role.IGNORED, r"zglaszajac"),
        (Role.IGNORED, ABOUT_PARENT, r"(wiek\b|urodz|pesel|pelnolet|age\b|birth)"),
        (role, ABOUT_PARENT),
    )

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        names = (cell.text for cell in cells.filled(self.role) if cell.key not in NO_MARKS)
        listed.guardian = " ".join(dict.fromkeys(names)) or listed.guardian
        if re.search(r"[\d@]", listed.guardian) or read_mark(mark_key(listed.guardian)) is not None:
            listed.remarks.append(Finding(Cause.ODD_NAME, listed.guardian))


def _surname_is_first(reader: Reader, columns: tuple[int, ...], text: str, until: Until) -> bool:
    """It is asked where the heading does not say, or the names speak against it."""
    surname_first, sure = reader.once(_order_of_column, reader, columns)
    options: dict[str, Words] = {Role.FIRST_LAST: Role.FIRST.label, Role.LAST_FIRST: Role.LAST.label}
    answer = "" if sure or " " not in text else reader.ask(Topic.NAME_ORDER, columns[0], text, options, until)
    return answer == Role.LAST_FIRST if answer else surname_first


def _order_of_column(reader: Reader, columns: tuple[int, ...]) -> tuple[bool, bool]:
    """Whether the surname comes first in those columns, and whether that is sure."""
    names = [_ASIDE.sub("", " ".join(map(row.cell, columns))) for row in reader.body]
    names = [one for name in names for one in split_members(name)[1]] if reader.facts.members else names
    role, signs = reader.layout.roles[columns[0]], [looks_reversed(name) for name in names if "," not in name]
    if role == Role.EITHER_ORDER:
        # With no heading to go by, the names must clearly agree.
        before, after = signs.count(False), signs.count(True)
        return after > 9 * before, max(before, after) > 9 * min(before, after)
    stated = role == Role.LAST_FIRST
    return stated, columns[0] in reader.layout.chosen or signs.count(not stated) <= signs.count(stated)


def _check(listed: ListedPerson, *, swapped_by_hand: bool) -> None:
    first, last, name = listed.first_name, listed.last_name, listed.name
    if not any(map(str.isalpha, name)):
        listed.problems.append(Finding(Cause.NO_NAME))
    elif max(len(first), len(last), len(listed.guardian) / 2) > MAX_NAME_LENGTH:
        listed.problems.append(Finding(Cause.LONG_NAME, MAX_NAME_LENGTH))
    elif _BROKEN.search(f"{name} {listed.guardian}"):
        listed.problems.append(Finding(Cause.BROKEN_LETTERS))
    elif not all(part and not _NO_VALUE.fullmatch(part) for part in (first, last)):
        listed.problems.append(Finding(Cause.HALF_A_NAME, name))
    elif _SEVERAL.search(name):
        listed.problems.append(Finding(Cause.SEVERAL_NAMES, name))
    elif not re.sub(r"[ '’ʼ`-]", "", name).isalpha():
        listed.remarks.append(Finding(Cause.ODD_NAME, name))
    elif not swapped_by_hand and looks_reversed(name):
        listed.remarks.append(Finding(Cause.REVERSED_NAME, first))
