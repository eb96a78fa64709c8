"""The organiser's choices for the projector."""

from standings.actions import StandingsAction
from standings.models import Projector
from tournament.changes import change, update_fields
from tournament.models import Event, Staff


def show_finish(*, event: Event, actor: Staff | None, shown: bool) -> None:
    with change(event, actor, even_if_locked=True) as this:
        projector, _created = Projector.objects.get_or_create(event=event)
        if update_fields(projector, {"shows_finish": shown}):
            this.log(StandingsAction.FINISH_SHOWN if shown else StandingsAction.FINISH_HIDDEN)
