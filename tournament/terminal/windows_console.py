"""Windows's console window. The launcher uses this too, before any package is installed."""

import ctypes
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_STANDARD_INPUT = -10
_MOUSE_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = 0x10, 0x40, 0x80
_WINDOW_CLOSED = 2
_SECONDS_ALLOWED_AFTER_CLOSING = 5
# Windows holds only their addresses, so they must not be collected.
_handlers: list[object] = []


@contextmanager
def clicks_ignored() -> Iterator[None]:
    """Turns off QuickEdit, in which a click selects text and halts whatever prints until a key is pressed."""
    with ExitStack() as afterwards:
        if sys.platform == "win32":
            kernel = ctypes.WinDLL("kernel32")
            kernel.GetStdHandle.restype = ctypes.c_void_p
            console, mode = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_INPUT)), ctypes.c_uint32()
            if kernel.GetConsoleMode(console, ctypes.pointer(mode)):
                # QuickEdit changes only with the extended flag. Mouse input would then take the wheel from the window.
                kernel.SetConsoleMode(console, (mode.value | _EXTENDED_FLAGS) & ~(_QUICK_EDIT | _MOUSE_INPUT))
                afterwards.callback(kernel.SetConsoleMode, console, mode.value)
        yield


def when_window_closes(ask_to_stop: Callable[[], None]) -> None:
    """Windows ends the process as soon as its handler returns, so this one waits while the last backup is made."""

    def handle(event: int) -> bool:
        if event == _WINDOW_CLOSED:
            ask_to_stop()
            time.sleep(_SECONDS_ALLOWED_AFTER_CLOSING)
        return False

    if sys.platform == "win32":
        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint32)(handle))
        ctypes.WinDLL("kernel32").SetConsoleCtrlHandler(_handlers[-1], True)
