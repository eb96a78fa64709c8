"""Reads an event as the simulation needs it."""

from collections import defaultdict
from datetime import datetime

from msgspec.structs import replace

from games.engine.facts import Player, Record
from games.engine.simulation.evening import GameSetup, Running, Scenario
from games.engine.simulation.lengths import estimate_pace
from games.outcomes import PLAYED_OUTCOMES
from games.state import EventState
from registration.models import Seat
from tournament.models import Game

LATEST_MATCHES = 100


def read_scenario(state: EventState, now: datetime) -> Scenario:
    """The event as it stands. Open boards are numbered from 1 without gaps, and a game with none gets one back."""
    boards = [game.open_boards for game in state.games]
    running = defaultdict(list)
    for match in state.open_matches:
        if match.board:
            elapsed = max(0.0, (now - (match.called_at or now)).total_seconds() / 60)
            usable = boards[match.game]
            board = usable.index(match.board) + 1 if match.board in usable else match.board
            running[match.game].append(Running(match.round, match.facts.players[0], board, elapsed))
    setups = tuple(
        GameSetup(
            len(boards[position]) or 1,
            estimate_pace(game.minutes, _real_lengths(game), [match.elapsed for match in running[position]]),
            tuple(running[position]),
            tuple((m.round, m.facts.players[0]) for m in state.open_matches if m.interrupted and m.game == position),
            automatic=state.event.auto_draw and not game.auto_draw_paused,
        )
        for position, game in enumerate(state.games)
    )
    return Scenario(state.record if state.matches else _with_everyone_expected(state), setups)


def _real_lengths(game: Game) -> list[float]:
    """A walkover, or a match that was never called, says nothing of how long one takes."""
    played = game.matches.filter(outcome__in=PLAYED_OUTCOMES, forfeited=False)
    timed = played.filter(called_at__isnull=False, decided_at__isnull=False).order_by("-decided_at")
    times = timed.values_list("called_at", "decided_at")[:LATEST_MATCHES]
    return [(decided - called).total_seconds() / 60 for called, decided in times if called and decided]


def _with_everyone_expected(state: EventState) -> Record:
    """Before the first draw, those who have a seat count whether or not they have arrived."""
    fields = defaultdict(list)
    seats = Seat.objects.filter(game__in=state.games, status=Seat.Status.SEATED, withdrawn=False).order_by()
    expected = seats.filter(person__cancelled=False, person__disqualified=False)
    for game_id, number in expected.values_list("game", "person__number"):
        fields[game_id].append(number)
    games = tuple(
        replace(facts, players=tuple(sorted(fields[game.pk])), withdrawn=())
        for game, facts in zip(state.games, state.record.games, strict=True)
    )
    players = tuple(Player(number, team=person.team) for number, person in state.people.items())
    return replace(state.record, players=players, games=games)
