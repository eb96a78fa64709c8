import os
import random
import signal
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from subprocess import TimeoutExpired

import psutil
import pytest

from tests.serving import PATIENCE, TURNIEJ, eventually, hurried, serving
from tests.tournament.disks import sql
from tests.tournament.server.visiting import Visitor, enter_result, points, signed_in, with_event
from tournament.storage.backups.folders import list_backups
from tournament.storage.data_folder import BACKUPS_FOLDER, DATABASE_FILE

# KILLS=20 ./scripts/test -k kill_9
KILLS = int(os.environ.get("KILLS", "1"))
DESKS, MATCHES = 4, 200


def is_closed(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def started_with(on_hang_up):
    """Otherwise the server inherits that from the tests, which may themselves run under nohup."""
    setting = f"signal.signal(signal.SIGHUP, signal.{on_hang_up.name})"
    return sys.executable, "-c", f"import os, signal, sys; {setting}; os.execv(sys.argv[1], sys.argv[1:])", *TURNIEJ


@pytest.mark.parametrize("seed", range(KILLS))
def test_every_confirmed_result_survives_kill_9_in_the_middle_of_writes(tmp_path, seed):
    with_event(tmp_path, MATCHES)
    confirmed, enough = [], random.Random(seed).randint(5, 40)
    with serving(tmp_path) as server, ThreadPoolExecutor(DESKS) as desks:
        organiser = signed_in(server)

        def enter_until_cut_off(first):
            with suppress(OSError, HTTPException):
                for match in range(first, MATCHES + 1, DESKS):
                    assert enter_result(organiser, match).status == 302
                    confirmed.append(match)

        working = [desks.submit(enter_until_cut_off, desk + 1) for desk in range(DESKS)]
        eventually(lambda: len(confirmed) >= enough or any(desk.done() for desk in working))
        os.killpg(server.process.pid, signal.SIGKILL)
        for desk in working:
            desk.result()
    assert enough <= len(confirmed) < MATCHES

    with serving(tmp_path) as server, closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as database:
        saved = {pk for (pk,) in database.execute("SELECT id FROM games_match WHERE outcome = 'first:played'")}
        logged = database.execute("SELECT id FROM tournament_historyentry WHERE action = 'result'").fetchall()
        assert saved >= set(confirmed)
        assert len(logged) == len(saved)
        assert points(Visitor(server.address)) == 4 * len(saved)
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def assert_stops_cleanly(server, folder):
    assert server.process.wait(PATIENCE) == 0
    assert server.output.endswith("turniej has stopped.\n")
    assert "Traceback" not in server.output
    assert is_closed(server.port)
    assert not (folder / f"{DATABASE_FILE}-wal").exists()


def test_ctrl_c_stops_it_though_a_form_hangs_half_sent(tmp_path):
    with serving(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port)) as hanging:
        hanging.sendall(b"POST /login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nhalf")
        assert Visitor(server.address).get("/healthz").status == 200
        os.killpg(server.process.pid, signal.SIGINT)
        assert_stops_cleanly(server, tmp_path)


BREAKING_THE_WAIT = """
def wait(objects, seconds, real_wait=process.wait):
    if real_wait(objects, seconds):
        raise InterruptedError
process.wait = wait
"""


def test_ctrl_c_stops_it_cleanly_where_it_breaks_the_wait_as_on_windows(tmp_path):
    with serving(tmp_path, program=hurried(BREAKING_THE_WAIT)) as server:
        os.killpg(server.process.pid, signal.SIGINT)
        assert_stops_cleanly(server, tmp_path)


def test_closing_its_window_stops_it_with_the_last_change_backed_up(tmp_path):
    with serving(with_event(tmp_path), program=started_with(signal.SIG_DFL)) as server:
        assert Visitor(server.address).get("/healthz").status == 200
        sql(tmp_path / DATABASE_FILE, "UPDATE tournament_event SET place = 'Aula'")
        os.killpg(server.process.pid, signal.SIGHUP)
        assert_stops_cleanly(server, tmp_path)
    newest = list_backups(tmp_path / BACKUPS_FOLDER)[0]
    assert sql(newest.path, "SELECT place FROM tournament_event") == [("Aula",)]


def test_under_nohup_the_worker_outlives_the_window_but_not_its_parent(tmp_path):
    with serving(tmp_path, program=started_with(signal.SIG_IGN)) as server:
        assert Visitor(server.address).get("/healthz").status == 200
        children = set(psutil.Process(server.process.pid).children(recursive=True))
        os.killpg(server.process.pid, signal.SIGHUP)
        with pytest.raises(TimeoutExpired):
            server.process.wait(0.5)
        assert Visitor(server.address).get("/healthz").status == 200
        assert set(psutil.Process(server.process.pid).children(recursive=True)) == children
        server.process.kill()
        assert eventually(lambda: is_closed(server.port))
