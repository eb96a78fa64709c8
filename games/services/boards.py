"""Calling matches to boards, closing a board, and pausing someone who is out of the room."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine.calling import GameBoards, OpenMatch, call_matches, open_boards
from games.models import Match, Outcome
from games.state import EventState
from registration.models import Person
from tournament.changes import change, update_fields
from tournament.models import Game, Staff
from tournament.refusals import Refused


def with_boards_filled(state: EventState) -> EventState:
    """Fills the free boards, and frees any whose match cannot go on. Returns the play as it then stands."""
    moved: dict[int, tuple[int | None, datetime | None]] = {}
    seated: set[int] = set()
    matches: list[list[OpenMatch]] = [[] for _game in state.games]
    now = timezone.now()
    # Someone may return to a table while they are at a board of another game. The later call gives way.
    called = sorted((match for match in state.open_matches if match.board), key=lambda match: match.called_at or now)
    for match in [*called, *(match for match in state.open_matches if not match.board)]:
        present, board = state.present(match), match.board
        if board and (len(present) < 2 or not seated.isdisjoint(present)):
            board, moved[match.pk] = None, (None, None)
        seated.update(present if board else ())
        if len(present) > 1:
            matches[match.game].append(OpenMatch(match.pk, match.round, tuple(present), board, match.interrupted))
    if moved:
        Match.objects.filter(pk__in=moved).update(board=None, called_at=None)
    if any(matches) and not state.event.hall_paused:
        hall = [_as_called(state, position, waiting) for position, waiting in enumerate(matches)]
        for key, board in call_matches(hall, {number for number, person in state.people.items() if person.away}):
            Match.objects.filter(pk=key).update(board=board, called_at=now)
            moved[key] = board, now
    rows = [
        m._replace(board=moved[m.pk][0], called_at=moved[m.pk][1], interrupted=False) if m.pk in moved else m
        for m in state.matches
    ]
    return replace(state, matches=rows)


def _as_called(state: EventState, position: int, matches: Sequence[OpenMatch]) -> GameBoards:
    game, rules = state.games[position], state.rules[position]
    return GameBoards(
        boards=game.boards,
        minutes=game.minutes,
        matches=matches,
        in_play=state.in_play[position],
        undrawn_rounds=state.record.games[position].undrawn_rounds(rules),
        paused=game.paused,
        closed=game.closed_boards,
        table_size=rules.table_size,
        in_order=rules.sides,
    )


def set_board_closed(*, game: Game, actor: Staff | None, board: int, closed: bool) -> None:
    """Closes a board or opens it again. A match at it moves to a free board, or else takes the next that is."""
    with change(game.event, actor) as this:
        this.reload(game)
        if closed == (board in game.closed_boards):
            return
        others = open_boards(game.boards, [*game.closed_boards, board])
        if closed and not 1 <= board <= game.boards:
            raise Refused(_("%(game)s has no board %(board)d.") % {"game": game.label, "board": board})
        if closed and not others:
            raise Refused(_("This is the game's last open board. Pause the game instead."))
        update_fields(game, {"closed_boards": sorted({*game.closed_boards} ^ {board})})
        if closed:
            playing = game.matches.filter(outcome=Outcome.OPEN)
            taken = set(playing.values_list("board", flat=True))
            free = next((other for other in others if other not in taken), None)
            # A time of call with no board marks the match as interrupted.
            playing.filter(board=board).update(board=free, called_at=timezone.now())
        this.log(PlayAction.BOARD_CLOSED if closed else PlayAction.BOARD_OPENED, game=game, board=board)


def set_away(*, person: Person, actor: Staff | None, away: bool) -> None:
    """Marks someone as "not here", or as back. Their board is freed and the match waits, with no walkover."""
    with change(person.event, actor) as this:
        this.reload(person)
        if not update_fields(person, {"away": away}):
            return
        if away:
            own = Match.objects.filter(players__seat__in=person.seats.in_play(), outcome=Outcome.OPEN)
            own.update(board=None, called_at=None)
        this.log(PlayAction.AWAY if away else PlayAction.BACK, people=[person.number])
