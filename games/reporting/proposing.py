"""What players at a board can do: report a result, object to one, and call the referee. A repeat adds nothing."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Outcome, Reporting
from games.outcomes import checked_outcome
from games.reporting.board_matches import BoardMatch, board_matches, match_at, reporting_change
from games.state import MatchRow, read_state
from tournament.models import Event, Game
from tournament.refusals import Refused

_MOST_REPORTS_OF_A_MATCH = 3
# Walkovers and rulings are the desk's to give.
_REPORTABLE = (Outcome.FIRST_PLAYED, Outcome.SECOND_PLAYED, Outcome.DRAW, Outcome.PLACED)


def report_result(*, event: Event, state: str, outcome: str) -> None:
    """Proposes a result for the match that was shown in that `state`."""
    with reporting_change(event) as reporting:
        now = board_matches(reporting)
        board_match = _still_at_board(event, now, state)
        outcome = _checked(event, board_match.match, outcome)
        if any(report.outcome == outcome for report in board_match.reports):
            return
        if len(board_match.reports) >= _MOST_REPORTS_OF_A_MATCH:
            raise Refused(_("This match has too many different reports. Please go to the desk."))
        reporting.reports.exclude(state__in=[other.state for other in now if other.reports]).delete()
        _leave_to_the_desk(reporting, board_match)
        awaits_referee = reporting.calls.filter(game=board_match.game, board=board_match.board).exists()
        wait = None if board_match.reports or board_match.needs_the_desk or awaits_referee else reporting.wait
        due = timezone.now() + timedelta(seconds=wait) if wait else None
        reporting.reports.create(state=state, outcome=outcome, due=due)
        standing = [report.outcome for report in board_match.reports]
        reporting.receipts.filter(match=board_match.match.pk).exclude(outcome__in=standing).delete()
        reporting.receipts.create(match=board_match.match.pk, outcome=outcome)


def object_to_report(*, event: Event, state: str) -> None:
    with reporting_change(event) as reporting:
        board_match = _still_at_board(event, board_matches(reporting), state)
        _leave_to_the_desk(reporting, board_match, objected=True)


def call_referee(*, event: Event, game: Game, board: int) -> None:
    """Calls the referee to a board, and stops the wait of its report, since the result may yet change."""
    with reporting_change(event) as reporting:
        reporting.calls.get_or_create(game=game, board=board)
        if board_match := match_at(reporting, game, board):
            _leave_to_the_desk(reporting, board_match)


def _leave_to_the_desk(reporting: Reporting, board_match: BoardMatch, **more: bool) -> None:
    reporting.reports.filter(state=board_match.state).update(due=None, **more)


def _still_at_board(event: Event, now: list[BoardMatch], state: str) -> BoardMatch:
    board_match = next((board_match for board_match in now if board_match.state == state), None)
    if board_match is None or event.locked:
        raise Refused(_("This match has changed since the page showed it, so nothing was sent."))
    return board_match


def _checked(event: Event, match: MatchRow, outcome: str) -> str:
    """The outcome in its one spelling, if players may report it."""
    head = outcome.partition("/")[0]
    if head not in _REPORTABLE or (match.in_bracket and head == Outcome.DRAW):
        raise Refused(_("That result is not possible in this match, so nothing was saved."))
    return checked_outcome(match.facts, outcome, read_state(event).rules_in(match))
