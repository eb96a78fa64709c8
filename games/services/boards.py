"""Calling matches to boards, closing a board, and pausing someone who is out of the room."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.models import Match, Outcome
from games.setup.services import require_unused
from games.state import EventState
from registration.models import Person
from tournament.changes import change_to, update_fields
from tournament.models import Game, Staff
from tournament.refusals import Refused


def with_boards_filled(state: EventState) -> EventState:
    """Fills the free boards, and frees any whose match cannot go on. Returns the play as it then stands."""
    now = timezone.now()
    seated, freed = set[int](), []
    # Someone may return to a table while they are at a board of another game. The later call gives way.
    for match in sorted((m for m in state.open_matches if m.board), key=lambda match: match.called_at or now):
        if len(present := state.present(match)) > 1 and seated.isdisjoint(present):
            seated.update(present)
        else:
            freed.append(match.pk)
    state = _moved(state, dict.fromkeys(freed), None)
    return state if state.event.hall_paused else _moved(state, dict(state.caller.calls), now)


def _moved(state: EventState, boards: Mapping[int, int | None], at: datetime | None) -> EventState:
    """Stores the new board of each match with one of those keys."""
    for pk, board in boards.items():
        Match.objects.filter(pk=pk).update(board=board, called_at=at, provisional=False)
    rows = [
        row._replace(board=boards[row.pk], called_at=at, interrupted=False, provisional=False)
        if row.pk in boards
        else row
        for row in state.matches
    ]
    return replace(state, matches=rows) if boards else state


def set_board_closed(*, game: Game, actor: Staff | None, board: int, closed: bool) -> None:
    """Closes a board or opens it again. A match at it moves to a free board, or else takes the next that is."""
    with change_to(game, actor) as this:
        if closed == (board in game.closed_boards):
            return
        others = [other for other in game.open_boards if other != board]
        if closed and board not in game.board_numbers:
            raise Refused(_("%(game)s has no board %(board)d.") % {"game": game.label, "board": board})
        if closed and not others:
            raise Refused(_("This is the game's last open board. Pause the game instead."))
        if not closed:
            require_unused(game, [board])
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
    with change_to(person, actor) as this:
        if not update_fields(person, {"away": away}):
            return
        if away:
            own = Match.objects.filter(players__seat__in=person.seats.in_play(), outcome=Outcome.OPEN)
            own.update(board=None, called_at=None)
        this.log(PlayAction.AWAY if away else PlayAction.BACK, people=[person.number])
