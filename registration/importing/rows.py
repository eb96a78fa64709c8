"""Reading people from a sheet. Every row that holds anything ends up as an entry, or as skipped with its reason."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, tzinfo
from functools import cache

from registration.importing import dates
from registration.importing.findings import Cause, Finding, Question, Topic, Unreadable
from registration.importing.game_names import GameNames
from registration.importing.headings import CONSENT_KINDS, FULL_NAMES, ONE_GAME, REFUSAL, Role, read_heading
from registration.importing.layout import Layout
from registration.importing.marks import NO_MARKS, NOT_APPLICABLE, is_nothing, mark_key, read_mark
from registration.importing.names import split_name, surname_comes_first
from registration.importing.phone_cells import SCIENTIFIC, phone_among_words, whole_phone
from registration.importing.sheets import Row, Sheet, letter, plain_words
from tournament.limits import MAX_NAME_LENGTH, MAX_PEOPLE

YES, NO, NO_GAME = "yes", "no", "-"
DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
TOTAL = re.compile(
    r"(razem|suma|lacznie|ogolem|podsumowanie|liczba|ilosc|(grand |sub)?totals?|sum|count)"
    r"( (\d+|osob\w*|zgloszen\w*|uczestnikow|graczy|zapisanych|koncowa|people|players))*"
)
SUM = re.compile(r"[\d ,.]+( \w+)?|=.*")
# A row's number, a column's sum, or a ruled line.
FILLER = re.compile(r"[\W_]*(\d{1,4}[.,)]?0*)?")


@dataclass(frozen=True)
class Setting:
    """What the reader needs to know of the event."""

    games: GameNames
    # Ages are counted on this day.
    day: date
    zone: tzinfo


@dataclass
class Entry:
    row: int
    first_name: str = ""
    last_name: str = ""
    phone: str = ""
    games: list[str] = field(default_factory=list)
    minor: bool | None = None
    guardian: str = ""
    consents: list[str] = field(default_factory=list)
    signed_up_at: datetime | None = None
    exempt: bool = False
    hidden: bool = False
    # Any of these keeps the row from being imported.
    problems: list[Finding] = field(default_factory=list)
    remarks: list[Finding] = field(default_factory=list)


@dataclass(frozen=True)
class Reading:
    entries: list[Entry]
    skipped: dict[int, Cause]
    questions: list[Question]


def read_rows(sheet: Sheet, layout: Layout, setting: Setting, answers: Mapping[str, str]) -> Reading:
    skipped = {row.number: cause for row in sheet.rows if (cause := _reason_to_skip(row, layout))}
    rows = [row for row in sheet.rows if row.number not in skipped]
    body = [row for row in rows if row.number > layout.last_header_row]
    if len(body) > MAX_PEOPLE:
        raise Unreadable(Cause.TOO_MANY_PEOPLE)
    reader = _Reader(body, layout, setting, answers)
    entries = [reader.read(row) for row in body]
    questions = list(reader.questions.values())
    for row in rows[: len(rows) - len(body)]:
        # Sorting a sheet can move its headings down among the people.
        entry = reader.read(row)
        if entry.games and (entry.phone or entry.last_name):
            entry.problems = [Finding(Cause.ABOVE_HEADINGS)]
            entries.append(entry)
        else:
            skipped[row.number] = Cause.TITLE
    return Reading(entries, dict(sorted(skipped.items())), questions)


def _reason_to_skip(row: Row, layout: Layout) -> Cause | None:
    if any(row.cells == header.cells for header in layout.header):
        return Cause.HEADINGS
    cells = zip(row.cells, layout.roles, strict=False)
    texts = ((cell, role) for cell, role in cells if not FILLER.fullmatch(cell) and mark_key(cell) not in NO_MARKS)
    first, _ = next(texts, ("", ""))
    if not first:
        return Cause.UNFILLED
    # Suma is also a surname, but then there is a first name or a phone beside it.
    rest = (cell for cell, role in texts if role != Role.IGNORED)
    if TOTAL.fullmatch(plain_words(first)) and all(SUM.fullmatch(cell) and not whole_phone(cell) for cell in rest):
        return Cause.TOTAL
    return None


class _Reader:
    def __init__(self, body: Sequence[Row], layout: Layout, setting: Setting, answers: Mapping[str, str]) -> None:
        self.layout, self.setting, self.answers = layout, setting, answers
        self.questions: dict[str, Question] = {}
        # Most cells repeat, and what is true of a whole column is worked out once.
        self.columns = cache(layout.columns)
        self.key, self.is_nothing, self.find_games = cache(mark_key), cache(is_nothing), cache(setting.games.find)
        self.minor_by_words = cache(dates.minor_by_words)
        self.surname_first = cache(lambda column: surname_comes_first(row.cell(column) for row in body))
        self.month_first = cache(lambda column: dates.month_comes_first(row.cell(column) for row in body))
        self.marks = cache(lambda column: {read_mark(self.key(row.cell(column))) for row in body})

    def read(self, row: Row) -> Entry:
        entry = Entry(row.number)
        if self.layout.header and any(map(row.cell, self._past_the_headings())):
            # A separator inside a cell has pushed the others along, perhaps a "yes" into a consent's column.
            entry.problems.append(Finding(Cause.EXTRA_CELLS))
        for step in (self._name, self._phone, self._games, self._age, self._consents, self._time):
            step(row, entry)
        entry.exempt, entry.hidden = self._ticked(row, entry, Role.EXEMPT), self._ticked(row, entry, Role.HIDDEN)
        return entry

    def _past_the_headings(self) -> list[int]:
        width = max(row.width for row in self.layout.header)
        return [column for column in self.columns(Role.IGNORED) if column >= width]

    def _filled(self, row: Row, *roles: str) -> list[tuple[int, str]]:
        return [(column, row.cell(column)) for column in self.columns(*roles) if not self.is_nothing(row.cell(column))]

    def _ask(self, topic: Topic, column: int | None, example: str, options: Sequence[str], about: str = "") -> str:
        """The answer, or a blank while there is none."""
        place = "" if column is None else letter(column)
        key = ":".join(part for part in (topic, place, about) if part)
        self.questions.setdefault(key, Question(key, topic, example, place, tuple(options)))
        answer = self.answers.get(key, "")
        return answer if answer in options else ""

    def _mark(self, column: int, cell: str) -> bool | None:
        key = self.key(cell)
        if (mark := read_mark(key)) is not None:
            return mark
        # A form's tick box is saved as its own label.
        if key == self.key(self.layout.headings[column]):
            return True
        return {YES: True, NO: False}.get(self._ask(Topic.MARK, column, cell, (YES, NO), key))

    def _ticked(self, row: Row, entry: Entry, role: Role) -> bool:
        marks = []
        for column in self.columns(role):
            if self.key(cell := row.cell(column)) not in NOT_APPLICABLE:
                marks.append(self._mark(column, cell))
                if marks[-1] is None:
                    entry.remarks.append(Finding(Cause.UNKNOWN_MARK, cell, letter(column)))
        return bool(marks) and all(marks)

    def _name(self, row: Row, entry: Entry) -> None:
        first, last = (next(filter(None, map(row.cell, self.columns(role))), "") for role in _NAME_PARTS)
        if not (first and last) and (full := self._filled(row, *FULL_NAMES)):
            first, last = self._split(*full[0], entry)
        entry.first_name, entry.last_name = first, last
        entry.guardian = " ".join(dict.fromkeys(cell for _, cell in self._filled(row, Role.GUARDIAN_NAME)))
        name = f"{first} {last}".strip()
        if not any(map(str.isalpha, name)):
            entry.problems.append(Finding(Cause.NO_NAME))
        elif max(len(first), len(last), len(entry.guardian) / 2) > MAX_NAME_LENGTH:
            entry.problems.append(Finding(Cause.LONG_NAME))
        elif "\ufffd" in name + entry.guardian:
            entry.problems.append(Finding(Cause.BROKEN_LETTERS))
        elif not all(part and not _NO_VALUE.fullmatch(part) for part in (first, last)):
            entry.problems.append(Finding(Cause.HALF_A_NAME, name))
        elif not re.sub(r"[ '’-]", "", name).isalpha():
            entry.remarks.append(Finding(Cause.ODD_NAME, name))

    def _split(self, column: int, cell: str, entry: Entry) -> tuple[str, str]:
        order = self.layout.roles[column]
        if order == Role.NAME and " " in cell and "," not in cell:
            if (surname_first := self.surname_first(column)) is not None:
                order = Role.LAST_FIRST if surname_first else Role.FIRST_LAST
            elif not (order := self._ask(Topic.NAME_ORDER, column, cell, (Role.FIRST_LAST, Role.LAST_FIRST))):
                entry.problems.append(Finding(Cause.NAME_ORDER, cell))
        first, last = split_name(cell, surname_first=order == Role.LAST_FIRST)
        if " " in last and "," not in cell:
            entry.remarks.append(Finding(Cause.LONG_SURNAME, last))
        return first, last

    def _phone(self, row: Row, entry: Entry) -> None:
        for _, cell in self._filled(row, Role.PHONE)[:1]:
            if phone := whole_phone(cell):
                entry.phone = phone
            elif phone := phone_among_words(cell):
                entry.phone = phone
                entry.remarks.append(Finding(Cause.PHONE_PICKED, cell))
            else:
                cause = Cause.ROUNDED_PHONE if SCIENTIFIC.fullmatch(cell) else Cause.BAD_PHONE
                entry.problems.append(Finding(cause, cell))

    def _games(self, row: Row, entry: Entry) -> None:
        names, chosen = self.setting.games.names, set()
        for _, cell in self._filled(row, Role.GAMES):
            found, unknown = self.find_games(cell)
            chosen |= found
            for text in list(dict.fromkeys(unknown))[:5]:
                chosen.add(answer := self._ask(Topic.GAME, None, text, (*names, NO_GAME), self.key(text)))
                if not answer:
                    entry.problems.append(Finding(Cause.UNKNOWN_GAME, text))
        for name in names:
            for column, cell in self._filled(row, ONE_GAME + name):
                mark = self.find_games(cell) == ({name}, []) or self._mark(column, cell)
                if mark:
                    chosen.add(name)
                elif mark is None:
                    entry.problems.append(Finding(Cause.UNKNOWN_GAME_MARK, cell, letter(column)))
        entry.games = [name for name in names if name in chosen]

    def _age(self, row: Row, entry: Entry) -> None:
        verdicts = set()
        for column in self.columns(Role.MINOR, Role.ADULT, Role.AGE, Role.BORN):
            cell = row.cell(column)
            if (minor := self._is_minor(column, cell)) is not None:
                verdicts.add(minor)
            elif not self.is_nothing(cell):
                entry.remarks.append(Finding(Cause.UNCLEAR_AGE, cell, letter(column)))
        if len(verdicts) > 1:
            entry.remarks.append(Finding(Cause.AGES_DISAGREE))
        elif verdicts:
            entry.minor = verdicts.pop()

    def _is_minor(self, column: int, cell: str) -> bool | None:
        role, day = self.layout.roles[column], self.setting.day
        if (stated := self.minor_by_words(cell)) is not None:
            return stated
        if role == Role.BORN:
            return dates.minor_by_birth(cell, day, month_first=self.month_first(column))
        if role == Role.AGE:
            return dates.minor_by_age(cell, day)
        if self.key(cell) not in NOT_APPLICABLE:
            mark = self._mark(column, cell)
        else:
            # Where only some are ticked and nobody has a "no", the blanks may be meant as one.
            only_ticks = True in self.marks(column) and False not in self.marks(column)
            mark = False if only_ticks and self._ask(Topic.BLANK, column, "", (NO,)) else None
        return None if mark is None else mark == (role == Role.MINOR)

    def _consents(self, row: Row, entry: Entry) -> None:
        given = {kind for kind in CONSENT_KINDS if self._ticked(row, entry, kind)}
        for column, cell in self._filled(row, Role.CONSENTS):
            headings = map(read_heading, re.split(r";|, ", cell)[:20])
            named = {heading.role for heading in headings if heading and heading.role in CONSENT_KINDS}
            if named and not re.search(rf"\?|\b(nie\b|{REFUSAL})", self.key(cell)):
                given |= named
            else:
                entry.remarks.append(Finding(Cause.UNKNOWN_MARK, cell, letter(column)))
        entry.consents = [kind.value for kind in CONSENT_KINDS if kind in given]

    def _time(self, row: Row, entry: Entry) -> None:
        filled = self._filled(row, Role.TIME)
        if not filled:
            entry.remarks += [Finding(Cause.NO_TIME)] if self.columns(Role.TIME) else []
            return
        column, cell = filled[0]
        month_first = self.month_first(column)
        if month_first is None and dates.depends_on_order(cell):
            if not (order := self._ask(Topic.DATE_ORDER, column, cell, (DAY_FIRST, MONTH_FIRST))):
                entry.problems.append(Finding(Cause.DATE_ORDER, cell))
                return
            month_first = order == MONTH_FIRST
        if ":" not in cell:
            cell = " ".join([cell, *(hour for _, hour in self._filled(row, Role.CLOCK))])
        moment = dates.read_moment(cell, month_first=bool(month_first), today=self.setting.day)
        if moment and 2000 <= moment.year < 2100:
            entry.signed_up_at = moment.replace(tzinfo=moment.tzinfo or self.setting.zone)
        else:
            entry.problems.append(Finding(Cause.BAD_TIME, cell))


_NAME_PARTS = (Role.FIRST_NAME, Role.LAST_NAME)
# A dash, a question mark, or a spreadsheet's error such as #REF!.
_NO_VALUE = re.compile(r"[-–—?.]+|#[A-Z/0]+[!?]?|N/A|NaN|NULL")
