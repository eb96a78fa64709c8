"""How reports become results, at the desk's word or after the wait, and how the desk clears them away."""

import logging
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NoReturn

from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Report
from games.reporting.board_matches import board_matches, reporting_change
from games.services.results import enter_result, match_in
from tournament.changes import change
from tournament.models import Event, Staff
from tournament.refusals import Refused

# Less than the shortest wait, so a new report is seen before it is due.
_SECONDS_BETWEEN_LOOKS = 5.0


def accept_report(*, event: Event, actor: Staff, report: int, despite_dispute: bool = False) -> None:
    with reporting_change(event) as reporting:
        found = [(one, own) for one in board_matches(reporting) for own in one.reports if own.pk == report]
        if not found:
            raise Refused(_("That report no longer stands: its match has a result or has changed. Nothing was saved."))
        board_match, chosen = found[0]
        if board_match.is_disputed and not despite_dispute:
            raise Refused(_("That report has just been disputed, so nothing was saved."))
        _enter(event, actor, board_match.match.pk, chosen)


def accept_undisputed(*, event: Event, actor: Staff, reports: Collection[int]) -> int:
    """Accepts those of the reports that still stand undisputed, and returns how many."""
    with reporting_change(event) as reporting:
        agreed = [m for m in board_matches(reporting) if m.reports and not m.is_disputed and m.reports[0].pk in reports]
        if agreed:
            with change(event, actor):
                for board_match in agreed:
                    _enter(event, actor, board_match.match.pk, board_match.reports[0])
        return len(agreed)


def dismiss(*, event: Event, reports: Collection[int] = (), calls: Collection[int] = ()) -> None:
    """Removes reports, and calls for the referee."""
    with reporting_change(event) as reporting:
        reporting.reports.filter(pk__in=reports).delete()
        reporting.calls.filter(pk__in=calls).delete()


def accept_due_reports() -> None:
    """In every event, accepts each report whose wait is over, or leaves it to the desk for good."""
    due = Report.objects.filter(due__lte=timezone.now()).select_related("reporting__event").order_by("due")
    for report in list(due):
        with suppress(Refused):
            _accept_if_safe(report.reporting.event, report.pk)


def _accept_if_safe(event: Event, pk: int) -> None:
    with reporting_change(event) as reporting:
        # Read under the lock: an objection, the desk or another worker may have been quicker.
        safe = [one for one in board_matches(reporting) if one.due and one.reports[0].pk == pk]
        reporting.reports.filter(pk=pk).update(due=None)
        if safe:
            with suppress(Refused):
                _enter(event, None, safe[0].match.pk, safe[0].reports[0])


def _enter(event: Event, actor: Staff | None, match: int, report: Report) -> None:
    enter_result(match=match_in(event, match), actor=actor, outcome=report.outcome, reported=True)


def accept_reports_when_due() -> NoReturn:
    """Accepts reports as their waits end, on a thread of the server's. The times are stored, so none is lost."""
    while True:
        pause = _SECONDS_BETWEEN_LOOKS
        try:
            first = Report.objects.filter(due__isnull=False).order_by("due").values_list("due", flat=True).first()
            if first:
                pause = min(pause, max(0.1, (first - timezone.now()).total_seconds()))
                accept_due_reports()
        except Exception:
            # A full disk or a database that is away must not end the watch.
            logging.getLogger(__name__).exception("Reports could not be accepted")
            pause = _SECONDS_BETWEEN_LOOKS
        connection.close()
        time.sleep(pause)
