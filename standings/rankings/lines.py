"""A classification's rows, ready for a page. `names` decides who is listed, and how they are shown."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.words import game_state
from standings import words
from standings.late_changes import overtaking_in_words
from standings.models import Throw
from standings.rankings.columns import chosen_tie_breaks, game_columns, general_columns
from standings.rankings.group_tables import StageTables, stage_tables
from standings.rankings.place_notes import PlaceNotes
from standings.scoreboard import Scoreboard
from standings.scoring.rows import TEAMS, Classification, GameRow, Row, TeamRow
from standings.words import Names
from tournament.points import needs_decimals
from tournament.web.point_fields import points_text


class RankingLine(NamedTuple):
    """One row of a `Ranking`. It is all text, since a template spends most of its time localising numbers."""

    # Blank, like the address, for a team and for someone unnamed.
    number: str
    place: str
    name: str
    cells: SafeString
    # Blank in a ranking that has no points.
    points: str
    note: str
    # On the podium, or a game's winner.
    honoured: bool
    address: str
    # A team's members who count, each with their points.
    members: tuple[str, ...] = ()


class ThrowLine(NamedTuple):
    throw: Throw
    scores: str
    counts: bool
    # Whether it is void or only waits, in words. Blank if it counts.
    why_not: str


class Ranking:
    """A classification, laid out. `cards` is the address under which each player has a page.

    A category or a team would help to tell who someone `hidden` is, so there they have no number and no points.
    """

    def __init__(
        self, scoreboard: Scoreboard, of: Classification, names: Names, cards: str = "", *, hidden: Collection[int]
    ) -> None:
        self._scoreboard, self._names, self._cards, self._hidden = scoreboard, names, cards, hidden
        self.of, self.key, self.title = of, words.key_of(scoreboard, of), words.title_of(scoreboard, of)
        self._game = game = scoreboard.game_of(of)
        self.game = game.stored if game else None
        # None unless it is a game's own ranking, and not a category's under it.
        self.whole_game = whole = None if of.category else game
        self.throws = throw_lines(scoreboard, of, words.names_in(of, names, hidden))
        # The tie-breaks that need explaining, in the order in which they apply.
        self.tie_breaks = chosen_tie_breaks(game) if game else []
        self.late_change = overtaking_in_words(whole, names) if whole else ""
        self.stages = stage_tables(scoreboard, whole, names, cards) if whole else []
        self._columns = game_columns(game) if game else general_columns(scoreboard)
        # The headings of each line's cells, and of its points.
        self.columns, self.total = [] if of.teams else self._columns.headings, self._columns.total_heading

    @property
    def state(self) -> str:
        if self._game:
            return game_state(self._game.played)
        return _("final results") if self._scoreboard.standings.final else _("results so far")

    @property
    def leading(self) -> StageTables | None:
        """The stage whose groups are being played, or have just been. It tells more than the game's ranking does."""
        if not self._game or self._game.ranking.finished:
            return None
        return next((stage for stage in self.stages if stage.number == self._game.played.reached + 1), None)

    @cached_property
    def lines(self) -> list[RankingLine]:
        if not self.of.teams:
            return list(self._player_lines())
        decimals = needs_decimals(team.points for team in self._scoreboard.standings.teams)
        return [self._team_line(row, decimals=decimals) for row in self.teams]

    @property
    def teams(self) -> list[TeamRow]:
        listed = {self._scoreboard.state.people[number].team for number in self._names}
        return [row for row in self._scoreboard.standings.teams if row.name in listed]

    def _player_lines(self) -> Iterator[RankingLine]:
        scoreboard, of, columns = self._scoreboard, self.of, self._columns
        notes, unnamed = PlaceNotes(scoreboard, of), words.unnamed_in(of, self._hidden)
        for number, row in scoreboard.standings.rows(of).items():
            if number not in self._names:
                continue
            place, honoured = str(scoreboard.place_shown(of, row) or "–"), self._is_honoured(row)
            if number in unnamed:
                blanks = SafeString("<td></td>" * len(self.columns))
                yield RankingLine("", place, _("name hidden"), blanks, self.total and "·", "", honoured, "")
            else:
                name, address = self._names[number], f"{self._cards}{number}/"
                cells, points = SafeString("".join(columns.cells(number))), columns.total(number)
                yield RankingLine(str(number), place, name, cells, points, notes.note(row), honoured, address)

    def _is_honoured(self, row: Row | TeamRow) -> bool:
        scoreboard, game = self._scoreboard, self._game
        if isinstance(row, GameRow) and scoreboard.standings.has_general:
            return row.won
        has_earned_it = (game.ranking.finished or (row.points and not game.is_split)) if game else row.points
        place = scoreboard.place_shown(self.of, row)
        return bool(has_earned_it and place and place <= scoreboard.prizes.size(self.of))

    def _team_line(self, row: TeamRow, *, decimals: bool) -> RankingLine:
        scoreboard, names, counted = self._scoreboard, self._names, list(row.members)[: row.counted]
        named = [number for number in counted if number in names and number not in self._hidden]
        members = [f"{names[number]}:\N{NO-BREAK SPACE}{points_text(row.members[number])}" for number in named]
        members += [_("name hidden")] * (len(counted) - len(named))
        teams, note = scoreboard.standings.teams, ""
        if row.place is None:
            note = _("no member has a place")
        elif any(rival.points == row.points and rival.place not in (None, row.place) for rival in teams):
            note = _("parted by the best members' points")
        place, name = (
            str(scoreboard.place_shown(TEAMS, row) or "–"),
            words.team_name(scoreboard, row.name, self._hidden),
        )
        points = points_text(row.points, decimals)
        return RankingLine("", place, name, SafeString(), points, note, self._is_honoured(row), "", tuple(members))

    @property
    def legend(self) -> str:
        """A sentence on how the points are made up."""
        rules = self._scoreboard.record.rules
        if self.of.teams and rules.team_counted:
            sentence = _("A team's points are those of its best members. Members who count: %(count)d.")
            return sentence % {"count": rules.team_counted}
        if self.of.teams:
            return _("A team's points are those of all its members who have a place.")
        if not rules.general or rules.general_place_points is None:
            return ""
        sentence = _("Places in a game give these points in the general classification: %(points)s.")
        return sentence % {"points": " – ".join(map(points_text, rules.general_place_points))}


def all_rankings(scoreboard: Scoreboard, names: Names, cards: str = "", *, hidden: Collection[int]) -> list[Ranking]:
    return [Ranking(scoreboard, of, names, cards, hidden=hidden) for of in scoreboard.standings.classifications]


def throw_lines(scoreboard: Scoreboard, of: Classification, names: Names) -> list[ThrowLine]:
    return [
        ThrowLine(
            throw,
            words.scores_in_words(throw.by_player, names),
            counts=throw in scoreboard.counted_throws,
            why_not=words.why_not_counted(scoreboard, throw),
        )
        for throw in scoreboard.throws
        if scoreboard.classification_of(throw) == of
    ]
