"""One game's ranking and its winner (§2.3)."""

from collections.abc import Iterable
from itertools import chain

from games.engine.cut import Cut, cut_of
from games.engine.facts import GameRecord, Throw
from games.engine.formats import results_of
from games.engine.groups import group_name
from games.engine.ranking.levels import Level, after_throws, placings
from games.engine.ranking.tie_breaks.results import Results
from games.engine.ranking.tie_breaks.simple import opponents_points
from games.engine.stage_order import GroupOrder, among, group_orders, headed, stage_order
from games.engine.stages import bracket_of, is_at_a_cut, is_finished, stage_is_over, stage_to_seed
from standings.scoring.rows import GameRanking, GameRow, GroupRanking, StageRanking, placed, throws_counted, tied
from tournament.points import exact


def game_ranking(game: GameRecord, disqualified: set[int]) -> GameRanking:
    """Scores one game under its own rules: points, tie-breaks, later stages, throws, and the winner's bonus."""
    results, rules = results_of(game), game.stage.rules
    finished, at_a_cut = is_finished(game), is_at_a_cut(game)
    taking_part = _taking_part(results, finished=finished)
    # A bracket has no order of its own rounds, but one that opens the game starts from everyone being level.
    orders = [
        group_orders(results, index, taking_part - disqualified)
        for index in range(game.reached + 1)
        if not (index and game.stages[index].is_seeded)
    ]
    has_a_cut = game.begun and stage_to_seed(game) is not None
    in_play = set(game.players).difference(game.withdrawn, disqualified)
    cut = cut_of(orders[-1], in_play, game, game.reached + 1) if has_a_cut else Cut([])

    levels = _order_of_stages(game, orders)
    if bracket := bracket_of(game):
        levels = bracket.reorder(levels)
    if finished or game.stage.rules.is_bracket or (at_a_cut and not game.in_stages):
        levels = after_throws(levels, game.stages[-1].throws)
    places = placings(levels)

    rows = _rows(results, taking_part, chain(*orders))
    winner = None
    if finished and places and len(places[0].players) == 1:
        winner = places[0].players[0]
        rows[winner].won, rows[winner].bonus = True, rules.winner_bonus if rules.general else 0  # §3.3
    rows = placed(rows, places)
    if rules.general and rules.general_place_points is not None:
        _pay_for_places(rows, game, rules.general_place_points)
    return GameRanking(
        name=game.name,
        finished=finished,
        cancelled=game.cancelled,
        winner=winner,
        rows=rows,
        ties=tied(places) if finished or at_a_cut else [],
        counted_throws=throws_counted(places),
        cut=cut if at_a_cut else Cut([]),
        levels=levels,
        results=results,
        stages=[_stage_ranking(game, index, orders, levels, cut, taking_part) for index in range(len(game.stages))],
    )


def _taking_part(results: Results, *, finished: bool) -> set[int]:
    game, bracket = results.game, bracket_of(results.game)
    progress, absentees = (bracket.progress, bracket.absentees) if bracket else ({}, set())
    withdrawn = set(game.withdrawn)
    return {
        player
        for player, own in results.tallies.items()
        if own.has_played or (player not in absentees and (player in progress or not (finished or player in withdrawn)))
    }.difference(game.stages[0].annulled)


def _is_over(game: GameRecord, index: int) -> bool:
    return index < game.reached or (index == game.reached and stage_is_over(game))


def _throws_that_count(game: GameRecord, index: int) -> tuple[Throw, ...]:
    return game.stages[index].throws if _is_over(game, index) else ()


def _order_of_stages(game: GameRecord, orders: list[list[GroupOrder]]) -> list[Level]:
    """By the last stage of rounds that gave a player a place, and within it by that stage's order."""
    if not game.in_stages:
        # Its one list of throws comes after the finals.
        return orders[0][0].levels
    levels: list[Level] = []
    left = set(game.players)
    for index, groups in reversed(list(enumerate(orders))):
        own = among(stage_order(groups, _throws_that_count(game, index)), left)
        left.difference_update(player for level in own for player in level.players)
        if index < game.reached:
            # The positions that are kept are those among the present stage's throws.
            own = [level._replace(throws=()) for level in own]
        levels += headed(own, "stage", index + 1) if len(orders) > 1 else own
    return levels


def _rows(results: Results, taking_part: set[int], groups: Iterable[GroupOrder]) -> dict[int, GameRow]:
    """A player in several of the groups keeps the tie-breaks of the last."""
    strength = opponents_points(results)
    values = {player: group.values for group in groups for player in group.results.game.players}
    return {
        player: GameRow(
            player=player,
            points=own.points,
            round_wins=own.round_wins,
            opponents_points=strength[player],
            takes_part=player in taking_part,
            tie_breaks={name: by_player[player] for name, by_player in values.get(player, {}).items()},
        )
        for player, own in results.tallies.items()
    }


def _stage_ranking(
    game: GameRecord, index: int, orders: list[list[GroupOrder]], levels: list[Level], cut: Cut, taking_part: set[int]
) -> StageRanking:
    """`levels` is the game's order."""
    stage, is_over = game.stages[index], _is_over(game, index)
    if stage.is_seeded:
        places = placings(among(levels, set(stage.entrants)))
        return StageRanking([], places, is_over, throws_counted(placings(levels)), set())
    if not (stage.is_drawn or stage.rounds):
        return StageRanking([], [], is_over, set(), set())
    throws = _throws_that_count(game, index)
    groups = []
    for at, group in enumerate(orders[index]):
        rows = placed(_rows(group.results, taking_part, [group]), placings(group.after(throws).levels))
        groups.append(GroupRanking(group_name(at), rows, group.results))
    places = placings(stage_order(orders[index], throws))
    through = game.stages[index + 1].entrants if index < game.reached else chain(*cut.through)
    return StageRanking(groups, places, is_over, throws_counted(places), set(through))


def _pay_for_places(rows: dict[int, GameRow], game: GameRecord, by_place: tuple[float, ...]) -> None:
    has_result = any(not match.is_open for round_ in game.rounds for match in round_.matches)
    for row in rows.values():
        is_paid = has_result and row.place is not None and row.place <= len(by_place)
        row.place_points = exact(by_place[row.place - 1]) if is_paid and row.place else 0
