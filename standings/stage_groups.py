"""A game's rounds as pages read them: group by group, and who goes on from each."""

from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.facts import GameRecord, Stage
from games.engine.ranking.tie_breaks.results import Results
from games.engine.stages import is_at_a_cut
from standings.scoreboard import Scoreboard
from standings.scoring.rows import GameRow, Row
from tournament.points import Exact, exact


class Group(NamedTuple):
    """Those who play a stage's rounds among themselves. A game that is not in stages has one, of everyone."""

    # Such as "group B" or "stage 2, group B". Blank where the game has no other group or stage.
    name: str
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

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]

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


def is_split(game: GameRecord) -> bool:
    """Whether its groups have rankings of their own, beside the game's."""
    return game.in_stages and (len(game.stages) > 1 or len(game.stages[0].groups or ()) > 1)


def groups_in(scoreboard: Scoreboard, position: int) -> list[Group]:
    """The groups of every stage that is drawn, the earliest first."""
    game, ranking = scoreboard.record.games[position], scoreboard.standings.games[position]
    if not is_split(game):
        return [Group("", "", 0, 0, game.stages[0], 0, ranking.rows, ranking.results)]
    found, rounds_before = [], 0
    for index, (stage, ranked) in enumerate(zip(game.stages, ranking.stages, strict=True)):
        for number, group in enumerate(ranked.groups):
            letter = group.name if ranked.groups[1:] else ""
            name = _name(game, index, letter)
            found.append(Group(name, letter, number, index, stage, rounds_before, group.rows, group.results))
        rounds_before += len(stage.rounds)
    return found


def _name(game: GameRecord, index: int, letter: str) -> str:
    stage, group = _("stage %(number)d") % {"number": index + 1}, _("group %(name)s") % {"name": letter}
    if not letter:
        return stage
    return f"{stage}, {group}" if sum(not one.rules.is_bracket for one in game.stages) > 1 else group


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


def quota(scoreboard: Scoreboard, position: int, index: int) -> Quota | None:
    """None for the last stage."""
    game = scoreboard.record.games[position]
    if index + 1 == len(game.stages):
        return None
    following, groups = game.stages[index + 1], game.stages[index].groups or ()
    # A leaver's group moves up.
    counted = scoreboard.with_a_claim(position, index + 1)
    sizes = [len(counted.intersection(group)) for group in groups]
    left = min(following.rules.field or sum(sizes), sum(sizes))
    each, is_everyone = [0] * len(sizes), left == sum(sizes)
    if game.stages[index].rules.grouping == "levels":
        each = [max(0, min(size, left - sum(sizes[:at]))) for at, size in enumerate(sizes)]
        return Quota(each, 0, is_everyone)
    while 0 < (at_next_place := sum(own < size for own, size in zip(each, sizes, strict=True))) <= left:
        each, left = [min(own + 1, size) for own, size in zip(each, sizes, strict=True)], left - at_next_place
    return Quota(each, left, is_everyone)


def next_in_line(scoreboard: Scoreboard, position: int, index: int) -> list[int]:
    """Those who compete across the groups for the spare places, such as the thirds, the best first."""
    share, ranked = quota(scoreboard, position, index), scoreboard.standings.games[position].stages[index]
    if not (share and share.spare):
        return []
    counted, found = scoreboard.with_a_claim(position, index + 1), set[int]()
    for group, direct in zip(ranked.groups, share.each, strict=True):
        found.update([player for player in group.rows if player in counted][direct : direct + 1])
    return [player for placing in ranked.places for player in placing.players if player in found]


class Fate(Enum):
    """What becomes of a player between two stages."""

    THROUGH = auto()
    # A throw that is still needed, their own or one in another group, will decide.
    UNDECIDED = auto()
    OUT = auto()


def fates(scoreboard: Scoreboard, position: int) -> dict[int, Fate]:
    """Of those who played the stage that is over, until the next is drawn. Empty at any other time."""
    game = scoreboard.record.games[position]
    if not (is_split(game) and is_at_a_cut(game)):
        return {}
    ranking = scoreboard.standings.games[position]
    undecided = {player for tie in ranking.cut_ties for player in tie.players}
    through = ranking.stages[game.reached].through
    if any(tie.group is not None and not through.issuperset(tie.players) for tie in ranking.cut_ties):
        # That throw may change who is next in line in its group, and so who are the best of them.
        rivals = next_in_line(scoreboard, position, game.reached)
        undecided, through = undecided.union(rivals), through.difference(rivals)
    return {
        player: Fate.THROUGH if player in through else Fate.UNDECIDED if player in undecided else Fate.OUT
        for player in game.stage.entrants
    }
