"""Reading people from a sheet. Every row that holds anything ends up as an entry, or as skipped with its reason."""

import re
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from registration.importing import dates
from registration.importing.age_cells import month_comes_first, read_age
from registration.importing.cells import NO as NO
from registration.importing.cells import NO_GAME, Cells, Table
from registration.importing.cells import YES as YES
from registration.importing.consent_cells import read_consents
from registration.importing.entries import Decision, Entry, Setting
from registration.importing.findings import Cause, Finding, Question, Topic, Unreadable
from registration.importing.groups import read_groups
from registration.importing.headings import NAMES, ONE_GAME, Role
from registration.importing.layout import Layout, may_stand_for, roles_if_headings
from registration.importing.marks import NO_MARKS, mark_key, read_game_mark, read_mark
from registration.importing.name_cells import read_name
from registration.importing.names import looks_reversed
from registration.importing.notes import read_notes
from registration.importing.phone_cells import SCIENTIFIC, as_ukrainian, whole_phone, written_phones
from registration.importing.players import players_in
from registration.importing.sheets import Row, Sheet, letter, plain_words
from tournament.limits import MAX_PEOPLE

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
POLISH, UKRAINIAN = "PL", "UA"
TOTAL = re.compile(
    r"(razem|suma|lacznie|ogolem|podsumowanie|liczba|ilosc|(grand |sub)?totals?|sum|count)"
    r"( (\d+|osob\w*|zgloszen\w*|uczestnikow|graczy|zapisanych|koncowa|people|players))*"
)
SUM = re.compile(r"[\d ,.]+( \w+)?|=.*")
# A row's number, a column's sum, or a ruled line.
FILLER = re.compile(r"[\W_]*(\d{1,4}[.,)]?0*)?")


@dataclass(frozen=True)
class Reading:
    entries: list[Entry]
    skipped: dict[int, Cause]
    questions: list[Question]


def read_rows(sheet: Sheet, layout: Layout, setting: Setting, answers: Mapping[str, str]) -> Reading:
    skipped = {row.number: cause for row in sheet.rows if (cause := _reason_to_skip(row, layout))}
    other_tables = _other_tables(sheet, layout, setting)
    skipped |= dict.fromkeys(other_tables, Cause.HEADINGS)
    rows = [row for row in sheet.rows if row.number not in skipped]
    body = [row for row in rows if row.number > layout.last_header_row]
    if len(body) > MAX_PEOPLE:
        raise Unreadable(Cause.TOO_MANY_PEOPLE)
    table = Table(sheet, body, layout, setting, answers)
    entries = [entry for row in body for entry in _read_row(table, row)]
    _place_unread_times(entries)
    starts = list(other_tables)
    for entry in entries:
        if (count := bisect(starts, entry.row)) and not other_tables[starts[count - 1]]:
            # Its consents would be read from the wrong columns.
            entry.problems, entry.consents = [Finding(Cause.OTHER_HEADINGS, starts[count - 1])], []
            entry.refused, entry.unticked = [], []
    questions = list(table.questions.values())
    for row in rows[: len(rows) - len(body)]:
        # Sorting a sheet can move its headings down among the people.
        entry = _read_row(table, row)[0]
        is_person = entry.last_name and (layout.has_games or looks_reversed(entry.name) is not None)
        if entry.games and (is_person or (entry.phone and layout.has_games)):
            entry.problems, entry.refused, entry.unticked = [Finding(Cause.ABOVE_HEADINGS)], [], []
            entries.append(entry)
        else:
            skipped[row.number] = Cause.TITLE
    return Reading(entries, dict(sorted(skipped.items())), questions)


def _other_tables(sheet: Sheet, layout: Layout, setting: Setting) -> dict[int, bool]:
    """The rows of headings below the first, each with whether its columns are the same."""
    body = layout.body(sheet)[: 2 * MAX_PEOPLE] if layout.header else []
    found = {row.number: roles for row in body if (roles := roles_if_headings(row, setting.games))}
    own = roles_if_headings(layout.header[-1], setting.games) if found else None
    return {number: roles == own for number, roles in found.items()}


def _reason_to_skip(row: Row, layout: Layout) -> Cause | None:
    if any(row.cells == header.cells for header in layout.header):
        return Cause.HEADINGS
    if Finding(Cause.TITLE) in row.flags:
        return Cause.TITLE
    cells = zip(row.cells, layout.roles, strict=False)
    texts = ((cell, role) for cell, role in cells if not FILLER.fullmatch(cell) and mark_key(cell) not in NO_MARKS)
    first, _ = next(texts, ("", ""))
    if not first:
        return Cause.UNFILLED
    # Suma is also a surname, but then there is a first name or a phone beside it.
    rest = (cell for cell, role in texts if role not in (Role.IGNORED, Role.NOTES))
    if TOTAL.fullmatch(plain_words(first)) and all(SUM.fullmatch(cell) and not whole_phone(cell) for cell in rest):
        return Cause.TOTAL
    return None


def _read_row(table: Table, row: Row) -> list[Entry]:
    entries = []
    for part, player in enumerate(players_in(table, row)):
        cells, entry = player.cells, Entry(row.number, part=part, guardian=player.guardian)
        decision = table.answers.get(f"{Topic.ROW}:{entry.key}", "")
        entry.decision = decision if decision in set(Decision) else ""
        entry.problems += filter(None, [player.problem])
        entry.remarks += filter(None, [player.remark])
        if any(map(row.cell, table.once(_past_the_headings, table))):
            # A separator inside a cell has pushed the others along, perhaps a "yes" into a consent's column.
            entry.problems.append(Finding(Cause.EXTRA_CELLS))
        read_age(cells, entry, beside_name=read_name(cells, entry))
        for step in (_read_phone, _read_games, read_consents, _read_time, read_groups, read_notes):
            step(cells, entry)
        entry.exempt, entry.hidden = _ticked(cells, entry, Role.EXEMPT), _ticked(cells, entry, Role.HIDDEN)
        entries.append(entry)
    return entries


def _past_the_headings(table: Table) -> list[int]:
    width = max((row.width for row in table.layout.header), default=len(table.layout.roles))
    unused = table.columns(Role.IGNORED, Role.NOTES)
    return [column for column in unused if column >= width and column not in table.layout.chosen]


def _ticked(cells: Cells, entry: Entry, role: Role) -> bool:
    marks = []
    for column, cell in cells.filled(role):
        mark = read_mark(cells.table.key(cell))
        marks.append(cells.table.ask_mark(column, cell) if mark is None else mark)
        if marks[-1] is None:
            entry.remarks.append(Finding(Cause.UNKNOWN_MARK, cell, letter(column)))
    return bool(marks) and all(marks)


def _read_phone(cells: Cells, entry: Entry) -> None:
    """The first that can be read. One that cannot is only a remark."""
    for _, cell in cells.filled(Role.PHONE):
        phone = whole_phone(cell)
        written = cell if phone else next(written_phones(cell), cell)
        if ukrainian := as_ukrainian(written):
            readings = {UKRAINIAN: ukrainian, POLISH: whole_phone(written)}
            options = [country for country, reading in readings.items() if reading]
            phone = readings.get(cells.table.ask(Topic.PHONE, None, written, options, re.sub(r"\D", "", written)))
            entry.remarks += [] if phone else [Finding(Cause.PHONE_COUNTRY, written)]
        elif not phone and (phone := whole_phone(written)):
            if not re.fullmatch(r"(?i)(tel|kom)\.?:?", cell.replace(written, "").strip()):
                entry.remarks.append(Finding(Cause.PHONE_PICKED, cell))
        elif not phone:
            entry.remarks.append(Finding(Cause.ROUNDED_PHONE if SCIENTIFIC.fullmatch(cell) else Cause.BAD_PHONE, cell))
        if phone:
            entry.phone = phone
            return


def _read_games(cells: Cells, entry: Entry) -> None:
    table, games = cells.table, cells.table.setting.games
    chosen: set[str] = set()
    if not (table.layout.needs_games or table.layout.has_games):
        chosen.update(games.names)
        _check_is_a_person(cells, entry)
    for _, cell in cells.filled(Role.GAMES):
        found, unknown = table.once(games.find, cell)
        chosen |= found
        for text in list(dict.fromkeys(unknown))[:5]:
            chosen.add(answer := table.ask(Topic.GAME, None, text, (*games.names, NO_GAME), table.key(text)))
            if not answer:
                entry.problems.append(Finding(Cause.UNKNOWN_GAME, text))
    for column, cell in cells.filled(Role.SOME_GAME, *(ONE_GAME + name for name in games.names)):
        name, heading = table.layout.roles[column].removeprefix(ONE_GAME), table.layout.headings[column]
        mark = table.once(_game_mark, table, name, column, cell)
        if mark is None:
            entry.problems.append(Finding(Cause.UNKNOWN_GAME_MARK, cell, letter(column)))
        if mark and table.layout.roles[column] == Role.SOME_GAME:
            name = table.once(_game_of_column, table, column)
            entry.problems += [] if name else [Finding(Cause.MAYBE_A_GAME, heading, letter(column))]
        chosen |= {name} if mark else set()
    entry.games = [name for name in games.names if name in chosen]


def _game_mark(table: Table, game: str, column: int, cell: str) -> bool | None:
    key = table.key(cell)
    if key == table.key(table.layout.headings[column]) or table.setting.games.find(cell) == ({game}, []):
        return True
    mark = None if table.is_cross_among_ticks(column, cell) else read_game_mark(key)
    return table.ask_mark(column, cell) if mark is None else mark


def _game_of_column(table: Table, column: int) -> str:
    heading = table.layout.headings[column]
    likeliest_first = sorted(table.setting.games.names, key=lambda name: not may_stand_for(heading, name))
    return table.ask(Topic.GAME_COLUMN, column, heading, (*likeliest_first, NO_GAME))


def _check_is_a_person(cells: Cells, entry: Entry) -> None:
    """With no games to tell them apart, "Klasa 4a" or "Lista rezerwowa" between the names would be signed up."""
    others = [cell for cell, role in zip(cells.row.cells, cells.table.layout.roles, strict=False) if role not in NAMES]
    words = entry.name.split()
    is_odd = re.search(r"[\d:]", entry.name) or (
        looks_reversed(entry.name) is None and not all(word.istitle() for word in words)
    )
    if is_odd and not any(others) and not entry.problems and not entry.decision:
        entry.problems.append(Finding(Cause.NOT_A_PERSON, entry.name))


def _read_time(cells: Cells, entry: Entry) -> None:
    table, filled = cells.table, cells.filled(Role.TIME)
    if not filled:
        entry.remarks += [Finding(Cause.NO_TIME)] if table.columns(Role.TIME) else []
        return
    column, cell = filled[0]
    month_first = table.once(month_comes_first, table, column)
    if month_first is None and dates.depends_on_order(cell):
        if not (order := table.ask(Topic.DATE_ORDER, column, cell, (DAY_FIRST, MONTH_FIRST))):
            entry.remarks.append(Finding(Cause.DATE_ORDER, cell))
            return
        month_first = order == MONTH_FIRST
    if ":" not in cell:
        cell = " ".join([cell, *(hour for _, hour in cells.filled(Role.CLOCK))])
    moment = dates.read_recent_moment(cell, month_first=bool(month_first), today=table.setting.day)
    if moment and 2000 <= moment.year < 2100:
        entry.signed_up_at = moment.replace(tzinfo=moment.tzinfo or table.setting.zone)
    else:
        entry.remarks.append(Finding(Cause.BAD_TIME, cell))


def _place_unread_times(entries: Sequence[Entry]) -> None:
    """A time that cannot be read must not send someone to the back of the queue, so they stay by their neighbour."""
    neighbour = next((entry.signed_up_at for entry in entries if entry.signed_up_at), None)
    for entry in entries:
        if any(remark.cause in (Cause.BAD_TIME, Cause.DATE_ORDER) for remark in entry.remarks):
            entry.signed_up_at = neighbour
        neighbour = entry.signed_up_at or neighbour
