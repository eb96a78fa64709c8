import ctypes
import sys
from types import SimpleNamespace

import pytest

from tournament.terminal import windows_console as console
from tournament.terminal.windows_console import clicks_ignored, when_window_closes

NEW_CONSOLE = 0x1F7


@pytest.fixture
def modes(monkeypatch):
    """Each mode that a Windows console has had. Empty stands for input that is no console."""
    modes = []

    def get_mode(_handle, into):
        into.contents.value = modes[-1] if modes else 0
        return bool(modes)

    kernel = SimpleNamespace(
        GetStdHandle=lambda _which: 3, GetConsoleMode=get_mode, SetConsoleMode=lambda _handle, mode: modes.append(mode)
    )
    monkeypatch.setattr(ctypes, "WinDLL", lambda _name: kernel, raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    return modes


def test_quick_edit_is_off_while_it_runs_and_back_after_ctrl_c(modes):
    modes.append(NEW_CONSOLE)
    with pytest.raises(KeyboardInterrupt), clicks_ignored():
        raise KeyboardInterrupt
    assert modes == [NEW_CONSOLE, 0x1A7, NEW_CONSOLE]


def test_without_a_console_nothing_is_set(modes):
    with clicks_ignored():
        assert modes == []


def test_closing_the_window_asks_it_to_stop_and_waits_but_ctrl_c_is_left_to_python(monkeypatch):
    handlers, happened = [], []
    kernel = SimpleNamespace(SetConsoleCtrlHandler=lambda handler, _add: handlers.append(handler))
    monkeypatch.setattr(ctypes, "WinDLL", lambda _name: kernel, raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr(console, "time", SimpleNamespace(sleep=lambda _seconds: happened.append("waited")))
    monkeypatch.setattr(sys, "platform", "win32")
    when_window_closes(lambda: happened.append("asked"))
    assert (handlers[0](0), happened) == (0, [])
    handlers[0](2)
    assert happened == ["asked", "waited"]
