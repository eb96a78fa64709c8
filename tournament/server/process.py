"""Running granian. This process holds the data folder and watches; granian has another, and starts the workers."""

# mypy: allow-untyped-calls

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import MPServer

from tournament.lan.network import is_listening, reachable_here
from tournament.terminal.windows_console import when_window_closes

# Each phone keeps a connection, and at granian's default of 1,024 the desks are locked out. macOS allows no more.
OPEN_FILES = 10_240
FILES_FOR_DJANGO = 100
_SECONDS_BETWEEN_CHECKS = 0.5


class Server:
    """granian's process. To move it, or to give its workers a new environment, it is stopped and another started."""

    def __init__(self, host: str, port: int, workers: int) -> None:
        self.host, self.port, self.workers = host, port, workers
        self._asked_to_stop = False
        # A wait goes on after a signal, unless its handler rings.
        self._bell, self._bell_pull = multiprocessing.Pipe(duplex=False)

    def run(self, when_listening: Callable[[], None], keep_in_step: Callable[[], None]) -> None:
        """Serves until it is told to stop, and calls `keep_in_step` twice a second. The workers have ended by then."""
        # As on Windows and macOS. A forked process would inherit the folder's lock and the database connection.
        multiprocessing.set_start_method("spawn", force=True)
        for number in _stop_signals():
            signal.signal(number, self.ask_to_stop)
        when_window_closes(self.ask_to_stop)
        try:
            if self._start():
                when_listening()
            while self._goes_on_after(_SECONDS_BETWEEN_CHECKS):
                keep_in_step()
        finally:
            self._stop()

    @property
    def has_crashed(self) -> bool:
        return bool(self._process.exitcode) and not self._asked_to_stop

    def ask_to_stop(self, *_: object) -> None:
        self._asked_to_stop = True
        self._bell_pull.send(None)

    def restart_on(self, host: str) -> bool:
        """Says whether the new process listens."""
        self._stop()
        self.host = host
        return not self._asked_to_stop and self._start()

    def _start(self) -> bool:
        theirs, self._lifeline = multiprocessing.Pipe(duplex=False)
        self._process = multiprocessing.Process(target=_serve, args=(self.host, self.port, self.workers, theirs))
        with theirs:
            self._process.start()
        while self._goes_on_after(0.02):
            if is_listening(reachable_here(self.host), self.port):
                return True
        return False

    def _stop(self) -> None:
        # Windows has no signal that asks a process to stop.
        self._lifeline.close()
        self._process.join()

    def _goes_on_after(self, seconds: float) -> bool:
        # On Windows, Ctrl+C runs its handler and then breaks the wait with this error.
        with suppress(InterruptedError):
            wait([self._process.sentinel, self._bell], seconds)
        return self._process.is_alive() and not self._asked_to_stop


def _stop_signals() -> list[signal.Signals]:
    if sys.platform == "win32":
        return [signal.SIGINT, signal.SIGTERM, signal.SIGBREAK]
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([] if under_nohup else [signal.SIGHUP])]


def _serve(host: str, port: int, workers: int, lifeline: Any) -> None:
    """granian's process, which stops when the other end of the lifeline is closed."""
    _depend_on_parent()
    server = _granian(host, port, workers)
    if sys.platform != "win32":
        # To granian a hang-up means reload. What a closed window means is for the parent to say.
        server.on_startup(lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))

    def stop_when_told() -> None:
        wait([lifeline])
        server.signal_handler_interrupt()

    threading.Thread(target=stop_when_told, daemon=True).start()
    server.serve(target_loader=_start_worker, wrap_loader=False)


def _granian(host: str, port: int, workers: int) -> MPServer:
    return MPServer(
        "turniej",
        address=host,
        port=port,
        workers=workers,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=64 * 1024),
        websockets=False,
        backlog=4096,
        backpressure=_allow_open_files() - FILES_FOR_DJANGO,
        respawn_failed_workers=True,
        workers_kill_timeout=1,
        log_level=LogLevels.error,
    )


def _allow_open_files() -> int:
    if sys.platform == "win32":
        return OPEN_FILES
    import resource

    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        allowed = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def _start_worker() -> Any:
    _depend_on_parent()
    # What is loaded now lives to the end, so the collector never has to walk it.
    gc.disable()
    # Not at the top, since granian's own process has no use for it.
    from django.core.wsgi import get_wsgi_application

    django = get_wsgi_application()
    # It imports the models, so Django must be set up first.
    from tournament.server.worker import start_worker

    application = start_worker(django)
    gc.freeze()
    gc.enable()
    return application


def _depend_on_parent() -> None:
    # Until granian takes the signal over, Ctrl-C would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        import ctypes

        # The parent stops its workers. One that heard Ctrl+C first and left would be taken for a crash.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """An orphan would keep the port, and write to a folder that nobody holds."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
