"""The course of a bracket of any shape, as its seeds and results have made it."""

from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from games.engine.facts import BracketPart, Match, Stage
from games.engine.ranking.levels import Level
from tournament.untranslated import Translate

# More progress than any round gives.
STILL_IN = 1000
# Less than anyone has who came.
_ABSENT, _NOT_SEEDED = 0, -1


def snake(rank: int, count: int) -> int:
    """Which of so many groups or tables that rank is dealt to: A B C, C B A."""
    lap, at = divmod(rank, count)
    return count - 1 - at if lap % 2 else at


def ranks_by_line(rounds: int) -> list[int]:
    """The seeds' ranks from the top of a bracket of so many rounds, so that the best meet last."""
    ranks = [0]
    for _ in range(rounds):
        ranks = [each for rank in ranks for each in (rank, 2 * len(ranks) - 1 - rank)]
    return ranks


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
    bracket: BracketPart = ""
    # Its round within that bracket. The losers' steps share the stage's rounds with the winners'.
    step: int = 0
    # In the losers' bracket, which lists no free passes: its position from the top, among so many.
    line: int = 0
    lines: int = 0
    # A match whose loser plays on has a number, and the line that they drop to names it.
    number: int = 0
    losers_of: tuple[int, ...] = ()


@dataclass(frozen=True)
class Course:
    """Its words and its drawing suit a single knock-out. A bracket of another shape overrides them."""

    slots: list[Slot]
    rounds: int
    # How far the bracket has taken each player, present or not: 1 or more, and higher is better.
    progress: dict[int, int]

    def name_of(self, slot: Slot, _: Translate) -> str:
        """Such as "semi-final"."""
        if slot.third_place:
            return _("match for third place")
        rounds_to_come = max(0, self.rounds - slot.round)
        names = [_("final"), _("semi-final"), _("quarter-final")]
        if rounds_to_come < len(names):
            return names[rounds_to_come]
        return _("1/%(matches)d-final") % {"matches": 1 << rounds_to_come}

    def side_of(self, slot: Slot, _: Translate) -> str:
        """The title of the side that it is drawn on. Blank where there is only one."""
        return ""

    def is_below(self, slot: Slot) -> bool:
        """Whether it is drawn under the final."""
        return slot.third_place

    def note_on(self, slot: Slot, _: Translate) -> str:
        """Why it is not played, or may not be."""
        return "" if slot.players[1:] else _("free pass")

    def awaited_at(self, slot: Slot, line: int, _: Translate) -> str:
        """Who will come to that line, where no drawn line shows it."""
        return ""

    def round_name(self, number: int, _: Translate, match: Match | None = None) -> str:
        """What that match of the round is called, or else all of them. A round of several steps has only a number."""
        slots = [slot for slot in self.slots if slot.round == number]
        own = [slot for slot in slots if match and slot.match == match] or [s for s in slots if not s.third_place]
        if len({(slot.bracket, slot.step) for slot in own}) > 1:
            return _("bracket round %(number)d") % {"number": number}
        return self.name_of(own[0] if own else Slot(number, ()), _)

    def reorder(self, levels: list[Level]) -> list[Level]:
        """Whoever went further is first. Among those who went equally far, the order of the `levels` holds."""
        progress = self.progress | dict.fromkeys(self.absentees, _ABSENT)
        parts = [
            part
            for level in levels
            for part in level.parted("progress", {p: progress.get(p, _NOT_SEEDED) for p in level.players})
        ]
        progress_first = [part._replace(trail=(part.trail[-1], *part.trail[:-1])) for part in parts]
        return sorted(progress_first, key=lambda level: -level.trail[0][1])

    @property
    def steps(self) -> list[list[Slot]]:
        """The slots of each column of its drawing."""
        return [list(own) for _step, own in groupby(self.slots, attrgetter("bracket", "step", "third_place"))]

    @property
    def free_passes(self) -> list[int]:
        return [player for slot in self.slots if not slot.players[1:] for player in slot.players if player]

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
            (number, frozenset(match.players), match.third_place, match.bracket): match
            for number, round_ in enumerate(stage.rounds, 1)
            for match in round_.matches
        }

    def slot(
        self,
        number: int,
        players: tuple[int | None, ...],
        *,
        table: bool = False,
        third: bool = False,
        bracket: BracketPart = "",
    ) -> Slot:
        known = tuple(sorted((player for player in players if player), key=self.rank.__getitem__))
        slot = Slot(number, players, third_place=third, bracket=bracket, step=number)
        if len(known) < len(players):
            return slot
        if len(known) == 1:
            return slot._replace(order=known)
        match = self.matches.get((number, frozenset(known), third, bracket))
        if match is None:
            fresh = Match(known, third_place=third, is_table=table, bracket=bracket)
            return slot._replace(match=fresh, undrawn=True)
        # Absentees come last, and the better seed goes before anyone level.
        places = match.places or {match.winner or 0: 1}
        order = () if match.is_open else tuple(sorted(known, key=lambda player: places.get(player, STILL_IN)))
        return slot._replace(match=match, order=order)
