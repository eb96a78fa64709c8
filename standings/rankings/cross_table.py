"""A game's cross-table: a grid of everyone against everyone for all-play-all, and otherwise round by round.

Players are in the ranking's order, and opponents go by their start numbers. Finals are left to the bracket.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.facts import Match
from games.engine.ranking.tie_breaks.results import Turn
from games.outcomes import scores_text
from standings.scored_game import Group, ScoredGame
from standings.scoring.rows import Row
from standings.words import Names
from tournament.models import Game
from tournament.points import Exact, needs_decimals
from tournament.rules import Rules
from tournament.web.point_fields import points_text
from tournament.web.templatetags import beside

_STARTS, _SECOND, _OPEN = "○", "●", "…"


class _Cell(NamedTuple):
    # The points that it paid. In a grid, a pair that meets twice has both results.
    result: str = ""
    # Whom it was against, with the side, the scores or the place.
    detail: str = ""
    # In a grid: where a player's row meets their own column.
    is_own: bool = False

    @property
    def text(self) -> str:
        """All of it on one line, as for a spreadsheet."""
        return "×" if self.is_own else f"{self.result} ({self.detail})" if self.detail else self.result


class _PlayerLine(NamedTuple):
    number: str
    place: str
    name: str
    cells: list[_Cell]
    points: str


class CrossTable(NamedTuple):
    game: Game
    is_grid: bool
    # One for each cell of a line: start numbers in a grid, and otherwise the rounds' numbers.
    headings: list[str]
    lines: list[_PlayerLine]
    # How to read it.
    legend: str
    group: Group


def cross_tables(game: ScoredGame, names: Names) -> list[CrossTable]:
    """Lays out a game's rounds, group by group. A game that is not begun has none, nor has a knock-out."""
    return [_cross_table(game.stored, group, names) for group in game.groups if group.results.game.scored_rounds]


def _cross_table(game: Game, group: Group, names: Names) -> CrossTable:
    rules, is_grid, turns = group.stage.rules, group.results.fixed_opponents, group.results.turns
    rows = [row for number, row in group.rows.items() if number in names]
    decimals = needs_decimals(
        [*(row.points for row in rows), *(turn.paid for row in rows for turn in turns[row.player])]
    )

    def cells(player: int) -> list[_Cell]:
        if is_grid:
            return [_grid_cell(player, row.player, turns[player], rules, decimals) for row in rows]
        return [_round_cell(player, turn, rules, decimals) for turn in turns[player]]

    def line(row: Row) -> _PlayerLine:
        place, points = str(group.place_shown(row) or "–"), points_text(row.points, decimals)
        # The start number has a column of its own.
        name = beside(names[row.player], row.player)
        return _PlayerLine(str(row.player), place, name, cells(row.player), points)

    lines = list(map(line, rows))
    headings = [line.number for line in lines] if is_grid else list(map(str, group.round_numbers))
    return CrossTable(game, is_grid, headings, lines, _legend(game, rules, is_grid), group)


def grid_in_short(group: Group, players: list[int], *, with_scores: bool) -> list[list[str]]:
    """An all-play-all's results with one short text in each box: the scores, or else the points."""

    def box(player: int, opponent: int) -> str:
        return " ".join(
            scores_text(match, player) if match.scores and with_scores else points_text(paid)
            for match, paid in _meetings(group.results.turns[player], opponent)
            if not match.is_open
        )

    return [["×" if player == opponent else box(player, opponent) for opponent in players] for player in players]


def _meetings(turns: list[Turn], opponent: int) -> list[tuple[Match, Exact]]:
    """Each match against them, and what it paid."""
    return [(turn.match, turn.paid) for turn in turns if turn.match and opponent in turn.match.players]


def _grid_cell(player: int, opponent: int, turns: list[Turn], rules: Rules, decimals: bool) -> _Cell:
    if player == opponent:
        return _Cell(is_own=True)
    met = _meetings(turns, opponent)
    results = [_OPEN if match.is_open else points_text(paid, decimals) for match, paid in met]
    details = [" ".join(_particulars(player, match, rules)) for match, _paid in met]
    return _Cell(" ".join(results), ", ".join(filter(None, details)))


def _round_cell(player: int, turn: Turn, rules: Rules, decimals: bool) -> _Cell:
    match, paid = turn.match, points_text(turn.paid, decimals)
    if match is None:
        if turn.undrawn:
            return _Cell()
        if turn.requested:
            return _Cell(paid, _("sat out"))
        return _Cell("–") if turn.missed else _Cell(paid, _("bye"))
    opponents = ", ".join(map(str, match.opponents(player)))
    detail = " ".join([opponents, *_particulars(player, match, rules)])
    return _Cell(_OPEN if match.is_open else paid, detail)


def _particulars(player: int, match: Match, rules: Rules) -> list[str]:
    found = [_STARTS if match.players[0] == player else _SECOND] if rules.sides else []
    if match.is_open:
        return found
    if not (match.came(player) if match.is_table else match.is_played):
        return [*found, pgettext("short for a walkover", "w/o")]
    if match.places:
        return [f"[{match.places[player]}.]"]
    if match.scores:
        found.append(scores_text(match, player))
    return found


def _legend(game: Game, rules: Rules, is_grid: bool) -> str:
    if is_grid:
        parts = [_("Each box gives the points won against the player whose start number heads the column.")]
    elif rules.at_tables:
        parts = [_("Each round gives the points won, the start numbers of the others at the table, and [the place].")]
    else:
        parts = [_("Each round gives the points won, and the opponent's start number.")]
    if rules.sides and game.has_colours:
        parts.append(_("%(first)s white, %(second)s black.") % {"first": _STARTS, "second": _SECOND})
    elif rules.sides:
        parts.append(_("%(first)s started, %(second)s moved second.") % {"first": _STARTS, "second": _SECOND})
    return " ".join([*parts, _("w/o is a walkover.")])
