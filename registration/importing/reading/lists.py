"""Finding the list among a file's sheets, e-mails or typed lines, and reading its people."""

from bisect import bisect
from collections.abc import Mapping
from itertools import groupby

from django.utils.translation import gettext as _

from registration.importing.columns import COLUMNS, details, groups, name, notes, time
from registration.importing.columns.base import Reader
from registration.importing.files.source import read_sheets
from registration.importing.findings import Cause, Finding, Topic, Unreadable
from registration.importing.layout import Layout, Row
from registration.importing.listed import NAMES, UNUSED, Decision, EventFacts, ListedPerson
from registration.importing.phrases.names import looks_reversed
from registration.importing.reading.blocks import complete_rows, reason_to_skip
from registration.importing.reading.layouts import find_layout, roles_if_headings, score
from registration.importing.reading.people import join_rows, people_in
from registration.importing.reading.text import read_text
from tournament.limits import MAX_PEOPLE

SHEETS_SEARCHED = 20


class FoundList:
    """The list in a file: in the named sheet, or else the first that holds one, or else the one most like a list."""

    def __init__(self, content: bytes, facts: EventFacts, encoding: str, sheet: str, header_row: int | None) -> None:
        every = read_sheets(content, encoding)
        self.sheets = {one.name: one for one in every if one.rows}
        if not self.sheets:
            raise Unreadable(Cause.EMPTY)
        found = [find_layout(one, facts) for one in list(self.sheets.values())[:SHEETS_SEARCHED]]
        lists = [one for one in found if not _obstacle(one) and one.body]
        layout = max(lists or found, key=lambda one: (bool(one.header), () if lists else score(one)))
        read = self.sheets.get(sheet, layout.sheet)
        if read is not layout.sheet or header_row is not None:
            layout = find_layout(read, facts, header_row)
        # The letters are e-mails in prose, which staff type in themselves.
        self.layout, self.letters = read_text(layout) if read.text and header_row is None else (layout, [])
        # Blank for a workbook.
        self.encoding = read.encoding
        # Other sheets that look like lists too, and whatever else in the file is not read.
        self.other_lists = [one.sheet.name for one in lists if one.sheet is not read]
        others = [one for one in self.sheets if one not in (read.name, *self.other_lists)]
        self.unread = [Finding(Cause.OTHER_SHEET, one) for one in others]
        self.unread += filter(None, [*(one.unread for one in every if not one.rows), read.unread])
        self.layout.assign(groups.lineup_role)
        if self.layout.columns(*NAMES):
            complete_rows(self.layout)
        for role_of in (groups.group_role, groups.school_role, details.extra_role):
            self.layout.assign(role_of)

    @property
    def obstacle(self) -> Finding | None:
        """Why no row can be read, with the columns as staff have corrected them."""
        return Finding(Cause.PROSE) if self.letters and not self.layout.sheet.rows else _obstacle(self.layout)

    @property
    def unused_columns(self) -> dict[int, list[str]]:
        """Each column that holds something and is not imported, with its different cells."""
        return {c: cells for c in self.layout.columns(*UNUSED) if (cells := self.layout.values(c))}

    @property
    def advice_on_extras(self) -> list[str]:
        """For each column that would be imported if the event asked for it."""
        text = _("To keep the column “%(value)s”, the organiser first turns it on under Settings → Signing up.")
        columns = (column for column in self.unused_columns if details.extra_role(self.layout, column))
        return [text % {"value": self.layout.headings[column]} for column in columns]


def _obstacle(layout: Layout) -> Finding | None:
    if any(map(name.GARBLED.search, layout.headings)):
        return Finding(Cause.GARBLED_HEADINGS)
    if not layout.has_names:
        return Finding(Cause.NO_NAME_COLUMN)
    if layout.has_games or not layout.facts.needs_games or layout.sheet.is_mail:
        return None
    # Like an e-mail, resignations may be about people who are signed up, and so name no game.
    rows = [row for row in layout.body if not reason_to_skip(row, layout)]
    return None if rows and all(notes.resigns(row.text) for row in rows) else Finding(Cause.NO_GAMES_COLUMN)


class Reading(Reader):
    """The list's people, its rows without one, and its questions."""

    def __init__(self, layout: Layout, answers: Mapping[str, str]) -> None:
        self.skipped = {row.number: cause for row in layout.sheet.rows if (cause := reason_to_skip(row, layout))}
        searched = layout.body[: 2 * MAX_PEOPLE] if layout.header else []
        later_headings = {row.number: roles for row in searched if (roles := roles_if_headings(row, layout.facts))}
        self.skipped |= dict.fromkeys(later_headings, Cause.HEADINGS)
        super().__init__(layout, [row for row in layout.body if row.number not in self.skipped], answers)
        if len(self.body) > MAX_PEOPLE:
            raise Unreadable(Cause.TOO_MANY_PEOPLE)
        width = max((row.width for row in layout.header), default=len(layout.roles))
        self._past_the_headings = {column for column in layout.columns(*UNUSED) if column >= width} - layout.chosen
        self.people = [listed for row in self.body for listed in self._read(row)]
        time.place_unread_times(self.people)
        if self.facts.members:
            join_rows(self, self.people)
        own, starts = later_headings and roles_if_headings(layout.header[-1], self.facts), [0, *later_headings]
        for listed in self.people:
            # Below headings with other columns, the consents would come from the wrong ones.
            if (start := starts[bisect(starts, listed.row) - 1]) and later_headings[start] != own:
                listed.problems, listed.verdicts = [Finding(Cause.OTHER_HEADINGS, start)], {}
        self._look_above_the_headings()
        self.titles = [row for row in layout.sheet.rows if self.skipped.get(row.number) == Cause.TITLE]

    @property
    def skipped_rows(self) -> str:
        """The rows without a person, as in "1 (a title), 11–13 (not filled in)"."""
        runs = groupby(enumerate(sorted(self.skipped)), key=lambda item: (item[1] - item[0], self.skipped[item[1]]))
        spans = [([row for _position, row in run], Finding(cause)) for (_offset, cause), run in runs]
        return ", ".join(f"{rows[0]}{f'–{rows[-1]}' if rows[1:] else ''} ({why})" for rows, why in spans)

    def _read(self, row: Row) -> list[ListedPerson]:
        people = people_in(self, row)
        for cells, listed in people:
            decision = self.answers.get(f"{Topic.ROW}:{listed.key}", "")
            listed.decision = decision if decision in Decision.values else ""
            if self._past_the_headings.intersection(row.cells):
                # A separator inside a cell has pushed the others along, perhaps a "yes" into a consent's column.
                listed.problems.append(Finding(Cause.EXTRA_CELLS))
            if not listed.decision:
                listed.problems += [flag for flag in row.flags if flag.cause == Cause.NOT_A_PERSON]
            for column in COLUMNS:
                column.read(cells, listed)
        return [listed for _cells, listed in people]

    def _look_above_the_headings(self) -> None:
        """Sorting a sheet can move its headings down among the people. Any other row there is a title."""
        asked, has_games = dict(self.questions), self.layout.has_games
        for row in self.layout.sheet.rows:
            if row.number < self.layout.last_header_row and row.number not in self.skipped:
                listed = self._read(row)[0]
                is_person = listed.last_name and (has_games or looks_reversed(listed.name) is not None)
                if listed.games and (is_person or (listed.phone and has_games)):
                    listed.problems = [Finding(Cause.ABOVE_HEADINGS)]
                    listed.verdicts = dict.fromkeys(listed.consents, True)
                    self.people.append(listed)
                else:
                    self.skipped[row.number] = Cause.TITLE
        self.questions = asked
