"""What a row says beside its answers: notes, comments, a strike-through, being hidden, who is coming."""

import re
from itertools import combinations

from django.utils.translation import gettext as _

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
from registration.importing.phrases.words import ABOUT_CHILD, is_for_notes, plain_words, whom
from registration.importing.phrases.yes_or_no import read_mark
from tournament.polish import fold

# Every note is shown. These words only make the row wait for a decision as well.
_RESIGNS = re.compile(
    r"\b(z?rezygn|wypisa[lnc]|wykresl|skresl|odwol|anulow|nieaktualn|wycofal\w* sie|nieobecn"
    r"|nie (przyj[de]|bedzie|wezmie|bierze)|resign|cancel|withdrew|not (coming|attending))"
)
# A column with more values, or longer ones, holds notes.
_MOST_VALUES, _LONGEST_VALUE = 5, 60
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
            heading = reader.layout.headings[column]
            text = f"{heading}: {cell}" if heading else cell
            # A number or a "no" says nothing, unless it is under "Notes".
            is_telling = read_mark(reader.key(cell)) is not False and (not cell[0].isdigit() or _matters(text))
            if not reader.once(_few_values, reader, column) and (
                is_for_notes(heading) or (is_telling and (reader.once(_varies, reader, column) or _matters(text)))
            ):
                notes.append(Finding(Cause.NOTE, text, letter(column)))
        said = [str(note.value) for note in notes + listed.remarks if note.cause in (Cause.NOTE, Cause.COMMENT)]
        listed.remarks += notes
        mentioned = {kind for text in said for kind in reader.once(consents_mentioned, text)}
        listed.refused += [str(kind) for kind in Consents.KINDS if kind in mentioned and kind not in listed.refused]
        if mentioned.intersection(listed.consents):
            listed.consents = [kind for kind in listed.consents if kind not in mentioned]
            listed.remarks.append(Finding(Cause.CONSENT_IN_DOUBT))
        if listed.consents and reader.layout.sheet.unread:
            _ask_about_unseen(reader, listed)
        if other := next((text for text in said if _signs_up_another(text, listed)), ""):
            held.append(Finding(Cause.NAMES_A_CHILD, other))
        said += [cell for _, cell in cells.filled(Games.role, Phone.role, Time.role, IGNORED, *Name.ALL)]
        if resignation := next((text for text in said if reader.once(resigns, text)), ""):
            held.append(Finding(Cause.RESIGNED, resignation))
        elif (section := reader.once(_section_of_resignations, reader)) and section[0] < listed.row:
            held.append(Finding(Cause.RESIGNED, section[1]))
        held += [flag for flag in cells.row.flags if flag.cause == Cause.STRUCK]
        # A filter left on hides many rows at once, so one question covers them.
        hidden = [flag for flag in cells.row.flags if flag.cause == Cause.HIDDEN_ROW]
        if hidden and reader.ask(Topic.HIDDEN_ROWS, None, "", YES_OR_NO) != YES:
            held += hidden
        is_overruled = listed.decision not in ("", Decision.SKIP, Decision.RESIGN)
        (listed.remarks if is_overruled else listed.problems)[:0] = held
        if (absences := _ask_who_comes(cells)) and listed.decision != Decision.IMPORT:
            listed.problems.insert(0, absences[0])

    def exported(self, facts: EventFacts) -> list[Words]:
        return []


def _ask_about_unseen(reader: Reader, listed: ListedPerson) -> None:
    """Where strike-throughs cannot be read, as in xls, any consent may be struck out. None is taken until staff say."""
    answer = reader.ask(Topic.UNSEEN_CONSENTS, None, "", YES_OR_NO)
    if answer != YES:
        listed.consents = []
    if not answer:
        listed.remarks.append(Finding(Cause.CONSENTS_UNCHECKED))


def _ask_who_comes(cells: PersonCells) -> list[Finding]:
    """What keeps the row out. Any unused column with a few values may say who is coming, so staff say which do."""
    reader, found = cells.reader, []
    for column, cell in cells.under(NOTES):
        values, heading = reader.once(_few_values, reader, column), reader.layout.headings[column]
        if (value := _value(reader, cell)) in values:
            options, chosen = reader.once(_selections, reader, column)
            if not (answer := reader.ask(Topic.WHO_COMES, column, heading or cell, options)):
                found.append(Finding(Cause.WHO_COMES, "", letter(column)))
            elif value not in chosen[answer]:
                found.insert(0, Finding(Cause.NOT_COMING, cell or "—", letter(column)))
    return found


def _value(reader: Reader, cell: str) -> str:
    return reader.key(cell) or "blank"


def _few_values(reader: Reader, column: int) -> dict[str, str]:
    """The column's values and their spellings, if it sorts the rows into a few kinds. Numbers and notes do not."""
    heading = reader.layout.headings[column]
    # Only a table has blanks: a label that an e-mail lacks says nothing.
    values = {_value(reader, cell): cell for cell in reader.column(column) if cell or reader.layout.header}
    filled = [cell for cell in values.values() if cell]
    marks = {read_mark(reader.key(cell)) for cell in filled}
    is_few = (len(values) > 1 or marks == {False}) and len(values) <= _MOST_VALUES
    is_free_text = None in marks and (is_for_notes(heading) or all(cell[0].isdigit() for cell in filled))
    # "Rezygnacja" is understood, and "Dziecko" only chooses a form's section.
    is_known = (" " not in heading and resigns(heading)) or any(" " not in one and whom(one).child for one in filled)
    if not is_few or is_free_text or is_known or (reader.layout.header and not heading):
        return {}
    are_notes = any(len(cell) > _LONGEST_VALUE or consents_mentioned(f"{heading}: {cell}") for cell in filled)
    return {} if are_notes else values


def _selections(reader: Reader, column: int) -> tuple[dict[str, str], dict[str, tuple[str, ...]]]:
    """Each answer's words, and the values that it lets in."""
    values = reader.once(_few_values, reader, column)
    words, chosen = {"everyone": _("Everyone, whatever this column says")}, {"everyone": tuple(values), "nobody": ()}
    for some in (some for count in range(1, len(values)) for some in combinations(values, count)):
        key, spelt = "+".join(some), " / ".join(values[value] or _("(blank)") for value in some)
        words[key], chosen[key] = _("Only those with: %(values)s") % {"values": spelt}, some
    return words | {"nobody": _("Nobody from this list")}, chosen


def _varies(reader: Reader, column: int) -> bool:
    """What every row says, such as "paid", is shown once, with the unused columns."""
    return len(reader.body) == 1 or len(set(map(reader.key, reader.column(column)))) > 1


def _signs_up_another(note: str, listed: ListedPerson) -> bool:
    """Whether the note names a child other than the row's person, as "Zgłaszam syna Olka" does under his mother's."""
    after = note[found.end() :] if (found := _SIGNS_UP_A_CHILD.search(fold(note))) else ""
    # Only a name's start is compared, since the sentence inflects it.
    name = re.match(r"\w*[ :,-]+([A-ZŁŚŻ]\w)", after)
    return bool(name and name[1] != listed.first_name[:2])


def _matters(text: str) -> bool:
    return resigns(text) or bool(consents_mentioned(text))


def resigns(text: str) -> bool:
    return bool(_RESIGNS.search(plain_words(text)))


def _section_of_resignations(reader: Reader) -> tuple[int, str] | None:
    """The number and text of a row that says only "Rezygnacje:", which speaks for those below it."""
    for row in reader.body:
        words = " ".join(row.cells).split()
        is_subheading = len(words) <= 3 and sum(map(bool, row.cells)) == 1 and not any(map(is_first_name, words))
        if is_subheading and resigns(text := " ".join(words)):
            return row.number, text
    return None
