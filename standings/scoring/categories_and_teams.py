"""A category's ranking, which numbers its members afresh in the main order, and the teams'."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy

from games.engine.facts import Record, Throw
from games.engine.ranking.levels import Level, Placing, after_throws, placings
from standings.scoring.best import rank_totals
from standings.scoring.rows import Row, TeamRow, placed
from tournament.points import Exact
from tournament.polish import sort_key


def category_rows(
    name: str, members: Collection[int], main: Mapping[int, Row], levels: list[Level], throws: Sequence[Throw]
) -> tuple[dict[int, Row], list[Placing]]:
    """A category's rows and places. `levels` is the main order; of `throws`, only the category's own count."""
    among_members = [Level(level.trail, [player for player in level.players if player in members]) for level in levels]
    places = placings(after_throws([level for level in among_members if level.players], throws, name))
    rows = {player: copy(main[player]) for placing in places for player in placing.players}
    return placed(rows, places), places


def team_rows(record: Record, main_rankings: Iterable[Mapping[int, Row]]) -> list[TeamRow]:
    team_of = {player.number: player.team for player in record.players if player.team is not None}
    members: dict[str, dict[int, Exact]] = {name: {} for name in team_of.values()}
    for ranking in main_rankings if team_of else ():
        for number, row in ranking.items():
            if row.place is not None and number in team_of:
                own = members[team_of[number]]
                own[number] = own.get(number, 0) + row.points
    # Level teams go by their counted members' points, the best first, and then share the place.
    with_members = {name: own for name, own in members.items() if own}
    totals = rank_totals(with_members, record.rules.team_counted, dropped_break_ties=False)
    rows = []
    for name, own in members.items():
        place, shared, points, counted = totals.get(name, (None, False, 0, []))
        best_first = dict(sorted(own.items(), key=lambda member: (-member[1], member[0])))
        rows.append(
            TeamRow(name=name, place=place, points=points, members=best_first, counted=len(counted), shared=shared)
        )
    return sorted(rows, key=lambda row: (row.place is None, row.place, sort_key(row.name)))
