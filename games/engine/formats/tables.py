"""Tables of three to six, filled in order of standing or by lots."""

from collections.abc import Collection
from functools import lru_cache

from games.engine.facts import GameRecord, Match, Record, Round
from games.engine.formats import duels
from games.engine.formats.ahead import drawn_again_by
from games.engine.formats.base import Format, round_by_round, teams_kept_apart
from games.engine.ranking.order import rounds_order, tie_break_values
from games.engine.ranking.tie_breaks.results import Results
from games.engine.seating.tables import seat_by_lots, seat_by_standing


def _by_standing(record: Record, position: int, number: int, players: Collection[int]) -> Round:
    if len(players) < 2:
        return Round()
    game, lot = record.games[position], f"{record.lot_seed}/{position}/{number}"
    results = Results(game, game.stage.rules, fixed_opponents=False)
    levels = rounds_order(results, players, tie_break_values(results))
    tables = seat_by_standing(
        levels=[level.players for level in levels], table_size=results.rules.table_size, earlier=_seated(game), lot=lot
    )
    return Round(tuple(Match(table, is_table=True) for table in tables))


def _seated(game: GameRecord) -> tuple[tuple[tuple[int, ...], ...], ...]:
    return tuple(tuple(match.players for match in round_.matches) for round_ in game.stage.rounds if round_.matches)


def _by_lots(record: Record, position: int, number: int, players: Collection[int]) -> Round:
    if len(players) < 2:
        return Round()
    game = record.games[position]
    rules = game.stage.rules
    return _searched(
        tuple(sorted(players)),
        rules.table_size,
        _seated(game),
        rules.rounds - number,
        tuple(teams_kept_apart(record, rules).items()),
        f"{record.lot_seed}/{position}",
    )


@lru_cache(maxsize=128)
def _searched(
    players: tuple[int, ...],
    size: int,
    earlier: tuple[tuple[tuple[int, ...], ...], ...],
    rounds_after: int,
    teams: tuple[tuple[int, str], ...],
    lot: str,
) -> Round:
    """The round seated by lots. It is cached: the search can take a second, and previews and the forecast repeat it."""
    tables = seat_by_lots(
        players=players, table_size=size, earlier=earlier, rounds_after=rounds_after, teams=dict(teams), lot=lot
    )
    return Round(tuple(Match(table, is_table=True) for table in tables))


SWISS = Format(duels.SWISS.label, round_by_round(_by_standing), waits_for_results=True)
LOTS = Format(duels.LOTS.label, round_by_round(_by_lots), follow_field=drawn_again_by(_by_lots))
