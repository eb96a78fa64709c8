"""The event record: the sporting facts of one event, frozen, with people as start numbers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from tournament.limits import MAX_NAME_LENGTH, MAX_POINTS
from tournament.points import Exact, exact
from tournament.rules import NO_SETTINGS, RULE_NAMES, RULEBOOK, GameSettings, Rules, StageSettings

# The format of a record that needs no newer one.
FORMAT = 1
# The first that has a game's own settings, and the first that has stages.
FORMAT_OF_SETTINGS, FORMAT_OF_STAGES = 2, 3
NEWEST_FORMAT = FORMAT_OF_STAGES
PAIRINGS_OF_FORMAT_2 = ("swiss", "lots", "all_play_all", "knock_out")
_TIE_BREAKS_OF_FORMAT_3 = ("mini_table", "best_places")

Number = Annotated[int, Meta(ge=1, le=999_999_999)]
Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
SignedHalves = (
    Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
    | Annotated[float, Meta(ge=-MAX_POINTS, le=MAX_POINTS, multiple_of=0.5)]
)
How = Literal["played", "dice", "referee", "walkover", "both_absent", "draw"]
ThrowHow = Literal["dice", "play_off"]
# The part of a double knock-out that a match is in. Blank for the winners' bracket, and in any other format.
BracketPart = Literal["", "losers", "final"]

PLAYED: frozenset[How] = frozenset({"played", "dice", "referee", "draw"})


class Member(Struct, frozen=True, omit_defaults=True):
    first_name: Name = ""
    last_name: Name = ""


class Player(Struct, frozen=True, omit_defaults=True):
    number: Number
    first_name: Name = ""
    last_name: Name = ""
    exempt: bool = False
    disqualified: bool = False
    categories: tuple[Name, ...] = ()
    team: Name | None = None
    # Format 3 adds these, which play and scoring never read. The name stands for both names.
    name: Name = ""
    members: tuple[Member, ...] = ()


class Match(Struct, frozen=True, gc=False):
    """A duel, which ends with a `winner` or a `how`, or a table, which ends with `places`."""

    # The first starts, where the draw says who does.
    players: tuple[int, ...]
    winner: int | None = None
    how: How | None = None
    # The place of each who came.
    places: dict[int, int] | None = None
    # Whole or halves. Read them through `score`, which is exact.
    scores: dict[int, float] | None = None
    third_place: bool = False
    is_table: bool = False
    bracket: BracketPart = ""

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

    def score(self, player: int) -> Exact:
        return exact(self.scores.get(player, 0)) if self.scores else 0


class Round(Struct, frozen=True, gc=False):
    matches: tuple[Match, ...] = ()
    # Each group may have one.
    byes: tuple[int, ...] = ()
    # Those who sit this round out, with the points that they get.
    requested_byes: dict[int, float] = {}
    # It holds only early pairs, and the rest is still to be drawn. Nobody has missed it.
    partial: bool = False

    @property
    def players(self) -> list[int]:
        return [*(player for match in self.matches for player in match.players), *self.byes]


class Throw(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    how: ThrowHow = "dice"
    scores: dict[int, int]
    category: Name | None = None


class Adjustment(Struct, frozen=True, forbid_unknown_fields=True):
    """The referee's plus or minus points. They count in no tie-break."""

    player: Number
    points: SignedHalves


class Stage(Struct, frozen=True):
    """One part of a game, played in one format."""

    rules: Rules
    # Who entered a bracket, the best first. None until then, and in a stage of rounds.
    seeds: tuple[int, ...] | None = None
    # Each holds the matches of every group. In a bracket, those whose players are known.
    rounds: tuple[Round, ...] = ()
    # None in a game of rounds and finals, whose own settings say it all.
    settings: StageSettings | None = None
    # Who entered a stage of rounds. None until then, and in a game of rounds and finals, which is open to its field.
    groups: tuple[tuple[int, ...], ...] | None = None
    # Early leavers, none of whose matches counts.
    annulled: tuple[int, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    # The last stage's serve the podium too. Rounds and finals both hold the game's one list.
    throws: tuple[Throw, ...] = ()
    # The points brought from the stage before. Only the view of one group has them: see `games.engine.groups`.
    carried: dict[int, Exact] = {}

    @property
    def is_seeded(self) -> bool:
        """It is a bracket, and is drawn."""
        return self.seeds is not None

    @property
    def is_drawn(self) -> bool:
        """Who entered it is recorded, as seeds or as groups."""
        return self.seeds is not None or self.groups is not None

    @property
    def has_even_groups(self) -> bool:
        return len(self.groups or ()) > 1 and not self.rules.by_levels

    @property
    def partial_round(self) -> Round | None:
        """Only the last can be one."""
        return self.rounds[-1] if self.rounds and self.rounds[-1].partial else None

    @property
    def whole_rounds(self) -> tuple[Round, ...]:
        return self.rounds[:-1] if self.partial_round else self.rounds

    @property
    def entrants(self) -> tuple[int, ...]:
        return self.seeds or tuple(player for group in self.groups or () for player in group)


def stages_for(rules: Rules, own: Sequence[StageSettings] = ()) -> tuple[Stage, ...]:
    """A game's stages, with nothing drawn: those with their `own` settings, or else its rounds and finals."""
    if own:
        return tuple(_stage(replace(rules, finalists=0).with_settings(settings), settings) for settings in own)
    if rules.is_bracket:
        return (_stage(replace(rules, finalists=0)),)
    if rules.finalists:
        return _stage(replace(rules, finalists=0)), _stage(replace(rules, pairing="knock_out", field=rules.finalists))
    return (_stage(rules),)


def _stage(rules: Rules, settings: StageSettings | None = None) -> Stage:
    return Stage(replace(rules, draw=None) if rules.is_bracket else rules, settings=settings)


class GameRecord(Struct, frozen=True):
    name: str
    players: tuple[int, ...]
    # Each is drawn once the one before is over. Those still to come are here too.
    stages: tuple[Stage, ...]
    withdrawn: tuple[int, ...] = ()
    ended: bool = False
    settings: GameSettings = NO_SETTINGS
    # The only category that may play it.
    category: str | None = None
    # Those who head the first stage's entering order, the strongest first.
    seeded: tuple[int, ...] = ()

    @property
    def in_stages(self) -> bool:
        """Its stages have their own settings and throws. Otherwise it is rounds and finals, with one list."""
        return self.stages[0].settings is not None

    @property
    def reached(self) -> int:
        """The index of the stage that is being played, or was played last."""
        return sum(stage.is_drawn for stage in self.stages[1:]) if len(self.stages) > 1 else 0

    @property
    def stage(self) -> Stage:
        return self.stages[self.reached]

    @property
    def rounds(self) -> tuple[Round, ...]:
        """Those of every stage. A round's number counts on through them."""
        return sum([stage.rounds for stage in self.stages], ())

    @property
    def rounds_before(self) -> int:
        """How many rounds there were before the present stage."""
        return sum(len(stage.rounds) for stage in self.stages[: self.reached])

    @property
    def rounds_drawn(self) -> int:
        """How many are drawn whole. The next draw makes the one after, or completes it."""
        return self.rounds_before + len(self.stage.whole_rounds)

    @property
    def scored_rounds(self) -> tuple[Round, ...]:
        """Those that pay points, which come first. A bracket's decide only places."""
        return tuple(round_ for stage in self.stages if not stage.rules.is_bracket for round_ in stage.rounds)

    @property
    def scored_rounds_drawn(self) -> int:
        """How many of them are drawn whole."""
        return sum(not round_.partial for round_ in self.scored_rounds)

    @property
    def cancelled(self) -> bool:
        return self.ended and not self.scored_rounds

    @property
    def begun(self) -> bool:
        return bool(self.stage.rounds) or self.stage.is_drawn

    def stage_of(self, number: int) -> Stage:
        """The stage that has the round with that number."""
        return [stage for stage in self.stages for _ in stage.rounds][number - 1]

    def open_matches(self) -> Iterator[Match]:
        return (match for round_ in self.rounds for match in round_.matches if match.is_open)

    def open_before_the_draw(self) -> Iterator[Match]:
        """The open matches that a draw from the standings waits for. Early pairs are not among them."""
        return (match for round_ in self.rounds[: self.rounds_drawn] for match in round_.matches if match.is_open)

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
    rules: Rules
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

    @property
    def disqualified(self) -> set[int]:
        return {player.number for player in self.players if player.disqualified}

    def in_play(self, game: GameRecord) -> list[int]:
        """Those whom the game's next draw would take."""
        out = self.disqualified.union(game.withdrawn)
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

    def beyond_format_2(self) -> Iterator[str]:
        """The place of each thing that only format 3 can hold."""
        if self.rules.members:
            yield "rules.members"
        for game in self.games:
            place, rules = f"game {game.name!r}", self.rules_of(game)
            has = {
                "stages": game.in_stages or game.stages[0].adjustments,
                "seeded": game.seeded,
                "partial": any(round_.partial for round_ in game.rounds),
                "rules.pairing": rules.pairing not in PAIRINGS_OF_FORMAT_2,
            }
            yield from (f"{place}, {key}" for key, found in has.items() if found)
            yield from (f"{place}, the tie-break {n}" for n in rules.tie_break_names if n in _TIE_BREAKS_OF_FORMAT_3)
            for number, round_ in enumerate(game.rounds if rules.scores else (), 1):
                scores = (score for match in round_.matches if match.scores for score in match.scores.values())
                yield from (f"{place}, round {number}, the score {one}" for one in scores if isinstance(one, float))

    @property
    def least_format(self) -> int:
        if any(self.beyond_format_2()):
            return FORMAT_OF_STAGES
        return FORMAT_OF_SETTINGS if any(self.beyond_format_1()) else FORMAT


def fits_format_1(setting: str, value: object) -> bool:
    if setting in RULE_NAMES:
        return isinstance(value, int) or value in ("swiss", "lots")
    return bool(value == getattr(RULEBOOK, setting))
