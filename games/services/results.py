"""Entering, correcting and undoing a match's result."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.models import Match, Outcome
from games.services.rounds import has_results
from tournament.changes import Change, change
from tournament.models import Event, Staff
from tournament.refusals import Refused

# Within this time an undone result was a slip, and its players are still at their board.
SLIP = timedelta(minutes=2)


class Conflict(Refused):
    """Another desk has saved something else than this one saw."""


def match_in(event: Event, pk: int) -> Match:
    """The match that a form was for, which a swap or an undone draw may have removed since."""
    match = Match.objects.select_related("game").filter(pk=pk, game__event=event).first()
    if match is None:
        raise Refused(_("That match no longer exists: its pairs were changed. Nothing was saved."))
    match.game.event = event
    return match


def enter_result(*, match: Match, actor: Staff | None, outcome: str, seen: str = Outcome.OPEN) -> None:
    """`seen` is the outcome that the form displayed. Outcome.OPEN takes a result back."""
    with change(match.game.event, actor) as this:
        this.reload(match, *Match.PARTIES)
        if match.outcome == outcome:
            return
        if match.outcome != seen:
            raise Conflict(_("Another desk has changed this result."))
        if outcome == Outcome.OPEN:
            _prepare_to_reopen(this, match)
        save_outcome(this, match, outcome)


def save_outcome(this: Change, match: Match, outcome: str, *, forfeited: bool = False) -> None:
    facts = {"match": match.pk, "round": match.round.number, "before": match.outcome, "after": outcome}
    this.log(PlayAction.FORFEIT if forfeited else PlayAction.RESULT, game=match.game, people=match.numbers, **facts)
    if outcome == Outcome.OPEN:
        match.decided_at = None
    elif match.is_open:
        match.decided_at = timezone.now()
    match.outcome, match.forfeited, match.decided_by = outcome, forfeited, this.actor
    match.save()


def forfeit(this: Change, match: Match, in_play: Collection[int]) -> None:
    """For an open match of which at least one player is out of play."""
    first, second = (number in in_play for number in match.numbers)
    outcome = Outcome.FIRST_WALKOVER if first else Outcome.SECOND_WALKOVER if second else Outcome.BOTH_ABSENT
    save_outcome(this, match, outcome, forfeited=True)


def is_recent(match: Match) -> bool:
    return match.decided_at is not None and timezone.now() - match.decided_at < SLIP


def _prepare_to_reopen(this: Change, match: Match) -> None:
    if match.game.ended:
        raise Refused(_("The game has been ended. Choose another result, or reopen the game first."))
    if this.event.pairing == "swiss":
        take_back_automatic_draw(this, match)
    people = [match.first.person_id, match.second.person_id]
    in_the_way = Match.objects.filter(
        Q(game=match.game, board=match.board) | Q(first__person__in=people) | Q(second__person__in=people),
        outcome=Outcome.OPEN,
        board__isnull=False,
    )
    is_slip = is_recent(match) and not in_the_way.filter(called_at__lt=timezone.now() - SLIP).exists()
    if match.board and is_slip and not (match.first.person.away or match.second.person.away):
        in_the_way.update(board=None, called_at=None)
    else:
        match.board = match.called_at = None


def take_back_automatic_draw(this: Change, match: Match) -> None:
    """Removes the next round if this result set off its draw and nothing has been played in it."""
    latest = match.game.rounds.last()
    if not (latest and latest.automatic and latest.number == match.round.number + 1) or has_results(latest):
        return
    if match.decided_at and not match.round.matches.filter(decided_at__gt=match.decided_at).exists():
        this.log(PlayAction.DRAW_UNDONE, game=match.game, round=latest.number)
        latest.delete()
