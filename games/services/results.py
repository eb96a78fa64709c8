"""Entering, correcting and undoing a match's result."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import PlayAction
from games.engine.formats import format_of
from games.engine.formats.base import as_forfeit
from games.models import Match, Outcome, Round
from games.outcomes import checked_outcome, facts_of, full_outcome, to_outcome, with_result
from games.state import MatchGone
from registration.models import Seat
from tournament.changes import Change, change, is_changing, update_fields
from tournament.models import Event, HistoryEntry, Staff
from tournament.refusals import Refused

# Within this time an undone result was a slip, and its players are still at their board.
SLIP = timedelta(minutes=2)


class Conflict(Refused):
    """Another desk has saved something else than this one saw."""


def match_in(event: Event, pk: int) -> Match:
    """The match that a form was for, which a swap or an undone draw may have removed since."""
    try:
        match = Match.objects.select_related("round__stage", "game").get(pk=pk, game__event=event)
    except Match.DoesNotExist:
        raise MatchGone from None
    match.game.event = event
    return match


def enter_result(
    *, match: Match, actor: Staff | None, outcome: str, seen: str = Outcome.OPEN, reported: bool = False
) -> bool:
    """Saves the outcome, and returns False if the match already had it.

    It and `seen`, which the form displayed, are written as in `games.outcomes`. Outcome.OPEN takes a result back.
    `reported` has the history say that it came from the table.
    """
    with change(match.game.event, actor) as this:
        this.reload(match, "round", "game")
        match.game.event = this.event
        return _enter(this, match, outcome, seen, reported=reported)


def enter_posted_result(*, event: Event, pk: int, actor: Staff | None, outcome: str, seen: str) -> bool:
    """As `enter_result`, for a form that names the match by its key. It reads the match only once, under the lock."""
    is_whole_change = not is_changing()
    with change(event, actor) as this:
        match = match_in(event, pk)
        is_new = _enter(this, match, outcome, seen)
        # Taking a result back may also move other matches, or undo a draw.
        if is_whole_change and not match.is_open:
            this.sole_row = match
        return is_new


def _enter(this: Change, match: Match, outcome: str, seen: str, *, reported: bool = False) -> bool:
    stored = facts_of(match)
    outcome = checked_outcome(stored, outcome, match.rules)
    saved = full_outcome(stored)
    if saved == outcome:
        if this.actor and seen != outcome:
            _log_repeat(this, this.actor, match, seen, saved)
        return False
    if saved != seen:
        raise Conflict(_("Another desk has changed this result."))
    if outcome == Outcome.OPEN:
        _prepare_to_reopen(this, match)
    save_outcome(this, match, outcome, reported=reported)
    return True


def last_entered(event: Event, actor: Staff) -> dict[str, Any] | None:
    """What the history holds of the last result entered at the actor's desk."""
    return entered_at_desk(event, actor).values_list("data", flat=True).first()


def entered_at_desk(event: Event, actor: Staff) -> QuerySet[HistoryEntry]:
    """The results entered at the actor's desk, even where another desk was quicker; the latest first."""
    actions = [PlayAction.RESULT, PlayAction.RESULT_REPEATED]
    return HistoryEntry.objects.filter(event=event.pk, actor=actor.pk, action__in=actions, data__desk=actor.desk)


def _log_repeat(this: Change, actor: Staff, match: Match, seen: str, saved: str) -> None:
    """Makes this match the slower desk's last, so that its Undo does not point at an older one."""
    last = last_entered(this.event, actor)
    if last is None or (last["match"], last["after"]) != (match.pk, saved):
        _log(this, PlayAction.RESULT_REPEATED, match, seen, saved)


def _log(this: Change, action: PlayAction, match: Match, before: str, after: str, *, reported: bool = False) -> None:
    data = {"match": match.pk, "round": match.round.number, "before": before, "after": after}
    if this.actor:
        data["desk"] = this.actor.desk
    marks = {name: True for name, holds in (("finals", match.round.stage.seeded), ("reported", reported)) if holds}
    this.log(action, game=match.game, people=match.numbers, **data, **marks)


def save_outcome(this: Change, match: Match, outcome: str, *, forfeited: bool = False, reported: bool = False) -> None:
    """Stores and logs an outcome that has already been checked."""
    before = facts_of(match)
    after = with_result(before, outcome)
    action = PlayAction.FORFEIT if forfeited else PlayAction.RESULT
    _log(this, action, match, full_outcome(before), full_outcome(after), reported=reported)
    if after.is_open:
        match.decided_at = None
    elif match.is_open:
        match.decided_at = timezone.now()
    match.outcome, match.forfeited, match.decided_by = to_outcome(after), forfeited, this.actor
    match.revision += 1
    match.provisional = False
    match.save()
    if (before.places, before.scores) != (after.places, after.scores):
        for order, player in enumerate(after.players):
            place, score = ((values or {}).get(player) for values in (after.places, after.scores))
            match.players.filter(order=order).update(place=place, score=score)


def forfeit(this: Change, match: Match, in_play: Collection[int]) -> None:
    """Settles an open match if too few of its players are left in play. A table goes on while it has two."""
    if result := as_forfeit(facts_of(match), in_play):
        save_outcome(this, match, full_outcome(result), forfeited=True)


def is_recent(match: Match) -> bool:
    return match.decided_at is not None and timezone.now() - match.decided_at < SLIP


def _prepare_to_reopen(this: Change, match: Match) -> None:
    """Refuses if the match cannot be open again. After a slip it gets its board back, and otherwise it waits."""
    if match.round.stage.is_followed():
        if match.game.has_seeds:
            raise Refused(_("The finals are drawn. Choose another result, or take their draw back first."))
        raise Refused(_("A later stage is drawn. Choose another result, or take its draw back first."))
    if match.game.ended and not match.round.stage.seeded:
        raise Refused(_("The game has been ended. Choose another result, or reopen the game first."))
    if format_of(match.rules).waits_for_results:
        take_back_automatic_draw(this, match)
    playing = Seat.objects.filter(places__match=match).in_play()
    elsewhere = Match.objects.filter(players__seat__person__in=playing.values("person"), players__seat__withdrawn=False)
    in_the_way = Match.objects.filter(
        Q(game=match.game, board=match.board) | Q(pk__in=elsewhere), outcome=Outcome.OPEN, board__isnull=False
    )
    is_slip = is_recent(match) and not in_the_way.filter(called_at__lt=timezone.now() - SLIP).exists()
    # An early pair stays once it is called, so a match that needs one of its players waits.
    early = in_the_way.filter(round__partial=True)
    is_slip = is_slip and not early.filter(pk__in=elsewhere).exists()
    away = list(playing.values_list("person__away", flat=True))
    if match.board and match.board not in match.game.closed_boards and is_slip and len(away) > 1 and not any(away):
        # With its time of call it counts as interrupted, and moves to the next free board.
        early.update(board=None)
        in_the_way.update(board=None, called_at=None)
    else:
        match.board = match.called_at = None


def take_back_automatic_draw(this: Change, match: Match) -> None:
    """Removes the next round if this result set off its draw and nothing has been played in it. Early pairs stay."""
    if round_ := _draw_set_off_by(match):
        this.log(PlayAction.DRAW_UNDONE, game=match.game, round=round_.number)
        match.game.rounds.filter(number__gt=round_.number).delete()
        if round_.matches.filter(early=True).exists():
            round_.matches.filter(early=False).delete()
            round_.byes.all().delete()
            update_fields(round_, {"partial": True})
        else:
            round_.delete()


def _draw_set_off_by(match: Match) -> Round | None:
    latest = match.game.rounds.filter(partial=False).last()
    if not (latest and latest.automatic and latest.number == match.round.number + 1):
        return None
    played = latest.matches.filter(early=False, forfeited=False).exclude(outcome=Outcome.OPEN)
    if played.exists() or match.game.matches.filter(round__number__gt=latest.number, provisional=False).exists():
        return None
    was_last = match.decided_at and not match.round.matches.filter(decided_at__gt=match.decided_at).exists()
    return latest if was_last else None
