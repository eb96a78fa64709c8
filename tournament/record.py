"""The event record: the sporting facts of one event, frozen, with people as start numbers."""

from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tournament.limits import MAX_NAME_LENGTH
from tournament.rules import RULEBOOK, Rules

FORMAT = 1

Number = Annotated[int, Meta(ge=1, le=999_999_999)]
Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
How = Literal["played", "dice", "referee", "walkover", "both_absent"]
ThrowHow = Literal["dice", "play_off"]

PLAYED: frozenset[How] = frozenset({"played", "dice", "referee"})


class Player(Struct, frozen=True, omit_defaults=True):
    number: Number
    first_name: Name = ""
    last_name: Name = ""
    exempt: bool = False
    disqualified: bool = False


class Match(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    a: Number
    b: Number
    winner: Number | None = None
    how: How | None = None

    @property
    def is_open(self) -> bool:
        return self.winner is None and self.how is None

    @property
    def pair(self) -> tuple[int, int]:
        return (self.a, self.b) if self.a < self.b else (self.b, self.a)


class Round(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    matches: tuple[Match, ...] = ()
    bye: Number | None = None

    @property
    def players(self) -> list[int]:
        paired = [player for match in self.matches for player in (match.a, match.b)]
        return paired if self.bye is None else [*paired, self.bye]


class Throw(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    how: ThrowHow = "dice"
    scores: dict[int, int]


class GameRecord(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    players: tuple[Number, ...]
    withdrawn: tuple[Number, ...] = ()
    ended: bool = False
    rounds: tuple[Round, ...] = ()
    throws: tuple[Throw, ...] = ()

    @property
    def cancelled(self) -> bool:
        return self.ended and not self.rounds

    def open_matches(self) -> Iterator[Match]:
        return (match for round_ in self.rounds for match in round_.matches if match.is_open)

    def undrawn_rounds(self, rules: Rules) -> int:
        return 0 if self.ended else rules.rounds - len(self.rounds)

    def is_finished(self, rules: Rules) -> bool:
        return not self.undrawn_rounds(rules) and next(self.open_matches(), None) is None


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    event: Annotated[str, Meta(max_length=2 * MAX_NAME_LENGTH)]
    seed: str | None = None
    rules: Rules = RULEBOOK
    players: tuple[Player, ...]
    games: tuple[GameRecord, ...]
    throws: tuple[Throw, ...] = ()

    @property
    def lot_seed(self) -> str:
        return self.event if self.seed is None else self.seed

    @property
    def begun(self) -> bool:
        return any(game.rounds for game in self.games)

    def in_play(self, game: GameRecord) -> list[int]:
        """Those whom the game's next draw would take."""
        out = {player.number for player in self.players if player.disqualified}.union(game.withdrawn)
        return sorted(number for number in game.players if number not in out)


def to_json(document: object) -> str:
    return msgspec.json.format(msgspec.json.encode(document), indent=1).decode()
