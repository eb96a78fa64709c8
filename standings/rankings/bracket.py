"""A game's finals, laid out for `standings/rankings/bracket.html`: a column for each stage, a box for each match."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.formats.bracket import Slot
from games.engine.stages import bracket_of
from games.state import EventState, MatchRow
from games.words import match_note
from standings.words import Names
from tournament.models import Game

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


class _Box(NamedTuple):
    entrants: list[_Entrant]
    # Such as "board 3", "walkover" or "free pass".
    note: str = ""
    # None until its players are known, and for a free pass.
    match: MatchRow | None = None


class _Stage(NamedTuple):
    name: str
    boxes: list[_Box]

    @property
    def has_players(self) -> bool:
        return any(entrant.name for box in self.boxes for entrant in box.entrants)


class Bracket(NamedTuple):
    game: Game
    stages: list[_Stage]
    at_tables: bool
    third_place: _Box | None = None

    def parts(self, most_stages: int, *, keep_the_end: bool = False) -> list["Bracket"]:
        """Cuts it into brackets small enough for a screen or a sheet, the earlier stages first.

        Those with nobody in them yet are left out, but for the last with `keep_the_end`.
        """
        found, start = [], 0
        while len(self.stages) - start > most_stages:
            stages = self.stages[start : start + most_stages]
            count = len(stages[-1].boxes)
            found += [
                self._replace(stages=[_share(stage, index, count) for stage in stages], third_place=None)
                for index in range(count)
            ]
            start += most_stages
        start = max(0, min(start, len(self.stages) - min(most_stages, _CLOSING_STAGES)))
        end = self._replace(stages=self.stages[start:])
        return [part for part in [*found, end] if part.stages[0].has_players or (keep_the_end and part is end)]


def _share(stage: _Stage, index: int, count: int) -> _Stage:
    size = len(stage.boxes) // count
    return stage._replace(boxes=stage.boxes[index * size : (index + 1) * size])


def bracket(state: EventState, position: int, names: Names) -> Bracket | None:
    """Lays out a game's finals. None until they are drawn, and for finals that have no match."""
    game, rules = state.record.games[position], state.rules[position]
    if not (finals := bracket_of(game)) or not finals.slots:
        return None
    rows = {(row.round, frozenset(row.facts.players)): row for row in state.matches if row.game == position}

    def box(slot: Slot) -> _Box:
        going_on = slot.order[: slot.sends]
        # A table's players are not in any order of their own, so they stand by place.
        players = slot.order if slot.order and slot.match and slot.match.is_table else slot.players
        entrants = [
            _Entrant(str(p), names[p], _result(slot, p), p in going_on, bool(slot.order) and p not in going_on)
            if p
            else _Entrant()
            for p in players
        ]
        if len(players) == 1:
            return _Box(entrants, _("free pass"))
        row = rows.get((game.rounds_before + slot.round, frozenset(filter(None, players)))) if slot.match else None
        return _Box(entrants, match_note(row) if row and row.begun else "", row)

    stages = [
        _Stage(
            finals.round_name(number, _),
            [box(slot) for slot in finals.slots if slot.round == number and not slot.third_place],
        )
        for number in range(1, finals.rounds + 1)
    ]
    third_place = next((box(slot) for slot in finals.slots if slot.third_place), None)
    return Bracket(state.games[position], stages, rules.at_tables, third_place)


def bracket_sheets(state: EventState, position: int, names: Names) -> list[Bracket]:
    """A bracket for each sheet, with room to fill in the closing stages. Empty until the finals are drawn."""
    whole = bracket(state, position, names)
    return whole.parts(_STAGES_ON_A_SHEET, keep_the_end=True) if whole else []


def _result(slot: Slot, player: int) -> str:
    match = slot.match
    if match is None or match.is_open:
        return ""
    score = str(match.score(player)) if match.scores else ""
    if match.places is None:
        return score
    if player not in match.places:
        return "–"
    return f"{match.places[player]}. ({score})" if score else f"{match.places[player]}."
