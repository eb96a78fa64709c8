"""What the standings are made of."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from games.engine.cut import Cut
from games.engine.ranking.levels import Level, Parting, Placing
from games.engine.ranking.tie_breaks.results import Results
from tournament.points import Exact


class Classification(NamedTuple):
    """Names one ranking: the general one or a game's, a category's under either of those, or the teams'."""

    # A game's position; None for the general classification and the teams.
    game: int | None = None
    category: str | None = None
    teams: bool = False
    # The special awards, which stand among the podiums though nothing ranks them.
    awards: bool = False


GENERAL = Classification()
TEAMS = Classification(teams=True)
AWARDS = Classification(awards=True)


@dataclass(slots=True, kw_only=True)
class Row:
    player: int
    points: Exact
    round_wins: int
    place: int | None = None
    shared: bool = False
    parting: Parting | None = None


@dataclass(slots=True, kw_only=True)
class GameRow(Row):
    opponents_points: Exact
    takes_part: bool
    won: bool = False
    bonus: int = 0
    # The game's own, in order, but for those that give no value.
    tie_breaks: dict[str, Exact] = field(default_factory=dict)
    # What the place is worth in the general classification, where that counts places.
    place_points: Exact | None = None

    @property
    def score(self) -> Exact:
        """What the game brings to the general classification."""
        return (self.points if self.place_points is None else self.place_points) + self.bonus


@dataclass(slots=True, kw_only=True)
class GeneralRow(Row):
    games_won: int
    # Positions of games, as in the record.
    counted: list[int]
    dropped: list[int]
    games_played: int
    games_required: int


@dataclass(frozen=True)
class TeamRow:
    name: str
    place: int | None
    points: Exact
    # The points of each member who has a place, the best first, and how many of them are added up.
    members: dict[int, Exact]
    counted: int
    shared: bool = False


@dataclass(frozen=True)
class GroupRanking:
    # A, B, C and so on.
    name: str
    # By start number, in the group's order. Their points are the stage's, with what was carried and adjusted.
    rows: dict[int, GameRow]
    # Its rounds, as if it were the whole game.
    results: Results = field(repr=False, compare=False)


@dataclass(frozen=True)
class StageRanking:
    # Empty for a bracket, and until the stage is drawn.
    groups: list[GroupRanking]
    # The stage's order, across its groups.
    places: list[Placing]
    is_over: bool
    # Positions among its throws.
    counted_throws: set[int]
    # Who entered the next stage, or else would for certain if this one ended now.
    through: set[int]


@dataclass(frozen=True)
class GameRanking:
    name: str
    finished: bool
    cancelled: bool
    winner: int | None
    # By start number, in the ranking's order.
    rows: dict[int, GameRow]
    # Those for which a throw would count now.
    ties: list[Placing]
    counted_throws: set[int]
    # Who goes through, and whose throws the next stage waits for. Empty unless the game is at a cut.
    cut: Cut
    # The order with what decided it, from which the categories' rankings are taken.
    levels: list[Level] = field(repr=False, compare=False)
    # The rounds that it was scored from.
    results: Results = field(repr=False, compare=False)
    # One for each of the game's stages.
    stages: list[StageRanking] = field(repr=False, compare=False)


@dataclass(frozen=True)
class CategoryRanking:
    name: str
    # A game's position, or None under the general classification.
    game: int | None
    # Copies of the main ranking's rows, with the category's places.
    rows: dict[int, Row]
    # Positions among the main ranking's throws.
    counted_throws: set[int]

    @property
    def classification(self) -> Classification:
        return Classification(self.game, self.name)


@dataclass(frozen=True)
class Tie:
    # A game's position, or None in the general classification.
    game: int | None
    place: int
    players: list[int]
    needed: bool
    category: str | None = None
    # The index of its group in the game's present stage, if it lies within one.
    group: int | None = None

    @property
    def classification(self) -> Classification:
        return Classification(self.game, self.category)


AnyRow = TypeVar("AnyRow", bound=Row)


def tied(placings: list[Placing]) -> list[Placing]:
    return [placing for placing in placings if len(placing.players) > 1]


def throws_counted(placings: list[Placing]) -> set[int]:
    return {position for placing in placings for position in placing.throws}


def placed(rows: dict[int, AnyRow], placings: list[Placing]) -> dict[int, AnyRow]:
    """Gives the rows their places, and puts them in order."""
    for place, players, parting, _throws in placings:
        for player in players:
            row = rows[player]
            row.place, row.shared, row.parting = place, len(players) > 1, parting
    in_order = sorted(rows.values(), key=lambda row: (row.place is None, row.place, -row.points, row.player))
    return {row.player: row for row in in_order}
