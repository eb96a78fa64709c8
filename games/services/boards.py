"""Calling matches to boards, and pausing someone who is out of the room."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db.models import Count, Q
from django.utils import timezone

from games.actions import PlayAction
from games.calling import HallGame, OpenMatch, call_matches
from games.models import Match, Outcome
from registration.models import Person
from tournament.changes import change, update_fields
from tournament.models import Event, Staff


def call_to_boards(event: Event, in_play: Mapping[int, Collection[int]]) -> None:
    """`in_play` holds each game's start numbers, by the game's key."""
    if event.hall_paused:
        return
    matches = defaultdict(list)
    columns = ("game", "pk", "round__number", "first__person__number", "second__person__number", "board")
    for game_id, *row in Match.objects.filter(game__event=event, outcome=Outcome.OPEN).values_list(*columns):
        match = OpenMatch(*row)
        # A reopened match of someone who has left waits for the desk.
        if match.board or (match.a in in_play[game_id] and match.b in in_play[game_id]):
            matches[game_id].append(match)
    if not matches:
        return
    hall = [
        HallGame(
            boards=game.boards,
            minutes=game.minutes,
            matches=matches[game.pk],
            in_play=in_play[game.pk],
            undrawn_rounds=0 if game.ended else event.rounds - game.drawn,
            paused=game.paused,
        )
        for game in event.games.annotate(drawn=Count("rounds")).order_by("pk")
    ]
    now = timezone.now()
    for call in call_matches(hall, set(event.people.filter(away=True).values_list("number", flat=True))):
        Match.objects.filter(pk=call.key).update(board=call.board, called_at=now)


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
