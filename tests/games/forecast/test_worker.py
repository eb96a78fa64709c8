import pickle
import subprocess
import sys

from games.engine.simulation.estimate import estimate_length
from games.engine.simulation.model_evening import model_evening
from games.forecast.worker import estimate_in_own_process


def test_the_process_gives_the_same_estimate():
    scenario = model_evening(0, players=4, boards=[1], minutes=[10])
    assert estimate_in_own_process(scenario) == estimate_length(scenario)


def test_the_process_ends_quietly_once_nobody_is_listening(settings):
    """Its pipes close like this however the server ends. Had it worked on to the range, it would crash."""
    script = (
        "from games.engine.simulation import estimate; estimate.quantiles = None;"
        "from games.forecast import worker; worker.main()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], cwd=settings.PACKAGE_DIR.parent, **pipes) as process:
        process.stdin.write(pickle.dumps(model_evening(0)))
        process.stdin.close()
        assert process.stdout.read(1) == b" "
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0
