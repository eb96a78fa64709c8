"""Sets up .venv from the lock file, then runs the app or the tests in it. It needs nothing but Python.

launch.py start [COMMAND] [OPTIONS]     launch.py test [PYTEST OPTIONS]     launch.py run MODULE [OPTIONS]
"""

import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path
from urllib.error import URLError
from urllib.parse import urljoin
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
_PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
PIP_RELEASE = "https://pypi.org/pypi/pip/json"

INSTALLING = "Instalacja, potrzebny jest internet...\nInstalling, which needs the internet..."
FAILED = "Instalacja przerwana. Przyczyna jest podana wyżej.\nThe installation failed. The cause is given above."
_NO_INTERNET = "Instalacja przerwana. Czy jest internet?\nThe installation failed. Is the internet connected?"
_UNFIT_PYTHON = (
    "Ten Python ({python}) nie ma gotowych pakietów, których potrzebuje turniej.\n"
    "Zainstaluj Pythona 3.14 w wersji 64-bitowej (w Windows: x64, nie ARM64) albo użyj turniej-windows.zip.\n"
    "This Python ({python}) lacks ready-made packages that turniej needs.\n"
    "Install the 64-bit Python 3.14 (on Windows: x64, not ARM64), or use turniej-windows.zip."
)
# The words of uv and of pip.
_NETWORK_TROUBLE = re.compile("error sending request|dns error|tcp connect|timed out|NewConnectionError|ProxyError")
_NO_WHEEL = re.compile("Failed to build `(?!turniej)|wheel for the current platform")
# granian has no wheels for these, and building it takes Rust.
_UNFIT_PLATFORMS = ("win32", "win-arm32", "win-arm64")


def main() -> None:
    task, *arguments = sys.argv[1:]
    if task == "test":
        install()
        os.chdir(ROOT)
        _become_module("pytest", "--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal", *arguments)
    elif task == "run":
        install()
        os.chdir(ROOT)
        become("python", "-m", *arguments)
    else:
        sys.path.append(str(ROOT))
        from tournament.server.console import clicks_ignored

        with clicks_ignored():
            install("--no-dev", *(["--extra=postgres"] if os.environ.get("DATABASE_URL") else []))
        # Pages and messages show commands as this copy's user would type them.
        os.environ["TURNIEJ_LAUNCHER"] = str(ROOT / ("start-windows.bat" if os.name == "nt" else "scripts/start"))
        if os.name == "nt":
            os.environ["TURNIEJ_PASSWORD_LAUNCHER"] = "start-windows-password.bat"
        has_command = arguments and not arguments[0].startswith("-")
        _become_module("tournament", *(arguments if has_command else ["serve", *arguments]))


def install(*options: str) -> None:
    choice_of_python = _choose_python()
    # --inexact, so that starting the app does not remove the test tools.
    sync = [find_uv(), "sync", "--frozen", "--inexact", "--project", str(ROOT), *choice_of_python, *options]
    environment = os.environ | {"UV_PROJECT_ENVIRONMENT": str(VENV), "VIRTUAL_ENV": str(VENV)}
    if os.name == "nt":
        # uv's hard links fail in a folder that OneDrive keeps.
        environment.setdefault("UV_LINK_MODE", "copy")
    # Offline first: a hall's Wi-Fi that leads nowhere would make every request wait for its timeout.
    if subprocess.run([*sync, "--offline"], env=environment, capture_output=True).returncode:
        print(INSTALLING, file=sys.stderr)
        _run_installer([*sync, "--compile-bytecode"], environment)


def _choose_python() -> list[str]:
    """uv's options: none for a .venv that works, and otherwise this Python. A .venv that cannot work is removed."""
    usable = _venv_is_usable()
    if usable and any(VENV.glob(f"{_PACKAGES}/turniej-*.dist-info")):
        return []
    if sysconfig.get_platform() in _UNFIT_PLATFORMS:
        sys.exit(_unfit_python())
    if not usable and (VENV / "pyvenv.cfg").exists():
        shutil.rmtree(VENV)
    return ["--python", sys.executable]


def _venv_is_usable() -> bool:
    unfit = f"sys.version_info < (3, 11) or sysconfig.get_platform() in {_UNFIT_PLATFORMS}"
    test = f"import sys, sysconfig; sys.exit({unfit})"
    try:
        return subprocess.run([PROGRAMS / "python", "-I", "-c", test], capture_output=True).returncode == 0
    except OSError:
        return False


def _unfit_python() -> str:
    return _UNFIT_PYTHON.format(python=f"{sysconfig.get_python_version()}, {sysconfig.get_platform()}")


def _run_installer(command: list[str], environment: dict[str, str]) -> None:
    """Shows the installer's output as it comes. If it fails, exits with the advice that fits that output."""
    output = ""
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
    ) as installer:
        for line in installer.stdout or []:
            print(line, end="", file=sys.stderr)
            output += line
    if installer.returncode:
        advice = _unfit_python() if _NO_WHEEL.search(output) else FAILED
        sys.exit("\n" + (_NO_INTERNET if _NETWORK_TROUBLE.search(output) else advice))


def find_uv() -> str:
    search_path = os.pathsep.join([str(TOOLS / "bin"), str(TOOLS / "Scripts"), os.environ.get("PATH", "")])
    if not shutil.which("uv", path=search_path):
        print(INSTALLING, file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            pip = [sys.executable, *(["-m", "pip"] if find_spec("pip") else [str(_pip_wheel(Path(scratch)) / "pip")])]
            _run_installer(
                [*pip, "install", "--quiet", "--upgrade", "--only-binary=:all:", "--target", str(TOOLS), "uv"],
                os.environ | {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"},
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


def _become_module(module: str, *arguments: str) -> None:
    """Through Python itself: Windows's Smart App Control blocks the unsigned launchers in .venv."""
    become("python", "-P", "-m", module, *arguments)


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
    except OSError as error:
        offline = isinstance(error, URLError | TimeoutError | ConnectionError)
        sys.exit(f"{error}\n\n{_NO_INTERNET if offline else FAILED}")
    except KeyboardInterrupt:
        sys.exit(130)
