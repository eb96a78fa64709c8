"""Each group's ranking with its line for going through, ready for a page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.stage_order import per_match
from standings.rankings.columns import Column, tie_break_column, valued_tie_breaks
from standings.rankings.place_notes import PlaceNotes
from standings.scoreboard import Scoreboard
from standings.scoring.rows import Classification
from standings.stage_groups import Fate, Group, fates, groups_in, is_split, next_in_line, quota
from standings.words import Names
from tournament.points import Exact, needs_decimals
from tournament.web.point_fields import points_text


class GroupLine(NamedTuple):
    player: int
    place: int | None
    name: str
    # One for each of the table's columns: as values, and as text.
    values: Sequence[Exact | str]
    cells: list[str]
    note: str
    address: str
    through: bool
    # The line for going through is drawn under it.
    is_above_the_line: bool


class GroupTable(NamedTuple):
    title: str
    columns: list[Column]
    lines: list[GroupLine]
    # None for the table that compares players across the groups.
    group: Group | None = None


class StageTables(NamedTuple):
    number: int
    is_over: bool
    # Its groups, and then the best of those next in line.
    tables: list[GroupTable]
    # Who goes through.
    legend: str
    tie_breaks: list[Column]


def stage_tables(scoreboard: Scoreboard, position: int, names: Names, cards: str = "") -> list[StageTables]:
    """Those of each stage of rounds that is drawn, the earliest first. None where the game's ranking says it all."""
    groups = groups_in(scoreboard, position) if is_split(scoreboard.record.games[position]) else []
    return [
        _Layout(scoreboard, position, index, [one for one in groups if one.stage_index == index], names, cards).tables()
        for index in sorted({group.stage_index for group in groups})
    ]


@dataclass
class _Layout:
    scoreboard: Scoreboard
    position: int
    index: int
    groups: list[Group]
    names: Names
    cards: str

    def __post_init__(self) -> None:
        self._ranked = self.scoreboard.standings.games[self.position].stages[self.index]
        self._rules = self.groups[0].stage.rules
        self._quota = quota(self.scoreboard, self.position, self.index)
        self._notes = PlaceNotes(self.scoreboard, Classification(self.position))

    def tables(self) -> StageTables:
        tables = [self._group_table(group) for group in self.groups]
        if all(group.has_results for group in self.groups) and self._next_in_line:
            tables.append(self._table_across())
        tie_breaks = list(map(tie_break_column, self._rules.tie_break_names))
        return StageTables(self.index + 1, self._ranked.is_over, tables, self._legend(), tie_breaks)

    @cached_property
    def _next_in_line(self) -> list[int]:
        return next_in_line(self.scoreboard, self.position, self.index)

    @cached_property
    def _counted(self) -> set[int]:
        return self.scoreboard.with_a_claim(self.position, self.index + 1) if self._quota else set()

    @cached_property
    def _through(self) -> set[int]:
        """Marked only once the stage is over. Until then the line says where one needs to be."""
        if self.index < self.scoreboard.record.games[self.position].reached:
            return self._ranked.through
        return {player for player, fate in fates(self.scoreboard, self.position).items() if fate is Fate.THROUGH}

    def _group_table(self, group: Group) -> GroupTable:
        valued, rows = valued_tie_breaks(self._rules), group.rows
        columns = [Column(_("Matches")), *map(tie_break_column, valued), Column(_("Pts"), _("Points"))]
        values = [
            [len(list(group.results.decided(player))), *(row.tie_breaks[name] for name in valued), row.points]
            for player, row in rows.items()
        ]
        direct = self._quota.each[group.number] if self._quota else 0
        places = {player: (group.place_shown(row), self._notes.in_group(group, row)) for player, row in rows.items()}
        return GroupTable(group.title, columns, self._lines(places, values, direct), group)

    def _table_across(self) -> GroupTable:
        assert self._quota
        players = self._next_in_line
        group_of = {player: group for group in self.groups for player in group.rows}
        columns = [Column(_("Pts / match"), _("Points per match"))]
        if self._rules.scores:
            columns += [
                Column(_("Diff. / match"), _("Score difference per match")),
                Column(_("Score / match"), _("Score per match")),
            ]
        values = [[group_of[p].letter, *per_match(group_of[p].results, p)[: len(columns)]] for p in players]
        placings = {player: placing for placing in self._ranked.places for player in placing.players}
        in_the_stage = [placings[player].place for player in players]
        # The columns explain every place but one that a throw decided.
        thrown = {player: placings[player].parting if placings[player].throws else None for player in players}
        places: dict[int, tuple[int | None, str]] = {
            player: (in_the_stage.index(place) + 1, self._notes.tie(player, thrown[player], self.index))
            for player, place in zip(players, in_the_stage, strict=True)
        }
        title = _("Place %(place)d, across the groups") % {"place": max(self._quota.each) + 1}
        return GroupTable(title, [Column(_("Group")), *columns], self._lines(places, values, self._quota.spare))

    def _lines(
        self, places: dict[int, tuple[int | None, str]], values: Sequence[Sequence[Exact | str]], going_on: int
    ) -> list[GroupLine]:
        """`places` has each player's place and note. The line is under the first `going_on`, or a best third."""
        above = self._through.union([player for player in places if player in self._counted][:going_on])
        has_line = self._quota and not self._quota.is_everyone
        last = next((player for player in reversed(places) if player in above and has_line), None)
        return [
            GroupLine(
                player=player,
                place=place,
                name=self.names[player],
                values=own,
                cells=cells,
                note=note,
                address=self.cards and f"{self.cards}{player}/",
                through=player in self._through,
                is_above_the_line=player == last,
            )
            for (player, (place, note)), own, cells in zip(places.items(), values, _as_text(values), strict=True)
        ]

    def _legend(self) -> str:
        if self._quota is None:
            return ""
        if self._quota.is_everyone:
            return _("Everyone goes on to the next stage.")
        return " ".join([_("Those above the line go through."), self._quota.spare_in_words]).strip()


def _as_text(rows: Sequence[Sequence[Exact | str]]) -> list[list[str]]:
    """A column that has a fraction has decimals throughout."""
    decimals = [needs_decimals(v for v in column if not isinstance(v, str)) for column in zip(*rows, strict=True)]
    return [
        [v if isinstance(v, str) else points_text(v, in_decimals) for v, in_decimals in zip(row, decimals, strict=True)]
        for row in rows
    ]
