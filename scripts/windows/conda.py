"""Fetches the packages of python.lock with micromamba, and picks from them what the download needs."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

_LOCK = Path(__file__).with_name("python.lock")
_NO_MICROMAMBA = """\
This needs micromamba on the PATH, to fetch Python for Windows from conda-forge. It is a single file:
    https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"""

# Windows 10 and later have their own C runtime and ignore a copy. The lock lists it for Wine, whose own has gaps.
_ONLY_FOR_WINE = "ucrt"
_UNUSED_LIBRARY = ("site-packages", "__pycache__", "ensurepip", "idlelib", "pydoc_data", "test", "tkinter", "turtle*")
_UNUSED_EXTENSIONS = ("*test*", "_tkinter.pyd", "instrumented", "*.ico")
_PROGRAMS = ("python.exe", "python3*.dll", "vcruntime140.dll", "vcruntime140_1.dll")
_LIBRARIES = (
    "ffi-*",
    "libbz2",
    "libcrypto-*",
    "libexpat",
    "liblzma",
    "libmpdec-*",
    "libssl-*",
    "sqlite3",
    "zlib",
    "zstd",
)


def fetch_python(prefix: Path) -> None:
    """Installs the locked packages in a new folder. micromamba checks their hashes."""
    micromamba = shutil.which("micromamba") or sys.exit(_NO_MICROMAMBA)
    # Captured, because its --quiet hides the errors too.
    done = subprocess.run(
        [micromamba, "create", "--yes", "--platform", "win-64", "--prefix", prefix, "--file", _LOCK],
        env=os.environ | {"CONDA_OVERRIDE_WIN": "10"},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nmicromamba could not fetch the packages of {_LOCK.name}.")


def python_version(prefix: Path) -> str:
    """As in "3.14"."""
    [record] = prefix.glob("conda-meta/python-3*.json")
    return ".".join(record.name.split("-")[1].split(".")[:2])


def copy_python(prefix: Path, target: Path) -> None:
    """Copies the interpreter, with every library beside it, where Windows looks first."""
    shutil.copytree(prefix / "Lib", target / "Lib", ignore=shutil.ignore_patterns(*_UNUSED_LIBRARY))
    shutil.copytree(prefix / "DLLs", target / "DLLs", ignore=shutil.ignore_patterns(*_UNUSED_EXTENSIONS))
    for pattern in (*_PROGRAMS, *(f"Library/bin/{name}.dll" for name in _LIBRARIES)):
        for path in list(prefix.glob(pattern)) or sys.exit(f"{_LOCK.name} no longer gives {pattern}"):
            shutil.copy(path, target)


def copy_licences(prefix: Path, target: Path) -> list[str]:
    """Copies each package's licence files, and returns a line about each package."""
    lines = []
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        if package["name"] == _ONLY_FOR_WINE:
            continue
        info = Path(package["extracted_package_dir"], "info")
        # SQLite is in the public domain, and has no such file.
        if (info / "licenses").is_dir():
            shutil.copytree(info / "licenses", target / package["name"])
        licence = json.loads((info / "index.json").read_text("utf-8"))["license"]
        lines.append(f"{package['name']} {package['version']}: {licence}")
    return lines
