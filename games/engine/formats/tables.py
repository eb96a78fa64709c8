"""Tables of three to six, filled in order of standing or by lots."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from games.engine.facts import GameRecord, Match, Record, Round
from games.engine.formats.ahead import ByLots
from games.engine.formats.base import ByStanding, about_team_mates, teams_kept_apart
from games.engine.ranking.order import rounds_order, tie_break_values
from games.engine.ranking.tie_breaks.results import Results
from games.engine.seating.tables import seat_by_lots, seat_by_standing
from tournament.rules import Rules
from tournament.untranslated import Translate


class SwissTables(ByStanding):
    def pair(self, record: Record, position: int, number: int, players: Collection[int]) -> Round:
        if len(players) < 2:
            return Round()
        game, lot = record.games[position], f"{record.lot_seed}/{position}/{number}"
        results = Results(game, game.stage.rules, fixed_opponents=False)
        levels = [level.players for level in rounds_order(results, players, tie_break_values(results))]
        tables = seat_by_standing(levels=levels, table_size=results.rules.table_size, earlier=_seated(game), lot=lot)
        return Round(tuple(Match(table, is_table=True) for table in tables))

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from super().by_hand(rules, _)
        yield _sizes_by_hand(rules, _)
        yield _("Fill the tables in order of standing, the smaller ones last. Draw the seats by lot.")


class TablesByLots(ByLots):
    def pair(self, record: Record, position: int, number: int, players: Collection[int]) -> Round:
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

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from super().by_hand(rules, _)
        yield _sizes_by_hand(rules, _)
        yield _("Mix the slips and deal them out to the tables. Swap slips so that few people meet again.")
        yield from about_team_mates(rules, _)


def _sizes_by_hand(rules: Rules, _: Translate) -> str:
    words = _("Use as few tables of up to %(size)d as will seat everyone, with sizes that differ by one at most.")
    return words % {"size": rules.table_size}


def _seated(game: GameRecord) -> tuple[tuple[tuple[int, ...], ...], ...]:
    return tuple(tuple(match.players for match in round_.matches) for round_ in game.stage.rounds if round_.matches)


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
