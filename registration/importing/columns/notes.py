"""What a row says beside its answers: notes, comments, a strike-through, being hidden, who is coming."""

import re

from django.utils.translation import gettext_lazy as _

from registration.importing.columns.base import Cell, Column, PersonCells, Reader
from registration.importing.columns.consents import consents_mentioned
from registration.importing.findings import Cause, Finding, Topic, Words
from registration.importing.layout import Row
from registration.importing.listed import NAMES, Decision, ListedPerson, Role
from registration.importing.phrases.marks import mark_key, read_mark
from registration.importing.phrases.names import has_first_name
from registration.importing.phrases.words import ABOUT_CHILD, Heading, plain_words
from tournament.polish import fold

# These are tried before every column's own.
UNUSED_HEADINGS = [
    (Role.IGNORED, r"^(\w+ )?(e ?mail|uwagi|notes?|comments?|waiting|oczekuje|lista rezerwowa|liczba|ilosc)\b"),
    (Role.IGNORED, r"^((\w+ )?number of\b|data (zgody|wyrazenia|udzielenia)|date of consent|consent date)"),
]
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
    role = Role.NOTES

    def read(self, cells: PersonCells, listed: ListedPerson) -> None:
        reader, held = cells.reader, []
        notes = [flag for flag in cells.row.flags if flag.cause == Cause.COMMENT]
        notes += filter(None, (reader.once(_as_note, cell) for cell in cells.filled(Role.NOTES, Role.STAFF_NOTE)))
        said = [str(note.value) for note in notes + listed.remarks if note.cause in (Cause.NOTE, Cause.COMMENT)]
        listed.remarks += notes
        mentioned = {kind for text in said for kind in reader.once(consents_mentioned, text)}
        if mentioned.intersection(listed.consents):
            listed.remarks.append(Finding(Cause.CONSENT_IN_DOUBT))
        listed.verdicts |= dict.fromkeys(mentioned, False)
        # Where strike-throughs cannot be read, as in xls, any consent may be struck out.
        is_unsure, until = reader.layout.sheet.unread and listed.consents, (listed.remarks, Cause.CONSENTS_UNCHECKED)
        if is_unsure and not reader.confirm(Topic.UNSEEN_CONSENTS, None, "", until):
            listed.drop_given_consents()
        if other := next((text for text in said if _signs_up_another(text, listed)), ""):
            held.append(Finding(Cause.NAMES_A_CHILD, other))
        said += [cell.text for cell in cells.filled(Role.GAMES, Role.PHONE, Role.TIME, Role.IGNORED, *NAMES)]
        if resignation := next((text for text in said if reader.once(resigns, text)), ""):
            held.append(Finding(Cause.RESIGNED, resignation))
        elif (section := reader.once(_section_of_resignations, reader)) and section.number < listed.row:
            held.append(Finding(Cause.RESIGNED, section.text))
        held += [flag for flag in cells.row.flags if flag.cause in (Cause.STRUCK, Cause.NOT_A_PERSON)]
        # A filter left on hides many rows at once, so one question covers them.
        hidden = Finding(Cause.HIDDEN_ROW, question=Topic.HIDDEN_ROWS)
        if hidden in cells.row.flags and not reader.confirm(Topic.HIDDEN_ROWS, None, ""):
            held.append(hidden)
        is_overruled = listed.decision not in ("", Decision.SKIP, Decision.RESIGN)
        (listed.remarks if is_overruled else listed.problems)[:0] = held
        if (absences := _ask_who_comes(cells)) and listed.decision != Decision.IMPORT:
            listed.problems.insert(0, absences[0])


def _as_note(cell: Cell) -> Finding | None:
    """The cell as a remark on its row, unless it says nothing or its column is asked about."""
    reader, text = cell.reader, f"{cell.heading}: {cell.text}" if cell.heading else cell.text
    matters = resigns(text) or consents_mentioned(text)
    # What every row says, such as "paid", is shown once, with the unused columns.
    varies = len(reader.body) == 1 or len(reader.keys(cell.column)) > 1
    # A number or a "no" says nothing, unless it is under "Notes".
    is_telling = read_mark(cell.key) is not False and (matters or (varies and not cell.text[0].isdigit()))
    is_shown = (is_telling or Heading(cell.heading).is_for_notes) and not reader.once(_kinds, reader, cell.column)
    return cell.finding(Cause.NOTE, text) if is_shown else None


def _ask_who_comes(cells: PersonCells) -> list[Finding]:
    """What keeps the row out. Any unused column with a few values may say who is coming, so staff say which do."""
    found: list[Finding] = []
    for cell in cells.under(Role.NOTES):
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
    heading, cells = reader.layout.headings[column], [reader.cell(column, row.cell(column)) for row in reader.body]
    # Only a table has blanks: a label that an e-mail lacks says nothing.
    kinds = {_kind(cell): cell.text for cell in cells if cell.text or reader.layout.header}
    filled = [text for text in kinds.values() if text]
    marks = {read_mark(mark_key(text)) for text in filled}
    is_status = _STATUS.search(fold(heading)) or sum(bool(cell.text) for cell in cells) >= 1.5 * len(filled)
    is_few = (len(kinds) > 1 or marks == {False}) and len(kinds) <= (_MOST_STATUSES if is_status else _MOST_VALUES)
    is_free_text = None in marks and (Heading(heading).is_for_notes or all(text[0].isdigit() for text in filled))
    # "Rezygnacja" is understood, and "Dziecko" only chooses a form's section.
    is_known = (" " not in heading and resigns(heading)) or any(" " not in one and Heading(one).child for one in filled)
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


def _section_of_resignations(reader: Reader) -> Row | None:
    """A row that says only "Rezygnacje:", which speaks for those below it."""
    short = (row for row in reader.body if len(row.cells) == 1 and len(row.text.split()) <= 3)
    return next((row for row in short if resigns(row.text) and not has_first_name(row.text)), None)
