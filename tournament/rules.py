"""The scoring settings of an event and of each game, with the rulebook's values as defaults."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from tournament.limits import MAX_GAMES, MAX_PEOPLE, MAX_POINTS, MAX_ROUNDS, MAX_TABLE_SIZE

Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Halves = Points | Annotated[float, Meta(ge=0, le=MAX_POINTS, multiple_of=0.5)]
GameCount = Annotated[int, Meta(ge=1, le=MAX_GAMES)]
Pairing = Literal["swiss", "lots", "all_play_all", "knock_out"]
_Rounds = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
_Cycles = Annotated[int, Meta(ge=1, le=2)]
_TableSize = Annotated[int, Meta(ge=2, le=MAX_TABLE_SIZE)]
_Finalists = Annotated[int, Meta(ge=0, le=MAX_PEOPLE)]
_HeadCount = Annotated[int, Meta(ge=1, le=MAX_PEOPLE)]
# By the number who came to the table.
_PlacePoints = dict[int, tuple[Halves, ...]]


class GameSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """What one game sets for itself. Whatever it leaves out comes from the event's rules."""

    rounds: _Rounds | UnsetType = UNSET
    pairing: Pairing | UnsetType = UNSET
    win: Halves | UnsetType = UNSET
    draw: Halves | UnsetType | None = UNSET
    loss: Halves | UnsetType = UNSET
    bye: Halves | UnsetType = UNSET
    cycles: _Cycles | UnsetType = UNSET
    team_mates_apart: bool | UnsetType = UNSET
    sides: bool | UnsetType = UNSET
    scores: bool | UnsetType = UNSET
    tie_breaks: tuple[str, ...] | UnsetType = UNSET
    table_size: _TableSize | UnsetType = UNSET
    place_points: _PlacePoints | UnsetType | None = UNSET
    finalists: _Finalists | UnsetType = UNSET
    third_place: bool | UnsetType = UNSET

    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not UNSET}


NO_SETTINGS = GameSettings()
SETTING_NAMES = GameSettings.__struct_fields__


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    rounds: _Rounds = 4  # §6.1
    pairing: Pairing = "swiss"
    win: Halves = 3  # §3.2
    loss: Halves = 1
    bye: Halves = 2
    winner_bonus: Points = 5  # §3.3
    minimum_games: GameCount = 3  # §2.2
    counted_games: GameCount = 3  # §2.5
    podium: _HeadCount = 3  # §2.4
    opponents_points_break_ties: bool = False
    dropped_games_break_ties: bool = False

    # Record format 2 adds the rest.
    general: bool = True
    general_place_points: Annotated[tuple[Halves, ...], Meta(max_length=MAX_PEOPLE)] | None = None
    team_counted: _HeadCount | None = None
    cycles: _Cycles = 1
    team_mates_apart: bool = False
    draw: Halves | None = None
    sides: bool = False
    scores: bool = False
    # None for the rulebook's; read `tie_break_names`.
    tie_breaks: tuple[str, ...] | None = None
    table_size: _TableSize = 2
    place_points: _PlacePoints | None = None
    finalists: _Finalists = 0
    third_place: bool = False

    def games_required(self, *, on_offer: int, own_cancelled: int = 0) -> int:
        """§2.2 for one person: never more games than there are, and one fewer for each of theirs that was cancelled."""
        return max(1, min(self.minimum_games - own_cancelled, on_offer))

    def with_settings(self, own: GameSettings) -> "Rules":
        """One game's rules: its own settings over these. This is the only way to learn how a game is played."""
        rules = self if own == NO_SETTINGS else replace(self, **own.given)
        return replace(rules, draw=None, sides=False, third_place=False) if rules.at_tables else rules

    @property
    def at_tables(self) -> bool:
        return self.table_size > 2

    @property
    def says_who_starts(self) -> bool:
        """The draw decides it: a match's first player starts."""
        return self.sides or self.at_tables

    @property
    def has_long_results(self) -> bool:
        """A result takes more than naming a winner: places, or scores."""
        return self.at_tables or self.scores

    def matches_in_a_round(self, players: int) -> int:
        """Tables take everyone, and duels leave an odd player out."""
        return -(-players // self.table_size) if self.at_tables and players > 1 else players // 2

    @property
    def tie_break_names(self) -> tuple[str, ...]:
        if self.tie_breaks is not None:
            return self.tie_breaks
        return ("round_wins", "opponents_points") if self.opponents_points_break_ties else ("round_wins",)


RULEBOOK = Rules()
# Those of record format 1, each of which is a field of the event.
RULE_NAMES = Rules.__struct_fields__[: Rules.__struct_fields__.index("general")]
# The other settings that belong to the whole event.
EVENT_SETTING_NAMES = ("general", "general_place_points", "team_counted")


def rounds_to_meet_everyone(players: int) -> int:
    """The most rounds of duels without a repeat. In an odd field the bye stands in for one more opponent."""
    return players - 1 + players % 2
