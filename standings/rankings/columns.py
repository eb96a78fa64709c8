"""The columns of a ranking of players after the name: their headings, and each row's cells."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.ranking.tie_breaks import TIE_BREAKS
from standings.scoreboard import Scoreboard
from standings.scoring.rows import GameRow, Row
from standings.stage_groups import is_split
from tournament.models import Game
from tournament.points import Exact, needs_decimals
from tournament.rules import Rules
from tournament.web.point_fields import points_text
from tournament.web.templatetags import icon


class Column(NamedTuple):
    short: str
    label: str = ""
    explained: str = ""
    # In the general classification, a game's column is headed by its icon.
    game: Game | None = None


class GeneralColumns:
    """The general classification's columns: one for each game."""

    def __init__(self, scoreboard: Scoreboard) -> None:
        self._standings = standings = scoreboard.standings
        self._decimals = [needs_decimals(row.score for row in game.rows.values()) for game in standings.games]
        self._total_decimals = needs_decimals(row.points for row in standings.general.values())
        self.headings = [Column(game.label, game.label, game=game) for game in scoreboard.state.games]
        self.total_heading = _("Pts")

    def cells(self, row: Row) -> SafeString:
        dropped = self._standings.general[row.player].dropped
        results = [ranking.rows.get(row.player) for ranking in self._standings.games]
        return mark_safe(
            "".join(
                _cell(points_text(own.score, self._decimals[position]), won=own.won, dropped=position in dropped)
                if own and own.takes_part
                else _cell("·")
                for position, own in enumerate(results)
            )
        )

    def total(self, row: Row) -> str:
        return points_text(row.points, self._total_decimals)


class GameColumns:
    """A game's columns. The total is what it brings to the general classification, or else its own points."""

    def __init__(self, scoreboard: Scoreboard, position: int) -> None:
        self._rules = rules = scoreboard.state.rules[position]
        self._has_points = scoreboard.has_points(position)
        self._pays_places = rules.general and rules.general_place_points is not None
        self._has_bonus = rules.general and (bool(rules.winner_bonus) or (self._has_points and not self._pays_places))
        deciding = tie_break_rules(scoreboard, position)
        self._valued = valued_tie_breaks(deciding) if deciding else []
        rows = scoreboard.standings.games[position].rows.values()
        self._decimals = [needs_decimals(column) for column in zip(*map(self._values, rows), strict=True)]
        self._total_decimals = needs_decimals(row.score for row in rows)

    @property
    def headings(self) -> list[Column]:
        columns = [tie_break_column(name) for name in self._valued]
        if self._pays_places:
            points = [Column(_("Pts"), _("Points"))] if self._has_points else []
            columns = [*points, *columns, Column(_("For place"), _("Points for the place"))]
        return [*columns, Column(_("Bonus"))] if self._has_bonus else columns

    @property
    def total_heading(self) -> str:
        """The last column's heading. Blank for a knock-out, which has no points."""
        if not (self._has_points or self._pays_places):
            return ""
        return _("Total") if self._rules.general else _("Pts")

    def _values(self, row: GameRow) -> list[Exact]:
        values = [row.tie_breaks[name] for name in self._valued]
        if self._pays_places:
            values = [*([row.points] if self._has_points else []), *values, row.place_points or 0]
        return values

    def cells(self, row: Row) -> SafeString:
        assert isinstance(row, GameRow)
        cells = [_cell(text) for text in map(points_text, self._values(row), self._decimals)]
        if self._has_bonus:
            cells.append(_cell(f"+{row.bonus}", won=True) if row.won else _cell(""))
        return mark_safe("".join(cells))

    def total(self, row: Row) -> str:
        assert isinstance(row, GameRow)
        return points_text(row.score, self._total_decimals) if self._has_points or self._pays_places else ""


def chosen_tie_breaks(scoreboard: Scoreboard, position: int) -> list[Column]:
    """The tie-breaks in order, if the game has chosen its own. The rulebook's are in the rules in brief."""
    rules = tie_break_rules(scoreboard, position)
    if rules is None or rules.tie_breaks is None:
        return []
    return [tie_break_column(name) for name in rules.tie_break_names]


def tie_break_rules(scoreboard: Scoreboard, position: int) -> Rules | None:
    """The rules whose tie-breaks order the game's ranking. None for a knock-out, and where only its groups have any."""
    game = scoreboard.record.games[position]
    return game.stages[0].rules if scoreboard.has_points(position) and not is_split(game) else None


def valued_tie_breaks(rules: Rules) -> list[str]:
    """The names of the game's tie-breaks that give each player a value, and so have a column."""
    return [name for name in rules.tie_break_names if TIE_BREAKS[name].values]


def tie_break_column(name: str) -> Column:
    tie_break = TIE_BREAKS[name]
    short = pgettext("how many", "Wins") if name == "round_wins" else _(tie_break.short)
    return Column(short if tie_break.values else "", _(tie_break.label), _(tie_break.explained))


@lru_cache(maxsize=4096)
def _cell(value: str, *, won: bool = False, dropped: bool = False) -> str:
    shown = format_html("<s>{}</s>", value) if dropped else value
    return format_html("<td>{}{}</td>", shown, icon("cup") if won else "")
