"""The `turniej` command."""

import gc
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from tempfile import TemporaryDirectory

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class

from tournament.server.frames import with_room_for_frames
from tournament.terminal.windows_console import clicks_ignored

APPS = ("tournament", "registration", "games", "standings")
HELP_WORDS = ("help", "--help", "-h")
INTERRUPTED = 130


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    try:
        with (
            clicks_ignored() if sys.argv[1:2] in (["serve"], ["demo"]) else nullcontext(),
            _throwaway_folder() if sys.argv[1:2] == ["demo"] else nullcontext(),
        ):
            _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"turniej: {type(error).__name__}: {str(error).strip()}\n(--traceback shows where it happened)")


@with_room_for_frames
def _run(arguments: list[str]) -> None:
    # Django's own objects live to the end, so the collector need not walk them: not as they load, nor at exit.
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()
    if not arguments or (len(arguments) == 1 and arguments[0] in HELP_WORDS):
        print(_help())
    elif arguments[0] in (*get_commands(), *HELP_WORDS):
        execute_from_command_line(sys.argv)
    else:
        sys.exit(f"turniej: there is no command {arguments[0]!r}\n\n{_help()}")


def _help() -> str:
    """Our own commands only, and first the two that most people want. Django's work too."""
    ours = {name: app for name, app in get_commands().items() if app in APPS}
    lines = [
        f"  {name:<15}{load_command_class(ours[name], name).help.partition('. ')[0].rstrip('.')}"
        for name in sorted(ours, key=lambda name: (name != "serve", name != "demo", name))
    ]
    return "\n".join(["usage: turniej COMMAND [OPTIONS]", "", *lines, "", "`turniej COMMAND --help` says more."])


@contextmanager
def _throwaway_folder() -> Iterator[None]:
    """Here and not in the command, because the settings name the database before any command runs."""
    # Being terminated must tidy up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory(prefix="turniej-demo-", ignore_cleanup_errors=True) as folder:
        for name in ("DATABASE_URL", "TURNIEJ_URL", "TURNIEJ_HOSTS"):
            os.environ.pop(name, None)
        os.environ.update(TURNIEJ_DATA=folder, TURNIEJ_DEMO="1")
        yield
