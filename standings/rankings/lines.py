"""A classification's rows, ready for a page. `names` decides who is listed, and how they are shown."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from standings import words
from standings.models import Throw
from standings.rankings.columns import Column, GameColumns, GeneralColumns, chosen_tie_breaks
from standings.rankings.group_tables import StageTables, stage_tables
from standings.rankings.place_notes import PlaceNotes
from standings.scoreboard import Scoreboard
from standings.scoring.rows import TEAMS, Classification, GameRow, Row, TeamRow
from standings.stage_groups import is_split
from standings.words import Names
from tournament.models import Game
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


@dataclass
class Ranking:
    of: Classification
    # None for the general classification, its categories and the teams.
    game: Game | None
    key: str
    title: str
    state: str
    # A sentence on how the points are made up.
    legend: str
    lines: list[RankingLine]
    throws: list[ThrowLine]
    # The headings of each line's cells, and of its points.
    columns: list[Column]
    total: str
    # The tie-breaks that need explaining, in the order in which they apply.
    tie_breaks: list[Column]
    # Why the finalists are not the best of the rounds, where they are not.
    late_change: str
    # The groups of a game in stages, the earliest stage first.
    stages: list[StageTables]
    # The stage whose groups are being played, or have just been. It tells more than the game's ranking does.
    leading: StageTables | None


def ranking_of(
    scoreboard: Scoreboard, of: Classification, names: Names, cards: str = "", *, hidden: Collection[int]
) -> Ranking:
    """Lays out a classification. `cards` is the address under which each player has a page.

    A category or a team would help to tell who someone `hidden` is, so there they have no number and no points.
    """
    unnamed = hidden if of.category else ()
    if of.teams:
        listed = {scoreboard.state.people[number].team for number in names}
        lines = [_team_line(scoreboard, row, names, hidden) for row in scoreboard.standings.teams if row.name in listed]
        headings, total = [], _("Pts")
    else:
        columns = GeneralColumns(scoreboard) if of.game is None else GameColumns(scoreboard, of.game)
        lines = list(_player_lines(scoreboard, of, columns, names, cards, unnamed))
        headings, total = columns.headings, columns.total_heading
    stages, leading = [], None
    if of.game is not None and not of.category:
        stages, reached = stage_tables(scoreboard, of.game, names, cards), scoreboard.record.games[of.game].reached
        if not scoreboard.standings.games[of.game].finished:
            leading = next((stage for stage in stages if stage.number == reached + 1), None)
    return Ranking(
        of=of,
        game=None if of.game is None else scoreboard.state.games[of.game],
        key=words.key_of(scoreboard, of),
        title=words.title_of(scoreboard, of),
        state=words.state_of(scoreboard, of.game),
        legend=_legend(scoreboard, of),
        lines=lines,
        throws=throw_lines(scoreboard, of, {**names, **dict.fromkeys(unnamed, _("name hidden"))}),
        columns=headings,
        total=total,
        tie_breaks=[] if of.game is None else chosen_tie_breaks(scoreboard, of.game),
        late_change="" if of.game is None or of.category else words.overtaking_in_words(scoreboard, of.game, names),
        stages=stages,
        leading=leading,
    )


def all_rankings(scoreboard: Scoreboard, names: Names, cards: str = "", *, hidden: Collection[int]) -> list[Ranking]:
    return [ranking_of(scoreboard, of, names, cards, hidden=hidden) for of in scoreboard.standings.classifications]


def _player_lines(
    scoreboard: Scoreboard,
    of: Classification,
    columns: GeneralColumns | GameColumns,
    names: Names,
    cards: str,
    unnamed: Collection[int],
) -> Iterator[RankingLine]:
    notes = PlaceNotes(scoreboard, of)
    for number, row in scoreboard.standings.rows(of).items():
        if number not in names:
            continue
        place, honoured = str(scoreboard.place_shown(of, row) or "–"), _is_honoured(scoreboard, of, row)
        if number in unnamed:
            blanks = SafeString("<td></td>" * len(columns.headings))
            yield RankingLine("", place, _("name hidden"), blanks, columns.total_heading and "·", "", honoured, "")
        else:
            cells, points, address = columns.cells(row), columns.total(row), f"{cards}{number}/"
            yield RankingLine(str(number), place, names[number], cells, points, notes.note(row), honoured, address)


def _is_honoured(scoreboard: Scoreboard, of: Classification, row: Row | TeamRow) -> bool:
    standings = scoreboard.standings
    if isinstance(row, GameRow) and standings.has_general:
        return row.won
    if of.game is not None and is_split(scoreboard.record.games[of.game]) and not standings.games[of.game].finished:
        return False
    has_earned_it = bool(row.points) or (of.game is not None and standings.games[of.game].finished)
    place = scoreboard.place_shown(of, row)
    return has_earned_it and place is not None and place <= scoreboard.prizes.size(of)


def _team_line(scoreboard: Scoreboard, row: TeamRow, names: Names, hidden: Collection[int]) -> RankingLine:
    counted = list(row.members)[: row.counted]
    named = [number for number in counted if number in names and number not in hidden]
    members = [f"{names[number]}:\N{NO-BREAK SPACE}{points_text(row.members[number])}" for number in named]
    members += [_("name hidden")] * (len(counted) - len(named))
    teams, note = scoreboard.standings.teams, ""
    if row.place is None:
        note = _("no member has a place")
    elif any(rival.points == row.points and rival.place not in (None, row.place) for rival in teams):
        note = _("parted by the best members' points")
    place, name = str(scoreboard.place_shown(TEAMS, row) or "–"), words.team_name(scoreboard, row.name, hidden)
    points = points_text(row.points, needs_decimals(team.points for team in teams))
    return RankingLine(
        "", place, name, SafeString(), points, note, _is_honoured(scoreboard, TEAMS, row), "", tuple(members)
    )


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


def _legend(scoreboard: Scoreboard, of: Classification) -> str:
    rules = scoreboard.record.rules
    if of.teams and rules.team_counted:
        return _("A team's points are those of its best members. Members who count: %(count)d.") % {
            "count": rules.team_counted
        }
    if of.teams:
        return _("A team's points are those of all its members who have a place.")
    if not rules.general or rules.general_place_points is None:
        return ""
    return _("Places in a game give these points in the general classification: %(points)s.") % {
        "points": " – ".join(map(points_text, rules.general_place_points))
    }
