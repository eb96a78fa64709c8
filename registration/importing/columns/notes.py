"""What a row says beside its answers: notes, comments, a strike-through, being hidden, a resignation."""

import re
from collections import Counter

from registration.importing.columns.base import Column, Turn
from registration.importing.columns.consents import Consents, consents_mentioned
from registration.importing.columns.games import Games
from registration.importing.columns.name import Name
from registration.importing.columns.phone import Phone
from registration.importing.columns.reader import IGNORED, NOTES, YES, YES_OR_NO, PersonCells, Reader
from registration.importing.columns.time import Time
from registration.importing.files.sheets import letter
from registration.importing.findings import Cause, Finding, Topic, Words
from registration.importing.listed import Decision, EventFacts, ListedPerson
from registration.importing.phrases.names import is_first_name
from registration.importing.phrases.words import ABOUT_CHILD, is_for_notes, plain_words
from registration.importing.phrases.yes_or_no import read_mark
from tournament.polish import fold

# Every note is shown. These words only make the row wait for a decision as well.
_RESIGNS = re.compile(
    r"\b(z?rezygn|wypisa[lnc]|wykresl|skresl|odwol|anulow|nieaktualn|wycofal\w* sie|nieobecn"
    r"|nie (przyj[de]|bedzie|wezmie|bierze)|resign|cancel|withdrew|not coming)"
)
_SIGNS_UP_A_CHILD = re.compile(rf"\b(zglaszam|zapisuje|zglosic|zapisac) (\w+ ){{0,2}}{ABOUT_CHILD}")


class Notes(Column):
    role = NOTES
    # Read after the consents, since a note about one puts it in doubt.
    precedence, read_in = 1, Turn.LAST
    headings = (
        (
            IGNORED,
            r"^(\w+ )?(e ?mail|uwagi|notes?|comments?|waiting|oczekuje|lista rezerwowa|liczba|ilosc|number of)\b",
        ),
        (IGNORED, r"^(data (zgody|wyrazenia|udzielenia)|date of consent|consent date)"),
    )

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader, held = cells.reader, []
        notes = [flag for flag in cells.row.flags if flag.cause == Cause.COMMENT]
        for column, cell in cells.filled(NOTES):
            heading, mark = reader.layout.headings[column], read_mark(reader.key(cell))
            text = f"{heading}: {cell}" if heading else cell
            if reader.once(_is_unusual, reader, column, cell) or (mark is not False and reader.once(_matters, text)):
                notes.append(Finding(Cause.NOTE, text, letter(column)))
        said = [str(note.value) for note in notes + listed.remarks if note.cause in (Cause.NOTE, Cause.COMMENT)]
        listed.remarks += notes
        mentioned = {kind for text in said for kind in reader.once(consents_mentioned, text)}
        if doubted := mentioned.intersection(listed.consents):
            listed.consents = [kind for kind in listed.consents if kind not in doubted]
            listed.refused += [str(kind) for kind in Consents.KINDS if kind in doubted]
            listed.remarks.append(Finding(Cause.CONSENT_IN_DOUBT))
        if listed.consents and reader.layout.sheet.unread:
            _ask_about_unseen(reader, listed)
        if other := next((text for text in said if _signs_up_another(text, listed)), ""):
            held.append(Finding(Cause.NAMES_A_CHILD, other))
        said += [cell for _, cell in cells.filled(Games.role, Phone.role, Time.role, IGNORED, *Name.ALL)]
        if resignation := next((text for text in said if reader.once(_resigns, text)), ""):
            held.append(Finding(Cause.RESIGNED, resignation))
        elif (section := reader.once(_section_of_resignations, reader)) and section[0] < listed.row:
            held.append(Finding(Cause.RESIGNED, section[1]))
        for flag in cells.row.flags:
            if flag.cause == Cause.STRUCK or (flag.cause == Cause.HIDDEN_ROW and not _hidden_rows_count(reader)):
                held.append(flag)
        (listed.remarks if listed.decision in set(Decision) - {Decision.SKIP} else listed.problems)[:0] = held

    def exported(self, facts: EventFacts) -> list[Words]:
        return []


def _ask_about_unseen(reader: Reader, listed: ListedPerson) -> None:
    """Where strike-throughs cannot be read, as in xls, any consent may be struck out. None is taken until staff say."""
    answer = reader.ask(Topic.UNSEEN_CONSENTS, None, "", YES_OR_NO)
    if answer != YES:
        listed.consents = []
    if not answer:
        listed.remarks.append(Finding(Cause.CONSENTS_UNCHECKED))


def _hidden_rows_count(reader: Reader) -> bool:
    """Whether staff said to import hidden rows. A filter left on hides many at once, so one question covers them."""
    return reader.ask(Topic.HIDDEN_ROWS, None, "", YES_OR_NO) == YES


def _is_unusual(reader: Reader, column: int, cell: str) -> bool:
    """Whether to show the cell beside its row. What most rows say, such as "paid", goes with the unused columns."""
    counts = reader.once(_counts, reader, column)
    if read_mark(reader.key(cell)) is False and _resigns(reader.layout.headings[column]):
        return False
    return is_for_notes(reader.layout.headings[column]) or counts[reader.key(cell)] <= max(1, len(reader.body) / 2)


def _counts(reader: Reader, column: int) -> Counter[str]:
    return Counter(map(reader.key, reader.column(column)))


def _signs_up_another(note: str, listed: ListedPerson) -> bool:
    """Whether the note names a child other than the row's person, as "Zgłaszam syna Olka" does under his mother's."""
    after = note[found.end() :] if (found := _SIGNS_UP_A_CHILD.search(fold(note))) else ""
    # Only a name's start is compared, since the sentence inflects it.
    name = re.match(r"\w*[ :,-]+([A-ZŁŚŻ]\w)", after)
    return bool(name and name[1] != listed.first_name[:2])


def _matters(text: str) -> bool:
    return _resigns(text) or bool(consents_mentioned(text))


def _resigns(text: str) -> bool:
    return bool(_RESIGNS.search(plain_words(text)))


def _section_of_resignations(reader: Reader) -> tuple[int, str] | None:
    """The number and text of a row that says only "Rezygnacje:", which speaks for those below it."""
    for row in reader.body:
        words = " ".join(row.cells).split()
        is_subheading = len(words) <= 3 and sum(map(bool, row.cells)) == 1 and not any(map(is_first_name, words))
        if is_subheading and _resigns(text := " ".join(words)):
            return row.number, text
    return None
