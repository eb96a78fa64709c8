"""An event's play as it stood at one moment, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.http import Http404

from games import plain_reads
from games.models import Match, Outcome
from games.outcomes import to_match
from registration.models import full_name, name_with_number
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

    @property
    def begun(self) -> bool:
        """At a board or decided, so it can no longer be drawn again."""
        return bool(self.board) or not self.facts.is_open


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
        undrawn = (game for game in self.record.games if game.undrawn_rounds(self.record.rules) > 0)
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
    current = plain_reads.stamps(event.pk)
    if not current:
        raise Http404
    if moved_on := current != [(stamp,)]:
        event.refresh_from_db()
    return moved_on


def _load_play(event: Event) -> Play:
    games = list(event.games.all())
    position = {game.pk: index for index, game in enumerate(games)}
    rows = event.people.filter(cancelled=False).values_list(*PersonRow._fields)
    people = {row[0]: PersonRow._make(row) for row in rows}
    present = {person.pk: number for number, person in people.items() if person.checked_in}

    numbers: dict[Any, int] = {}
    players, withdrawn = defaultdict(list), defaultdict(list)
    for pk, game_id, person_id, has_left in plain_reads.seats(event.pk):
        if person_id in present:
            numbers[pk] = present[person_id]
            players[game_id].append(numbers[pk])
            if has_left:
                withdrawn[game_id].append(numbers[pk])

    at_boards = Match.objects.filter(game__in=position, outcome=Outcome.OPEN, board__isnull=False).order_by()
    calls = {pk: (board, called_at) for pk, board, called_at in at_boards.values_list("pk", "board", "called_at")}
    by_round = defaultdict(list)
    for pk, round_id, first, second, outcome in plain_reads.matches(event.pk):
        by_round[round_id].append((pk, to_match(numbers[first], numbers[second], outcome), outcome))

    matches, rounds = [], defaultdict(list)
    for round_id, game_id, number, bye in plain_reads.rounds(event.pk):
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
