"""Sets up .venv from the lock file, then runs the app or the tests in it. It needs only Python and pip.

launch.py start [COMMAND] [OPTIONS]     launch.py test [PYTEST OPTIONS]     launch.py run MODULE [OPTIONS]
"""

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
_PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"

INSTALLING = "Instalacja, potrzebny jest internet...\nInstalling, which needs the internet..."
FAILED = (
    "Instalacja przerwana. Przyczyna jest podana wyżej. Potrzebne są internet i pip (w Linuksie: python3-pip).\n"
    "The installation failed. The cause is given above. It needs the internet, and pip (on Linux: python3-pip)."
)
_UNFIT_PYTHON = (
    "Ten Python ({python}) nie ma gotowych pakietów, których potrzebuje turniej.\n"
    "Zainstaluj Pythona 3.14 w wersji 64-bitowej (w Windows: x64, nie ARM64) albo użyj turniej-windows.zip.\n"
    "This Python ({python}) lacks ready-made packages that turniej needs.\n"
    "Install the 64-bit Python 3.14 (on Windows: x64, not ARM64), or use turniej-windows.zip."
)
# granian has no wheels for these, and building it takes Rust.
_UNFIT_PLATFORMS = ("win32", "win-arm32", "win-arm64")


def main() -> None:
    task, *arguments = sys.argv[1:]
    if task == "test":
        install()
        os.chdir(ROOT)
        # Without bytecode, each worker would compile Django and the tests again at every run.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        _become_module("pytest", "--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal", *arguments)
    elif task == "run":
        install()
        os.chdir(ROOT)
        become("python", "-m", *arguments)
    else:
        sys.path.append(str(ROOT))
        from tournament.terminal.windows_console import clicks_ignored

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
        subprocess.run([*sync, "--compile-bytecode"], env=environment, check=True)


def _choose_python() -> list[str]:
    """uv's options: none for a .venv that works, and otherwise this Python. A .venv that cannot work is removed."""
    usable = _venv_is_usable()
    if usable and any(VENV.glob(f"{_PACKAGES}/turniej-*.dist-info")):
        return []
    if sysconfig.get_platform() in _UNFIT_PLATFORMS:
        sys.exit(_UNFIT_PYTHON.format(python=f"{sysconfig.get_python_version()}, {sysconfig.get_platform()}"))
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


def find_uv() -> str:
    search_path = os.pathsep.join([str(TOOLS / "bin"), str(TOOLS / "Scripts"), os.environ.get("PATH", "")])
    if not shutil.which("uv", path=search_path):
        print(INSTALLING, file=sys.stderr)
        pip_install = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--only-binary=:all:"]
        environment = os.environ | {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_ROOT_USER_ACTION": "ignore"}
        subprocess.run([*pip_install, "--target", str(TOOLS), "uv"], env=environment, check=True)
    return shutil.which("uv", path=search_path) or sys.exit(FAILED)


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
    except subprocess.CalledProcessError:
        sys.exit(f"\n{FAILED}")
    except OSError as error:
        sys.exit(f"{error}\n\n{FAILED}")
    except KeyboardInterrupt:
        sys.exit(130)
