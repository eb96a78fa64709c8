"""An event's play as it stood at one moment, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.cache import PerStamp
from games.engine import facts
from games.engine.calling import RESULTS_TO_REST, Caller, GameBoards, OpenMatch, gives_rest
from games.engine.formats.bracket import Course
from games.engine.stages import bracket_of, can_be_joined, stage_to_seed, undrawn_rounds
from games.models import Match, MatchPlayer, Outcome, RequestedBye, Round
from games.outcomes import from_rows, full_outcome
from games.people import PersonRow, read_people
from games.public_names import consenting_to_promotion, public_names
from games.stored_stages import AdjustmentRow, read_adjustments, read_stages, with_throws
from registration.models import Seat
from tournament.models import Category, Event, Game
from tournament.models.game import read_games
from tournament.points import as_number
from tournament.prepared import Prepared, PreparedModels
from tournament.refusals import Refused
from tournament.rules import Rules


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
    # The index of its stage. `round` counts on through the stages.
    stage: int
    in_bracket: bool
    # Its board was closed under it, and it waits for another. It is stored as a time of call with no board.
    interrupted: bool = False
    # An early pair that has never been called.
    provisional: bool = False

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
    # Throws belong to the standings, so it has only those that a stage not yet drawn may depend on.
    record: facts.Record
    # Who will sit out a round not drawn yet, and for how many points: by the game's position and the round's number.
    sitting_out: dict[tuple[int, int], dict[int, float]]
    # Struck-out ones too.
    adjustments: list[AdjustmentRow]
    # The keys of the matches that were decided last, the oldest first.
    just_decided: tuple[int, ...]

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
    def brackets(self) -> list[Course | None]:
        """That of each game's present stage. Laying one out takes as long as it has matches, so lists ask here."""
        return list(map(bracket_of, self.record.games))

    @cached_property
    def awaited(self) -> list[set[int]]:
        """Those who have a match to come in each game's bracket."""
        return [bracket.awaited if bracket else set() for bracket in self.brackets]

    @cached_property
    def caller(self) -> Caller:
        """The board caller, given the open matches that have at least two players left."""
        matches: list[list[OpenMatch]] = [[] for _game in self.games]
        for row in self.open_matches:
            if len(present := self.present(row)) > 1:
                matches[row.game].append(OpenMatch(row.pk, row.round, tuple(present), row.board, row.interrupted))
        games = [
            GameBoards(
                boards=game.open_boards,
                minutes=game.minutes,
                matches=matches[position],
                in_play=self.in_stage[position],
                undrawn_rounds=undrawn_rounds(played),
                paused=game.paused,
                table_size=played.stage.rules.table_size,
                in_order=played.stage.rules.sides,
                gives_rest=gives_rest(played),
            )
            for position, (game, played) in enumerate(zip(self.games, self.record.games, strict=True))
        ]
        just_played = [match.players for pk in self.just_decided if (match := self.row_of(pk).facts).is_played]
        return Caller(games, [number for number, person in self.people.items() if person.away], just_played)

    @cached_property
    def still_to_be_drawn(self) -> set[int]:
        """Those who may yet get a match that is not drawn: in a later round, or a later stage."""
        found: set[int] = set()
        for game, in_play, awaited in zip(self.record.games, self.in_stage, self.awaited, strict=True):
            found |= in_play if undrawn_rounds(game) or stage_to_seed(game) is not None else in_play & awaited
        return found

    @cached_property
    def short_lineups(self) -> list[PersonRow]:
        """Those with too few members and matches still to play. They play on until the desk decides otherwise."""
        short = [person for person in self.people.values() if person.lineup and person.lineup.is_short]
        if not short:
            return []
        playing = self.still_to_be_drawn.union(*map(self.present, self.open_matches))
        return [person for person in short if person.number in playing]

    @cached_property
    def in_play(self) -> list[set[int]]:
        """Each game's start numbers, by position."""
        return [set(self.record.in_play(game)) for game in self.record.games]

    @cached_property
    def in_stage(self) -> list[set[int]]:
        """Those in play, without any who went out at a cut."""
        fields = zip(self.record.games, self.in_play, strict=True)
        return [in_play.intersection(game.stage.entrants) if game.reached else in_play for game, in_play in fields]

    def rules_in(self, match: MatchRow) -> Rules:
        """Those of the match's stage."""
        return self.record.games[match.game].stages[match.stage].rules

    def present(self, match: MatchRow) -> list[int]:
        """The match's players who are still in play. A table goes on without a leaver."""
        return [player for player in match.facts.players if player in self.in_play[match.game]]

    def open_matches_of(self, player: int) -> list[MatchRow]:
        """In the games that they are still playing."""
        return [m for m in self.matches_by_player.get(player, ()) if m.facts.is_open and player in self.in_play[m.game]]

    def find_row(self, pk: int) -> MatchRow | None:
        return next((match for match in reversed(self.matches) if match.pk == pk), None)

    def row_of(self, pk: int) -> MatchRow:
        """The match with that key, which a swap or an undone draw may have removed since a form showed it."""
        if not (row := self.find_row(pk)):
            raise MatchGone
        return row

    def position(self, game: Game) -> int:
        return self.games.index(game)

    def listed(self, players: Iterable[int]) -> str:
        """Their names, with commas between, or semicolons where a name may have commas of its own."""
        between = "; " if self.event.most_members > 2 else ", "
        return between.join(self.people[player].distinct_name for player in players)

    def names(self) -> dict[int, str]:
        return {number: person.numbered_name for number, person in self.people.items()}

    @cached_property
    def promoted(self) -> frozenset[int]:
        """Numbers of the humans who consented to promotion."""
        return consenting_to_promotion(self.event)

    @property
    def short_names(self) -> dict[int, str]:
        """The `public_names`: in full only where the organiser has turned that on, and the person consents."""
        if (language := get_language()) not in self._short_names:
            in_full = self.promoted if self.event.full_names else ()
            self._short_names[language] = public_names(self.people.values(), in_full)
        return self._short_names[language]

    @cached_property
    def _short_names(self) -> dict[str | None, dict[int, str]]:
        """Kept for each language, since a lineup's name has an "and" in it."""
        return {}


_categories = Prepared(lambda event: Category.objects.filter(event=event).values_list("pk", "name"))
_seats = Prepared(
    lambda event: (
        Seat.objects.filter(game__event=event, status=Seat.Status.SEATED)
        .order_by()
        .values_list("pk", "game", "person", "withdrawn")
    )
)
_requested_byes = Prepared(
    lambda event: RequestedBye.objects.filter(seat__game__event=event).values_list(
        "seat", "seat__game", "number", "half_points"
    )
)
_rounds = Prepared(
    lambda event: (
        Round.objects.filter(game__event=event)
        .order_by("number", "game", "byes")
        .values_list("pk", "game", "number", "stage__number", "partial", "byes__seat")
    )
)
_matches = Prepared(
    lambda event: Match.objects.filter(game__event=event).values_list(
        "pk", "round", "outcome", "is_table", "third_place", "bracket", "provisional"
    )
)
_calls = Prepared(
    lambda event: (
        Match.objects.filter(game__event=event, outcome=Outcome.OPEN.value)
        .exclude(board=None, called_at=None)
        .order_by()
        .values_list("pk", "board", "called_at")
    )
)
_match_players = Prepared(
    lambda event: MatchPlayer.objects.filter(round__game__event=event).values_list("match", "seat", "place", "score")
)
_last_decided = Prepared(
    lambda event: (
        Match.objects.filter(game__event=event, decided_at__isnull=False)
        .order_by("-decided_at", "-pk")
        .values_list("pk")[:RESULTS_TO_REST]
    )
)


def _load_state(event: Event) -> EventState:
    games = read_games(event)
    position = {game.pk: index for index, game in enumerate(games)}
    categories = dict(_categories(event))
    people = read_people(event, categories)
    present = {person.pk: number for number, person in people.items() if person.checked_in}

    numbers: dict[Any, int] = {}
    players, withdrawn = defaultdict(list), defaultdict(list)
    for pk, game_id, person_id, has_left in _seats(event):
        if person_id in present:
            numbers[pk] = present[person_id]
            players[game_id].append(numbers[pk])
            if has_left:
                withdrawn[game_id].append(numbers[pk])

    sitting_out: defaultdict[tuple[int, int], dict[int, float]] = defaultdict(dict)
    for seat, game_id, number, halves in _requested_byes(event):
        if seat in numbers:
            sitting_out[position[game_id], number][numbers[seat]] = as_number(halves / 2)

    adjustments = read_adjustments(event, games, numbers)
    stages = read_stages(event, games, numbers, adjustments)
    drawn, calls = _read_matches(event, numbers), {pk: (board, at) for pk, board, at in _calls(event)}
    matches: list[MatchRow] = []
    for (round_id, game_id, number, stage, is_partial), rows in groupby(_rounds(event), key=lambda row: row[:-1]):
        at, own, index = position[game_id], stages[game_id], stage - 1
        in_bracket = own[index].rules.is_bracket
        for pk, match, outcome, provisional in drawn[round_id]:
            board, called_at = calls.get(pk, (None, None))
            since, stopped = called_at if board else None, pk in calls and not board
            row = MatchRow(pk, at, number, match, outcome, board, since, index, in_bracket, stopped, provisional)
            matches.append(row)
        round_ = facts.Round(
            tuple([match for _pk, match, _outcome, _provisional in drawn[round_id]]),
            tuple([numbers[bye] for *_round, bye in rows if bye]),
            sitting_out.pop((at, number), {}),
            # Once its stage is ended, a round is all that it will be.
            partial=is_partial and not (games[at].ended or any(later.is_drawn for later in own[stage:])),
        )
        own[index] = replace(own[index], rounds=(*own[index].rounds, round_))

    record = facts.Record(
        event=event.name,
        seed=event.seed,
        rules=event.rules,
        categories=tuple(categories.values()),
        players=tuple(person.as_fact() for person in people.values()),
        games=tuple(
            facts.GameRecord(
                name=game.name,
                players=tuple(sorted(players[game.pk])),
                withdrawn=tuple(sorted(withdrawn[game.pk])),
                ended=game.ended,
                stages=tuple(stages[game.pk]),
                seeded=tuple(number for number in game.seeded if number in players[game.pk]),
                settings=game.own_settings,
                category=categories[game.category_id] if game.category_id else None,
            )
            for game in games
        ),
    )
    record = replace(record, format=record.least_format, games=_with_throws_at_cuts(event, games, record.games))
    just_decided = tuple(pk for (pk,) in reversed(_last_decided(event)))
    return EventState(event, games, people, matches, record, dict(sitting_out), adjustments, just_decided)


def _read_matches(event: Event, numbers: dict[int, int]) -> dict[int, list[tuple[int, facts.Match, str, bool]]]:
    """By their round's key: each one's key, facts and outcome, and whether it is provisional."""
    players, by_round = defaultdict(list), defaultdict(list)
    for pk, seat, place, score in _match_players(event):
        players[pk].append((numbers[seat], place, score))
    for pk, round_id, head, is_table, third, bracket, provisional in _matches(event):
        match = from_rows(head, tuple(players[pk]), is_table, third, bracket)
        outcome = full_outcome(match) if match.places or match.scores else head
        by_round[round_id].append((pk, match, outcome, provisional))
    return by_round


_throws = PreparedModels(lambda event: Event(pk=event).throws.filter(category=None))


def _with_throws_at_cuts(
    event: Event, games: list[Game], played: tuple[facts.GameRecord, ...]
) -> tuple[facts.GameRecord, ...]:
    with_a_cut = [game.pk for game, own in zip(games, played, strict=True) if own.reached + 1 < len(own.stages)]
    throws = [throw for throw in _throws(event) if throw.game_id in with_a_cut] if with_a_cut else []
    return tuple(
        with_throws(own, [throw for throw in throws if throw.game_id == game.pk])
        for game, own in zip(games, played, strict=True)
    )


read_state = PerStamp(_load_state)


def read_game(event: Event, game: Game) -> tuple[EventState, int, facts.GameRecord]:
    """The state, with the game's position in it and its record."""
    state = read_state(event)
    position = state.position(game)
    return state, position, state.record.games[position]


def games_to_join(event: Event) -> list[Game]:
    state = read_state(event)
    games = zip(state.games, state.record.games, strict=True)
    return [game for game, played in games if can_be_joined(played)]
