"""The standings in words, ready for a page. `names` decides who is listed, and how they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from standings.evening import Evening
from standings.models import Throw
from standings.scoring import GameRow, GeneralRow, Row, Tie
from tournament.models import Game
from tournament.templatetags import icon

Names = Mapping[int, str]


class Line(NamedTuple):
    """All text: a template spends most of its time localising numbers."""

    number: str
    place: str
    name: str
    cells: SafeString
    points: str
    note: str
    # On the podium, or a game's winner.
    honoured: bool
    address: str


class ThrowLine(NamedTuple):
    throw: Throw
    scores: str
    counts: bool


@dataclass
class Table:
    # None for the general classification.
    game: Game | None
    key: str
    title: str
    state: str
    lines: list[Line]
    throws: list[ThrowLine]


def table(evening: Evening, position: int | None, names: Names, cards: str = "") -> Table:
    """`cards` is the address under which each player has a page."""
    lines = [
        Line(
            number=str(number),
            place=str(row.place or "–"),
            name=names[number],
            cells=_cells(evening, row),
            points=str(row.score if isinstance(row, GameRow) else row.points),
            note=place_note(evening, row),
            honoured=row.won
            if isinstance(row, GameRow)
            else bool(row.place and row.points and row.place <= evening.record.rules.podium),
            address=f"{cards}{number}/",
        )
        for number, row in _rows(evening, position).items()
        if number in names
    ]
    game = None if position is None else evening.play.games[position]
    throws = [
        ThrowLine(throw, scores_in_words(throw.by_player, names), throw in evening.counted_throws)
        for throw in evening.throws
        if throw.game_id == (game and game.pk)
    ]
    key = "general" if position is None else f"game-{position + 1}"
    return Table(game, key, title_of(evening, position), state_of(evening, position), lines, throws)


def _rows(evening: Evening, position: int | None) -> Mapping[int, Row]:
    return evening.standings.general if position is None else evening.standings.games[position].rows


def all_tables(evening: Evening, names: Names, cards: str = "") -> list[Table]:
    return [table(evening, position, names, cards) for position in (None, *range(len(evening.play.games)))]


def title_of(evening: Evening, position: int | None) -> str:
    return _("General classification") if position is None else evening.play.games[position].label


def state_of(evening: Evening, position: int | None) -> str:
    if position is None:
        return _("final results") if evening.standings.final else _("results so far")
    scored, drawn = evening.standings.games[position], len(evening.record.games[position].rounds)
    if scored.finished:
        return _("cancelled") if scored.cancelled else _("finished")
    if not drawn:
        return _("not begun")
    return _("round %(number)d of %(rounds)d") % {"number": drawn, "rounds": evening.record.rules.rounds}


def place_note(evening: Evening, row: Row) -> str:
    """Why the row has no place or no settled one, or which rule parted it from a neighbour on the same points."""
    own_ties = (tie for tie in evening.standings.dice_needed if row.player in tie.players)
    if row.shared and any(_rows(evening, tie.game)[row.player] is row for tie in own_ties):
        return _("a throw will decide")
    if row.place is None:
        if isinstance(row, GeneralRow) and row.games_played < row.games_required:
            counts = {"played": row.games_played, "required": row.games_required}
            return _("not classified: %(played)d of %(required)d games") % counts
        return _("disqualified") if evening.play.people[row.player].disqualified else _("did not play")
    if row.parting is None:
        return ""
    return f"{_rule_names(get_language())[row.parting.rule]} {row.parting.own}:{row.parting.rival}"


@lru_cache
def _rule_names(language: str) -> dict[str, str]:
    return {
        "games_won": _("parted by games won"),
        "round_wins": _("parted by round wins"),
        "opponents_points": _("parted by opponents' points"),
        "dice": _("parted by dice"),
        "play_off": _("parted by a play-off"),
    }


def scores_in_words(scores: Mapping[int, int], names: Names) -> str:
    best_first = sorted(scores, key=lambda player: (-scores[player], player))
    return ", ".join(f"{names.get(player, player)}: {scores[player]}" for player in best_first)


def tie_in_words(evening: Evening, tie: Tie, names: Names) -> str:
    return _("%(table)s, place %(place)d: %(players)s") % {
        "table": title_of(evening, tie.game),
        "place": tie.place,
        "players": ", ".join(names[player] for player in tie.players),
    }


def podium_in_words(evening: Evening) -> str:
    """For staff. Blank early on, while half the field is level at the top."""
    podium = evening.standings.podium
    if len(podium) > evening.record.rules.podium + 3 or not any(row.round_wins for row in podium):
        return ""
    return ", ".join(f"{row.place}.\N{NO-BREAK SPACE}{evening.play.people[row.player].name}" for row in podium)


def _cells(evening: Evening, row: Row) -> SafeString:
    if isinstance(row, GameRow):
        opponents = [row.opponents_points] if evening.record.rules.opponents_points_break_ties else []
        cells = [_cell(value) for value in (row.round_wins, *opponents)]
        return mark_safe("".join(cells) + (_cell(f"+{row.bonus}", won=True) if row.won else _cell("")))
    assert isinstance(row, GeneralRow)
    results = [scored.rows.get(row.player) for scored in evening.standings.games]
    return mark_safe(
        "".join(
            _cell(own.score, won=own.won, dropped=position in row.dropped) if own and own.takes_part else _cell("·")
            for position, own in enumerate(results)
        )
    )


@lru_cache(maxsize=4096)
def _cell(value: int | str, *, won: bool = False, dropped: bool = False) -> str:
    shown = format_html("<s>{}</s>", value) if dropped else value
    return format_html("<td>{}{}</td>", shown, icon("cup") if won else "")
