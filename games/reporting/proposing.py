"""What a table can do: report a result, object to one, and call the referee. Doing any of them twice adds nothing."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Outcome
from games.outcomes import is_code, to_code, with_result
from games.reporting.locking import reporting_change
from games.reporting.models import Reporting
from games.reporting.sittings import Sitting, sittings
from games.snapshot import read_play
from tournament.models import Event, Game
from tournament.record_checking import result_fault
from tournament.refusals import Refused

_MOST_REPORTS_OF_A_MATCH = 3
# Walkovers and rulings are the desk's to give.
_FROM_A_DUEL = (Outcome.FIRST_PLAYED, Outcome.SECOND_PLAYED, Outcome.DRAW)


def report_result(*, event: Event, state: str, outcome: str) -> None:
    """Proposes a result for the match that was shown in that `state`."""
    with reporting_change(event) as reporting:
        now = sittings(reporting)
        sitting = _still_sitting(event, now, state)
        outcome = _checked(event, sitting, outcome)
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


def object_to_report(*, event: Event, state: str) -> None:
    with reporting_change(event) as reporting:
        sitting = _still_sitting(event, sittings(reporting), state)
        _leave_to_the_desk(reporting, sitting, objected=True)


def call_referee(*, event: Event, game: Game, board: int) -> None:
    """It also stops the wait of that board's report: whatever the referee is for may change the result."""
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


def _checked(event: Event, sitting: Sitting, code: str) -> str:
    """The code in its one spelling, if players may report it."""
    match = sitting.match
    allowed = (Outcome.PLACED,) if match.facts.seats else _FROM_A_DUEL
    result = with_result(match.facts, code) if is_code(code) and code.partition("/")[0] in allowed else None
    rules = read_play(event).rules[match.game]
    if result is None or result_fault(result, rules) or (match.finals and result.how == "draw"):
        raise Refused(_("That result is not possible in this match, so nothing was saved."))
    return to_code(result)
