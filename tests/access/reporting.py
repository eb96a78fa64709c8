from django.urls import reverse

from games.reporting.board_matches import board_matches, reporting_of
from games.reporting.board_views import board_match_address
from games.reporting.codes import codes_of, set_reporting
from games.reporting.proposing import call_referee, report_result
from games.state import read_state
from tests.access import ANYONE, DESK, ORGANISER, STAFF
from tests.formats import usual_result

RULES = [
    (ANYONE, "table table_match"),
    (STAFF, "codes_printed"),
    (DESK, "reporting_codes renew_codes accept_report accept_reports dismiss_reports"),
    (ORGANISER, "reporting_settings"),
]


def addresses(event):
    """Turns reporting on and sends a report, so that the other pages are tried with one too."""
    set_reporting(event=event, actor=None, on=True)
    reporting = reporting_of(event)
    kiosk = codes_of(reporting)[None, None]
    found = {"table": reverse("table", args=[kiosk.secret])}
    for sitting in board_matches(reporting)[:1]:
        play, row = read_state(event), sitting.match
        report_result(event=event, state=sitting.state, outcome=usual_result(row, play.rules_in(row)))
        call_referee(event=event, game=sitting.game, board=sitting.board)
        found["table_match"] = board_match_address(kiosk, sitting)
    return {"table_match": found["table"]} | found
