"""Calling matches to boards, closing a board, and pausing someone who is out of the room."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.calling import HallGame, OpenMatch, call_matches, open_boards
from games.models import Match, Outcome
from registration.models import Person
from tournament.changes import change, update_fields
from tournament.models import Event, Game, Staff
from tournament.refusals import Refused


def call_to_boards(event: Event, in_play: Mapping[int, Collection[int]]) -> None:
    """Fills the free boards, and frees any that holds someone out of play.

    `in_play` holds each game's start numbers, by the game's key.
    """
    matches = defaultdict(list)
    columns = ("game", "pk", "round__number", "first__person__number", "second__person__number", "board")
    for game_id, *row in Match.objects.filter(game__event=event, outcome=Outcome.OPEN).values_list(*columns):
        match = OpenMatch(*row)
        if match.a in in_play[game_id] and match.b in in_play[game_id]:
            matches[game_id].append(match)
        elif match.board:
            Match.objects.filter(pk=match.key).update(board=None, called_at=None)
    if event.hall_paused or not matches:
        return
    hall = [
        HallGame(
            boards=game.boards,
            minutes=game.minutes,
            matches=matches[game.pk],
            in_play=in_play[game.pk],
            undrawn_rounds=0 if game.ended else event.rounds - game.drawn,
            paused=game.paused,
            closed=game.closed_boards,
        )
        for game in event.games.annotate(drawn=Count("rounds")).order_by("pk")
    ]
    now = timezone.now()
    for call in call_matches(hall, set(event.people.filter(away=True).values_list("number", flat=True))):
        Match.objects.filter(pk=call.key).update(board=call.board, called_at=now)


def set_board_closed(*, game: Game, actor: Staff | None, board: int, closed: bool) -> None:
    """Closes a board or opens it again. A match at it moves to a free board, or else waits for one."""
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
            playing.filter(board=board).update(board=free, called_at=timezone.now() if free else None)
        this.log(PlayAction.BOARD_CLOSED if closed else PlayAction.BOARD_OPENED, game=game, board=board)


def set_away(*, person: Person, actor: Staff | None, away: bool) -> None:
    """ "Not here": the board is freed and the match waits, with no walkover."""
    with change(person.event, actor) as this:
        this.reload(person)
        if not update_fields(person, {"away": away}):
            return
        if away:
            own = Match.objects.filter(Q(first__person=person) | Q(second__person=person), outcome=Outcome.OPEN)
            own.update(board=None, called_at=None)
        this.log(PlayAction.AWAY if away else PlayAction.BACK, people=[person.number])
