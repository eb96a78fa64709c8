"""The forecast's own process: a hall comes in and an outlook goes out, both as JSON.

A thread would hold Python's global lock, and every query of the desk would queue for it.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from games.engine.simulation.evening import Hall
from games.engine.simulation.outlook import Outlook, work_out

PATIENCE_SECONDS = 600


def work_out_apart(hall: Hall) -> Outlook:
    """Waits for the process, which runs at the lowest priority and out of the reach of Ctrl-C."""
    if sys.platform == "win32":
        flags, group = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW, None
    else:
        flags, group = 0, 0
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=msgspec.json.encode(hall),
        capture_output=True,
        check=True,
        timeout=PATIENCE_SECONDS,
        # The folder that holds this package, whether installed or not.
        cwd=Path(__file__).resolve().parents[2],
        creationflags=flags,
        process_group=group,
    )
    return msgspec.json.decode(done.stdout, type=Outlook)


def main() -> None:
    if sys.platform != "win32":
        os.nice(19)
    hall = msgspec.json.decode(sys.stdin.buffer.read(), type=Hall)
    # JSON may begin with spaces. Writing one fails once the server has gone, however it went, and that ends the work.
    with suppress(OSError):
        outlook = work_out(hall, heartbeat=lambda: os.write(1, b" "))
        os.write(1, msgspec.json.encode(outlook))


if __name__ == "__main__":
    main()
