"""Adds events' results up into a season's rankings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from standings.scoring.best import rank_totals
from tournament.points import Exact, exact
from tournament.polish import fold, sort_key

# A player's key, or a team's name.
_Key = TypeVar("_Key", int, str)


@dataclass(frozen=True, kw_only=True)
class SeasonRules:
    # What first place pays, then second and so on. None adds up the events' own points.
    place_points: Sequence[float] | None = None
    # How many of the best results count, or else how many of the worst do not.
    best: int | None = None
    drop: int = 0
    # In a category's ranking, the place within the category pays.
    category_places: bool = True
    overall: bool = True
    # Teams add up their result in each event, and not their members' totals.
    teams_by_event: bool = False
    team_counted: int | None = None


class Result(NamedTuple):
    place: int
    points: Exact


@dataclass(frozen=True)
class EventResults:
    """One event's results, of those who have a place in the classification that counts."""

    players: Mapping[int, Result]
    # Each of the event's categories, with its members' places in it.
    categories: Mapping[str, Mapping[int, int]] = field(default_factory=dict)
    teams: Mapping[int, str] = field(default_factory=dict)
    start_numbers: Mapping[int, int] = field(default_factory=dict)

    def one_per_lineup(self, players: Iterable[int]) -> dict[int, Result]:
        """Those players' results. Partners have one between them, which takes one place and counts once for a team."""
        standing_in = {self.start_numbers.get(player, player): player for player in players}
        return {player: self.players[player] for player in standing_in.values()}


class Part(NamedTuple):
    """One term of a total, and whether it counts."""

    value: Exact
    counted: bool


class RankingRow(NamedTuple):
    key: int | str
    place: int
    total: Exact
    # By the event's position or, where a team adds up its members, by the member's key.
    parts: dict[int, Part]


class SeasonRanking(NamedTuple):
    """The rows of everyone, of one category, or of the teams."""

    category: str | None
    teams: bool
    rows: list[RankingRow]


def season_rankings(events: Mapping[int, EventResults], rules: SeasonRules) -> list[SeasonRanking]:
    """Everyone's ranking, each category's and the teams'. `events` have results: by position, oldest first."""
    counted = rules.best or max(1, len(events) - rules.drop)
    everyone = _ranked(_paid({at: event.players for at, event in events.items()}, rules), counted)
    rankings = [
        SeasonRanking(name, False, rows)
        for name in _spellings(name for event in events.values() for name in event.categories).values()
        if (rows := _ranked(_paid(_in_category(name, events, rules), rules), counted))
    ]
    # Someone in no category would be in no ranking, but that is what the organiser asked for.
    if rules.overall or not rankings:
        rankings.insert(0, SeasonRanking(None, False, everyone))
    if teams := _teams(events, everyone, rules, counted):
        rankings.append(SeasonRanking(None, True, teams))
    return rankings


def _spellings(names: Iterable[str]) -> dict[str, str]:
    """One name for those that differ only in case and accents: the latest."""
    return {fold(name): name for name in names}


def _paid(results: Mapping[int, Mapping[_Key, Result]], rules: SeasonRules) -> dict[_Key, dict[int, Exact]]:
    """What each one got from each event. Those who share a place are all paid for it."""
    pay = None if rules.place_points is None else dict(enumerate(map(exact, rules.place_points), 1))
    values: dict[_Key, dict[int, Exact]] = {}
    for at, of_event in results.items():
        for key, result in of_event.items():
            values.setdefault(key, {})[at] = result.points if pay is None else pay.get(result.place, 0)
    return values


def _ranked(values: Mapping[_Key, Mapping[int, Exact]], most_counted: int | None) -> list[RankingRow]:
    """Ranks by total, then by the best results in turn, dropped ones too (0 for one missing). The rest share."""
    rows = [
        RankingRow(
            key, total.place, total.points, {at: Part(value, at in total.counted) for at, value in values[key].items()}
        )
        for key, total in rank_totals(values, most_counted, dropped_break_ties=True).items()
    ]
    # Never by a player's name: a place in the alphabet would give a hidden one away.
    return sorted(rows, key=lambda row: (row.place, sort_key(row.key) if isinstance(row.key, str) else (row.key,)))


def _in_category(name: str, events: Mapping[int, EventResults], rules: SeasonRules) -> dict[int, dict[int, Result]]:
    """Each event's results within a category. An event that lacks it takes its members from the others."""
    places = {
        at: members
        for at, event in events.items()
        for its_name, members in event.categories.items()
        if fold(its_name) == fold(name)
    }
    ever = {player for members in places.values() for player in members}
    results = {}
    for at, event in events.items():
        if at not in places:
            among = {player: result.place for player, result in event.players.items() if player in ever}
            rivals = event.one_per_lineup(among).values()
            places[at] = {player: 1 + sum(other.place < own for other in rivals) for player, own in among.items()}
        results[at] = {
            player: event.players[player]._replace(place=place) if rules.category_places else event.players[player]
            for player, place in places[at].items()
        }
    return results


def _teams(
    events: Mapping[int, EventResults], everyone: list[RankingRow], rules: SeasonRules, counted: int
) -> list[RankingRow]:
    names = _spellings(name for event in events.values() for name in event.teams.values())

    def ranked(team_of: Mapping[int, str], points: Mapping[int, Exact]) -> list[RankingRow]:
        members: dict[str, dict[int, Exact]] = {}
        for player, own in points.items():
            if player in team_of:
                members.setdefault(names[fold(team_of[player])], {})[player] = own
        return _ranked(members, rules.team_counted)

    if not rules.teams_by_event:
        latest = {player: team for event in events.values() for player, team in event.teams.items()}
        return ranked(latest, {int(row.key): row.total for row in everyone})
    results = {
        at: {
            str(row.key): Result(row.place, row.total)
            for row in ranked(event.teams, {key: own.points for key, own in event.one_per_lineup(event.teams).items()})
        }
        for at, event in events.items()
    }
    return _ranked(_paid(results, rules), counted)
