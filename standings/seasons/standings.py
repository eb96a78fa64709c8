"""A season as it stands: read from its events, for staff or for the public."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2s

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from standings.models import Meeting, Season
from standings.scoreboard import read_scoreboard
from standings.scoring.rows import Classification
from standings.screens.ceremony import ceremony_of
from standings.seasons.players import SeasonPlayer, open_proposals, players_of, who_came
from standings.seasons.scoring import EventResults, Result, SeasonRanking, SeasonRules, season_rankings
from tournament.polish import fold
from tournament.web.addresses import SEASON_PREFIX

_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


class SeasonEvent:
    """One event of the season. `number` is its column in the rankings, from 1."""

    def __init__(self, number: int, meeting: Meeting, *, for_public: bool) -> None:
        self.number, self.meeting, self.for_public = number, meeting, for_public
        self.scoreboard = read_scoreboard(meeting.event)
        self.event, games = self.scoreboard.state.event, self.scoreboard.state.games
        self._is_closed = for_public and not self.event.public_pages
        self.title = _("An event that is not public") if self._is_closed else self.event.name
        # In Roman numerals, so that a column's heading cannot be taken for points.
        self.numeral = "X" * (number // 10) + _ONES[number % 10] if number < 40 else str(number)
        # Each game is open to a category of its own.
        self.has_own_fields = len({game.category_id for game in games} - {None}) == len(games)

    @cached_property
    def sources(self) -> list[Classification]:
        """The classifications that count: the chosen one, the only main one, or each category's own game. Or none."""
        games, main = self.scoreboard.state.games, self.scoreboard.standings.main
        if chosen := [Classification(at) for at, game in enumerate(games) if game.pk == self.meeting.game_id]:
            return chosen
        return main if len(main) == 1 or self.has_own_fields else []

    @cached_property
    def held_back(self) -> bool:
        return self.event.revealed is not None and ceremony_of(self.scoreboard).holds_back

    @property
    def withheld(self) -> bool:
        """Whether the reader may learn nothing from this event."""
        return self._is_closed or (self.for_public and self.held_back)

    @cached_property
    def counts(self) -> bool:
        """Whether it has a result that the reader may see."""
        games = {source.game for source in self.sources}
        decided = (row for row in self.scoreboard.state.matches if not row.facts.is_open)
        return not self.withheld and any(row.game in games or None in games for row in decided)

    @property
    def final(self) -> bool:
        standings, games = self.scoreboard.standings, {source.game for source in self.sources}
        if standings.final or not games or None in games:
            return standings.final and bool(games)
        finished = all(standings.games[game].finished for game in games if game is not None)
        return finished and not any(tie.game in games for tie in standings.dice_needed)

    @property
    def state(self) -> str:
        """Why its results are missing or may still change. Blank once they are final."""
        if self.withheld:
            return _("not counted here") if self._is_closed else _("a secret until the ceremony: not counted here")
        if not self.sources:
            return _("not counted: no table is chosen")
        return "" if self.final else _("still being played") if self.counts else _("no results yet")

    @property
    def details(self) -> str:
        """The date, the chosen game and the state."""
        if self._is_closed:
            return self.state
        day = date_format(timezone.localdate(self.event.starts_at), "j E Y") if self.event.starts_at else ""
        chosen = [game.label for game in self.scoreboard.state.games if game.pk == self.meeting.game_id]
        return " · ".join(filter(None, [day, *chosen, self.state]))

    def results(self, came: Mapping[int, Mapping[int, int]], team_names: Mapping[str, str]) -> EventResults:
        """What it brings to the season. A player who has two places in it brings the better one."""
        people, standings = self.scoreboard.state.people, self.scoreboard.standings
        keys = {number: came[person.pk].values() for number, person in people.items() if person.pk in came}
        placed = [
            (Result(row.place, row.points), number, source)
            for source in self.sources
            for number, row in standings.rows(source).items()
            if row.place is not None and number in keys
        ]
        placed.sort(key=lambda found: (-found[0].place, found[0].points))
        best = {key: (result, number, source) for result, number, source in placed for key in keys[number]}
        places = {number: result.place for result, number, _source in best.values()}
        rankings = {(ranking.game, ranking.name): ranking.rows for ranking in standings.categories}
        categories: dict[str, dict[int, int]] = {name: {} for name in self.scoreboard.record.categories}
        for key, (result, number, source) in best.items():
            for name in people[number].categories:
                if own := rankings.get((source.game, name)):
                    categories[name][key] = own[number].place or result.place
                else:
                    # A game beside a general classification has no rankings of categories.
                    rivals = (place for n, place in places.items() if name in people[n].categories)
                    categories[name][key] = 1 + sum(place < result.place for place in rivals)
        numbers = {key: number for key, (_result, number, _source) in best.items()}
        teams = {key: team_names.get(fold(team), team) for key, n in numbers.items() if (team := people[n].team)}
        return EventResults({key: found[0] for key, found in best.items()}, categories, teams, numbers)


@dataclass(frozen=True)
class SeasonStandings:
    """A season with its events and players, as staff or the public may see it."""

    season: Season
    events: list[SeasonEvent]
    players: dict[int, SeasonPlayer]
    for_public: bool

    @cached_property
    def counted(self) -> list[SeasonEvent]:
        return [one for one in self.events if one.counts]

    @cached_property
    def numerals(self) -> dict[int, str]:
        """By the event's key."""
        return {one.event.pk: one.numeral for one in self.events}

    @cached_property
    def results(self) -> dict[int, EventResults]:
        """The results of each event that counts, by its position."""
        team_names = _team_names(self.season)
        return {one.number - 1: one.results(self.came, team_names) for one in self.counted}

    @property
    def with_results(self) -> list[SeasonPlayer]:
        return [self.players[key] for key in {key for event in self.results.values() for key in event.players}]

    @cached_property
    def came(self) -> dict[int, dict[int, int]]:
        return who_came(self.players)

    @cached_property
    def rankings(self) -> list[SeasonRanking]:
        return season_rankings(self.results, rules_of(self.season))

    @property
    def to_confirm(self) -> bool:
        """Whether any proposal of who is who awaits the organiser."""
        return any(open_proposals(self.season, self.players))

    @property
    def incomplete(self) -> bool:
        """Whether an event that has begun is kept from the reader."""
        return any(one.withheld and one.scoreboard.record.begun for one in self.events)

    @property
    def final(self) -> bool:
        return bool(self.counted) and not any(one.state for one in self.events)


def _team_names(season: Season) -> dict[str, str]:
    """The one name of teams that were alike until an erasure renamed some: a real one, while any is left."""
    rows = season.same_teams.filter(team__event__meetings__season=season).order_by("-renamed", "team_id")
    names = list(rows.values_list("mark", "team__name"))
    shown = dict(names)
    return {fold(name): shown[mark] for mark, name in names}


def rules_of(season: Season) -> SeasonRules:
    return SeasonRules(
        place_points=season.place_points,
        best=season.how_many if season.counting == Season.Counting.BEST else None,
        drop=(season.how_many or 0) if season.counting == Season.Counting.DROP else 0,
        category_places=season.category_places,
        overall=season.overall,
        teams_by_event=season.teams_by == Season.TeamsBy.EVENTS,
        team_counted=season.team_counted,
    )


def read_season(season: Season, *, for_public: bool) -> SeasonStandings:
    meetings = season.meetings.select_related("event")
    events = [SeasonEvent(number, meeting, for_public=for_public) for number, meeting in enumerate(meetings, 1)]
    return SeasonStandings(season, events, players_of(season), for_public)


def stamp_of(slug: str) -> str:
    return _stamps(Season.objects.filter(slug=slug)).get(slug, "")


def public_stamps() -> dict[str, str]:
    """The stamp of each public season, by the part of its address that follows /e/."""
    return {SEASON_PREFIX + slug: stamp for slug, stamp in _stamps(Season.objects.filter(public_pages=True)).items()}


def _stamps(seasons: QuerySet[Season]) -> dict[str, str]:
    parts: dict[str, set[str]] = defaultdict(set)
    for slug, own, of_event in seasons.order_by().values_list("slug", "stamp", "meetings__event__stamp"):
        parts[slug] |= {own, of_event or ""}
    return {slug: blake2s(" ".join(sorted(own)).encode(), digest_size=16).hexdigest() for slug, own in parts.items()}
