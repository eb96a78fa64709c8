"""A season's tables and rules in words, for pages, slides, paper and the workbook alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.formats import has_finals
from standings.models import Season
from standings.seasons.names import team_name
from standings.seasons.reading import Reading, rules_of
from standings.seasons.scoring import Part, Ranking, RankingRow
from tournament.points import Exact, needs_decimals
from tournament.web.point_fields import points_text


class _Line(NamedTuple):
    # For staff's links. None for a team.
    player: int | None
    place: int
    name: str
    # One for each event that counts, None where they missed it; or one for each member of a team.
    parts: Sequence[Part | None]
    total: Exact
    honoured: bool


class ShownRanking(NamedTuple):
    key: str
    title: str
    category: str | None
    teams: bool
    by_event: bool
    lines: list[_Line]

    @property
    def decimals(self) -> bool:
        """For the whole table, since the parts are read across as well as down."""
        parts = (part.value for line in self.lines for part in line.parts if part)
        return needs_decimals([*parts, *(line.total for line in self.lines)])


def shown_tables(reading: Reading, names: Mapping[int, str]) -> list[ShownRanking]:
    return [_shown(reading, table, f"table-{n}", names) for n, table in enumerate(reading.tables, 1) if table.rows]


def _shown(reading: Reading, table: Ranking, key: str, names: Mapping[int, str]) -> ShownRanking:
    by_event = not table.teams or rules_of(reading.season).teams_by_event

    def line(row: RankingRow) -> _Line:
        parts = [row.parts.get(one.number - 1) for one in reading.counted] if by_event else [*row.parts.values()]
        player, name = (None, team_name(reading, row.key)) if isinstance(row.key, str) else (row.key, names[row.key])
        return _Line(player, row.place, name, parts, row.total, row.place <= reading.season.podium)

    title = _("Teams") if table.teams else table.category or _("General classification")
    return ShownRanking(key, title, table.category, table.teams, by_event, list(map(line, table.rows)))


def rules_in_words(reading: Reading) -> list[str]:
    season, rules = reading.season, rules_of(reading.season)
    if season.place_points is None:
        words = [_("The points won in each event are added up.")]
        if any(has_finals(own) for one in reading.events if not one.withheld for own in one.scoreboard.state.rules):
            words.append(_("Finals pay no points, so winning them adds nothing here."))
    else:
        pay = " – ".join(map(points_text, season.place_points))
        words = [_("Places in each event pay, from the first: %(points)s.") % {"points": pay}]
        if rules.category_places and any(table.category for table in reading.tables):
            words.append(_("In a category's table, the place within the category pays."))
    if season.counting == Season.Counting.BEST:
        words.append(_("Best results that count: %(count)d. The rest are struck through.") % {"count": rules.best})
    elif season.counting == Season.Counting.DROP:
        text = _("Worst results that do not count: %(count)d. A missed event goes first; others are struck through.")
        words.append(text % {"count": rules.drop})
    words.append(_("On equal totals the better single results decide, in turn. After that the place is shared."))
    if any(table.teams for table in reading.tables):
        by_event = _("A team's result in an event comes from its members' points there.")
        words.append(by_event if rules.teams_by_event else _("A team adds up its members' totals."))
        if rules.team_counted:
            words.append(_("Best members who count: %(count)d.") % {"count": rules.team_counted})
    return words
