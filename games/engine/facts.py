"""The event record: the sporting facts of one event, frozen, with people as start numbers."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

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


class Stage(Struct, frozen=True):
    """One part of a game, played in one format."""

    rules: Rules
    # Who entered it, the best first. None until then, and in a first stage of rounds, which is open to the whole field.
    seeds: tuple[int, ...] | None = None
    # In a bracket, each lists the matches whose players are known.
    rounds: tuple[Round, ...] = ()

    @property
    def is_seeded(self) -> bool:
        return self.seeds is not None


def stages_for(rules: Rules) -> tuple[Stage, ...]:
    """The stages that a game's rules describe, with nothing drawn. Those with no `finalists` take everyone."""
    if rules.pairing == "knock_out":
        return (Stage(replace(rules, draw=None, finalists=0)),)
    if rules.finalists:
        return Stage(replace(rules, finalists=0)), Stage(replace(rules, pairing="knock_out", draw=None))
    return (Stage(rules),)


class Throw(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    how: ThrowHow = "dice"
    scores: dict[int, int]
    category: Name | None = None


class GameRecord(Struct, frozen=True):
    name: str
    players: tuple[int, ...]
    # Each is drawn once the one before is over. Those still to come are here too.
    stages: tuple[Stage, ...]
    withdrawn: tuple[int, ...] = ()
    ended: bool = False
    throws: tuple[Throw, ...] = ()
    settings: GameSettings = NO_SETTINGS
    # The only category that may play it.
    category: str | None = None

    @property
    def reached(self) -> int:
        """The index of the stage that is being played, or was played last."""
        return sum(stage.is_seeded for stage in self.stages[1:])

    @property
    def stage(self) -> Stage:
        return self.stages[self.reached]

    @property
    def rounds(self) -> tuple[Round, ...]:
        """Those of every stage. A round's number counts on through them."""
        return tuple(round_ for stage in self.stages for round_ in stage.rounds)

    @property
    def rounds_before(self) -> int:
        """How many rounds there were before the present stage."""
        return sum(len(stage.rounds) for stage in self.stages[: self.reached])

    @property
    def scored_rounds(self) -> tuple[Round, ...]:
        """Those that pay points, which come first. A bracket's decide only places."""
        return tuple(round_ for stage in self.stages if not stage.is_seeded for round_ in stage.rounds)

    @property
    def cancelled(self) -> bool:
        return self.ended and not self.scored_rounds

    @property
    def begun(self) -> bool:
        return bool(self.stage.rounds) or self.stage.is_seeded

    def stage_of(self, number: int) -> Stage:
        """The stage that has the round with that number."""
        return [stage for stage in self.stages for _ in stage.rounds][number - 1]

    def open_matches(self) -> Iterator[Match]:
        return (match for round_ in self.rounds for match in round_.matches if match.is_open)

    def with_stage(self, index: int, **changes: object) -> "GameRecord":
        stages = list(self.stages)
        stages[index] = replace(stages[index], **changes)
        return replace(self, stages=tuple(stages))

    def with_rounds(self, rounds: Iterable[Round]) -> "GameRecord":
        """The game with those in place of its `rounds`, one for one."""
        left = iter(rounds)
        return replace(self, stages=tuple(replace(s, rounds=tuple(islice(left, len(s.rounds)))) for s in self.stages))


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
