"""The forecast's own process. A scenario comes in pickled, as it holds fractions, and an estimate goes out as JSON.

A thread would hold Python's global lock, and every query of the desk would queue for it.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from games.engine.simulation.estimate import Estimate, estimate_length
from games.engine.simulation.evening import Scenario

PATIENCE_SECONDS = 600


def estimate_in_own_process(scenario: Scenario) -> Estimate:
    """Waits for the process, which runs at the lowest priority and out of the reach of Ctrl-C."""
    if sys.platform == "win32":
        flags, group = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW, None
    else:
        flags, group = 0, 0
    done = subprocess.run(
        [sys.executable, "-m", __name__],
        input=pickle.dumps(scenario),
        capture_output=True,
        check=True,
        timeout=PATIENCE_SECONDS,
        # The folder that holds this package, whether installed or not.
        cwd=Path(__file__).resolve().parents[2],
        creationflags=flags,
        process_group=group,
    )
    return msgspec.json.decode(done.stdout, type=Estimate)


def main() -> None:
    if sys.platform != "win32":
        os.nice(19)
    scenario = pickle.load(sys.stdin.buffer)
    # JSON may begin with spaces. Writing one fails once the server has gone, however it went, and that ends the work.
    with suppress(OSError):
        estimate = estimate_length(scenario, heartbeat=lambda: os.write(1, b" "))
        os.write(1, msgspec.json.encode(estimate))


if __name__ == "__main__":
    main()
