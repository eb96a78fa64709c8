"""What each player has earned in one game's rounds (§3.2). The draw and the standings both build on it."""

from dataclasses import dataclass, field

from tournament.record import GameRecord, Match
from tournament.rules import Rules


@dataclass(slots=True)
class Tally:
    points: int = 0
    round_wins: int = 0
    # Played a round, won a walkover or had a bye.
    has_played: bool = False
    # In matches that have a result.
    opponents: list[int] = field(default_factory=list)


def match_points(match: Match, player: int, rules: Rules) -> int:
    if match.winner == player:
        return rules.win
    return rules.loss if _came(match, player) else 0


def tally(game: GameRecord, rules: Rules) -> dict[int, Tally]:
    tallies = {player: Tally() for player in game.players}
    for round_ in game.rounds:
        if round_.bye is not None:
            tallies[round_.bye].points += rules.bye
            tallies[round_.bye].has_played = True
        for match in round_.matches:
            if match.is_open:
                continue
            for player, opponent in ((match.a, match.b), (match.b, match.a)):
                own = tallies[player]
                own.opponents.append(opponent)
                if _came(match, player):
                    own.has_played = True
                    own.points += match_points(match, player, rules)
                    own.round_wins += match.winner == player
    return tallies


def _came(match: Match, player: int) -> bool:
    return match.winner == player or (match.winner is not None and match.how != "walkover")
