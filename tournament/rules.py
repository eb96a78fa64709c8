"""The scoring settings of an event and of each game, each declared once, with the rulebook's value as its default."""

from typing import Annotated, Any, Literal, NamedTuple, get_args

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct, inspect
from msgspec.structs import asdict, replace

from tournament.limits import MAX_GAMES, MAX_MEMBERS, MAX_PEOPLE, MAX_POINTS, MAX_ROUNDS, MAX_TABLE_SIZE
from tournament.untranslated import gettext_noop as _

Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Halves = Points | Annotated[float, Meta(ge=0, le=MAX_POINTS, multiple_of=0.5)]
GameCount = Annotated[int, Meta(ge=1, le=MAX_GAMES)]
_HeadCount = Annotated[int, Meta(ge=1, le=MAX_PEOPLE)]
_MemberCount = Annotated[int, Meta(ge=1, le=MAX_MEMBERS)]
_Bracket = Literal["knock_out", "double_knock_out"]
_BRACKETS = get_args(_Bracket)
Pairing = Literal["swiss", "lots", "all_play_all", _Bracket]
# What a game may have. `traits` in games/engine/formats/__init__.py says which it has.
Trait = Literal["duels", "tables", "rounds", "set-rounds", "fixed-opponents", "free-pairs", "finals", "general"]


class Setting(NamedTuple):
    """What is said of a setting beside its type and default. The words are translated where they are shown."""

    label: str
    help: str = ""
    # Its section of a game's page, if a game can have its own.
    game: Literal["play", "points", "tie_breaks", "finals"] | None = None
    # Where it is set, if the event holds it in a column: a section of the shared scoring, or another page.
    # Where the games have it too, that is their default.
    event: Literal["play", "points", "tie_breaks", "general", "teams", "prizes", "signups"] | None = None
    # Only a stage can have it.
    stage: bool = False
    event_label: str = ""
    # The games' setting of another name, whose default this one decides.
    default_of: str = ""
    # It means something only in a game that has all of these.
    needs: tuple[Trait, ...] = ()
    # It is offered only once the event has a team.
    for_teams: bool = False
    # It can still change after the game's first draw.
    stays_open: bool = False
    choices: tuple[tuple[int | str, str], ...] = ()
    # What its box says, in place of a 0.
    blank: str = ""

    def default(self, value: Any) -> Any:
        """Declares the next field of `Rules`."""
        _declared.append(self)
        return value


_declared: list[Setting] = []


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """Every setting, in the order of the forms."""

    table_size: Annotated[int, Meta(ge=2, le=MAX_TABLE_SIZE)] = Setting(_("players in a match"), game="play").default(2)
    pairing: Pairing = Setting(
        _("the draw"),
        _("Swiss pairs those on equal points. Lots can be drawn ahead, which shortens the evening."),
        game="play",
        event="play",
        # The event's. A game can have any format.
        choices=(("swiss", _("Swiss system")), ("lots", _("Lots alone"))),
    ).default("swiss")
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = Setting(
        _("number of rounds"),
        _("A game is finished when all its rounds have their results."),
        game="play",
        event="play",
        event_label=_("rounds in each game"),
        needs=("set-rounds",),
        stays_open=True,
    ).default(4)  # §6.1
    cycles: Annotated[int, Meta(ge=1, le=2)] = Setting(
        _("how often everyone meets"),
        game="play",
        needs=("fixed-opponents",),
        choices=((1, _("Once")), (2, _("Twice, with a return match"))),
    ).default(1)
    sides: bool = Setting(
        _("the draw says who starts (has white)"),
        _("Otherwise the players roll a die for it."),
        game="play",
        needs=("duels",),
    ).default(False)
    scores: bool = Setting(
        _("record each player's score"), _("Such as the points made in the game. The desk types them in."), game="play"
    ).default(False)
    team_mates_apart: bool = Setting(
        _("keep team-mates apart"),
        _("As far as it can be done without repeating a pair."),
        game="play",
        needs=("set-rounds", "free-pairs"),
        for_teams=True,
    ).default(False)

    win: Halves = Setting(
        _("points for a win"),
        _("Also for a win on dice, by the referee's decision or by walkover."),
        game="points",
        event="points",
        needs=("duels", "rounds"),
    ).default(3)  # §3.2
    draw: Halves | None = Setting(
        _("points for a draw"),
        _("Such as 0,5 or ½. Blank if every match must have a winner."),
        game="points",
        needs=("duels", "rounds"),
    ).default(None)
    loss: Halves = Setting(
        _("points for a loss"),
        _("Only for a match that was played: not coming pays nothing."),
        game="points",
        event="points",
        needs=("duels", "rounds"),
    ).default(1)
    bye: Halves = Setting(
        _("points for a bye"),
        _("In an odd field one player sits the round out. It does not count as a round win."),
        game="points",
        event="points",
        needs=("duels", "set-rounds"),
    ).default(2)
    # By the number who came to the table.
    place_points: dict[int, tuple[Halves, ...]] | None = Setting(
        _("points for places"), game="points", needs=("tables",)
    ).default(None)

    # None for the rulebook's; read `tie_break_names`.
    tie_breaks: tuple[str, ...] | None = Setting(_("tie-breaks"), game="tie_breaks", needs=("rounds",)).default(None)
    opponents_points_break_ties: bool = Setting(
        _("opponents' points break ties in a game"),
        _("Stronger opponents come before the dice. That settles most ties for first place."),
        event="tie_breaks",
        default_of="tie_breaks",
    ).default(False)

    finalists: Annotated[int, Meta(ge=0, le=MAX_PEOPLE)] = Setting(
        _("number of finalists"),
        _("After the rounds, this many of the best play for the title."),
        game="finals",
        needs=("rounds",),
        stays_open=True,
        blank=_("no finals"),
    ).default(0)
    third_place: bool = Setting(
        _("match for third place"),
        _("Between the two who lose the semi-finals."),
        game="finals",
        needs=("duels", "finals"),
    ).default(False)

    field: Annotated[int, Meta(ge=2, le=MAX_PEOPLE)] | None = Setting(
        _("how many go on to it"), _("The best of the stage before. Blank for everyone."), stage=True
    ).default(None)
    groups: _HeadCount = Setting(
        _("number of groups"), _("Each is drawn and ranked by itself."), stage=True, needs=("rounds",)
    ).default(1)
    grouping: Literal["snake", "levels"] = Setting(
        _("how the groups are made"),
        stage=True,
        needs=("rounds",),
        choices=(("snake", _("Of even strength")), ("levels", _("By level, the best in group A"))),
    ).default("snake")
    seeding: Literal["order", "lot"] = Setting(
        _("seeding"), stage=True, choices=(("order", _("In order of strength")), ("lot", _("By lot alone")))
    ).default("order")
    carry: bool = Setting(
        _("everyone keeps their points from the stage before"), stage=True, needs=("rounds",)
    ).default(False)
    annul_leavers: bool = Setting(
        _("annul the matches of an early leaver"),
        _("If they played fewer than half of them, none counts for anyone."),
        stage=True,
        needs=("fixed-opponents",),
    ).default(False)
    second_final: bool = Setting(
        _("the final is played again if the unbeaten player loses it"), stage=True, needs=("duels", "finals")
    ).default(True)
    least_at_table: Annotated[int, Meta(ge=2, le=MAX_TABLE_SIZE)] = Setting(
        _("fewest players at a table"),
        _("Those who cannot be seated sit the round out in turn, for the points of a bye."),
        stage=True,
        needs=("tables", "rounds"),
    ).default(2)

    general: bool = Setting(
        _("one general classification over all the games"),
        _("Without it each game has a podium of its own, and there is no bonus."),
        event="general",
    ).default(True)
    winner_bonus: Points = Setting(
        _("bonus for winning a game"),
        _("Paid when the game is finished, before the weakest game is dropped."),
        event="general",
        needs=("general",),
    ).default(5)  # §3.3
    minimum_games: GameCount = Setting(
        _("least number of games"),
        _("Someone in fewer games has no place in the general classification, unless exempt."),
        event="general",
        needs=("general",),
    ).default(3)  # §2.2
    counted_games: GameCount = Setting(
        _("games that count"),
        _("Only this many of a player's best games are added up."),
        event="general",
        needs=("general",),
    ).default(3)  # §2.5
    dropped_games_break_ties: bool = Setting(
        _("the dropped game counts in tie-breaks"),
        _("It favours those who play more games, and about halves how often the podium needs dice."),
        event="general",
        needs=("general",),
    ).default(False)
    general_place_points: Annotated[tuple[Halves, ...], Meta(max_length=MAX_PEOPLE)] | None = Setting(
        _("general points for places in a game"),
        _("Such as 10; 8; 6. Blank adds up the points won in the games."),
        event="general",
        needs=("general",),
    ).default(None)
    podium: _HeadCount = Setting(
        _("places on the podium"),
        _("A tie that reaches the podium is settled by a throw. Other ties may share a place."),
        event="prizes",
    ).default(3)  # §2.4
    team_counted: _HeadCount | None = Setting(
        _("members who count for a team"),
        _("Only this many of the best are added up. Blank for all."),
        event="teams",
        for_teams=True,
    ).default(None)
    # The least and the most in a lineup. None where people enter singly.
    members: tuple[_MemberCount, _MemberCount] | None = Setting(
        _("least and most members of a pair or team"), event="signups"
    ).default(None)

    def games_required(self, *, on_offer: int, own_cancelled: int = 0) -> int:
        """§2.2 for one person: never more games than there are, and one fewer for each of theirs that was cancelled."""
        return max(1, min(self.minimum_games - own_cancelled, on_offer))

    def with_settings(self, own: "GameSettings | StageSettings") -> "Rules":
        """A game's or a stage's rules: its own settings over these. This is the only way to learn how it is played."""
        rules = self if own == NO_SETTINGS else replace(self, **own.given)
        return replace(rules, draw=None, sides=False, third_place=False) if rules.at_tables else rules

    @property
    def is_bracket(self) -> bool:
        return self.pairing in _BRACKETS

    @property
    def by_levels(self) -> bool:
        """The best play in group A. Otherwise the groups are even, so that their places are worth the same."""
        return self.grouping == "levels"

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
SETTINGS = dict(zip(Rules.__struct_fields__, _declared, strict=True))
# Those that a game can have, and those that the event holds.
SETTING_NAMES = tuple(name for name, setting in SETTINGS.items() if setting.game)
EVENT_SETTING_NAMES = tuple(name for name, setting in SETTINGS.items() if setting.event)
# Those that only a stage can have, and all that it can.
STAGE_ONLY_NAMES = tuple(name for name, setting in SETTINGS.items() if setting.stage)
STAGE_SETTING_NAMES = (*(name for name in SETTING_NAMES if name != "finalists"), *STAGE_ONLY_NAMES)
# Those of record format 1, in its order. No other joins them.
RULE_NAMES = (
    *("rounds", "pairing", "win", "loss", "bye", "winner_bonus", "minimum_games", "counted_games", "podium"),
    *("opponents_points_break_ties", "dropped_games_break_ties"),
)

# A game that names its tie-breaks spells them out.
_OWN_TYPES = Rules.__annotations__ | {"tie_breaks": tuple[str, ...]}


class _OwnSettings(Struct, frozen=True, forbid_unknown_fields=True):
    @property
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not UNSET}


def _own_fields(names: tuple[str, ...]) -> Any:
    return defstruct("_Own", [(name, _OWN_TYPES[name] | UnsetType, UNSET) for name in names], bases=(_OwnSettings,))


class GameSettings(_own_fields(SETTING_NAMES)):  # type: ignore[misc]
    """What one game sets for itself. Whatever it leaves out comes from the event's rules."""


class StageSettings(_own_fields(STAGE_SETTING_NAMES)):  # type: ignore[misc]
    """What one stage sets for itself. Whatever it leaves out comes from the game's rules."""


NO_SETTINGS = GameSettings()


def types_of(name: str) -> tuple[inspect.Type, ...]:
    """The types that the setting's value may have, with their bounds, in the order of its declaration."""
    found = inspect.type_info(Rules.__annotations__[name])
    return found.types if isinstance(found, inspect.UnionType) else (found,)


def rounds_to_meet_everyone(players: int) -> int:
    """The most rounds of duels without a repeat. In an odd field the bye stands in for one more opponent."""
    return players - 1 + players % 2
