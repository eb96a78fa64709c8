"""An event's play as it stood at one moment, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.cache import PerStamp
from games.engine.calling import Caller, GameBoards, OpenMatch
from games.engine.formats import can_be_joined, has_finals
from games.engine.formats.bracket import course
from games.engine.record import facts
from games.models import Match, MatchPlayer, Outcome, RequestedBye, Round
from games.outcomes import from_rows, full_outcome
from registration.models import Person, Seat, full_name, name_with_number
from tournament.models import Category, Event, Game
from tournament.points import as_number
from tournament.refusals import Refused
from tournament.rules import Rules


class PersonRow(NamedTuple):
    number: int
    first_name: str
    last_name: str
    exempt: bool
    disqualified: bool
    checked_in: bool
    away: bool
    # From the public: at their own wish, or because the retention date has passed.
    hidden: bool
    pk: int
    team: str | None = None
    categories: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return full_name(self.number, self.first_name, self.last_name)


class MatchRow(NamedTuple):
    pk: int
    # The game's position in the record.
    game: int
    round: int
    facts: facts.Match
    # The result, as in `games.outcomes`.
    outcome: str
    # Both are None unless the match is being played now.
    board: int | None
    called_at: datetime | None
    # The finals' rounds are numbered on from the others, as in `GameRecord.all_rounds`.
    finals: bool = False
    # Its board was closed under it, and it waits for another. It is stored as a time of call with no board.
    interrupted: bool = False

    @property
    def begun(self) -> bool:
        """At a board, interrupted or decided, so it can no longer be drawn again."""
        return bool(self.board) or self.interrupted or not self.facts.is_open


class MatchGone(Refused):
    def __init__(self) -> None:
        super().__init__(_("That match no longer exists: its pairs were changed. Nothing was saved."))


@dataclass(frozen=True)
class EventState:
    """An event as read at one stamp. It holds no phone, age or guardian, so nothing built on it can show one."""

    event: Event
    games: list[Game]
    people: dict[int, PersonRow]
    # Oldest round first.
    matches: list[MatchRow]
    # Throws belong to the standings, so it has only those that finals not yet drawn may depend on.
    record: facts.Record
    # Who will sit out a round not drawn yet, and for how many points: by the game's position and the round's number.
    sitting_out: dict[tuple[int, int], dict[int, float]] = field(default_factory=dict)

    @cached_property
    def open_matches(self) -> list[MatchRow]:
        open_ = Outcome.OPEN.value
        return [match for match in self.matches if match.outcome == open_]

    @cached_property
    def matches_by_player(self) -> dict[int, list[MatchRow]]:
        by_player = defaultdict(list)
        for match in self.matches:
            for player in match.facts.players:
                by_player[player].append(match)
        return dict(by_player)

    @cached_property
    def caller(self) -> Caller:
        """The board caller, given the open matches that have at least two players left."""
        matches: list[list[OpenMatch]] = [[] for _game in self.games]
        for row in self.open_matches:
            if len(present := self.present(row)) > 1:
                matches[row.game].append(OpenMatch(row.pk, row.round, tuple(present), row.board, row.interrupted))
        games = [
            GameBoards(
                boards=game.boards,
                minutes=game.minutes,
                matches=matches[position],
                in_play=self.in_play[position],
                undrawn_rounds=self.record.games[position].undrawn_rounds(rules),
                paused=game.paused,
                closed=game.closed_boards,
                table_size=rules.table_size,
                in_order=rules.sides,
            )
            for position, (game, rules) in enumerate(zip(self.games, self.rules, strict=True))
        ]
        return Caller(games, [number for number, person in self.people.items() if person.away])

    @cached_property
    def still_to_be_drawn(self) -> set[int]:
        """Those who may yet get a match that is not drawn: in a later round, or in finals."""
        found: set[int] = set()
        for game, rules, in_play in zip(self.record.games, self.rules, self.in_play, strict=True):
            if game.finals:
                found |= in_play & course(game.finals, rules).awaited
            elif game.undrawn_rounds(rules) > 0 or (has_finals(rules) and not game.cancelled):
                found |= in_play
        return found

    @cached_property
    def rules(self) -> list[Rules]:
        """Each game's, by position."""
        return [self.record.rules_of(game) for game in self.record.games]

    @cached_property
    def in_play(self) -> list[set[int]]:
        """Each game's start numbers, by position."""
        return [set(self.record.in_play(game)) for game in self.record.games]

    def present(self, match: MatchRow) -> list[int]:
        """The match's players who are still in play. A table goes on without a leaver."""
        return [player for player in match.facts.players if player in self.in_play[match.game]]

    def row_of(self, pk: int) -> MatchRow:
        """The match with that key, which a swap or an undone draw may have removed since a form showed it."""
        row = next((match for match in reversed(self.matches) if match.pk == pk), None)
        if row is None:
            raise MatchGone
        return row

    def position(self, game: Game) -> int:
        return self.games.index(game)

    def listed(self, players: Iterable[int]) -> str:
        """Their names, with commas between."""
        return ", ".join(self.people[player].name for player in players)

    def names(self) -> dict[int, str]:
        return {number: name_with_number(*person[:3]) for number, person in self.people.items()}


def _load_state(event: Event) -> EventState:
    games = list(event.games.all())
    position = {game.pk: index for index, game in enumerate(games)}
    categories = dict(Category.objects.filter(event=event).values_list("pk", "name"))
    people = _people(event, categories)
    present = {person.pk: number for number, person in people.items() if person.checked_in}

    numbers: dict[Any, int] = {}
    players, withdrawn = defaultdict(list), defaultdict(list)
    seated = Seat.objects.filter(game__event=event, status=Seat.Status.SEATED).order_by()
    for pk, game_id, person_id, has_left in seated.values_list("pk", "game_id", "person_id", "withdrawn"):
        if person_id in present:
            numbers[pk] = present[person_id]
            players[game_id].append(numbers[pk])
            if has_left:
                withdrawn[game_id].append(numbers[pk])

    sitting_out: defaultdict[tuple[int, int], dict[int, float]] = defaultdict(dict)
    byes = RequestedBye.objects.filter(seat__game__event=event)
    for seat, game_id, number, halves in byes.values_list("seat_id", "seat__game_id", "number", "half_points"):
        if seat in numbers:
            sitting_out[position[game_id], number][numbers[seat]] = as_number(halves / 2)

    seeded = [game for game in games if game.finals_drawn]
    of_finals = set(Round.objects.filter(game__in=seeded, finals=True).values_list("pk", flat=True) if seeded else ())
    stored = Round.objects.filter(game__event=event).values_list("pk", "game_id", "number", "bye")
    by_round = _match_rows(event, numbers, {pk: (position[game], n, pk in of_finals) for pk, game, n, _bye in stored})
    matches: list[MatchRow] = []
    rounds, finals = defaultdict[int, list[facts.Round]](list), defaultdict[int, list[facts.Round]](list)
    for pk, game_id, number, bye in stored:
        own, asked = tuple([row.facts for row in by_round[pk]]), sitting_out.pop((position[game_id], number), {})
        (finals if pk in of_finals else rounds)[game_id].append(facts.Round(own, bye and numbers[bye], asked))
        matches += by_round[pk]

    record = facts.Record(
        event=event.name,
        seed=event.seed,
        rules=event.rules,
        categories=tuple(categories.values()),
        players=tuple(facts.Player(*person[:5], person.categories, person.team) for person in people.values()),
        games=tuple(
            facts.GameRecord(
                name=game.name,
                players=tuple(sorted(players[game.pk])),
                withdrawn=tuple(sorted(withdrawn[game.pk])),
                ended=game.ended,
                rounds=tuple(rounds[game.pk]),
                throws=_throws_at_the_cut(game, set(players[game.pk])),
                settings=game.own_settings,
                category=categories[game.category_id] if game.category_id else None,
                finals=_finals(game, numbers, finals[game.pk]),
            )
            for game in games
        ),
    )
    return EventState(event, games, people, matches, replace(record, format=record.least_format), dict(sitting_out))


def _people(event: Event, categories: dict[int, str]) -> dict[int, PersonRow]:
    memberships = defaultdict(list)
    if categories:
        listed = Person.categories.through.objects.filter(category__in=categories).order_by("category_id")
        for person_id, category_id in listed.values_list("person_id", "category_id"):
            memberships[person_id].append(categories[category_id])
    flags = ("exempt", "disqualified", "checked_in", "away", "hidden")
    entered = Person.objects.filter(event=event, cancelled=False)
    rows = entered.values_list("number", "first_name", "last_name", *flags, "pk", "team__name")
    people = {
        number: PersonRow._make((number, *details, pk, team, tuple(memberships.get(pk, ()))))
        for number, *details, pk, team in rows
    }
    if event.is_past_keeping:
        return {number: person._replace(hidden=True) for number, person in people.items()}
    return people


def _match_rows(
    event: Event, numbers: dict[int, int], rounds: dict[int, tuple[int, int, bool]]
) -> dict[int, list[MatchRow]]:
    """The matches by their round's key. `rounds` has each one's game and number, and whether it is of the finals."""
    stored = Match.objects.filter(game__event=event)
    called = stored.filter(outcome=Outcome.OPEN.value).exclude(board=None, called_at=None)
    calls = {pk: (board, at) for pk, board, at in called.order_by().values_list("pk", "board", "called_at")}
    interrupted = {pk for pk, (board, _at) in calls.items() if not board}
    players: dict[int, list[tuple[int, int | None, int | None]]] = {}
    seated = MatchPlayer.objects.filter(round__in=rounds)
    for pk, seat, place, score in seated.values_list("match_id", "seat_id", "place", "score"):
        players.setdefault(pk, []).append((numbers[seat], place, score))
    by_round: dict[int, list[MatchRow]] = {pk: [] for pk in rounds}
    for pk, round_id, head, is_table, third in stored.values_list("pk", "round", "outcome", "is_table", "third_place"):
        match = from_rows(head, tuple(players[pk]), is_table=is_table, third_place=third)
        outcome = full_outcome(match) if match.places or match.scores else head
        (game, number, is_final), (board, called_at) = rounds[round_id], calls.get(pk, (None, None))
        row = MatchRow(
            pk, game, number, match, outcome, board, called_at if board else None, is_final, pk in interrupted
        )
        by_round[round_id].append(row)
    return by_round


def _finals(game: Game, numbers: dict[int, int], rounds: list[facts.Round]) -> facts.Finals | None:
    if not game.finals_drawn:
        return None
    return facts.Finals(tuple(numbers[seat] for seat in game.seeds.values_list("seat_id", flat=True)), tuple(rounds))


def _throws_at_the_cut(game: Game, players: set[int]) -> tuple[facts.Throw, ...]:
    if game.finals_drawn or not game.settings.get("finalists"):
        return ()
    return tuple(throw.as_fact(players) for throw in game.throw_set.filter(struck_out=False, category=None))


read_state = PerStamp(_load_state)


def games_to_join(event: Event) -> list[Game]:
    state = read_state(event)
    games = zip(state.games, state.record.games, strict=True)
    return [game for game, played in games if can_be_joined(played, state.record.rules_of(played))]
