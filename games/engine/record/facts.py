"""The event record: the sporting facts of one event, frozen, with people as start numbers."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import Annotated, Literal, Protocol, cast

from msgspec import Meta, Struct
from msgspec.structs import asdict

from tournament.limits import MAX_NAME_LENGTH
from tournament.rules import NO_SETTINGS, RULE_NAMES, RULEBOOK, GameSettings, Rules

# The format of a record that needs no newer one.
FORMAT = 1
NEWEST_FORMAT = 2

Number = Annotated[int, Meta(ge=1, le=999_999_999)]
Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
How = Literal["played", "dice", "referee", "walkover", "both_absent", "draw"]
ThrowHow = Literal["dice", "play_off"]

PLAYED: frozenset[How] = frozenset({"played", "dice", "referee", "draw"})


class Player(Struct, frozen=True, omit_defaults=True):
    number: Number
    first_name: Name = ""
    last_name: Name = ""
    exempt: bool = False
    disqualified: bool = False
    categories: tuple[Name, ...] = ()
    team: Name | None = None


class Match(Struct, frozen=True, gc=False):
    """A duel, which ends with a `winner` or a `how`, or a table, which ends with `places`."""

    # The first starts, where the draw says who does.
    players: tuple[int, ...]
    winner: int | None = None
    how: How | None = None
    # The place of each who came.
    places: dict[int, int] | None = None
    scores: dict[int, int] | None = None
    third_place: bool = False
    is_table: bool = False

    def __hash__(self) -> int:
        return hash((self.players, self.winner, self.how))

    @property
    def is_open(self) -> bool:
        return self.winner is None and self.how is None and self.places is None

    @property
    def pair(self) -> tuple[int, int]:
        """A duel's players, the lower number first."""
        one, other = self.players
        return (one, other) if one < other else (other, one)

    @property
    def is_played(self) -> bool:
        """It has a result, and at least two came."""
        if self.places:
            return len(self.places) > 1
        return self.how in PLAYED or (self.winner is not None and self.how is None)

    def opponents(self, player: int) -> list[int]:
        return [other for other in self.players if other != player]

    def came(self, player: int) -> bool:
        """Whether the player turned up, which is False until there is a result."""
        return player in self.places if self.places else self.winner == player or self.is_played

    def won(self, player: int) -> bool:
        """Whether the player won. At a table, a shared first place is a win too."""
        return self.winner == player or (self.places is not None and self.places.get(player) == 1)

    def score(self, player: int) -> int:
        return self.scores.get(player, 0) if self.scores else 0


class Round(Struct, frozen=True, gc=False):
    matches: tuple[Match, ...] = ()
    bye: int | None = None
    # Those who sit this round out, with the points that they get.
    requested_byes: dict[int, float] = {}

    def __hash__(self) -> int:
        return hash((self.matches, self.bye))

    @property
    def players(self) -> list[int]:
        paired = [player for match in self.matches for player in match.players]
        return paired if self.bye is None else [*paired, self.bye]


class Finals(Struct, frozen=True):
    # The best first.
    seeds: tuple[int, ...]
    # Each lists the matches whose players are known.
    rounds: tuple[Round, ...] = ()


class Throw(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    how: ThrowHow = "dice"
    scores: dict[int, int]
    category: Name | None = None


class GameRecord(Struct, frozen=True):
    name: str
    players: tuple[int, ...]
    withdrawn: tuple[int, ...] = ()
    ended: bool = False
    rounds: tuple[Round, ...] = ()
    throws: tuple[Throw, ...] = ()
    settings: GameSettings = NO_SETTINGS
    # The only category that may play it.
    category: str | None = None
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
    event: str
    seed: str | None = None
    rules: Rules = RULEBOOK
    categories: tuple[str, ...] = ()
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


@cache
def _formats() -> _Formats:
    """The package `games.engine.formats`, which belongs to a higher app. This app reaches it only through here."""
    return cast("_Formats", import_module("games.engine.formats"))
