"""Each group's ranking with its line for going through, ready for a page."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.stage_order import per_match
from standings.rankings.columns import Column, tie_break_column, valued_tie_breaks
from standings.rankings.place_notes import PlaceNotes
from standings.scoreboard import Scoreboard
from standings.scored_game import Fate, Group, ScoredGame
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


class StageTables:
    """The groups of one stage of rounds."""

    def __init__(self, game: ScoredGame, index: int, notes: PlaceNotes, names: Names, cards: str) -> None:
        self._game, self._index, self._notes, self._names, self._cards = game, index, notes, names, cards
        self._ranked, self._rules = game.ranking.stages[index], game.played.stages[index].rules
        self._groups = [group for group in game.groups if group.stage_index == index]
        self._quota = game.quota(index)
        self._counted = game.with_a_claim(index + 1) if self._quota else set()
        # Marked only once the stage is over. Until then the line says where one needs to be.
        through = {player for player, fate in game.fates.items() if fate is Fate.THROUGH}
        self._through = self._ranked.through if index < game.played.reached else through
        self.number, self.is_over = index + 1, self._ranked.is_over
        self.tie_breaks = list(map(tie_break_column, self._rules.tie_break_names))

    @cached_property
    def tables(self) -> list[GroupTable]:
        """Its groups, and then the best of those next in line."""
        tables = [self._group_table(group) for group in self._groups]
        if all(group.has_results for group in self._groups) and (players := self._game.next_in_line(self._index)):
            tables.append(self._table_across(players))
        return tables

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

    def _table_across(self, players: list[int]) -> GroupTable:
        assert self._quota
        group_of = {player: group for group in self._groups for player in group.rows}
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
            player: (in_the_stage.index(place) + 1, self._notes.tie(player, thrown[player], self._index))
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
                name=self._names[player],
                values=own,
                cells=cells,
                note=note,
                address=self._cards and f"{self._cards}{player}/",
                through=player in self._through,
                is_above_the_line=player == last,
            )
            for (player, (place, note)), own, cells in zip(places.items(), values, _as_text(values), strict=True)
        ]

    @property
    def legend(self) -> str:
        """Who goes through."""
        if self._quota is None:
            return ""
        if self._quota.is_everyone:
            return _("Everyone goes on to the next stage.")
        return " ".join([_("Those above the line go through."), self._quota.spare_in_words]).strip()


def stage_tables(scoreboard: Scoreboard, game: ScoredGame, names: Names, cards: str = "") -> list[StageTables]:
    """Those of each stage of rounds that is drawn, the earliest first. None where the game's ranking says it all."""
    drawn = sorted({group.stage_index for group in game.groups if game.is_split})
    return [StageTables(game, index, PlaceNotes(scoreboard, game.of), names, cards) for index in drawn]


def _as_text(rows: Sequence[Sequence[Exact | str]]) -> list[list[str]]:
    """A column that has a fraction has decimals throughout."""
    decimals = [needs_decimals(v for v in column if not isinstance(v, str)) for column in zip(*rows, strict=True)]
    return [
        [v if isinstance(v, str) else points_text(v, in_decimals) for v, in_decimals in zip(row, decimals, strict=True)]
        for row in rows
    ]
