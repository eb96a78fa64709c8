"""What each player has earned in one game's rounds (§3.2). The draw and the standings both build on it."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from games.engine.facts import GameRecord, Match, Round
from tournament.points import Exact, exact
from tournament.rules import Rules


class Tally(Struct, gc=False):
    points: Exact = 0
    round_wins: int = 0
    # Played a round, won a walkover or had a bye.
    has_played: bool = False
    # In matches that have a result.
    opponents: list[int] = []
    # The part of the points that the referee gave or took.
    adjustment: Exact = 0

    @property
    def unadjusted(self) -> Exact:
        """The points as tie-breaks read them."""
        return self.points - self.adjustment

    def count(self, points: Exact, opponents: list[int], *, won: bool) -> None:
        """Adds a match that the player came to."""
        self.points += points
        self.round_wins += won
        self.has_played = True
        self.opponents += opponents


def match_points(match: Match, player: int, rules: Rules) -> Exact:
    """What a match of the rounds pays. `rules` are the game's."""
    if match.winner == player:
        return exact(rules.win)
    if not match.came(player):
        return 0
    if match.places:
        return _table_points(match.places, player, rules) if rules.place_points else match.score(player)
    return exact(rules.draw or 0) if match.how == "draw" else exact(rules.loss)


def points_for_a_win(game: GameRecord, rules: Rules) -> Exact:
    """What a round won pays. Where a table's scores are the points, that is the game's best score so far."""
    if not rules.at_tables:
        return exact(rules.win)
    if rules.place_points:
        return exact(rules.place_points[rules.table_size][0])
    return max(
        [0, *(match.score(p) for round_ in game.scored_rounds for match in round_.matches for p in match.scores or ())]
    )


def _table_points(places: dict[int, int], player: int, rules: Rules) -> Exact:
    """Those who share a place share its points and the next ones'."""
    assert rules.place_points
    by_place = rules.place_points.get(len(places)) or rules.place_points[rules.table_size]
    first, sharing = places[player] - 1, list(places.values()).count(places[player])
    return exact(Fraction(sum(by_place[first : first + sharing])) / sharing)


def counted_rounds(game: GameRecord) -> Iterator[tuple[Round, Rules]]:
    """The rounds that pay points, without annulled matches, each with the rules that it is paid by."""
    for stage in game.stages:
        annulled = set(stage.annulled)
        for round_ in () if stage.rules.is_bracket else stage.rounds:
            counted = (match for match in round_.matches if annulled.isdisjoint(match.players))
            yield replace(round_, matches=tuple(counted)) if annulled else round_, stage.rules


def tally(game: GameRecord) -> dict[int, Tally]:
    """What is earned in several stages is added up, and counts once."""
    carried = game.stages[0].carried
    tallies = {player: Tally(carried.get(player, 0)) for player in game.players}
    for adjustment in (one for stage in game.stages for one in stage.adjustments):
        tallies[adjustment.player].points += exact(adjustment.points)
        tallies[adjustment.player].adjustment += exact(adjustment.points)
    for round_, paid_by in counted_rounds(game):
        win, loss = exact(paid_by.win), exact(paid_by.loss)
        for holder in round_.byes:
            tallies[holder].points += exact(paid_by.bye)
            tallies[holder].has_played = True
        for player, points in round_.requested_byes.items():
            tallies[player].points += exact(points)
        for match in round_.matches:
            if match.winner is not None and match.how != "walkover":
                # Nearly every match of an evening, so it goes the short way.
                one, other = match.players
                beaten = other if match.winner == one else one
                tallies[match.winner].count(win, [beaten], won=True)
                tallies[beaten].count(loss, [match.winner], won=False)
            elif not match.is_open:
                for player in match.players:
                    if match.came(player):
                        tallies[player].count(
                            match_points(match, player, paid_by), match.opponents(player), won=match.won(player)
                        )
                    else:
                        tallies[player].opponents += match.opponents(player)
    return tallies
