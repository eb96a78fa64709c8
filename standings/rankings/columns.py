"""The columns of a ranking of players after the name: their headings, and each row's cells."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.ranking.tie_breaks import TIE_BREAKS
from standings.scoreboard import Scoreboard
from standings.scored_game import ScoredGame
from tournament.models import Game
from tournament.points import needs_decimals
from tournament.rules import Rules
from tournament.web.point_fields import points_text
from tournament.web.templatetags import icon


class Column(NamedTuple):
    short: str
    label: str = ""
    explained: str = ""
    # In the general classification, a game's column is headed by its icon.
    game: Game | None = None


class Columns(NamedTuple):
    headings: list[Column]
    # Blank for a knock-out, which has no points.
    total_heading: str
    # These two are given a start number.
    cells: Callable[[int], Iterable[str]]
    total: Callable[[int], str]


def general_columns(scoreboard: Scoreboard) -> Columns:
    """One for each game."""
    general, rankings = scoreboard.standings.general, scoreboard.standings.games
    decimals = [needs_decimals(row.score for row in ranking.rows.values()) for ranking in rankings]
    total_decimals = needs_decimals(row.points for row in general.values())

    def cells(player: int) -> Iterator[str]:
        for at, ranking in enumerate(rankings):
            if (own := ranking.rows.get(player)) and own.takes_part:
                yield _cell(points_text(own.score, decimals[at]), won=own.won, dropped=at in general[player].dropped)
            else:
                yield _cell("·")

    headings = [Column(game.label, game.label, game=game) for game in scoreboard.state.games]
    return Columns(headings, _("Pts"), cells, lambda player: points_text(general[player].points, total_decimals))


def game_columns(game: ScoredGame) -> Columns:
    """The total is what the game brings to the general classification, or else its own points."""
    rules, rows, valued = game.played.stage.rules, game.ranking.rows, valued_tie_breaks(game.tie_break_rules)
    headings = list(map(tie_break_column, valued))
    values = [{player: row.tie_breaks[name] for player, row in rows.items()} for name in valued]
    if pays_places := rules.general and rules.general_place_points is not None:
        if game.has_points:
            headings.insert(0, Column(_("Pts"), _("Points")))
            values.insert(0, {player: row.points for player, row in rows.items()})
        headings.append(Column(_("For place"), _("Points for the place")))
        values.append({player: row.place_points or 0 for player, row in rows.items()})
    if has_bonus := rules.general and (rules.winner_bonus or (game.has_points and not pays_places)):
        headings.append(Column(_("Bonus")))
    decimals = [needs_decimals(column.values()) for column in values]
    total_decimals = needs_decimals(row.score for row in rows.values())

    def cells(player: int) -> Iterator[str]:
        yield from map(_cell, map(points_text, (column[player] for column in values), decimals))
        if has_bonus:
            yield _cell(f"+{rows[player].bonus}", won=True) if rows[player].won else _cell("")

    if not (game.has_points or pays_places):
        return Columns(headings, "", cells, lambda _player: "")
    heading = _("Total") if rules.general else _("Pts")
    return Columns(headings, heading, cells, lambda player: points_text(rows[player].score, total_decimals))


def chosen_tie_breaks(game: ScoredGame) -> list[Column]:
    """The tie-breaks in order, if the game has chosen its own. The rulebook's are in the rules in brief."""
    rules = game.tie_break_rules
    return list(map(tie_break_column, rules.tie_break_names)) if rules and rules.tie_breaks is not None else []


def valued_tie_breaks(rules: Rules | None) -> list[str]:
    """The names of the game's tie-breaks that give each player a value, and so have a column."""
    return [name for name in rules.tie_break_names if TIE_BREAKS[name].values] if rules else []


def tie_break_column(name: str) -> Column:
    tie_break = TIE_BREAKS[name]
    short = pgettext("how many", "Wins") if name == "round_wins" else _(tie_break.short)
    return Column(short if tie_break.values else "", _(tie_break.label), _(tie_break.explained))


@lru_cache(maxsize=4096)
def _cell(value: str, *, won: bool = False, dropped: bool = False) -> str:
    shown = format_html("<s>{}</s>", value) if dropped else value
    return format_html("<td>{}{}</td>", shown, icon("cup") if won else "")
