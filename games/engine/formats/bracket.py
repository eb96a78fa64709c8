"""The course of a bracket of any shape, as its seeds and results have made it."""

from collections.abc import Callable
from typing import NamedTuple

from games.engine.facts import Match, Stage
from tournament.untranslated import Translate

# More progress than any round gives.
STILL_IN = 1000


class Slot(NamedTuple):
    """A match of the bracket, whether or not its players are known."""

    round: int
    # From the top of the bracket down, with None for someone not known yet. A lone player has a free pass.
    players: tuple[int | None, ...]
    # None until its players are known, and for a free pass. The better seed is first while it is undrawn.
    match: Match | None = None
    # It has its players, and is not in the record yet.
    undrawn: bool = False
    third_place: bool = False
    # Once it is decided: its players, the best first.
    order: tuple[int, ...] = ()
    # How many of them go on, or win.
    sends: int = 1


class Course(NamedTuple):
    slots: list[Slot]
    rounds: int
    # How far the bracket has taken each player, present or not: 1 or more, and higher is better.
    progress: dict[int, int]
    # What a round is called, by how many come after it.
    naming: Callable[[int, Translate], str]

    def round_name(self, number: int, _: Translate, *, third_place: bool = False) -> str:
        return _("match for third place") if third_place else self.naming(max(0, self.rounds - number), _)

    @property
    def is_over(self) -> bool:
        return all(slot.order for slot in self.slots)

    @property
    def absentees(self) -> set[int]:
        """Those who have a decided match, and came to none."""
        decided = [slot.match for slot in self.slots if slot.match and slot.order]
        came = {player for match in decided for player in match.players if match.came(player)}
        return {player for match in decided for player in match.players} - came

    @property
    def awaited(self) -> set[int]:
        """Those who have a match to come."""
        return {player for slot in self.slots if not slot.order for player in slot.players if player}


class Recorded:
    """The stage's recorded matches, looked up by round and players."""

    def __init__(self, stage: Stage) -> None:
        self.seeds = stage.seeds or ()
        self.rank = {player: index for index, player in enumerate(self.seeds)}
        self.matches = {
            (number, frozenset(match.players), match.third_place): match
            for number, round_ in enumerate(stage.rounds, 1)
            for match in round_.matches
        }

    def slot(self, number: int, players: tuple[int | None, ...], *, table: bool = False, third: bool = False) -> Slot:
        known = tuple(sorted((player for player in players if player), key=self.rank.__getitem__))
        if len(known) < len(players):
            return Slot(number, players, third_place=third)
        if len(known) == 1:
            return Slot(number, players, order=known)
        match = self.matches.get((number, frozenset(known), third))
        if match is None:
            fresh = Match(known, third_place=third, is_table=table)
            return Slot(number, players, fresh, undrawn=True, third_place=third)
        # Absentees come last, and the better seed goes before anyone level.
        places = match.places or {match.winner or 0: 1}
        order = () if match.is_open else tuple(sorted(known, key=lambda player: places.get(player, STILL_IN)))
        return Slot(number, players, match, third_place=third, order=order)
