"""Reading a list's rows into people, with the answers given so far."""

from bisect import bisect
from collections.abc import Mapping
from itertools import groupby

from registration.importing.columns import COLUMNS, time
from registration.importing.columns.base import Reader
from registration.importing.findings import Cause, Finding, Topic, Unreadable
from registration.importing.layout import Layout, Row
from registration.importing.listed import UNUSED, Decision, ListedPerson
from registration.importing.phrases.names import looks_reversed
from registration.importing.reading.blocks import reason_to_skip
from registration.importing.reading.layouts import roles_if_headings
from registration.importing.reading.people import join_rows, people_in
from tournament.limits import MAX_PEOPLE


class Reading(Reader):
    """The list's people, its rows without one, and its questions."""

    def __init__(self, layout: Layout, answers: Mapping[str, str]) -> None:
        self.skipped = {row.number: cause for row in layout.sheet.rows if (cause := reason_to_skip(row, layout))}
        searched = layout.body[: 2 * MAX_PEOPLE] if layout.header else []
        later_headings = {row.number: roles for row in searched if (roles := roles_if_headings(row, layout.facts))}
        self.skipped |= dict.fromkeys(later_headings, Cause.HEADINGS)
        super().__init__(layout, [row for row in layout.body if row.number not in self.skipped], answers)
        if len(self.body) > MAX_PEOPLE:
            raise Unreadable(Cause.TOO_MANY_PEOPLE, MAX_PEOPLE)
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
