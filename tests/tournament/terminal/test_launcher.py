import re
import shlex
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

from tests.serving import TURNIEJ, serving
from tests.tournament.server.visiting import PASSWORD, Visitor, signed_in, with_event


@pytest.mark.parametrize(
    "program",
    [[sys.executable, "-m", "tournament"], [Path(sys.executable).with_name("turniej")]],
    ids=["module", "installed"],
)
def test_the_command_on_the_sign_in_page_works_in_a_new_terminal(tmp_path, program):
    with serving(with_event(tmp_path / "moje dane"), program=program) as server:
        organiser = signed_in(server)
        assert organiser.get("/team/").status == 200
        command = unescape(re.search(r"<kbd.*?>(.*?)</kbd>", Visitor(server.address).get("/login/").text)[1])
        bare = {"PATH": "/nowhere", "HOME": str(tmp_path)}
        subprocess.run(command, shell=True, check=True, cwd=tmp_path, env=bare, input=f"{PASSWORD}2", text=True)
        # A new password signs its owner out.
        assert organiser.get("/team/").status == 302


def test_a_checkout_is_started_through_manage_py(organiser, client, monkeypatch, settings):
    settings.ALLOWED_HOSTS = ["*"]
    monkeypatch.delenv("TURNIEJ_LAUNCHER", raising=False)
    monkeypatch.setattr(sys, "argv", [TURNIEJ[1], "serve"])
    assert shlex.join([*TURNIEJ, "resetpassword"]) in unescape(client.get("/login/", HTTP_HOST="localhost").text)


def test_the_pages_name_the_launcher_that_started_it(organiser, client, monkeypatch, settings):
    settings.ALLOWED_HOSTS = ["*"]
    monkeypatch.setenv("TURNIEJ_LAUNCHER", "/home/Michał K/scripts/start")
    at_the_laptop = unescape(client.get("/login/", HTTP_HOST="localhost").text)
    assert "'/home/Michał K/scripts/start' resetpassword" in at_the_laptop
    assert "Michał" not in client.get("/login/", REMOTE_ADDR="10.12.0.99").text
    monkeypatch.setenv("TURNIEJ_PASSWORD_LAUNCHER", "Nowe haslo.bat")
    assert "double-click: <b>Nowe haslo.bat" in client.get("/login/").text
