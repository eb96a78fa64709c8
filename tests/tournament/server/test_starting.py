import shlex
import socket
import sys
from contextlib import suppress
from urllib.parse import urlsplit

from tests.serving import eventually, serving, turniej
from tests.tournament.server.visiting import Visitor, enter_result, first_organiser, load_event, points


def test_the_first_run_prints_a_link_that_works_once_and_its_account_outlives_a_restart(tmp_path):
    with serving(tmp_path / "new folder") as server:
        organiser = first_organiser(server)
        assert organiser.get("/team/").status == 200
        assert Visitor(server.address).get(urlsplit(server.link).path).status == 404
        assert "Ctrl+C" in server.output
        assert "Nie zamykaj tego okna" in server.output
        port = server.port
    with serving(tmp_path / "new folder", "--port", port) as server:
        assert server.link is None
        assert organiser.get("/team/").status == 200


def test_the_browser_opens_on_the_link(tmp_path):
    opened = tmp_path / "opened"
    code = "import sys; open(sys.argv[1], 'w').write(sys.argv[2])"
    browser = shlex.join([sys.executable, "-c", code, str(opened), "%s"])
    with serving(tmp_path / "data", env={"BROWSER": browser}, browser=True) as server:
        assert eventually(lambda: opened.exists() and opened.read_text()) == server.link


def test_debug_is_off_even_if_the_environment_asks_for_it(tmp_path):
    with serving(tmp_path, env={"TURNIEJ_DEBUG": "1"}) as server:
        missing = Visitor(server.address).get("/nowhere/")
    assert missing.status == 404
    assert "URLconf" not in missing.text


def test_a_second_start_is_refused_and_leaves_the_first_as_it_was(tmp_path):
    with serving(tmp_path) as server:
        second = turniej(tmp_path, "serve", "--no-browser", "--port", server.port)
        assert second.returncode == 1
        assert second.stderr.startswith("turniej już działa")
        assert "turniej is already running" in second.stderr
        assert Visitor(server.address).get(urlsplit(server.link).path).status == 200


def test_a_busy_port_is_refused_even_when_its_owner_would_share_it(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        result = turniej(tmp_path, "serve", "--no-browser", "--port", port)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {port} jest zajęty")
    assert f"add --port {port + 1}" in result.stderr


def test_in_the_hall_it_shows_its_address_and_takes_forms_under_any_name(tmp_path):
    load_event(tmp_path, matches=2)
    with serving(tmp_path, "--hall", "--host", "127.0.0.1") as server:
        assert f"hall's network open this address:\n    {server.address}" in server.output
        assert "▄▄▄▄▄" in server.output
        desk = first_organiser(server, {"Host": "laptop.invalid:8000", "Origin": "http://laptop.invalid:8000"})
        assert enter_result(desk, 1).status == 302
        assert points(desk) == 4
        assert f"{server.address}/join/" in desk.post("/team/", username="Dorota", role="desk").text
        desk.headers["Origin"] = "http://elsewhere.invalid"
        assert enter_result(desk, 2).status == 403


def test_links_for_phones_follow_the_laptop_to_a_new_address(tmp_path):
    reported = tmp_path / "address"
    reported.write_text("127.0.0.5")
    code = (
        "import pathlib, tournament.cli, tournament.server.network as network\n"
        f"network.hall_addresses = lambda host: pathlib.Path({str(reported)!r}).read_text().split()\n"
        "tournament.cli.main()"
    )
    with serving(tmp_path / "data", "--hall", "--host", "127.0.0.1", program=[sys.executable, "-c", code]) as server:
        organiser = first_organiser(server)

        def new_link():
            # The old worker may close a connection as it hands over.
            with suppress(OSError):
                return organiser.post("/team/1/link/").text
            return ""

        assert f"http://127.0.0.5:{server.port}/join/" in new_link()
        reported.write_text("127.0.0.6")
        assert eventually(lambda: f"http://127.0.0.6:{server.port}" in server.output)
        assert eventually(lambda: f"http://127.0.0.6:{server.port}/join/" in new_link())


def test_the_demo_opens_signed_in_and_leaves_nothing_behind(tmp_path):
    scratch = tmp_path / "temporary"
    scratch.mkdir()
    env = {"TMPDIR": str(scratch), "DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite3"}
    with serving(tmp_path / "real", command="demo", env=env) as server:
        visitor = Visitor(server.address)
        home = visitor.get(urlsplit(server.link).path).headers["Location"]
        assert "/result/" in visitor.get(f"{home}desk/").text
        assert list(scratch.iterdir())
    assert list(tmp_path.rglob("*")) == [scratch]
