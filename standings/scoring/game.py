"""One game's ranking and its winner (§2.3)."""

from games.engine.cut import cut_of
from games.engine.facts import GameRecord
from games.engine.formats import format_of, results_of
from games.engine.ranking.levels import after_throws, placings
from games.engine.ranking.order import rounds_order, tie_break_values
from games.engine.ranking.tie_breaks.simple import opponents_points
from games.engine.stages import bracket_of, is_at_a_cut, is_finished
from standings.scoring.rows import GameRanking, GameRow, placed, throws_counted, tied
from tournament.points import exact
from tournament.rules import Rules


def game_ranking(game: GameRecord, rules: Rules, disqualified: set[int]) -> GameRanking:
    """Scores one game under its own `rules`: points, tie-breaks, later stages, throws, and the winner's bonus."""
    results = results_of(game, rules)
    finished, values, strength = is_finished(game), tie_break_values(results), opponents_points(results)
    bracket = bracket_of(game)
    progress, absentees = (bracket.progress, bracket.absentees) if bracket else ({}, set())
    withdrawn = set(game.withdrawn)
    rows = {
        player: GameRow(
            player=player,
            points=own.points,
            round_wins=own.round_wins,
            opponents_points=strength[player],
            takes_part=own.has_played
            or (player not in absentees and (player in progress or not (finished or player in withdrawn))),
        )
        for player, own in results.tallies.items()
    }
    for name, by_player in values.items():
        for player, row in rows.items():
            row.tie_breaks[name] = by_player[player]
    levels = rounds_order(results, [p for p, row in rows.items() if row.takes_part and p not in disqualified], values)
    for stage in game.stages:
        if stage.is_seeded:
            levels = format_of(stage.rules).reorder(stage, levels)
    at_a_cut = is_at_a_cut(game)
    if finished or at_a_cut or format_of(game.stage.rules).is_bracket:
        levels = after_throws(levels, game.throws)
    places = placings(levels)
    winner = None
    if finished and places and len(places[0].players) == 1:
        winner = places[0].players[0]
        rows[winner].won, rows[winner].bonus = True, rules.winner_bonus if rules.general else 0  # §3.3
    rows = placed(rows, places)
    if rules.general and rules.general_place_points is not None:
        _pay_for_places(rows, game, rules.general_place_points)
    cut_tie = cut_of(levels, set(game.players) - withdrawn - disqualified, game).tied if at_a_cut else []
    ties = tied(places) if finished or at_a_cut else []
    thrown = throws_counted(places)
    return GameRanking(game.name, finished, game.cancelled, winner, rows, ties, thrown, cut_tie, levels, results)


def _pay_for_places(rows: dict[int, GameRow], game: GameRecord, by_place: tuple[float, ...]) -> None:
    has_result = any(not match.is_open for round_ in game.rounds for match in round_.matches)
    for row in rows.values():
        is_paid = has_result and row.place is not None and row.place <= len(by_place)
        row.place_points = exact(by_place[row.place - 1]) if is_paid and row.place else 0
