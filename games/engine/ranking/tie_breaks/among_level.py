"""Tie-breaks that only compare those who are still level, and so give nobody a value of their own."""

from collections import defaultdict
from fractions import Fraction

from games.engine.ranking.levels import Level
from games.engine.ranking.tie_breaks.results import Results, Turn
from tournament.points import Exact, exact

# Each player's turns against each of the others.
_Meetings = dict[int, dict[int, list[Turn]]]


def direct(results: Results, level: Level) -> list[Level]:
    """Parts by the points in the matches among them, if all have met; then again within each part."""
    if not (meetings := _meetings(results, level)):
        return [level]
    parts = level.parted("direct", _points(meetings))
    return parts if len(parts) == 1 else [finer for part in parts for finer in direct(results, part)]


def mini_table(results: Results, level: Level) -> list[Level]:
    """As `direct`, but where the points part nobody, the ratio of the scores in those matches does."""
    if not (meetings := _meetings(results, level)):
        return [level]
    parts = level.parted("direct", _points(meetings))
    if len(parts) == 1:
        parts = level.parted("mini_table", {player: _share_won(player, own) for player, own in meetings.items()})
    return parts if len(parts) == 1 else [finer for part in parts for finer in mini_table(results, part)]


def best_places(results: Results, level: Level) -> list[Level]:
    """Parts by the number of first places, then of second places, and so on. Each step's rule names its place."""
    taken = {p: [match.places.get(p) for match in results.decided(p) if match.places] for p in level.players}
    parts = [level]
    for place in range(1, results.rules.table_size + 1):
        times = {player: own.count(place) for player, own in taken.items()}
        parts = [finer for part in parts for finer in part.parted(f"best_places:{place}", times)]
    return parts


def _meetings(results: Results, level: Level) -> _Meetings | None:
    """None unless there are several, and all have met."""
    tied = set(level.players)
    meetings: _Meetings = {}
    for player in level.players:
        own = meetings[player] = defaultdict(list)
        for turn in results.turns[player]:
            match = turn.match
            if match and results.counts_as_played(match) and (opponent := match.opponents(player)[0]) in tied:
                own[opponent].append(turn)
        if not own or len(own) < len(tied) - 1:
            return None
    return meetings


def _points(meetings: _Meetings) -> dict[int, Exact]:
    """Rematches are averaged."""
    return {
        player: exact(sum(Fraction(sum(turn.paid for turn in turns), len(turns)) for turns in own.values()))
        for player, own in meetings.items()
    }


def _share_won(player: int, own: dict[int, list[Turn]]) -> Exact:
    """Won ÷ (won + lost), which orders as won ÷ lost does, and has a value for someone who lost nothing."""
    matches = [(turn.match, opponent) for opponent, turns in own.items() for turn in turns if turn.match]
    won = max(0, sum(match.score(player) for match, _opponent in matches))
    lost = max(0, sum(match.score(opponent) for match, opponent in matches))
    return Fraction(won, won + lost) if won or lost else Fraction(1, 2)
