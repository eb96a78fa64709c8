"""An event with reporting on, and a phone at one of its boards."""

import re
from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.models import Match, Report
from games.reporting.accepting import accept_due_reports
from games.reporting.board_matches import board_matches, reporting_of
from games.reporting.codes import codes_of, set_reporting
from games.services.rounds import draw_first_rounds
from tests.formats import event_of, usual_result
from tests.pages import text
from tests.playing import evening
from tournament.models import Event


def hall(rules=None, *, players=8, boards=2, wait=None):
    event = event_of({"Gra": rules or {}}, players=players)
    event.games.update(boards=boards)
    draw_first_rounds(event=event, actor=None)
    set_reporting(event=event, actor=None, on=True, wait=wait)
    return event


def fresh(event):
    return reporting_of(Event.objects.get(pk=event.pk))


def code_of(event, board=None):
    """The kiosk's, without a board."""
    return codes_of(fresh(event))[board and event.games.get().pk, board]


def code_path(event, board=None):
    return reverse("table", args=[code_of(event, board).secret])


def standing_reports(event):
    return [report for sitting in board_matches(fresh(event)) for report in sitting.reports]


def let_the_wait_pass():
    Report.objects.exclude(due=None).update(due=timezone.now() - timedelta(seconds=1))
    accept_due_reports()


class Phone:
    """It scans the board's code, and keeps that page open."""

    def __init__(self, event, board=1):
        self.client = Client(enforce_csrf_checks=True)
        self.path = self.client.get(code_path(event, board))["Location"]
        self.seen = re.search(r'name="seen" value="([^"]+)"', self.client.get(self.path).text)[1]
        self.match = Match.objects.get(game__event=event, board=board, outcome="open")

    def post(self, **data):
        return self.client.post(self.path, {"seen": self.seen} | data, follow=True)

    def send(self, outcome="first:played", **data):
        return text(self.post(outcome=outcome, **data))

    def read(self):
        return text(self.client.get(self.path))

    @property
    def outcome(self):
        return Match.objects.get(pk=self.match.pk).outcome


def report_for(event, match):
    """Reports the usual result for the match with that key, which is at a board."""
    reporting, play = fresh(event), evening(event).state
    sitting = next(sitting for sitting in board_matches(reporting) if sitting.match.pk == match)
    outcome = usual_result(sitting.match, play.rules_in(sitting.match), play.present(sitting.match))
    Report.objects.get_or_create(reporting=reporting, state=sitting.state, outcome=outcome)
