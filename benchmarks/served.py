"""The real server on a scratch folder, with an evening under way in it."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.scratch import load_evening, scratch_folder
from tournament.lan.network import claim_port

HOST, SLUG = "127.0.0.1", "evening"


@contextmanager
def evening_in_a_folder(players: int) -> Iterator[None]:
    """Two rounds are played and the third is drawn, with a board for every two players in the hall."""
    with scratch_folder():
        load_evening(SLUG, players, drawn=3, boards=max(1, players // 8))
        yield


@contextmanager
def started() -> Iterator[tuple[subprocess.Popen[bytes], int]]:
    """The process and its port, at once: it may not be listening yet."""
    port = claim_port(HOST, 0)[1]
    command = [sys.executable, "-c", "from tournament.cli import main; main()", "serve", "--no-browser"]
    with subprocess.Popen([*command, "--port", str(port)], stdout=subprocess.PIPE, start_new_session=True) as server:
        try:
            yield server, port
        finally:
            server.terminate()


def press_ctrl_c(server: subprocess.Popen[bytes]) -> None:
    os.killpg(server.pid, signal.SIGINT)
    server.wait(30)


def megabytes(server: subprocess.Popen[bytes]) -> float:
    """Resident memory of all its processes, with what they share counted in each."""
    listing = subprocess.run(["ps", "-A", "-o", "sid=,rss="], capture_output=True, check=True).stdout
    return (
        sum(int(size) for session, size in map(bytes.split, listing.splitlines()) if int(session) == server.pid) / 1024
    )
