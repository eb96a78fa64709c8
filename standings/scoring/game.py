"""One game's ranking and its winner (§2.3)."""

from games.engine.formats import format_of, has_finals, is_finished, rounds_are_over
from games.engine.formats.bracket import course
from games.engine.formats.finals import cut_of
from games.engine.ranking.levels import Level, after_throws, placings
from games.engine.ranking.order import rounds_order, tie_break_values
from games.engine.ranking.tie_breaks.results import Results
from games.engine.ranking.tie_breaks.simple import opponents_points
from games.engine.record.facts import GameRecord
from standings.scoring.rows import GameRanking, GameRow, placed, throws_counted, tied
from tournament.points import exact
from tournament.rules import Rules

# Less progress than any finalist has who came.
_BEHIND_THE_FINALISTS, _NOT_IN_THE_FINALS = 0, -1


def game_ranking(game: GameRecord, rules: Rules, disqualified: set[int]) -> GameRanking:
    """Scores one game under its own `rules`: points, tie-breaks, finals, throws, and then the winner's bonus."""
    results = Results(game, rules, format_of(rules).fixed_opponents)
    finished, values, strength = is_finished(game, rules), tie_break_values(results), opponents_points(results)
    finals = course(game.finals, rules) if game.finals else None
    progress, absentees = (finals.progress, finals.absentees) if finals else ({}, set())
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
    if game.finals:
        levels = _by_progress(levels, progress | dict.fromkeys(absentees, _BEHIND_THE_FINALISTS))
    awaits_finals = has_finals(rules) and not (finished or game.finals) and rounds_are_over(game, rules)
    if finished or game.finals or awaits_finals:
        levels = after_throws(levels, game.throws)
    places = placings(levels)
    winner = None
    if finished and places and len(places[0].players) == 1:
        winner = places[0].players[0]
        rows[winner].won, rows[winner].bonus = True, rules.winner_bonus if rules.general else 0  # §3.3
    rows = placed(rows, places)
    if rules.general and rules.general_place_points is not None:
        _pay_for_places(rows, game, rules.general_place_points)
    cut_tie = cut_of(levels, set(game.players) - withdrawn - disqualified, rules).tied if awaits_finals else []
    ties = tied(places) if finished or (awaits_finals and game.rounds) else []
    thrown = throws_counted(places)
    return GameRanking(game.name, finished, game.cancelled, winner, rows, ties, thrown, cut_tie, levels, results)


def _by_progress(levels: list[Level], progress: dict[int, int]) -> list[Level]:
    """Whoever went further in the finals is first. Among those who went equally far, the rounds' order holds."""
    parts = [
        part
        for level in levels
        for part in level.parted("finals", {p: progress.get(p, _NOT_IN_THE_FINALS) for p in level.players})
    ]
    staged = [part._replace(trail=(part.trail[-1], *part.trail[:-1])) for part in parts]
    return sorted(staged, key=lambda level: -level.trail[0][1])


def _pay_for_places(rows: dict[int, GameRow], game: GameRecord, by_place: tuple[float, ...]) -> None:
    has_result = any(not match.is_open for round_ in game.all_rounds for match in round_.matches)
    for row in rows.values():
        is_paid = has_result and row.place is not None and row.place <= len(by_place)
        row.place_points = exact(by_place[row.place - 1]) if is_paid and row.place else 0
