"""The real server, with no page open."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from games.reporting.board_matches import board_matches
from games.reporting.proposing import report_result
from tests.games.reporting.cast import fresh, hall
from tests.serving import eventually, serving
from tournament.storage.data_folder import DATABASE_FILE


@pytest.mark.sqlite_only
def test_a_report_sent_before_a_restart_is_accepted_with_nobody_looking(db, tmp_path):
    def results():
        with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as database:
            return database.execute("select outcome from games_match where outcome != 'open'").fetchall()

    event = hall(wait=1)
    report_result(event=event, state=board_matches(fresh(event))[0].state, outcome="second:played")
    (tmp_path / DATABASE_FILE).write_bytes(connection.connection.serialize())
    assert results() == []
    with serving(tmp_path):
        assert eventually(results) == [("second:played",)]
