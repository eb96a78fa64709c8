"""A person's name, and their guardian's."""

import re

from registration.importing.columns.cells import YES, Cells, Reader
from registration.importing.entries import Entry
from registration.importing.findings import Cause, Finding, Topic
from registration.importing.phrases.headings import FULL_NAMES, Role
from registration.importing.phrases.names import looks_reversed, split_name, surname_comes_first
from registration.importing.phrases.yes_or_no import NO_MARKS, mark_key, read_mark
from registration.importing.sheets import letter
from tournament.limits import MAX_NAME_LENGTH

# The key of the answer that swaps every name. With ":" and an entry's key, it swaps that one.
SWAP = "swap"
# A dash, a question mark, or a spreadsheet's error such as #REF!.
_NO_VALUE = re.compile(r"[-–—?.]+|#[A-Z/0]+[!?]?|N/A|NaN|NULL")
_SEVERAL = re.compile(r"\S (i|oraz|and|z|ze|with|та|і) \S|^(Rodzina|Państwo|Bracia|Siostry) |[&+,]|\w ?/ ?\w")
# What a wrong encoding makes of Polish letters: "B±k", "Ja¶", "KuĽma", "Micha│", "Michaі".
_BROKEN = re.compile(r"[\ufffd±¶¦¬ˇ˝˘\u2500-\u259f]|[a-z]Ľ|[A-Za-z]{2}[Ѐ-ӿ]|[Ѐ-ӿ][a-z]{2}")
_ASIDE = re.compile(r" \(([^()]*)\)|,? (\d\d? ?(?:lata?|l\.))$")


def read_name(cells: Cells, entry: Entry) -> str:
    """Sets the names and the guardian. Returns an age that stood beside the name, or a blank."""
    reader = cells.reader
    asides: list[tuple[int, str]] = []

    def first_of(*roles: str) -> tuple[int, str]:
        column, cell = next(((column, cell) for column, cell in cells.under(*roles) if cell), (0, ""))
        asides.extend((column, one or other) for one, other in _ASIDE.findall(cell))
        return column, _ASIDE.sub("", cell).strip()

    swaps = [reader.answers.get(key) == YES for key in (SWAP, f"{SWAP}:{entry.key}")]
    (column, first), (other, last) = first_of(Role.FIRST_NAME), first_of(Role.LAST_NAME)
    if first and last:
        surname_first = _order(reader, entry, (column, other), f"{first} {last}", settled=any(swaps))
        if surname_first != (swaps[0] != swaps[1]):
            first, last = last, first
    elif (full := first_of(*FULL_NAMES))[1]:
        column, cell = full
        surname_first = "," not in cell and _order(reader, entry, (column,), cell, settled=any(swaps))
        first, last = split_name(cell, surname_first=surname_first != (swaps[0] != swaps[1]))
        if "," in cell and swaps[0] != swaps[1]:
            first, last = last, first
        if " " in last and "," not in cell:
            entry.remarks.append(Finding(Cause.LONG_SURNAME, last))
    entry.first_name, entry.last_name = first, last
    guardians = (cell for _, cell in cells.filled(Role.GUARDIAN_NAME) if reader.key(cell) not in NO_MARKS)
    entry.guardian = " ".join(dict.fromkeys(guardians)) or entry.guardian
    _check(entry, swapped_by_hand=swaps[1])
    ages = [text for _, text in asides if re.fullmatch(r"\d\d? ?(lata?|l\.?)", text)][:1]
    entry.remarks += [Finding(Cause.NOTE, text, letter(column)) for column, text in asides if text not in ages]
    return "".join(ages)


def _order(reader: Reader, entry: Entry, columns: tuple[int, ...], text: str, *, settled: bool) -> bool:
    """Whether the surname comes first. It is asked where the heading does not say, or the names speak against it."""
    surname_first, sure = reader.once(_order_of_column, reader, columns)
    if sure or " " not in text:
        return surname_first
    if answer := reader.ask(Topic.NAME_ORDER, columns[0], text, (Role.FIRST_LAST, Role.LAST_FIRST)):
        return answer == Role.LAST_FIRST
    if not settled:
        entry.problems.append(Finding(Cause.NAME_ORDER, text))
    return surname_first


def _order_of_column(reader: Reader, columns: tuple[int, ...]) -> tuple[bool, bool]:
    """Whether the surname comes first in those columns, and whether that is sure."""
    names = [_ASIDE.sub("", " ".join(map(row.cell, columns))) for row in reader.body]
    names = [name for name in names if "," not in name]
    role = reader.layout.roles[columns[0]]
    if role == Role.NAME:
        found = surname_comes_first(names)
        return bool(found), found is not None
    stated, signs = role == Role.LAST_FIRST, [looks_reversed(name) for name in names]
    return stated, columns[0] in reader.layout.chosen or signs.count(not stated) <= signs.count(stated)


def _check(entry: Entry, *, swapped_by_hand: bool) -> None:
    first, last, name = entry.first_name, entry.last_name, entry.name
    if not any(map(str.isalpha, name)):
        entry.problems.append(Finding(Cause.NO_NAME))
    elif max(len(first), len(last), len(entry.guardian) / 2) > MAX_NAME_LENGTH:
        entry.problems.append(Finding(Cause.LONG_NAME))
    elif _BROKEN.search(f"{name} {entry.guardian}"):
        entry.problems.append(Finding(Cause.BROKEN_LETTERS))
    elif not all(part and not _NO_VALUE.fullmatch(part) for part in (first, last)):
        entry.problems.append(Finding(Cause.HALF_A_NAME, name))
    elif _SEVERAL.search(name):
        entry.problems.append(Finding(Cause.SEVERAL_NAMES, name))
    elif not re.sub(r"[ '’ʼ`-]", "", name).isalpha():
        entry.remarks.append(Finding(Cause.ODD_NAME, name))
    elif not swapped_by_hand and looks_reversed(name):
        entry.remarks.append(Finding(Cause.REVERSED_NAME, first))
    if re.search(r"[\d@]", entry.guardian) or read_mark(mark_key(entry.guardian)) is not None:
        entry.remarks.append(Finding(Cause.ODD_NAME, entry.guardian))
