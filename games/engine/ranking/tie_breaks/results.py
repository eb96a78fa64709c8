"""One game's rounds, player by player, as tie-breaks, cards, cross-tables and printouts read them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.engine.facts import GameRecord, Match
from games.engine.ranking.tally import Tally, counted_rounds, match_points, tally
from tournament.points import Exact, exact
from tournament.rules import Rules


class Turn(NamedTuple):
    """One player's round."""

    # None for a bye or a missed round.
    match: Match | None
    paid: Exact
    # Not in the draw, which includes a requested bye.
    missed: bool = False
    # They asked to sit it out.
    requested: bool = False
    # The round is partial, and they are still to be drawn in it.
    undrawn: bool = False

    @property
    def points(self) -> Exact | None:
        """What it paid, or None while its match is open or still to be drawn."""
        return None if self.undrawn or (self.match and self.match.is_open) else self.paid


@dataclass(frozen=True)
class Results:
    game: GameRecord
    # Everyone meets everyone, so an unplayed match needs no allowance: a forfeit counts as played.
    fixed_opponents: bool

    @property
    def rules(self) -> Rules:
        """Those of its first stage, which is all that a group has."""
        return self.game.stages[0].rules

    @cached_property
    def tallies(self) -> dict[int, Tally]:
        return tally(self.game)

    @cached_property
    def turns(self) -> dict[int, list[Turn]]:
        """Each player's, one for every round drawn."""
        turns: dict[int, list[Turn]] = {player: [] for player in self.game.players}
        for round_, rules in counted_rounds(self.game):
            drawn = {p: Turn(m, match_points(m, p, rules)) for m in round_.matches for p in m.players}
            drawn |= dict.fromkeys(round_.byes, Turn(None, exact(rules.bye)))
            for player, points in round_.requested_byes.items():
                drawn.setdefault(player, Turn(None, exact(points), missed=True, requested=True))
            for player, own in turns.items():
                own.append(drawn.get(player) or Turn(None, 0, missed=not round_.partial, undrawn=round_.partial))
        return turns

    def decided(self, player: int) -> Iterator[Match]:
        return (turn.match for turn in self.turns[player] if turn.match and not turn.match.is_open)

    def counts_as_played(self, match: Match) -> bool:
        return match.is_played or (self.fixed_opponents and not match.is_open)
