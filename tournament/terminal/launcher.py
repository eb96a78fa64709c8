"""How this copy was started, so that pages and messages show commands that work here."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from django.conf import settings


def command_on_this_data(*arguments: object) -> str:
    """What to type, in any folder, to run one of turniej's commands.

    It names the data folder if that is not the usual one, since a new terminal would not know it.
    """
    words = [*_program(), *map(str, arguments)]
    line = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    if not os.environ.get("TURNIEJ_DATA"):
        return line
    if sys.platform == "win32":
        return f'set "TURNIEJ_DATA={settings.DATA_DIR}" && {line}'
    return f"TURNIEJ_DATA={shlex.quote(str(settings.DATA_DIR))} {line}"


def password_launcher() -> str:
    """The name of the file that resets a password when it is double-clicked, if this copy has one."""
    return os.environ.get("TURNIEJ_PASSWORD_LAUNCHER", "")


def _program() -> list[str]:
    if launcher := os.environ.get("TURNIEJ_LAUNCHER"):
        return [launcher]
    started = Path(sys.argv[0]).absolute()
    if started.stem == "turniej":
        # On the PATH of an activated environment only, it would be missing from a new terminal.
        on_path = shutil.which("turniej") == str(started) and "VIRTUAL_ENV" not in os.environ
        return ["turniej" if on_path else str(started)]
    return [sys.executable, *([str(started)] if started.name == "manage.py" else ["-m", "tournament"])]
