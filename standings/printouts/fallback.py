"""The evening as it stands, laid out so that it can be finished with a pen."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine.formats import format_of
from games.engine.ranking.tie_breaks import TIE_BREAKS
from games.engine.ranking.tie_breaks.results import Results, Turn
from games.engine.stages import rounds_planned
from games.models import stages_of
from games.people import PersonRow
from games.setup.stage_words import dealing_by_hand, entering
from games.setup.words import in_stage
from games.sheets import pairings
from games.words import game_state
from standings.rankings.bracket import bracket_sheets
from standings.rankings.columns import valued_tie_breaks
from standings.rankings.lines import throw_lines
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scored_game import Group, ScoredGame
from standings.scoring.rows import GameRow, GeneralRow
from standings.words import tie_in_words, title_of
from tournament.models import Event, Game
from tournament.points import Exact, needs_decimals
from tournament.web.access import StaffRequest, for_desk

# More rounds than this go on to another ranking, so that their boxes stay large enough for a pen.
_MOST_ROUNDS_ACROSS = 10


class RoundBox(NamedTuple):
    """One player's round. It is empty until the round is drawn."""

    # None while it is still to be played.
    points: Exact | None = None
    opponents: Sequence[int] = ()
    is_bye: bool = False
    won: bool = False
    # Only where the draw says who does.
    starts: bool = False
    # Only where scores are recorded.
    score: Exact | None = None


class GameLine(NamedTuple):
    person: PersonRow
    row: GameRow
    boxes: list[RoundBox]
    in_play: bool


class GameSheet:
    """In a game in stages each `group` has a sheet of its own, and the game's has only the points and the places."""

    def __init__(self, scoreboard: Scoreboard, game: ScoredGame, group: Group | None = None) -> None:
        state, played = scoreboard.state, game.played
        self.game, self.state, self.has_points = game.stored, game_state(played), game.has_points
        self.groups = [GameSheet(scoreboard, game, one) for one in game.groups if game.is_split and not group]
        self._rounds_before = group.rounds_before if group else 0
        if group:
            self.going_on = ""
            self.title, self.rules = group.title, replace(group.stage.rules, general=False)
            is_thrown_for = any(tie.game == game.position for tie in scoreboard.standings.dice_needed)
            is_over = game.ranking.stages[group.stage_index].is_over
            self.settled = is_over and not (is_thrown_for and group.stage_index == played.reached)
            if share := game.quota(group.stage_index):
                direct = _("Places that go through: %(count)d.") % {"count": share.each[group.number]}
                self.going_on = f"{direct} {share.spare_in_words}"
        else:
            self.rules = played.stage.rules if self.groups else played.stages[0].rules
            # Finished, with no title waiting for a throw: nothing in it will change.
            self.settled = scoreboard.standings.is_settled(game.of)
            at_boards_first = sorted(state.open_matches, key=lambda match: (not match.board, match.board))
            self.open_matches = pairings(state, game.position, at_boards_first)
            self.finals = bracket_sheets(state, game.position, state.names())
        own = group or game.ranking
        boxes = {} if self.groups else round_boxes(own.results)
        self.lines = [
            GameLine(state.people[n], row, boxes.get(n, []), n in game.in_play) for n, row in own.rows.items()
        ]

    @property
    def tie_breaks(self) -> list[str]:
        """The headings of the tie-breaks that have a value, in the order of each row's."""
        names = valued_tie_breaks(self.rules) if self.has_points and not self.groups else ()
        return [_("Round wins") if n == "round_wins" else _(TIE_BREAKS[n].short) for n in names]

    @cached_property
    def decimals(self) -> bool:
        """For all the sheet's sums, which are added to one another by hand."""
        rows = [line.row for line in self.lines]
        return needs_decimals(value for row in rows for value in (row.points, row.score, *row.tie_breaks.values()))

    @cached_property
    def box_decimals(self) -> bool:
        return needs_decimals(box.points or 0 for line in self.lines for box in line.boxes)

    @property
    def parts(self) -> list[tuple[range, list[GameLine]]]:
        """The ranking in as many parts as its rounds need: their numbers, and the lines with those rounds alone."""
        count = len(self.lines[0].boxes)
        most = _MOST_ROUNDS_ACROSS // 2 if self.rules.has_long_results else _MOST_ROUNDS_ACROSS
        return [
            (
                range(self._rounds_before + start + 1, self._rounds_before + min(start + most, count) + 1),
                [line._replace(boxes=line.boxes[start : start + most]) for line in self.lines],
            )
            for start in range(0, count or 1, most)
        ]


def round_boxes(results: Results) -> dict[int, list[RoundBox]]:
    """For each player, every round that the game has had or will have, but not its finals."""

    def box(player: int, turn: Turn) -> RoundBox:
        if (match := turn.match) is None:
            return RoundBox(turn.points, is_bye=not (turn.missed or turn.undrawn))
        starts = results.rules.says_who_starts and match.players[0] == player
        score = match.score(player) if match.scores and match.came(player) else None
        return RoundBox(turn.points, match.opponents(player), won=match.won(player), starts=starts, score=score)

    to_come = [RoundBox()] * (rounds_planned(results.game) - len(results.game.rounds))
    return {player: [box(player, turn) for turn in turns] + to_come for player, turns in results.turns.items()}


class _GeneralLine(NamedTuple):
    person: PersonRow
    row: GeneralRow
    # Each game, with the person's row in it if they have one.
    games: list[tuple[GameSheet, GameRow | None]]
    decimals: bool


@for_desk
def fallback_sheet(request: StaffRequest, event: Event) -> HttpResponse:
    scoreboard = read_scoreboard(event)
    people, names, rows = scoreboard.state.people, scoreboard.state.names(), scoreboard.standings.general
    games = [game for game in scoreboard.games if game.ranking.rows and not game.ranking.cancelled]
    sheets, decimals = [GameSheet(scoreboard, game) for game in games], needs_decimals(r.points for r in rows.values())
    columns = [(sheet, game.ranking.rows) for sheet, game in zip(sheets, games, strict=True)]
    general = [
        _GeneralLine(people[n], row, [(sheet, own.get(n)) for sheet, own in columns], decimals)
        for n, row in rows.items()
        if people[n].checked_in
    ]
    context = {
        "games": [sheet.game for sheet in sheets],
        "sheets": sheets,
        "general": general,
        "has_points": any(sheet.has_points for sheet in sheets),
        "methods": drawing_by_hand(sheet.game for sheet in sheets),
        "open_duels": [sheet for sheet in sheets if sheet.open_matches and not sheet.rules.at_tables],
        "open_tables": [sheet for sheet in sheets if sheet.open_matches and sheet.rules.at_tables],
        "needed": [tie_in_words(scoreboard, tie, names) for tie in scoreboard.standings.dice_needed],
        "throws": [
            (title_of(scoreboard, of), line)
            for of in scoreboard.standings.classifications
            for line in throw_lines(scoreboard, of, names)
            if line.counts
        ],
    }
    return render(request, "standings/printouts/fallback_sheet.html", context)


def drawing_by_hand(games: Iterable[Game]) -> list[tuple[str, tuple[str, ...]]]:
    """The names of games that are drawn alike, and the steps. The names are blank if that is all of them."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for game in games:
        alike.setdefault(tuple(_steps(game)), []).append(game.label)
    return [(", ".join(names) if len(alike) > 1 else "", steps) for steps, names in alike.items()]


def _steps(game: Game) -> Iterator[str]:
    stages, before = stages_of(game), None
    for index, stage in enumerate(stages):
        rules = stage.rules
        steps = [*dealing_by_hand(rules, before, has_seeded=bool(game.seeded)), *format_of(rules).by_hand(rules, _)]
        if len(game.stage_settings) > 1:
            first, *others = *entering(rules, before, follows_players=bool(game.going_on)), *steps
            steps = [in_stage(index, first), *others]
        yield from steps
        before = rules
