"""Early pairs: two who have finished a round on equal points need not wait for the rest of it.

They make a partial round, which the ordinary draw completes. Taking out two on equal points changes none of that
draw's gaps, so long as it keeps some choice: `_can_spare` says how much.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Set
from itertools import combinations

from msgspec.structs import replace

from games.engine.facts import GameRecord, Match, Record, Round
from games.engine.formats import format_of
from games.engine.formats.base import SittingOut, with_rounds
from games.engine.formats.duels import field_by_points
from games.engine.groups import group_records
from games.engine.pairing import BYE, LOOK_AHEAD_UP_TO, Field, Pair
from games.engine.pairing.field import ordered
from games.engine.ranking.tally import Tally, tally
from games.engine.stages import undrawn_rounds
from tournament.points import Exact, exact
from tournament.rules import Rules

Tallies = Mapping[int, Tally]

# Both were tuned on simulated evenings: fewer widen the gaps in points, and more lengthen the evening.
_LEFT_IN_ALL = 4
_LEFT_ON_THE_SAME_POINTS = 2


def may_pair_early(rules: Rules, players: int) -> bool:
    """A small field waits, since its draw looks ahead to the rounds to come."""
    return players > LOOK_AHEAD_UP_TO and format_of(rules).pairs_early(rules)


def early_pairs(
    record: Record, position: int, busy: Set[int], sitting_out: Collection[int] = (), tallies: Tallies | None = None
) -> list[Match]:
    """The pairs that can join the game's next round now. `busy` are at a board of any game, or out of the room.

    A caller that keeps the `tallies` of a game without groups saves their being counted again.
    """
    game = record.games[position]
    if not may_pair_early(game.stage.rules, len(game.players)) or undrawn_rounds(game) <= 0:
        return []
    groups = group_records(record, position)
    return [Match(pair) for group in groups for pair in _pairs(group, position, busy, sitting_out, tallies)]


def with_early_pairs(record: Record, position: int, pairs: Collection[Match], sitting_out: SittingOut) -> Record:
    stage = record.games[position].stage
    early = stage.partial_round or Round(requested_byes=dict(sitting_out), partial=True)
    return with_rounds(record, position, (*stage.whole_rounds, replace(early, matches=(*early.matches, *pairs))))


def unfounded(record: Record, position: int, uncalled: Collection[Match]) -> list[Match]:
    """Those of these early pairs that a result, a leaver or a request to sit out has since overtaken."""
    found = []
    for group in group_records(record, position):
        game = group.games[position]
        early, tallies = game.stage.partial_round or Round(), tally(game)
        players = set(group.in_play(game)).difference(early.requested_byes)
        finished, rest = players - _still_playing(game), players.difference(early.players)
        field = field_by_points(group, position, game.rounds_drawn + 1, rest, tallies)
        is_needed = not _can_all_be_paired(field, rest)
        for match in set(uncalled).intersection(early.matches):
            one, other = match.players
            if is_needed or not finished.issuperset(match.players) or tallies[one].points != tallies[other].points:
                found.append(match)
    return found


def _still_playing(game: GameRecord) -> set[int]:
    return {player for match in game.open_before_the_draw() for player in match.players}


def _pairs(
    record: Record, position: int, busy: Set[int], sitting_out: Collection[int], tallies: Tallies | None
) -> Iterator[Pair]:
    """By lot among those who are ready, the leaders first. A latecomer waits for the ordinary draw."""
    game = record.games[position]
    stage = game.stage
    if not stage.whole_rounds or all(match.is_open for match in stage.whole_rounds[-1].matches):
        return
    early = stage.partial_round or Round()
    players = set(record.in_play(game)).difference(sitting_out, early.requested_byes)
    rest, playing = players.difference(early.players), _still_playing(game)
    ready = rest.intersection(stage.whole_rounds[-1].players) - playing - busy
    if len(ready) < 2 or not may_pair_early(stage.rules, len(players)):
        return
    tallies = tallies or tally(game)
    spare = _spare_on_each_total(rest, playing, tallies, stage.rules)
    levels = defaultdict(list)
    for player in ready:
        levels[tallies[player].points].append(player)
    plentiful = [points for points, own in levels.items() if own[1:] and spare[points] >= 2]
    if not plentiful:
        return
    field = field_by_points(record, position, game.rounds_drawn + 1, rest, tallies)
    for points in sorted(plentiful, reverse=True):
        for one, other in combinations(field.shuffled(levels[points], "early"), 2):
            pair = ordered(one, other)
            if spare[points] < 2:
                break
            if rest.issuperset(pair) and pair not in field.met and _can_spare(field, pair, rest, playing):
                rest -= set(pair)
                spare[points] -= 2
                yield pair


def _spare_on_each_total(players: Set[int], playing: Set[int], tallies: Tallies, rules: Rules) -> dict[Exact, float]:
    """How many who end the round on each number of points may be paired early, if a win is as likely as a loss.

    Some are left between the highest and the lowest, or an odd one from above would have to drop further.
    """
    likely: defaultdict[Exact, float] = defaultdict(float)
    results = exact(rules.win), exact(rules.loss)
    for player in players:
        for paid in results if player in playing else (0, 0):
            likely[tallies[player].points + paid] += 0.5
    ends = min(likely), max(likely)
    return {points: count - _LEFT_ON_THE_SAME_POINTS * (points not in ends) for points, count in likely.items()}


def _can_spare(field: Field, pair: Pair, unpaired: Set[int], playing: Set[int]) -> bool:
    """Whether the others can do without those two: with no repeat, and with as good a claimant of the bye."""
    rest = unpaired - set(pair)
    if len(rest) < _LEFT_IN_ALL or not _can_all_be_paired(field, rest):
        return False
    claim = min(field.cost((BYE, player)) for player in pair)
    return len(rest) % 2 == 0 or any(field.cost((BYE, player)) <= claim for player in rest - playing)


def _can_all_be_paired(field: Field, players: Set[int]) -> bool:
    """A draw with no repeat exists if each is new to at least half of them, by the theorem of Dirac."""
    entrants = players | {BYE} if len(players) % 2 else players
    met = Counter(entrant for a, b in field.met if a in entrants and b in entrants for entrant in (a, b))
    return all(len(entrants) - 1 - count >= len(entrants) // 2 for count in met.values())
