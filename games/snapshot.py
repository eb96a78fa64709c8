"""An event's play as it stood at one moment, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.http import Http404

from games.models import Match, Outcome, Round
from games.outcomes import to_match
from registration.models import Seat, full_name, name_with_number
from tournament import record as facts
from tournament.changes import is_changing
from tournament.models import Event, Game

T = TypeVar("T")


class PersonRow(NamedTuple):
    number: int
    first_name: str
    last_name: str
    exempt: bool
    disqualified: bool
    checked_in: bool
    away: bool
    hidden: bool
    pk: int

    @property
    def name(self) -> str:
        return full_name(self.number, self.first_name, self.last_name)


class MatchRow(NamedTuple):
    pk: int
    # The game's position in the record.
    game: int
    round: int
    facts: facts.Match
    outcome: str
    # Both are None unless the match is being played now.
    board: int | None
    called_at: datetime | None


@dataclass(frozen=True)
class Play:
    """It holds no phone, age or guardian, so nothing built on it can show one."""

    event: Event
    games: list[Game]
    people: dict[int, PersonRow]
    # Oldest round first.
    matches: list[MatchRow]
    # Without throws, which belong to the standings.
    record: facts.Record

    @cached_property
    def open_matches(self) -> list[MatchRow]:
        return [match for match in self.matches if match.facts.is_open]

    @cached_property
    def matches_by_player(self) -> dict[int, list[MatchRow]]:
        by_player = defaultdict(list)
        for match in self.matches:
            by_player[match.facts.a].append(match)
            by_player[match.facts.b].append(match)
        return dict(by_player)

    @cached_property
    def still_to_be_drawn(self) -> set[int]:
        undrawn = (game for game in self.record.games if not game.ended and len(game.rounds) < self.event.rounds)
        return {number for game in undrawn for number in self.record.in_play(game)}

    def position(self, game: Game) -> int:
        return self.games.index(game)

    def names(self) -> dict[int, str]:
        return {number: name_with_number(*person[:3]) for number, person in self.people.items()}


class PerStamp(Generic[T]):
    """Builds a value from an event's rows once per stamp, from rows that all belong to that stamp."""

    def __init__(self, build: Callable[[Event], T]) -> None:
        self.build = build
        self.latest: dict[int, tuple[str, T]] = {}

    def __call__(self, event: Event) -> T:
        if is_changing():
            return self.build(event)
        while True:
            stamp = event.stamp
            if (kept := self.latest.get(event.pk)) and kept[0] == stamp:
                return kept[1]
            # Readers take no lock. If a change lands between two queries, the stamp shows it and they read again.
            try:
                value = self.build(event)
            except KeyError:
                if not _has_moved_on(event, stamp):
                    raise
            else:
                if not _has_moved_on(event, stamp):
                    self.latest[event.pk] = stamp, value
                    return value


def _has_moved_on(event: Event, stamp: str) -> bool:
    current = Event.objects.filter(pk=event.pk).order_by().values_list("stamp", flat=True)
    if not current:
        raise Http404
    if current[0] != stamp:
        event.refresh_from_db()
    return current[0] != stamp


def _load_play(event: Event) -> Play:
    games = list(event.games.all())
    position = {game.pk: index for index, game in enumerate(games)}
    rows = event.people.filter(cancelled=False).values_list(*PersonRow._fields)
    people = {row[0]: PersonRow._make(row) for row in rows}
    present = {person.pk: number for number, person in people.items() if person.checked_in}

    numbers: dict[Any, int] = {}
    players, withdrawn = defaultdict(list), defaultdict(list)
    seats = Seat.objects.filter(game__in=position, status=Seat.Status.SEATED).order_by()
    for pk, game_id, person_id, has_left in seats.values_list("pk", "game_id", "person_id", "withdrawn"):
        if person_id in present:
            numbers[pk] = present[person_id]
            players[game_id].append(numbers[pk])
            if has_left:
                withdrawn[game_id].append(numbers[pk])

    stored = Match.objects.filter(game__in=position)
    at_boards = (
        stored.filter(outcome=Outcome.OPEN, board__isnull=False).order_by().values_list("pk", "board", "called_at")
    )
    calls = {pk: (board, called_at) for pk, board, called_at in at_boards}
    by_round = defaultdict(list)
    for pk, round_id, first, second, outcome in stored.values_list("pk", "round_id", "first", "second", "outcome"):
        by_round[round_id].append((pk, to_match(numbers[first], numbers[second], outcome), outcome))

    matches, rounds = [], defaultdict(list)
    drawn = Round.objects.filter(game__in=position).values_list("pk", "game_id", "number", "bye")
    for round_id, game_id, number, bye in drawn:
        own = by_round[round_id]
        rounds[game_id].append(facts.Round(tuple([match for _, match, _ in own]), bye and numbers[bye]))
        matches += [
            MatchRow(pk, position[game_id], number, match, outcome, *calls.get(pk, (None, None)))
            for pk, match, outcome in own
        ]

    record = facts.Record(
        event=event.name,
        seed=event.seed,
        rules=event.rules,
        players=tuple(facts.Player(*person[:5]) for person in people.values()),
        games=tuple(
            facts.GameRecord(
                name=game.name,
                players=tuple(sorted(players[game.pk])),
                withdrawn=tuple(sorted(withdrawn[game.pk])),
                ended=game.ended,
                rounds=tuple(rounds[game.pk]),
            )
            for game in games
        ),
    )
    return Play(event, games, people, matches, record)


read_play = PerStamp(_load_play)
