"""Tables of three to six, filled in order of standing or by lots."""

from collections import Counter
from collections.abc import Collection, Iterator

from games.engine.facts import GameRecord, Match, Record, Round
from games.engine.formats.ahead import ByLots
from games.engine.formats.base import ByStanding, about_team_mates, teams_kept_apart
from games.engine.lots import shuffled
from games.engine.ranking.order import rounds_order, tie_break_values
from games.engine.ranking.tie_breaks.results import Results
from games.engine.seating.tables import seat_by_lots, seat_by_standing, table_sizes
from tournament.rules import Rules
from tournament.untranslated import Translate


class SwissTables(ByStanding):
    def pair(self, record: Record, position: int, number: int, players: Collection[int]) -> Round:
        if len(players) < 2:
            return Round()
        game, lot = record.games[position], f"{record.lot_seed}/{position}/{number}"
        results = Results(game, fixed_opponents=False)
        levels = [level.players for level in rounds_order(results, players, tie_break_values(results))]
        out = _unseated(game, levels, lot)
        levels = [seated for level in levels if (seated := [player for player in level if player not in out])]
        tables = seat_by_standing(levels=levels, table_size=results.rules.table_size, earlier=_seated(game), lot=lot)
        return Round(tuple(Match(table, is_table=True) for table in tables), requested_byes=out)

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
        out = _unseated(game, [list(players)], f"{record.lot_seed}/{position}/{number}")
        tables = seat_by_lots(
            players=[player for player in players if player not in out],
            table_size=rules.table_size,
            earlier=_seated(game),
            rounds_after=rules.rounds - number,
            teams=teams_kept_apart(record, rules),
            lot=f"{record.lot_seed}/{position}",
        )
        return Round(tuple(Match(table, is_table=True) for table in tables), requested_byes=out)

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield from super().by_hand(rules, _)
        yield _sizes_by_hand(rules, _)
        yield _("Mix the slips and deal them out to the tables. Swap slips so that few people meet again.")
        yield from about_team_mates(rules, _)


def _unseated(game: GameRecord, levels: list[list[int]], lot: str) -> dict[int, float]:
    """The fewest who must sit out so that no table is too small, with their points. Too few for one table all play.

    It falls to those who have sat out least, then to the lowest of the `levels`, and then by lot.
    """
    rules, count = game.stage.rules, sum(map(len, levels))
    fitting = (n for n in range(count, 0, -1) if table_sizes(n, rules.table_size)[-1] >= rules.least_at_table)
    if not (spare := count - next(fitting, count)):
        return {}
    times = Counter(player for round_ in game.stage.rounds for player in round_.requested_byes)
    lowest_first = [player for level in reversed(levels) for player in shuffled(level, f"{lot}/sitting out")]
    return dict.fromkeys(sorted(lowest_first, key=times.__getitem__)[:spare], rules.bye)


def _sizes_by_hand(rules: Rules, _: Translate) -> str:
    words = _("Use as few tables of up to %(size)d as will seat everyone, with sizes that differ by one at most.")
    return words % {"size": rules.table_size}


def _seated(game: GameRecord) -> tuple[tuple[tuple[int, ...], ...], ...]:
    return tuple(tuple(match.players for match in round_.matches) for round_ in game.stage.rounds if round_.matches)
