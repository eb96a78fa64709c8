"""Tie-breaks that need no allowance for unplayed rounds."""

from fractions import Fraction
from itertools import accumulate

from games.engine.facts import Match
from games.engine.ranking.tie_breaks.results import Results
from tournament.points import Exact


def round_wins(results: Results) -> dict[int, Exact]:
    return {player: own.round_wins for player, own in results.tallies.items()}


def opponents_points(results: Results) -> dict[int, Exact]:
    tallies = results.tallies
    return {player: sum([tallies[other].unadjusted for other in own.opponents]) for player, own in tallies.items()}


def progressive(results: Results) -> dict[int, Exact]:
    carried = results.game.stages[0].carried
    return {
        player: sum(carried.get(player, 0) + total for total in accumulate(turn.paid for turn in turns))
        for player, turns in results.turns.items()
    }


def score(results: Results) -> dict[int, Exact]:
    return {player: sum(match.score(player) for match in results.decided(player)) for player in results.turns}


def score_difference(results: Results) -> dict[int, Exact]:
    return {
        player: sum(match.score(player) - match.score(*match.opponents(player)) for match in results.decided(player))
        for player in results.turns
    }


def score_share(results: Results) -> dict[int, Exact]:
    def share(match: Match, player: int) -> Exact:
        if match.score(player) <= 0:
            return 0
        whole = sum(max(0, match.score(seated)) for seated in match.players)
        # A share comes easier at a smaller table.
        return Fraction(100 * match.score(player) * len(match.players), whole * results.rules.table_size)

    return {player: sum(share(match, player) for match in results.decided(player)) for player in results.turns}
