"""What every format answers, and the answers that most of them share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from games.engine.facts import GameRecord, Match, Record, Round, Stage
from games.engine.formats.bracket import Course
from tournament.limits import MAX_PEOPLE
from tournament.rules import Rules
from tournament.untranslated import Translate, gettext_noop


class Obstacle(Enum):
    ENDED = auto()
    ALL_DRAWN = auto()
    RESULTS_MISSING = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()
    # A later stage waits for these two.
    ROUNDS_LEFT = auto()
    THROW_NEEDED = auto()


class Amendment(NamedTuple):
    """A round as it should now be. Its other matches go."""

    number: int
    kept: tuple[Match, ...]
    added: tuple[Match, ...]
    byes: tuple[int, ...] = ()
    # None if they stay as they are.
    requested_byes: dict[int, float] | None = None

    def applied_to(self, rounds: tuple[Round, ...]) -> tuple[Round, ...]:
        index = self.number - 1
        old = rounds[index] if index < len(rounds) else Round()
        sitting_out = old.requested_byes if self.requested_byes is None else self.requested_byes
        new = replace(old, matches=self.kept + self.added, byes=self.byes, requested_byes=sitting_out)
        return (*rounds[:index], new, *rounds[index + 1 :])


def amendment_to(rounds: Sequence[Round], number: int, new: Round) -> Amendment:
    """What turns the round with that number into the `new` one. A match that is in both is kept."""
    old = set(rounds[number - 1].matches if number <= len(rounds) else ())
    kept, added = (tuple(match for match in new.matches if (match in old) == is_old) for is_old in (True, False))
    return Amendment(number, kept, added, new.byes, new.requested_byes)


# The points of those who sit out the round that is being drawn.
SittingOut = Mapping[int, float]
# The matches that are at a board or decided, each with its round's number.
Begun = Collection[tuple[int, Match]]


class Format(ABC):
    """How a stage is played. It answers for the game's present stage, whose rounds it numbers from 1.

    These answers suit rounds that pay points. A format that is played otherwise overrides them.
    """

    # Its name for people, translated where it is shown.
    label: str
    # The setting `rounds` applies, and they are drawn one at a time.
    has_set_rounds = False
    # A round is drawn from the standings, so only once the last has all its results.
    waits_for_results = False
    # Everyone meets everyone: pairs cannot be changed, and nobody has a bye or sits out.
    fixed_opponents = False
    # Each round's draw chooses pairs and a bye. It avoids rematches, and the desk may swap players.
    chooses_pairs = False
    # Its matches say which part of the bracket they are in.
    has_bracket_parts = False
    least_players = 2
    most_players = MAX_PEOPLE

    def draw(self, record: Record, position: int, sitting_out: SittingOut) -> tuple[Round, ...]:
        """The rounds that the next draw adds."""
        return ()

    def undrawn_rounds(self, game: GameRecord) -> int:
        """A partial round is one of them."""
        return 0

    def pairs_early(self, rules: Rules) -> bool:
        """Whether automatic draws pair those who have finished a round before it is over: see `games.engine.early`."""
        return False

    def follow_field(self, record: Record, position: int, begun: Begun) -> list[Amendment]:
        """What becomes of the drawn rounds when someone joins or leaves, beyond a leaver's forfeits."""
        return []

    def resting(self, round_: Round, in_play: Collection[int]) -> list[int]:
        """Those whom the draw leaves out of the round, with no bye."""
        return []

    def is_over(self, game: GameRecord) -> bool:
        """Whether it is all played, or was ended early."""
        latest_first = (match for round_ in reversed(game.stage.rounds) for match in round_.matches)
        return (game.ended or not self.undrawn_rounds(game)) and not any(match.is_open for match in latest_first)

    def undrawn_matches(self, game: GameRecord, stage: Stage, in_play: Sequence[int]) -> int:
        """How many matches are still to be drawn in the present stage, or in a later one."""
        return 0 if game.ended else self.undrawn_rounds(game) * stage.rules.matches_in_a_round(len(in_play))

    def follow_results(self, game: GameRecord) -> list[Amendment]:
        """The matches that come and go with the results, with no draw."""
        return []

    def course(self, stage: Stage) -> Course | None:
        """Every match of a seeded bracket, whether or not its players are known."""
        return None

    @abstractmethod
    def described(self, rules: Rules, _: Translate) -> Iterable[str]:
        """Sentences that tell the players whom they meet."""

    def ending_described(self, rules: Rules, _: Translate) -> Iterable[str]:
        """Sentences on how it ends a game, if not by points."""
        return ()

    @abstractmethod
    def by_hand(self, rules: Rules, _: Translate) -> Iterable[str]:
        """The steps of its draw with slips of paper."""

    @abstractmethod
    def draw_button(self, game: GameRecord, _: Translate) -> str: ...

    def undo_button(self, number: int, _: Translate) -> str:
        """For taking back the draw that made that round."""
        return _("Undo the draw of all the rounds")


class RoundByRound(Format):
    """A set number of rounds. Each draw adds one, for those in play who do not sit it out."""

    has_set_rounds = True

    @abstractmethod
    def pair(self, record: Record, position: int, number: int, players: Collection[int]) -> Round:
        """Draws that round of the game at that position for those players."""

    def draw(self, record: Record, position: int, sitting_out: SittingOut) -> tuple[Round, ...]:
        game = record.games[position]
        early = game.stage.partial_round or Round()
        rest = sorted(set(record.in_play(game)).difference(early.players))
        asked = {**early.requested_byes, **sitting_out}
        drawn = self.pair(record, position, len(game.stage.whole_rounds) + 1, [p for p in rest if p not in asked])
        requested = {player: asked[player] for player in rest if player in asked}
        return (replace(drawn, matches=early.matches + drawn.matches, requested_byes=requested | drawn.requested_byes),)

    def undrawn_rounds(self, game: GameRecord) -> int:
        return game.stage.rules.rounds - len(game.stage.whole_rounds)

    def described(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield _("Rounds: %(rounds)d.") % {"rounds": rules.rounds}

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield _("Write on slips the start numbers of everyone still playing that game.")

    def draw_button(self, game: GameRecord, _: Translate) -> str:
        return _("Draw round %(number)s") % {"number": game.rounds_drawn + 1}

    def undo_button(self, number: int, _: Translate) -> str:
        return _("Undo the draw of round %(number)s") % {"number": number}


class ByStanding(RoundByRound):
    """Rounds that are drawn from the table so far."""

    label = gettext_noop("Swiss system")
    waits_for_results = True

    def described(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from super().described(rules, _)
        yield _("You meet those whose points are closest to yours (the Swiss system).")


def with_game(record: Record, position: int, **changes: object) -> Record:
    """The record with those fields of one game replaced."""
    games = list(record.games)
    games[position] = replace(games[position], **changes)
    return replace(record, games=tuple(games))


def with_rounds(record: Record, position: int, rounds: tuple[Round, ...]) -> Record:
    """The record with those as the rounds of one game's present stage."""
    game = record.games[position]
    return with_game(record, position, stages=game.with_stage(game.reached, rounds=rounds).stages)


def entrants(in_play: int, rules: Rules) -> int:
    """The most who enter a stage with those rules, of so many in play."""
    if not rules.field:
        return in_play
    return rules.table_size if rules.is_bracket and rules.at_tables and in_play < rules.field else rules.field


def as_forfeit(match: Match, in_play: Collection[int]) -> Match | None:
    """The result of an open match that too few are left to play, or None while it can go ahead."""
    left = [player for player in match.players if player in in_play]
    if len(left) > 1:
        return None
    if match.is_table:
        return replace(match, places=dict.fromkeys(left, 1))
    return replace(match, winner=left[0], how="walkover") if left else replace(match, how="both_absent")


def teams_kept_apart(record: Record, rules: Rules) -> dict[int, str]:
    """Each player's team, or nothing if the game lets team-mates meet."""
    return {player.number: player.team for player in record.players if player.team} if rules.team_mates_apart else {}


def about_team_mates(rules: Rules, _: Translate) -> list[str]:
    return [_("Team-mates are kept apart where possible.")] if rules.team_mates_apart else []
