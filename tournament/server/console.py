"""Windows's console window. The launcher uses this too, before any package is installed."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_STANDARD_INPUT = -10
_MOUSE_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = 0x10, 0x40, 0x80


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
