"""A game's finals, laid out for `standings/rankings/bracket.html`: a column for each stage, a box for each match."""

from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.formats.bracket import Slot
from games.state import EventState, MatchRow
from games.words import match_note
from standings.words import Names
from tournament.models import Game
from tournament.web.point_fields import points_text

# The last part of a bracket in parts begins with the quarter-finals.
_CLOSING_STAGES = 3
# Sixteen players fill an upright A4 sheet.
_STAGES_ON_A_SHEET = 4


class _Entrant(NamedTuple):
    # Both are blank for someone not known yet.
    number: str = ""
    name: str = ""
    # The place at a table, and the score where scores are kept.
    result: str = ""
    # Goes on to the next stage, or won the last.
    won: bool = False
    lost: bool = False
    # Who it will be, such as "loser of no. 7".
    awaited: str = ""


class _Box(NamedTuple):
    entrants: list[_Entrant]
    # Such as "board 3", "walkover" or "free pass".
    note: str = ""
    # None until its players are known, and for a free pass.
    match: MatchRow | None = None
    # By this the losers' bracket says who drops where.
    number: int = 0


class _Stage(NamedTuple):
    name: str
    # One with no entrants is a gap, left by free passes.
    boxes: list[_Box]

    @property
    def has_players(self) -> bool:
        return any(entrant.name for box in self.boxes for entrant in box.entrants)


class Bracket(NamedTuple):
    game: Game
    stages: list[_Stage]
    at_tables: bool
    # One match under the final: for third place, or the second final.
    below: _Stage | None = None
    # Which side this is, of a bracket that has two.
    title: str = ""
    lower: "Bracket | None" = None

    @property
    def sides(self) -> list["Bracket"]:
        return [self._replace(lower=None), self.lower] if self.lower else [self]

    @property
    def in_order_of_play(self) -> list[_Stage]:
        """The stages of both sides and the match below, for a list."""
        *earlier, final = self.stages
        below = [self.below] if self.below else []
        return [*earlier, *self.lower.stages, final, *below] if self.lower else [*earlier, *below, final]

    @property
    def columns(self) -> list[tuple[_Stage, bool]]:
        """Each stage, and whether the next has as many matches, so that its winners go straight on."""
        after = [len(stage.boxes) for stage in self.stages[1:]]
        return [(stage, len(stage.boxes) == count) for stage, count in zip(self.stages, [*after, 0], strict=True)]

    def parts(self, most_stages: int, *, to_fill_in: bool = False) -> list["Bracket"]:
        """Cuts it into brackets small enough for a screen or a sheet, the earlier stages first.

        Those with nobody in them yet are left out. `to_fill_in` keeps the last, and all of one with two sides.
        """
        if self.lower:
            return [part for side in self.sides for part in side.parts(most_stages, to_fill_in=to_fill_in)]
        found, start = [], 0
        while len(self.stages) - start > most_stages:
            stages = self.stages[start : start + most_stages]
            count = ceil(len(stages[0].boxes) / 2 ** (most_stages - 1))
            found += [
                self._replace(stages=[_share(stage, index, count) for stage in stages], below=None)
                for index in range(count)
            ]
            start += most_stages
        start = max(0, min(start, len(self.stages) - min(most_stages, _CLOSING_STAGES)))
        end = self._replace(stages=self.stages[start:])
        return [
            part
            for part in [*found, end]
            if any(stage.has_players for stage in part.stages) or (to_fill_in and (self.title or part is end))
        ]


def _share(stage: _Stage, index: int, count: int) -> _Stage:
    size = len(stage.boxes) // count
    return stage._replace(boxes=stage.boxes[index * size : (index + 1) * size])


def bracket(state: EventState, position: int, names: Names) -> Bracket | None:
    """Lays out a game's finals. None until they are drawn, and for finals that have no match."""
    game = state.record.games[position]
    if not (finals := state.brackets[position]) or not finals.slots:
        return None
    rows = {(row.round, frozenset(row.facts.players)): row for row in state.matches if row.game == position}

    def box(slot: Slot) -> _Box:
        going_on = slot.order[: slot.sends]
        # A table's players are not in any order of their own, so they stand by place.
        players = slot.order if slot.order and slot.match and slot.match.is_table else slot.players
        entrants = [
            _Entrant(str(p), names[p], _result(slot, p), p in going_on, bool(slot.order) and p not in going_on)
            if p
            else _Entrant(awaited=finals.awaited_at(slot, line, _))
            for line, p in enumerate(players)
        ]
        if note := finals.note_on(slot, _):
            return _Box(entrants, note)
        row = rows.get((game.rounds_before + slot.round, frozenset(filter(None, players)))) if slot.match else None
        return _Box(entrants, match_note(row) if row and row.begun else "", row, slot.number)

    def stage(slots: list[Slot]) -> _Stage:
        by_line = {slot.line: box(slot) for slot in slots if slot.lines}
        boxes = [by_line.get(line, _Box([])) for line in range(slots[0].lines)] or list(map(box, slots))
        return _Stage(finals.name_of(slots[0], _), boxes)

    sides: dict[str, list[_Stage]] = {}
    for slots in finals.steps:
        if not finals.is_below(slots[0]):
            sides.setdefault(finals.side_of(slots[0], _), []).append(stage(slots))
    below = next((stage([slot]) for slot in finals.slots if finals.is_below(slot)), None)
    stored, at_tables = state.games[position], game.stage.rules.at_tables
    upper, *lower = (Bracket(stored, stages, at_tables, title=title) for title, stages in sides.items())
    return upper._replace(below=below, lower=next(iter(lower), None))


def bracket_sheets(state: EventState, position: int, names: Names) -> list[Bracket]:
    """A bracket for each sheet, with room to fill in the closing stages. Empty until the finals are drawn."""
    whole = bracket(state, position, names)
    return whole.parts(_STAGES_ON_A_SHEET, to_fill_in=True) if whole else []


def _result(slot: Slot, player: int) -> str:
    match = slot.match
    if match is None or match.is_open:
        return ""
    score = points_text(match.score(player)) if match.scores else ""
    if match.places is None:
        return score
    if player not in match.places:
        return "–"
    return f"{match.places[player]}. ({score})" if score else f"{match.places[player]}."
