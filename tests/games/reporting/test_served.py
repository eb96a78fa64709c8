"""The real server, with no page open."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.serving import PATIENCE, TURNIEJ, environment, eventually, serving
from tournament.datafolder import DATABASE_FILE

REPORT = """
import tournament.wsgi
from django.core.management import call_command
from games.reporting.proposing import report_result
from games.reporting.sittings import sittings
from tests.games.reporting.hall import fresh, hall

call_command("migrate", verbosity=0)
event = hall(wait=1)
report_result(event=event, state=sittings(fresh(event))[0].state, outcome="second:played")
"""


def test_a_report_sent_before_a_restart_is_accepted_with_nobody_looking(tmp_path):
    def results():
        with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as database:
            return database.execute("select outcome from games_match where outcome != 'open'").fetchall()

    root, env = Path(TURNIEJ[1]).parent, environment(tmp_path, {"DJANGO_SETTINGS_MODULE": "tournament.settings"})
    subprocess.run([sys.executable, "-c", REPORT], env=env, cwd=root, check=True, timeout=PATIENCE)
    assert results() == []
    with serving(tmp_path):
        assert eventually(results) == [("second:played",)]
