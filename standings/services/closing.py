"""The end of the evening: locking the results, and the ceremony."""

from django.utils.translation import gettext as _

from standings.actions import StandingsAction
from standings.ceremony import announced_by, ceremony_of
from standings.evening import read_evening
from tournament.changes import change, update_fields
from tournament.models import Event, Staff
from tournament.refusals import Refused


def set_locked(*, event: Event, actor: Staff | None, locked: bool) -> None:
    with change(event, actor, even_if_locked=True) as this:
        if locked and not read_evening(event).standings.final:
            raise Refused(_("The results are not final yet, so they cannot be locked."))
        if update_fields(event, {"locked": locked}):
            this.log(StandingsAction.LOCKED if locked else StandingsAction.UNLOCKED)


def reveal(*, event: Event, actor: Staff | None, count: int | None, seen: int | None = None) -> None:
    """Moves the ceremony to a step: 0 holds the public tables back, and a higher count shows that many honours.

    None shows everything again. `seen` is the step that the page showed, so that a stale button cannot reveal several
    winners at once.
    """
    with change(event, actor, even_if_locked=True) as this:
        evening = read_evening(event)
        now = ceremony_of(evening)
        if seen is not None and now.step not in (seen, count):
            raise Refused(_("The ceremony has just changed, so nothing was revealed. Look at it again."))
        if count and evening.standings.final:
            count = min(count, len(now.honours))
        elif count and count > (now.step or 0):
            raise Refused(_("The results are not final yet, so there is nothing to reveal."))
        if not update_fields(event, {"revealed": count}) and count == now.step:
            return
        if count:
            this.log(StandingsAction.REVEALED, step=count, announced=announced_by(evening, count))
        else:
            this.log(StandingsAction.TABLES_SHOWN if count is None else StandingsAction.TABLES_HELD, step=count)
