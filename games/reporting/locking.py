"""The door for writes that change no result: reports, calls for the referee, and codes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.models import Reporting
from games.reporting.board_matches import reporting_of
from tournament.models import Event
from tournament.models.event import random_token
from tournament.refusals import Refused


@contextmanager
def reporting_change(event: Event) -> Iterator[Reporting]:
    """Takes the same lock as `change`, but renews only the reporting's stamp, and writes no history."""
    with transaction.atomic():
        exists = Event.objects.filter(pk=event.pk).update(stamp=F("stamp"))
        if not (exists and (reporting := reporting_of(event))):
            raise Refused(_("Reporting from the table is off, so nothing was saved."))
        event.refresh_from_db()
        yield reporting
        Reporting.objects.filter(pk=reporting.pk).update(stamp=random_token())
