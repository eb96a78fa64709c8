"""What every format answers, and the answers that most of them share."""

from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.record.facts import GameRecord, Match, Record, Round
from tournament.limits import MAX_PEOPLE
from tournament.rules import Rules


class Obstacle(Enum):
    ENDED = auto()
    ALL_DRAWN = auto()
    RESULTS_MISSING = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()
    # The finals wait for these two.
    ROUNDS_LEFT = auto()
    THROW_NEEDED = auto()


class Amendment(NamedTuple):
    """A round as it should now be. Its other matches go."""

    number: int
    kept: tuple[Match, ...]
    added: tuple[Match, ...]
    bye: int | None = None

    def applied_to(self, rounds: tuple[Round, ...]) -> tuple[Round, ...]:
        index = self.number - 1
        old = rounds[index] if index < len(rounds) else Round()
        return (*rounds[:index], replace(old, matches=self.kept + self.added, bye=self.bye), *rounds[index + 1 :])


# The points of those who sit out the round that is being drawn.
SittingOut = Mapping[int, float]
# The matches that are at a board or decided, each with its round's number.
Begun = Collection[tuple[int, Match]]
# Draws that round of the game at that position for those players.
Pairer = Callable[[Record, int, int, Collection[int]], Round]


def _rounds_of_the_setting(game: GameRecord, rules: Rules) -> int:
    return rules.rounds - len(game.rounds)


class Format(NamedTuple):
    """How a game's rounds are drawn. Finals may follow any of them."""

    # Its name for people, translated where it is shown.
    label: str
    # The rounds that the next draw adds.
    draw: Callable[[Record, int, SittingOut], tuple[Round, ...]]
    undrawn_rounds: Callable[[GameRecord, Rules], int] = _rounds_of_the_setting
    # What becomes of the drawn rounds when someone joins or leaves, beyond a leaver's forfeits.
    follow_field: Callable[[Record, int, Begun], list[Amendment]] = lambda *_: []
    # A round is drawn from the standings, so only once the last has all its results.
    waits_for_results: bool = False
    # Everyone meets everyone: pairs cannot be changed, and nobody has a bye or sits out.
    fixed_opponents: bool = False
    # It has no rounds, and everyone is a finalist.
    finals_only: bool = False
    least_players: int = 2
    most_players: int = MAX_PEOPLE

    @property
    def has_set_rounds(self) -> bool:
        """The setting `rounds` applies, and they are drawn one at a time."""
        return self.undrawn_rounds is _rounds_of_the_setting


def round_by_round(pair: Pairer) -> Callable[[Record, int, SittingOut], tuple[Round, ...]]:
    """Makes a format's `draw` that adds one round, for those in play who do not sit it out."""

    def draw(record: Record, position: int, sitting_out: SittingOut) -> tuple[Round, ...]:
        game = record.games[position]
        in_play = record.in_play(game)
        drawn = pair(record, position, len(game.rounds) + 1, [p for p in in_play if p not in sitting_out])
        return (replace(drawn, requested_byes={p: sitting_out[p] for p in in_play if p in sitting_out}),)

    return draw


def with_game(record: Record, position: int, **changes: object) -> Record:
    """The record with those fields of one game replaced."""
    games = list(record.games)
    games[position] = replace(games[position], **changes)
    return replace(record, games=tuple(games))


def teams_kept_apart(record: Record, rules: Rules) -> dict[int, str]:
    """Each player's team, or nothing if the game lets team-mates meet."""
    return {player.number: player.team for player in record.players if player.team} if rules.team_mates_apart else {}
