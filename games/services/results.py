"""Entering, correcting and undoing a match's result."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.models import Match, Outcome, Round
from games.services.rounds import has_results
from registration.models import Seat
from tournament.changes import Change, change
from tournament.models import Event, HistoryEntry, Staff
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


def enter_result(*, match: Match, actor: Staff | None, outcome: str, seen: str = Outcome.OPEN) -> bool:
    """Saves the outcome, and returns False if the match already had it.

    `seen` is the outcome that the form displayed. Outcome.OPEN takes a result back.
    """
    with change(match.game.event, actor) as this:
        this.reload(match, *Match.PARTIES)
        if match.outcome == outcome:
            if actor and seen != outcome:
                _log_repeat(this, actor, match, seen)
            return False
        if match.outcome != seen:
            raise Conflict(_("Another desk has changed this result."))
        if outcome == Outcome.OPEN:
            _prepare_to_reopen(this, match)
        save_outcome(this, match, outcome)
        return True


def last_entered(event: Event, actor: Staff) -> HistoryEntry | None:
    """The history's entry for the last result that this person entered, even if another desk was quicker."""
    return event.history.filter(actor=actor, action__in=[PlayAction.RESULT, PlayAction.RESULT_REPEATED]).first()


def _log_repeat(this: Change, actor: Staff, match: Match, seen: str) -> None:
    """Makes this match the slower desk's last, so that its Undo does not point at an older one."""
    last = last_entered(this.event, actor)
    if last is None or (last.data["match"], last.data["after"]) != (match.pk, match.outcome):
        facts = {"match": match.pk, "round": match.round.number, "before": seen, "after": match.outcome}
        this.log(PlayAction.RESULT_REPEATED, game=match.game, people=match.numbers, **facts)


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
    ready = Seat.objects.filter(pk__in=[match.first_id, match.second_id], person__away=False).in_play()
    if match.board and match.board not in match.game.closed_boards and is_slip and ready.count() == len(people):
        in_the_way.update(board=None, called_at=None)
    else:
        match.board = match.called_at = None


def take_back_automatic_draw(this: Change, match: Match) -> None:
    """Removes the next round if this result set off its draw and nothing has been played in it."""
    if round_ := _draw_set_off_by(match):
        this.log(PlayAction.DRAW_UNDONE, game=match.game, round=round_.number)
        round_.delete()


def has_been_built_on(match: Match) -> bool:
    """Whether a later round was paired by this result, other than one that undoing a slip simply takes back."""
    if match.game.event.pairing != "swiss" or not match.game.rounds.filter(number__gt=match.round.number).exists():
        return False
    return not (is_recent(match) and _draw_set_off_by(match))


def _draw_set_off_by(match: Match) -> Round | None:
    latest = match.game.rounds.last()
    if not (latest and latest.automatic and latest.number == match.round.number + 1) or has_results(latest):
        return None
    was_last = match.decided_at and not match.round.matches.filter(decided_at__gt=match.decided_at).exists()
    return latest if was_last else None
