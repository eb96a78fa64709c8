"""Sets up .venv from the lock file, then runs the app or the tests in it. It needs nothing but Python.

launch.py start [COMMAND] [OPTIONS]     launch.py test [PYTEST OPTIONS]
"""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PIP_RELEASE = "https://pypi.org/pypi/pip/json"

INSTALLING = "Instalacja, potrzebny jest internet...\nInstalling, which needs the internet..."
FAILED = "Instalacja przerwana. Czy jest internet?\nThe installation failed. Is the internet connected?"


def main() -> None:
    task, *arguments = sys.argv[1:]
    if task == "test":
        install()
        os.chdir(ROOT)
        become("pytest", "--numprocesses=auto", "--maxprocesses=8", "--dist=loadfile", *arguments)
    else:
        install("--no-dev", *(["--extra=postgres"] if os.environ.get("DATABASE_URL") else []))
        has_command = arguments and not arguments[0].startswith("-")
        become("turniej", *(arguments if has_command else ["serve", *arguments]))


def install(*options: str) -> None:
    # --inexact, so that starting the app does not remove the test tools.
    sync = [find_uv(), "sync", "--frozen", "--inexact", "--project", str(ROOT), *options]
    if not VENV.exists():
        sync += ["--python", sys.executable]
    environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(VENV), "VIRTUAL_ENV": str(VENV)}
    # Offline first: a hall's Wi-Fi that leads nowhere would make every request wait for its timeout.
    if subprocess.run([*sync, "--offline"], env=environment, capture_output=True).returncode:
        print(INSTALLING, file=sys.stderr)
        subprocess.run([*sync, "--compile-bytecode"], env=environment, check=True)


def find_uv() -> str:
    search_path = os.pathsep.join([str(TOOLS / "bin"), str(TOOLS / "Scripts"), os.environ.get("PATH", "")])
    if not shutil.which("uv", path=search_path):
        print(INSTALLING, file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            pip = [sys.executable, *(["-m", "pip"] if find_spec("pip") else [str(_pip_wheel(Path(scratch)) / "pip")])]
            subprocess.run(
                [*pip, "install", "--quiet", "--upgrade", "--only-binary=:all:", "--target", str(TOOLS), "uv"],
                env=os.environ | {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"},
                stdout=sys.stderr,
                check=True,
            )
    return shutil.which("uv", path=search_path) or sys.exit(FAILED)


def _pip_wheel(folder: Path) -> Path:
    """Debian's and Ubuntu's Python come with neither pip nor ensurepip. pip can run from inside its wheel."""
    with urlopen(PIP_RELEASE, timeout=60) as answer:
        wheel = next(file for file in json.load(answer)["urls"] if file["filename"].endswith(".whl"))
    with urlopen(urljoin(PIP_RELEASE, wheel["url"]), timeout=60) as answer:
        content = answer.read()
    if hashlib.sha256(content).hexdigest() != wheel["digests"]["sha256"]:
        raise OSError("the download of pip was damaged")
    (folder / "pip.whl").write_bytes(content)
    return folder / "pip.whl"


def become(program: str, *arguments: str) -> None:
    command = [str(PROGRAMS / program), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches the program too, and we wait for it to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{error}\n\n{FAILED}")
    except KeyboardInterrupt:
        sys.exit(130)
