"""The organiser's choices for the projector: the expected finish, and the ceremony's step."""

from django.utils.translation import gettext as _

from standings.actions import StandingsAction
from standings.models import Projector
from standings.scoreboard import read_scoreboard
from standings.screens.ceremony import announced_by, ceremony_of
from tournament.changes import change, update_fields
from tournament.models import Event, Staff
from tournament.refusals import Refused


def show_finish(*, event: Event, actor: Staff | None, shown: bool) -> None:
    with change(event, actor, even_if_locked=True) as this:
        projector, _created = Projector.objects.get_or_create(event=event)
        if update_fields(projector, {"shows_finish": shown}):
            this.log(StandingsAction.FINISH_SHOWN if shown else StandingsAction.FINISH_HIDDEN)


def reveal(*, event: Event, actor: Staff | None, count: int | None, seen: int | None = None) -> None:
    """Moves the ceremony to a step: 0 holds the public rankings back, and a higher count shows that many honours.

    None shows everything again. `seen` is the step that the page showed, so that a stale button cannot reveal several
    winners at once.
    """
    with change(event, actor, even_if_locked=True) as this:
        scoreboard = read_scoreboard(event)
        now = ceremony_of(scoreboard)
        if seen is not None and now.step not in (seen, count):
            raise Refused(_("The ceremony has just changed, so nothing was revealed. Look at it again."))
        if count and scoreboard.standings.final:
            count = min(count, len(now.honours))
        elif count and count > (now.step or 0):
            raise Refused(_("The results are not final yet, so there is nothing to reveal."))
        if not update_fields(event, {"revealed": count}) and count == now.step:
            return
        if count:
            this.log(StandingsAction.REVEALED, step=count, announced=announced_by(scoreboard, count))
        else:
            this.log(StandingsAction.TABLES_SHOWN if count is None else StandingsAction.TABLES_HELD, step=count)
