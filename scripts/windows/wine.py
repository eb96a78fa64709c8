"""A new Windows laptop, as far as Wine can play one: no Python, a Polish user, a USB stick and a browser."""

import os
import pty
import re
import shutil
import subprocess
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

USER = "Michał Łęcki"
PATIENCE_SECONDS = 300
# At Ctrl+C Windows's cmd waits for its program and keeps the window. Wine's dies, and the hang-up would kill the app.
_OUTLIVE_CTRL_C = f"trap 'exec sleep {PATIENCE_SECONDS}' INT; \"$@\"; exit $?"
_CURSOR_FORWARD = re.compile(r"\x1b\[\d*C")
_OTHER_ESCAPES = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]|\x1b\][^\a]*\a|\r")


class Failed(Exception):
    pass


def wait_for(what: str, condition: Callable[[], T | None]) -> T:
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise Failed(f"waited in vain for {what}")
        time.sleep(0.1)
    return value


class Window:
    """A program in a console of its own, as after a double-click."""

    def __init__(self, command: list[str], environment: dict[str, str], folder: Path) -> None:
        self._keyboard, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (200, 300))
        self.title = " ".join(command)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", "sh", "-c", _OUTLIVE_CTRL_C, "sh", *command],
            env=environment,
            cwd=folder,
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
        )
        os.close(terminal)
        self._written = b""
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        with suppress(OSError):
            while more := os.read(self._keyboard, 65536):
                self._written += more

    @property
    def text(self) -> str:
        return _OTHER_ESCAPES.sub("", _CURSOR_FORWARD.sub(" ", self._written.decode(errors="replace")))

    def expect(self, words: str) -> None:
        wait_for(f"the words {words!r}", lambda: words in self.text)

    def press(self, keys: str) -> None:
        os.write(self._keyboard, keys.encode())

    def exit_code(self) -> int:
        wait_for("the window to close", lambda: self.process.poll() is not None)
        return self.process.returncode


class Laptop:
    def __init__(self, folder: Path) -> None:
        self.folder, self.stick = folder, folder / "stick"
        self.windows: list[Window] = []
        self._prefix, self._opened = folder / "prefix", folder / "opened.txt"
        self.data = self._prefix / "drive_c/users" / USER / "AppData/Local/turniej"
        self._environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "TURNIEJ_LANGUAGE": "pl",
            "WINEPREFIX": str(self._prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b",
            # Left by some other program's installer. Our Python must not heed it.
            "PYTHONHOME": r"C:\Python27",
        }

    def set_up(self, c_runtime: Path) -> None:
        """`c_runtime` is Microsoft's ucrtbase.dll, which Windows has and of which Wine's own lacks parts."""
        self._run("wineboot", "--init")
        self._run("wine", "winecfg", "-v", "win10")
        system = self._prefix / "drive_c/windows/system32"
        shutil.copy(c_runtime, system)
        # Wine 8 lacks this library, which Rust programs import.
        definition = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        (self.folder / "random.def").write_text(definition)
        self._run("x86_64-w64-mingw32-as", os.devnull, "-o", "empty.o")
        linker = ["x86_64-w64-mingw32-ld", "--shared", "-e", "0"]
        self._run(*linker, "-o", str(system / "bcryptprimitives.dll"), "empty.o", "random.def")

        self.stick.mkdir()
        (self._prefix / "dosdevices/e:").symlink_to(self.stick)
        browser = self.folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self._opened}"\n')
        browser.chmod(0o755)
        self._opened.touch()
        self._run("wine", "reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", str(browser), "/f")

    def _run(self, *command: str) -> None:
        # To a file, because Wine's services would keep a pipe open.
        with (log := self.folder / "log.txt").open("w") as output:
            done = subprocess.run(command, env=self._environment, cwd=self.folder, stdout=output, stderr=output)
        if done.returncode:
            raise Failed(f"{' '.join(command)} failed:\n{log.read_text()}")

    def windows_path(self, path: Path) -> str:
        return "E:\\" + "\\".join(path.relative_to(self.stick).parts)

    def start(self, batch_file: Path, *arguments: str) -> Window:
        self._opened.write_text("")
        command = ["wine", "cmd", "/c", "call", self.windows_path(batch_file), *arguments]
        self.windows.append(Window(command, self._environment, self.stick))
        return self.windows[-1]

    def opened_address(self) -> str:
        """The address that the latest program has opened in the browser."""
        return wait_for("the browser to open", lambda: self._opened.read_text().strip())

    def switch_off(self) -> None:
        """Ends every program of this laptop, and no other Wine's."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self._environment)
        for window in self.windows:
            window.process.kill()
