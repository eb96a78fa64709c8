"""The end of the evening: locking the results, and the ceremony."""

from django.utils.translation import gettext as _

from standings.actions import StandingsAction
from standings.evening import read_evening
from standings.honours import honours
from tournament.changes import change, update_fields
from tournament.models import Event, Staff
from tournament.refusals import Refused


def set_locked(*, event: Event, actor: Staff | None, locked: bool) -> None:
    with change(event, actor, even_if_locked=True) as this:
        if locked and not read_evening(event).standings.final:
            raise Refused(_("The results are not final yet, so they cannot be locked."))
        if update_fields(event, {"locked": locked}):
            this.log(StandingsAction.LOCKED if locked else StandingsAction.UNLOCKED)


def reveal(*, event: Event, actor: Staff | None, count: int | None) -> None:
    """0 holds the public tables back, a higher count shows that many honours, and None shows everything again."""
    with change(event, actor, even_if_locked=True) as this:
        if count:
            standings = read_evening(event).standings
            if not standings.final:
                raise Refused(_("The results are not final yet, so there is nothing to reveal."))
            count = min(count, len(honours(standings)))
        if update_fields(event, {"revealed": count}):
            this.log(
                StandingsAction.REVEALED
                if count
                else StandingsAction.TABLES_SHOWN
                if count is None
                else StandingsAction.TABLES_HELD,
                step=count,
            )
