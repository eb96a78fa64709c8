"""The evening as it stands, laid out so that it can be finished with a pen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace as replace_rules

from games.desk.columns import Pairing, pairings
from games.engine.ranking.tie_breaks import TIE_BREAKS
from games.engine.ranking.tie_breaks.results import Results, Turn
from games.engine.stages import rounds_planned
from games.people import PersonRow
from standings.rankings.bracket import Bracket, bracket_sheets
from standings.rankings.columns import valued_tie_breaks
from standings.scoreboard import Scoreboard
from standings.scoring.rows import Classification, GameRow, GeneralRow
from standings.stage_groups import Group, groups_in, quota
from standings.words import state_of
from tournament.models import Game
from tournament.points import Exact, needs_decimals
from tournament.rules import Rules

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


@dataclass
class GameSheet:
    game: Game
    state: str
    # Finished, with no title waiting for a throw: nothing in it will change.
    settled: bool
    open_matches: list[Pairing]
    lines: list[GameLine]
    rules: Rules
    # False for a knock-out.
    has_points: bool
    finals: list[Bracket]
    # In a game in stages each group has a sheet of its own, and the game's has only the points and the places.
    groups: list["GameSheet"] = field(default_factory=list)
    # These are a group's.
    title: str = ""
    rounds_before: int = 0
    going_on: str = ""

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
                range(self.rounds_before + start + 1, self.rounds_before + min(start + most, count) + 1),
                [line._replace(boxes=line.boxes[start : start + most]) for line in self.lines],
            )
            for start in range(0, count or 1, most)
        ]


class GeneralLine(NamedTuple):
    person: PersonRow
    row: GeneralRow
    # Each game, with the person's row in it if they have one.
    games: list[tuple[GameSheet, GameRow | None]]
    decimals: bool


def fallback_sheets(scoreboard: Scoreboard) -> tuple[list[GameSheet], list[GeneralLine]]:
    """A sheet for each game that is not cancelled or empty, and the lines of the general classification."""
    people, standings = scoreboard.state.people, scoreboard.standings
    sheets = {
        position: _game_sheet(scoreboard, position)
        for position, ranking in enumerate(standings.games)
        if ranking.rows and not ranking.cancelled
    }
    decimals = needs_decimals(row.points for row in standings.general.values())
    general = [
        GeneralLine(
            people[number], row, [(sheets[at], standings.games[at].rows.get(number)) for at in sheets], decimals
        )
        for number, row in standings.general.items()
        if people[number].checked_in
    ]
    return list(sheets.values()), general


def _game_sheet(scoreboard: Scoreboard, position: int) -> GameSheet:
    state, ranking = scoreboard.state, scoreboard.standings.games[position]
    groups, in_play = [group for group in groups_in(scoreboard, position) if group.title], state.in_play[position]
    rounds = {} if groups else round_boxes(ranking.results)
    at_boards_first = sorted(state.open_matches, key=lambda match: (not match.board, match.board))
    sheet = GameSheet(
        game=state.games[position],
        state=state_of(scoreboard, position),
        settled=scoreboard.standings.is_settled(Classification(position)),
        open_matches=pairings(state, position, at_boards_first),
        lines=[GameLine(state.people[n], row, rounds.get(n, []), n in in_play) for n, row in ranking.rows.items()],
        rules=state.record.games[position].stage.rules if groups else state.record.games[position].stages[0].rules,
        has_points=scoreboard.has_points(position),
        finals=bracket_sheets(state, position, state.names()),
    )
    return replace(sheet, groups=[_group_sheet(scoreboard, position, sheet, group) for group in groups])


def _group_sheet(scoreboard: Scoreboard, position: int, whole: GameSheet, group: Group) -> GameSheet:
    state, rounds = scoreboard.state, round_boxes(group.results)
    is_thrown_for = any(tie.game == position for tie in scoreboard.standings.dice_needed)
    is_over = scoreboard.standings.games[position].stages[group.stage_index].is_over
    in_play = state.in_play[position]
    return replace(
        whole,
        title=group.title,
        settled=is_over and not (is_thrown_for and group.stage_index == state.record.games[position].reached),
        lines=[GameLine(state.people[n], row, rounds[n], n in in_play) for n, row in group.rows.items()],
        rules=replace_rules(group.stage.rules, general=False),
        rounds_before=group.rounds_before,
        going_on=_going_on(scoreboard, position, group),
    )


def _going_on(scoreboard: Scoreboard, position: int, group: Group) -> str:
    share = quota(scoreboard, position, group.stage_index)
    if share is None:
        return ""
    return " ".join(
        [_("Places that go through: %(count)d.") % {"count": share.each[group.number]}, share.spare_in_words]
    )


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
