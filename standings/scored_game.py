"""One game with its ranking, as pages read it: group by group, and who goes on from each."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.engine.facts import GameRecord, Stage
from games.engine.ranking.tie_breaks.results import Results
from games.engine.stage_order import GroupOrder, group_orders
from games.engine.stages import is_at_a_cut
from games.words import group_in_words
from standings.scoring.rows import Classification, GameRanking, GameRow, Row
from tournament.models import Game
from tournament.points import Exact, exact
from tournament.rules import Rules


class Group(NamedTuple):
    """Those who play a stage's rounds among themselves. A game that is not in stages has one, of everyone."""

    # Blank where its stage has no other.
    letter: str
    # Its position among them, and its stage's in the game.
    number: int
    stage_index: int
    stage: Stage
    rounds_before: int
    # By start number, in the group's order.
    rows: dict[int, GameRow]
    results: Results
    # Its letter alone would not tell it from every other group of the game.
    names_stage: bool = False

    @property
    def name(self) -> str:
        """Such as "group B" or "stage 2, group B". Blank where the game has no other group or stage."""
        stage = _("stage %(number)d") % {"number": self.stage_index + 1} if self.names_stage else ""
        return ", ".join(filter(None, [stage, self.letter and group_in_words(self.number)]))

    @property
    def title(self) -> str:
        return capfirst(self.name)

    @property
    def has_results(self) -> bool:
        return any(not match.is_open for round_ in self.results.game.scored_rounds for match in round_.matches)

    @property
    def round_numbers(self) -> range:
        """They count on through the stages."""
        return range(self.rounds_before + 1, self.rounds_before + len(self.results.game.scored_rounds) + 1)

    def place_shown(self, row: Row) -> int | None:
        """Before any result everyone is first, which tells nothing."""
        return row.place if self.has_results else None

    def adjustment(self, player: int) -> Exact:
        return exact(sum(one.points for one in self.stage.adjustments if one.player == player))


class Quota(NamedTuple):
    """How a stage's groups fill the next stage."""

    # How many go on from each group by their place alone.
    each: list[int]
    # How many more do, as the best of those who come next in their groups.
    spare: int
    # Nobody drops out.
    is_everyone: bool

    @property
    def spare_in_words(self) -> str:
        words = _("Also through from place %(place)d: the best %(count)d, by points per match.")
        return words % {"place": max(self.each) + 1, "count": self.spare} if self.spare else ""


class Fate(Enum):
    """What becomes of a player between two stages."""

    THROUGH = auto()
    # A throw that is still needed, their own or one in another group, will decide.
    UNDECIDED = auto()
    OUT = auto()


@dataclass(frozen=True)
class ScoredGame:
    position: int
    stored: Game
    played: GameRecord
    ranking: GameRanking
    in_play: set[int]
    # Those who left it after a stage was drawn, by that stage's index.
    left_after_the_cut: dict[int, set[int]]

    @property
    def of(self) -> Classification:
        return Classification(self.position)

    @property
    def label(self) -> str:
        return self.stored.label

    @cached_property
    def has_points(self) -> bool:
        """A knock-out pays none."""
        return not self.played.stages[0].rules.is_bracket

    @cached_property
    def is_split(self) -> bool:
        """Whether its groups have rankings of their own, beside the game's."""
        stages = self.played.stages
        return self.played.in_stages and (len(stages) > 1 or len(stages[0].groups or ()) > 1)

    @property
    def tie_break_rules(self) -> Rules | None:
        """The rules whose tie-breaks order its ranking. None for a knock-out, and where only its groups have any."""
        return self.played.stages[0].rules if self.has_points and not self.is_split else None

    @cached_property
    def groups(self) -> list[Group]:
        """Those of every stage that is drawn, the earliest first."""
        stages = self.played.stages
        if not self.is_split:
            return [Group("", 0, 0, stages[0], 0, self.ranking.rows, self.ranking.results)]
        found, before, has_several = [], 0, sum(not stage.rules.is_bracket for stage in stages) > 1
        for index, (stage, ranked) in enumerate(zip(stages, self.ranking.stages, strict=True)):
            for number, own in enumerate(ranked.groups):
                letter = own.name if ranked.groups[1:] else ""
                found.append(
                    Group(letter, number, index, stage, before, own.rows, own.results, has_several or not letter)
                )
            before += len(stage.rounds)
        return found

    @cached_property
    def last_groups(self) -> dict[int, Group]:
        """Each player's group in the last stage of rounds that they entered."""
        return {player: group for group in self.groups for player in group.rows}

    def with_a_claim(self, index: int) -> set[int]:
        """Those who could enter that stage, were it drawn now. Going home after its draw takes nothing from a claim."""
        return self.in_play.union(self.played.stages[index].entrants, self.left_after_the_cut.get(index, ()))

    @cached_property
    def orders_at_cuts(self) -> dict[int, list[GroupOrder]]:
        """The groups that lead to each later stage, by its index."""
        found, played = {}, self.played
        for index in range(1, played.reached + 1 + is_at_a_cut(played)):
            claiming = self.with_a_claim(index) if played.in_stages else self.in_play
            placed = claiming.union(*(one.players for one in self.ranking.stages[index - 1].places))
            groups = group_orders(self.ranking.results, index - 1, placed)
            found[index] = [group.among(claiming) for group in groups] if played.in_stages else groups
        return found

    def quota(self, index: int) -> Quota | None:
        """None for the last stage."""
        stages = self.played.stages
        if index + 1 == len(stages):
            return None
        # A leaver's group moves up.
        counted = self.with_a_claim(index + 1)
        sizes = [len(counted.intersection(group)) for group in stages[index].groups or ()]
        left = min(stages[index + 1].rules.field or sum(sizes), sum(sizes))
        each, is_everyone = [0] * len(sizes), left == sum(sizes)
        if stages[index].rules.by_levels:
            return Quota([max(0, min(size, left - sum(sizes[:at]))) for at, size in enumerate(sizes)], 0, is_everyone)
        while 0 < (at_next_place := sum(own < size for own, size in zip(each, sizes, strict=True))) <= left:
            each, left = [min(own + 1, size) for own, size in zip(each, sizes, strict=True)], left - at_next_place
        return Quota(each, left, is_everyone)

    def next_in_line(self, index: int) -> list[int]:
        """Those who compete across the groups for the spare places, such as the thirds, the best first."""
        share, ranked = self.quota(index), self.ranking.stages[index]
        if not (share and share.spare):
            return []
        counted, found = self.with_a_claim(index + 1), set[int]()
        for group, direct in zip(ranked.groups, share.each, strict=True):
            found.update([player for player in group.rows if player in counted][direct : direct + 1])
        return [player for placing in ranked.places for player in placing.players if player in found]

    @cached_property
    def fates(self) -> dict[int, Fate]:
        """Of those who played the stage that is over, until the next is drawn. Empty at any other time."""
        if not (self.is_split and is_at_a_cut(self.played)):
            return {}
        ties, through = self.ranking.cut.ties, self.ranking.stages[self.played.reached].through
        undecided = {player for tie in ties for player in tie.players}
        if any(tie.group is not None and not through.issuperset(tie.players) for tie in ties):
            # That throw may change who is next in line in its group, and so who are the best of them.
            rivals = self.next_in_line(self.played.reached)
            undecided, through = undecided.union(rivals), through.difference(rivals)
        return {
            player: Fate.THROUGH if player in through else Fate.UNDECIDED if player in undecided else Fate.OUT
            for player in self.played.stage.entrants
        }
