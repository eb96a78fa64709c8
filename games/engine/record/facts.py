"""The event record: the sporting facts of one event, frozen, with people as start numbers."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Annotated, Any, Literal, Protocol, cast

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import asdict

from tournament.limits import MAX_FILE_BYTES, MAX_NAME_LENGTH, MAX_SCORE
from tournament.rules import NO_SETTINGS, RULE_NAMES, RULEBOOK, GameSettings, Halves, Rules

# The format of a record that needs no newer one.
FORMAT = 1
NEWEST_FORMAT = 2

Number = Annotated[int, Meta(ge=1, le=999_999_999)]
Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
How = Literal["played", "dice", "referee", "walkover", "both_absent", "draw"]
ThrowHow = Literal["dice", "play_off"]
_Score = Annotated[int, Meta(ge=-MAX_SCORE, le=MAX_SCORE)]

PLAYED: frozenset[How] = frozenset({"played", "dice", "referee", "draw"})


class Player(Struct, frozen=True, omit_defaults=True):
    number: Number
    first_name: Name = ""
    last_name: Name = ""
    exempt: bool = False
    disqualified: bool = False
    categories: tuple[Name, ...] = ()
    team: Name | None = None


class Match(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A duel, which has `a` and `b`, or a table, which has `seats`. Readers ask for `players` and `is_table`."""

    a: Number = 0
    b: Number = 0
    winner: Number | None = None
    how: How | None = None
    seats: tuple[Number, ...] = field(default=(), name="players")
    # A table's result: the place of each who came.
    places: dict[int, int] | None = None
    scores: dict[int, _Score] | None = None
    third_place: bool = False

    def __hash__(self) -> int:
        return hash((self.a, self.b, self.winner, self.how, self.seats))

    @property
    def is_open(self) -> bool:
        return self.winner is None and self.how is None and self.places is None

    @property
    def is_table(self) -> bool:
        return bool(self.seats)

    @property
    def pair(self) -> tuple[int, int]:
        return (self.a, self.b) if self.a < self.b else (self.b, self.a)

    @property
    def players(self) -> tuple[int, ...]:
        """Everyone in the match. The first starts, where the draw says who does."""
        return self.seats or (self.a, self.b)

    @property
    def is_played(self) -> bool:
        """It has a result, and at least two came."""
        if self.seats:
            return len(self.places or ()) > 1
        return self.how in PLAYED or (self.winner is not None and self.how is None)

    def opponents(self, player: int) -> list[int]:
        return [other for other in self.players if other != player]

    def came(self, player: int) -> bool:
        """Whether the player turned up, which is False until there is a result."""
        return player in (self.places or ()) if self.seats else self.winner == player or self.is_played

    def won(self, player: int) -> bool:
        """Whether the player won. At a table, a shared first place is a win too."""
        return self.winner == player or (self.places is not None and self.places.get(player) == 1)

    def score(self, player: int) -> int:
        return self.scores.get(player, 0) if self.scores else 0


class Round(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    matches: tuple[Match, ...] = ()
    bye: Number | None = None
    # Those who sit this round out, with the points that they get.
    requested_byes: dict[int, Halves] = {}

    def __hash__(self) -> int:
        return hash((self.matches, self.bye))

    @property
    def players(self) -> list[int]:
        paired = [player for match in self.matches for player in match.players]
        return paired if self.bye is None else [*paired, self.bye]


class Finals(Struct, frozen=True, forbid_unknown_fields=True):
    # The best first.
    seeds: tuple[Number, ...]
    # Each lists the matches whose players are known.
    rounds: tuple[Round, ...] = ()


class Throw(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    how: ThrowHow = "dice"
    scores: dict[int, int]
    category: Name | None = None


class GameRecord(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    players: tuple[Number, ...]
    withdrawn: tuple[Number, ...] = ()
    ended: bool = False
    rounds: tuple[Round, ...] = ()
    throws: tuple[Throw, ...] = ()
    settings: GameSettings = field(default=NO_SETTINGS, name="rules")
    # The only category that may play it.
    category: Name | None = None
    finals: Finals | None = None

    @property
    def cancelled(self) -> bool:
        return self.ended and not self.rounds

    @property
    def begun(self) -> bool:
        return bool(self.rounds) or self.finals is not None

    @property
    def all_rounds(self) -> tuple[Round, ...]:
        """The rounds, and then those of the finals."""
        return self.rounds + self.finals.rounds if self.finals else self.rounds

    def open_matches(self) -> Iterator[Match]:
        return (match for round_ in self.all_rounds for match in round_.matches if match.is_open)

    def undrawn_rounds(self, rules: Rules) -> int:
        """How many rounds are still to be drawn, without the finals. `rules` may be the event's or the game's."""
        return _formats().undrawn_rounds(self, rules.with_settings(self.settings))

    def is_finished(self, rules: Rules) -> bool:
        return _formats().is_finished(self, rules.with_settings(self.settings))


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    event: Annotated[str, Meta(max_length=2 * MAX_NAME_LENGTH)]
    seed: str | None = None
    rules: Rules = RULEBOOK
    categories: tuple[Name, ...] = ()
    players: tuple[Player, ...]
    games: tuple[GameRecord, ...]
    throws: tuple[Throw, ...] = ()

    @property
    def lot_seed(self) -> str:
        return self.event if self.seed is None else self.seed

    @property
    def begun(self) -> bool:
        return any(game.begun for game in self.games)

    def rules_of(self, game: GameRecord) -> Rules:
        return self.rules.with_settings(game.settings)

    def in_play(self, game: GameRecord) -> list[int]:
        """Those whom the game's next draw would take."""
        out = {player.number for player in self.players if player.disqualified}.union(game.withdrawn)
        return sorted(number for number in game.players if number not in out)

    def beyond_format_1(self) -> Iterator[str]:
        """The place of each setting that format 1 cannot hold. Any result that it cannot hold needs one of them."""
        yield from (f"rules.{name}" for name, value in asdict(self.rules).items() if not fits_format_1(name, value))
        if self.categories:
            yield "categories"
        yield from (f"player {player.number}, team" for player in self.players if player.team is not None)
        for game in self.games:
            if game.settings != NO_SETTINGS:
                yield f"game {game.name!r}, rules"
            if any(round_.requested_byes for round_ in game.rounds):
                yield f"game {game.name!r}, requested_byes"

    @property
    def least_format(self) -> int:
        return NEWEST_FORMAT if any(self.beyond_format_1()) else FORMAT


def fits_format_1(setting: str, value: object) -> bool:
    if setting in RULE_NAMES:
        return isinstance(value, int) or value in ("swiss", "lots")
    return bool(value == getattr(RULEBOOK, setting))


class _Formats(Protocol):
    def undrawn_rounds(self, game: GameRecord, rules: Rules) -> int: ...
    def is_finished(self, game: GameRecord, rules: Rules) -> bool: ...
    def game_faults(self, game: GameRecord, rules: Rules) -> Iterator[str]: ...
    def applies(self, setting: str, rules: Rules) -> bool: ...


@cache
def _formats() -> _Formats:
    """The package `games.engine.formats`, which belongs to a higher app. This app reaches it only through here."""
    return cast("_Formats", import_module("games.engine.formats"))


def to_json(document: object) -> str:
    """The document as JSON: indented, unless that would make it too large to be read again."""
    compact = msgspec.json.encode(_as_written(document) if isinstance(document, Record) else document)
    indented = msgspec.json.format(compact, indent=1)
    return (indented if len(indented) < MAX_FILE_BYTES else compact).decode()


def _as_written(record: Record) -> dict[str, Any]:
    """The record as JSON values, without the keys of format 2 that say nothing: readers of format 1 refuse them."""

    def drop_empty(part: dict[str, Any], *keys: str) -> None:
        for key in keys:
            if not part[key]:
                del part[key]

    written: dict[str, Any] = msgspec.to_builtins(record)
    written["format"] = max(record.format, record.least_format)
    written["rules"] = {
        name: value
        for name, value in written["rules"].items()
        if name in RULE_NAMES or getattr(record.rules, name) != getattr(RULEBOOK, name)
    }
    drop_empty(written, "categories")
    throws = list(written["throws"])
    for game in written["games"]:
        throws += game["throws"]
        for round_ in game["rounds"]:
            drop_empty(round_, "requested_byes")
        for round_ in game["finals"]["rounds"] if game["finals"] else ():
            drop_empty(round_, "bye", "requested_byes")
        drop_empty(game, "rules", "category", "finals")
    for throw in throws:
        drop_empty(throw, "category")
    return written
