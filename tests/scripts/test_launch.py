import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from scripts import launch


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """A .venv into which nothing has been installed yet."""
    folder = tmp_path / ".venv"
    venv.create(folder, symlinks=os.name != "nt")
    monkeypatch.setattr(launch, "PROGRAMS", folder / launch.PROGRAMS.name)
    monkeypatch.setattr(launch, "VENV", folder)
    return folder


def packages_of(environment):
    return next(environment.glob(launch._PACKAGES))


def test_a_working_venv_is_kept_whichever_python_starts_the_launcher(environment, monkeypatch):
    (packages_of(environment) / "turniej-0.1.0.dist-info").mkdir()
    monkeypatch.setattr(launch.sysconfig, "get_platform", lambda: "win-arm64")
    assert launch._choose_python() == []


def test_a_venv_whose_installation_never_finished_follows_this_python(environment):
    assert launch._choose_python() == ["--python", sys.executable]


@pytest.mark.parametrize(
    "fault", ["import os; os._exit(1)", "import sysconfig; sysconfig.get_platform = lambda: 'win32'"]
)
def test_a_venv_that_crashes_or_is_32_bit_is_replaced(environment, fault):
    (packages_of(environment) / "turniej-0.1.0.dist-info").mkdir()
    (packages_of(environment) / "fault.pth").write_text(fault)
    assert (launch._choose_python(), environment.exists()) == (["--python", sys.executable], False)


@pytest.mark.parametrize("platform", ["win32", "win-arm64"])
def test_a_python_without_wheels_is_named_before_anything_is_downloaded(environment, monkeypatch, platform):
    monkeypatch.setattr(launch.sysconfig, "get_platform", lambda: platform)
    with pytest.raises(SystemExit, match=rf"This Python \(3\.\d+, {platform}\) lacks"):
        launch._choose_python()


def test_a_failed_installation_shows_its_cause_and_starts_nothing(tmp_path):
    shutil.copytree(launch.ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(launch.ROOT / "pyproject.toml", tmp_path)
    with_uv = os.environ | {"PATH": str(Path(launch.find_uv()).parent)}
    command = [sys.executable, tmp_path / "scripts/launch.py", "test"]
    stopped = subprocess.run(command, env=with_uv, capture_output=True, text=True)
    assert (stopped.returncode, stopped.stdout) == (1, "")
    assert "uv.lock" in stopped.stderr
    assert stopped.stderr.strip().endswith(launch.FAILED)


def test_a_clone_in_a_folder_with_polish_letters_is_found_in_any_code_page(tmp_path, environment):
    clone = tmp_path / "Michał's Łódź"
    shutil.copytree(launch.ROOT / "scripts", clone / "scripts")
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(launch.ROOT / name, clone)
    for package in ("tournament", "registration", "games", "standings"):
        (clone / package).mkdir()
        (clone / package / "__init__.py").touch()
    python = launch.PROGRAMS / "python"
    install = [launch.find_uv(), "pip", "install", "--python", python, "--no-deps", "--editable", clone]
    if subprocess.run([*install, "--offline"]).returncode:
        subprocess.run(install, check=True)

    assert all(path.read_bytes().isascii() for path in packages_of(environment).glob("*.pth"))
    found = subprocess.check_output([python, "-I", "-X", "utf8", "-c", "import games; print(games.__file__)"])
    assert found.decode().strip() == str(clone / "games" / "__init__.py")
