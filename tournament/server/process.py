"""Running granian: a parent that holds the data folder and watches, and workers that serve."""

# mypy: allow-untyped-calls

import atexit
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import MPServer

from tournament.server.network import is_listening, reachable_here

# Each phone keeps a connection, and at granian's default of 1,024 the desks are locked out. macOS allows no more.
OPEN_FILES = 10_240
FILES_FOR_DJANGO = 100
# Each worker runs these on threads of their own. They are named, like the addresses, as they belong to higher apps.
_IN_BACKGROUND = ("games.reporting.accepting.accept_reports_when_due",)


class Server(MPServer):
    """granian's server, which can also move to another address while it runs."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.main_loop_interrupt = _WakefulEvent()
        self._next_host = self.bind_addr
        self._if_refused: Callable[[], None] | None = None
        self._former_sockets: list[object] = []

    def listen_on(self, host: str, if_refused: Callable[[], None] | None = None) -> None:
        """Replaces the workers. With `if_refused`, an address that cannot be had leaves the server where it was."""
        self._next_host, self._if_refused = host, if_refused
        self.signal_handler_reload()

    def _reload(self, spawn_target: Any, target_loader: Any) -> None:
        # On Linux the new workers can start beside the old. Elsewhere the old must first let go of the port,
        # and visitors then wait in the new socket's queue.
        if sys.platform == "linux" or self._next_host == self.bind_addr:
            self._move()
            super()._reload(spawn_target, target_loader)
        else:
            self.reload_signal = False
            self.main_loop_interrupt.clear()
            self._stop_workers()
            self._move()
            self._spawn_workers(spawn_target, target_loader)

    def _move(self) -> None:
        former, wanted, if_refused = self.bind_addr, self._next_host, self._if_refused
        if wanted == former:
            return
        try:
            self._bind(wanted)
        except (OSError, RuntimeError):
            if if_refused is None:
                raise
            self._next_host = former
            self._bind(former)
            if_refused()

    def _bind(self, host: str) -> None:
        # Two objects own the socket. Collecting this one would close its number again, when it is another's.
        self._former_sockets.append(self._shd)
        self._drop_shared_socket()
        self.bind_addr = host
        self._init_shared_socket()


class _WakefulEvent(threading.Event):
    """On Windows before Python 3.14, Ctrl+C goes unheard for as long as the main thread waits without a timeout."""

    def wait(self, timeout: float | None = None) -> bool:
        while sys.platform == "win32" and timeout is None and not super().wait(0.1):
            pass
        return super().wait(timeout)


def make_server(host: str, port: int, workers: int) -> Server:
    return Server(
        "tournament.asgi:application",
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


def run(server: MPServer, when_listening: Callable[[], None]) -> None:
    """Returns when the server has been stopped. `when_listening` runs on a thread of its own."""
    # As on Windows and macOS. A forked worker would inherit the folder's lock and the database connection.
    multiprocessing.set_start_method("spawn", force=True)
    if sys.platform != "win32":
        # To granian a hang-up means reload, which would leave it running unseen once its window is closed.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))

    def wait_and_tell() -> None:
        while not is_listening(reachable_here(server.bind_addr), server.bind_port):
            time.sleep(0.02)
        when_listening()

    server.on_startup(threading.Thread(target=wait_and_tell, daemon=True).start)
    server.serve(target_loader=_start_worker, wrap_loader=False)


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
    # Until granian takes the signal over, Ctrl-C would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        import ctypes

        # The parent stops its workers. One that heard Ctrl+C first and left would be taken for a crash.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # After each query a thread waits this long for a busy one to give way. Python's 5 ms add up at the desk.
    sys.setswitchinterval(0.0005)

    from django.urls import get_resolver
    from django.utils.module_loading import import_string

    from tournament.asgi import application

    # Importing the views now spares the first visitor the wait, and the collector never has to walk them.
    get_resolver().reverse_dict  # noqa: B018
    gc.freeze()
    for name in _IN_BACKGROUND:
        threading.Thread(target=import_string(name), daemon=True).start()
    # By then every request has ended. granian's threads may panic if Python goes on to take itself apart.
    atexit.register(os._exit, 0)
    return application


def _exit_with_parent() -> None:
    """An orphan would keep the port, and write to a folder that nobody holds."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
