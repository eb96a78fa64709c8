"""What players at a board can do: report a result, object to one, and call the referee. A repeat adds nothing."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Outcome
from games.outcomes import checked_outcome
from games.reporting.locking import reporting_change
from games.reporting.models import Reporting
from games.reporting.sittings import Sitting, sittings
from games.snapshot import MatchRow, read_play
from tournament.models import Event, Game
from tournament.refusals import Refused

_MOST_REPORTS_OF_A_MATCH = 3
# Walkovers and rulings are the desk's to give.
_REPORTABLE = (Outcome.FIRST_PLAYED, Outcome.SECOND_PLAYED, Outcome.DRAW, Outcome.PLACED)


def report_result(*, event: Event, state: str, outcome: str) -> None:
    """Proposes a result for the match that was shown in that `state`."""
    with reporting_change(event) as reporting:
        now = sittings(reporting)
        sitting = _still_sitting(event, now, state)
        outcome = _checked(event, sitting.match, outcome)
        if any(report.outcome == outcome for report in sitting.reports):
            return
        if len(sitting.reports) >= _MOST_REPORTS_OF_A_MATCH:
            raise Refused(_("This match has too many different reports. Please go to the desk."))
        reporting.reports.exclude(state__in=[other.state for other in now if other.reports]).delete()
        _leave_to_the_desk(reporting, sitting)
        awaits_referee = reporting.calls.filter(game=sitting.game, board=sitting.board).exists()
        wait = None if sitting.reports or sitting.needs_the_desk or awaits_referee else reporting.wait
        due = timezone.now() + timedelta(seconds=wait) if wait else None
        reporting.reports.create(state=state, outcome=outcome, due=due)
        standing = [report.outcome for report in sitting.reports]
        reporting.receipts.filter(match=sitting.match.pk).exclude(outcome__in=standing).delete()
        reporting.receipts.create(match=sitting.match.pk, outcome=outcome)


def object_to_report(*, event: Event, state: str) -> None:
    with reporting_change(event) as reporting:
        sitting = _still_sitting(event, sittings(reporting), state)
        _leave_to_the_desk(reporting, sitting, objected=True)


def call_referee(*, event: Event, game: Game, board: int) -> None:
    """Calls the referee to a board, and stops the wait of its report, since the result may yet change."""
    with reporting_change(event) as reporting:
        reporting.calls.get_or_create(game=game, board=board)
        for sitting in sittings(reporting):
            if (sitting.game, sitting.board) == (game, board):
                _leave_to_the_desk(reporting, sitting)


def _leave_to_the_desk(reporting: Reporting, sitting: Sitting, **more: bool) -> None:
    reporting.reports.filter(state=sitting.state).update(due=None, **more)


def _still_sitting(event: Event, now: list[Sitting], state: str) -> Sitting:
    sitting = next((sitting for sitting in now if sitting.state == state), None)
    if sitting is None or event.locked:
        raise Refused(_("This match has changed since the page showed it, so nothing was sent."))
    return sitting


def _checked(event: Event, match: MatchRow, outcome: str) -> str:
    """The outcome in its one spelling, if players may report it."""
    head = outcome.partition("/")[0]
    if head not in _REPORTABLE or (match.finals and head == Outcome.DRAW):
        raise Refused(_("That result is not possible in this match, so nothing was saved."))
    return checked_outcome(match.facts, outcome, read_play(event).rules[match.game], in_finals=match.finals)
