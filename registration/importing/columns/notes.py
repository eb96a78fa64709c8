"""What a row says beside its answers: notes, comments, a strike-through, being hidden, who is coming."""

import re

from django.utils.translation import gettext_lazy as _

from registration.importing.columns.base import Column, Turn
from registration.importing.columns.consents import Consents, consents_mentioned
from registration.importing.columns.extras import StaffNote
from registration.importing.columns.games import Games
from registration.importing.columns.name import Name
from registration.importing.columns.phone import Phone
from registration.importing.columns.reader import IGNORED, NOTES, YES, YES_OR_NO, Cell, PersonCells, Reader
from registration.importing.columns.time import Time
from registration.importing.findings import Cause, Finding, Topic, Words
from registration.importing.listed import Decision, EventFacts, ListedPerson
from registration.importing.phrases.names import is_first_name
from registration.importing.phrases.words import ABOUT_CHILD, is_for_notes, plain_words, whom
from registration.importing.phrases.yes_or_no import mark_key, read_mark
from tournament.polish import fold

# Every note is shown. These words only make the row wait for a decision as well.
_RESIGNS = re.compile(
    r"\b(z?rezygn|wypisa[lnc]|wykresl|skresl|odwol|anulow|nieaktualn|wycofal\w* sie|nieobecn"
    r"|nie (przyj[de]|bedzie|wezmie|bierze)|resign|cancel|withdrew|not (coming|attending))"
)
# A column with more values, or longer ones, holds notes. It may have more if they repeat, or its heading is a status.
_MOST_VALUES, _MOST_STATUSES, _LONGEST_VALUE = 5, 20, 60
_STATUS = re.compile(r"\b(status|stan\b|udzial|obecn|potwierdz|odpowiedz|decyzj|rsvp|attend|coming|confirm|response)")
_ALL_OR_NONE = {"everyone": _("Everyone, whatever this column says"), "nobody": _("Nobody from this list")}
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
        notes += filter(None, (reader.once(_as_note, cell) for cell in cells.filled(NOTES, StaffNote.role)))
        said = [str(note.value) for note in notes + listed.remarks if note.cause in (Cause.NOTE, Cause.COMMENT)]
        listed.remarks += notes
        mentioned = {kind for text in said for kind in reader.once(consents_mentioned, text)}
        listed.refused += [str(kind) for kind in Consents.KINDS if kind in mentioned and kind not in listed.refused]
        if mentioned.intersection(listed.consents):
            listed.consents = [kind for kind in listed.consents if kind not in mentioned]
            listed.remarks.append(Finding(Cause.CONSENT_IN_DOUBT))
        # Where strike-throughs cannot be read, as in xls, any consent may be struck out.
        if listed.consents and reader.layout.sheet.unread:
            answer = reader.ask(Topic.UNSEEN_CONSENTS, None, "", YES_OR_NO, (listed.remarks, Cause.CONSENTS_UNCHECKED))
            listed.consents = listed.consents if answer == YES else []
        if other := next((text for text in said if _signs_up_another(text, listed)), ""):
            held.append(Finding(Cause.NAMES_A_CHILD, other))
        said += [cell.text for cell in cells.filled(Games.role, Phone.role, Time.role, IGNORED, *Name.ALL)]
        if resignation := next((text for text in said if reader.once(resigns, text)), ""):
            held.append(Finding(Cause.RESIGNED, resignation))
        elif (section := reader.once(_section_of_resignations, reader)) and section[0] < listed.row:
            held.append(Finding(Cause.RESIGNED, section[1]))
        held += [flag for flag in cells.row.flags if flag.cause == Cause.STRUCK]
        # A filter left on hides many rows at once, so one question covers them.
        hidden = Finding(Cause.HIDDEN_ROW, question=Topic.HIDDEN_ROWS)
        if hidden in cells.row.flags and reader.ask(Topic.HIDDEN_ROWS, None, "", YES_OR_NO) != YES:
            held.append(hidden)
        is_overruled = listed.decision not in ("", Decision.SKIP, Decision.RESIGN)
        (listed.remarks if is_overruled else listed.problems)[:0] = held
        if (absences := _ask_who_comes(cells)) and listed.decision != Decision.IMPORT:
            listed.problems.insert(0, absences[0])

    def exported(self, facts: EventFacts) -> list[Words]:
        return []


def _as_note(cell: Cell) -> Finding | None:
    """The cell as a remark on its row, unless it says nothing or its column is asked about."""
    reader, text = cell.reader, f"{cell.heading}: {cell.text}" if cell.heading else cell.text
    matters = resigns(text) or consents_mentioned(text)
    # A number or a "no" says nothing, unless it is under "Notes".
    is_telling = read_mark(cell.key) is not False and (matters or not cell.text[0].isdigit())
    is_shown = is_for_notes(cell.heading) or (is_telling and (matters or reader.once(_varies, reader, cell.column)))
    return cell.finding(Cause.NOTE, text) if is_shown and not reader.once(_kinds, reader, cell.column) else None


def _varies(reader: Reader, column: int) -> bool:
    """What every row says, such as "paid", is shown once, with the unused columns."""
    return len(reader.body) == 1 or len({cell.key for cell in reader.column(column)}) > 1


def _ask_who_comes(cells: PersonCells) -> list[Finding]:
    """What keeps the row out. Any unused column with a few values may say who is coming, so staff say which do."""
    found: list[Finding] = []
    for cell in cells.under(NOTES):
        if _kind(cell) in (kinds := cell.reader.once(_kinds, cell.reader, cell.column)):
            options, until = kinds | _ALL_OR_NONE, (found, Cause.WHO_COMES)
            answer = cell.reader.ask(Topic.WHO_COMES, cell.column, cell.heading or cell.text, options, until)
            if answer and {"everyone", _kind(cell)}.isdisjoint(answer.split("+")):
                found.insert(0, cell.finding(Cause.NOT_COMING, cell.text or "—"))
    return found


def _kind(cell: Cell) -> str:
    """The cell among an answer's options, which a plus joins."""
    return cell.key.replace("+", "plus") or "blank"


def _kinds(reader: Reader, column: int) -> dict[str, Words]:
    """The column's values and their spellings, if it sorts the rows into a few kinds. Numbers and notes do not."""
    heading, cells = reader.layout.headings[column], reader.column(column)
    # Only a table has blanks: a label that an e-mail lacks says nothing.
    kinds = {_kind(cell): cell.text for cell in cells if cell.text or reader.layout.header}
    filled = [text for text in kinds.values() if text]
    marks = {read_mark(mark_key(text)) for text in filled}
    is_status = _STATUS.search(fold(heading)) or sum(bool(cell.text) for cell in cells) >= 1.5 * len(filled)
    is_few = (len(kinds) > 1 or marks == {False}) and len(kinds) <= (_MOST_STATUSES if is_status else _MOST_VALUES)
    is_free_text = None in marks and (is_for_notes(heading) or all(text[0].isdigit() for text in filled))
    # "Rezygnacja" is understood, and "Dziecko" only chooses a form's section.
    is_known = (" " not in heading and resigns(heading)) or any(" " not in one and whom(one).child for one in filled)
    if not is_few or is_free_text or is_known or (reader.layout.header and not heading):
        return {}
    are_notes = any(len(text) > _LONGEST_VALUE or consents_mentioned(f"{heading}: {text}") for text in filled)
    return {} if are_notes else {kind: text or _("(blank)") for kind, text in kinds.items()}


def _signs_up_another(note: str, listed: ListedPerson) -> bool:
    """Whether the note names a child other than the row's person, as "Zgłaszam syna Olka" does under his mother's."""
    after = note[found.end() :] if (found := _SIGNS_UP_A_CHILD.search(fold(note))) else ""
    # Only a name's start is compared, since the sentence inflects it.
    name = re.match(r"\w*[ :,-]+([A-ZŁŚŻ]\w)", after)
    return bool(name and name[1] != listed.first_name[:2])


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
