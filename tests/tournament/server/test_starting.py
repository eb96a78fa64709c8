import os
import shlex
import shutil
import socket
import sys
import webbrowser
from urllib.parse import urlsplit

import pytest

from tests.serving import eventually, hurried, serving, turniej, with_tables
from tests.tournament.disks import spoil
from tests.tournament.server.visiting import Visitor, enter_result, first_organiser, points, signed_in, with_event
from tournament.management.commands.serve import _claim_first_free
from tournament.server.running import RunningServer, leave_note, open_the_running_one
from tournament.storage.backups.automatic import back_up_for_new_release
from tournament.storage.backups.folders import list_backups
from tournament.storage.backups.snapshots import take_snapshot
from tournament.storage.data_folder import BACKUPS_FOLDER, DATABASE_FILE


def test_the_first_run_prints_a_link_that_works_once_and_its_account_outlives_a_restart(tmp_path):
    with serving(tmp_path / "new folder", new=True) as server:
        organiser = first_organiser(server)
        assert organiser.get("/team/").status == 200
        assert Visitor(server.address).get(urlsplit(server.link).path).status == 404
        assert "Ctrl+C" in server.output
        assert "Nie zamykaj tego okna" in server.output
        port = server.port
    with serving(tmp_path / "new folder", "--port", port) as server:
        assert server.link is None
        assert organiser.get("/team/").status == 200


def browser_that_writes_to(file):
    code = "import sys; open(sys.argv[1], 'w').write(sys.argv[2])"
    return {"BROWSER": shlex.join([sys.executable, "-c", code, str(file), "%s"])}


class TestAStartedServer:
    @pytest.fixture(scope="class")
    @staticmethod
    def scratch(tmp_path_factory):
        return tmp_path_factory.mktemp("started")

    @pytest.fixture(scope="class")
    @staticmethod
    def server(scratch, first_laptop):
        """Its data is from another version, and its browser writes to the file "opened".

        Its clock is put back while the file "back" exists.
        """
        shutil.copytree(first_laptop, scratch / "data")
        (scratch / "data" / BACKUPS_FOLDER).mkdir(exist_ok=True)
        (scratch / "data" / BACKUPS_FOLDER / "state.json").write_text('{"release": "older"}')
        back = str(scratch / "back")
        (scratch / "sitecustomize.py").write_text(
            f"import os, time\nreal = time.time\ntime.time = lambda: 1e9 if os.path.exists({back!r}) else real()"
        )
        env = browser_that_writes_to(scratch / "opened") | {"PYTHONPATH": str(scratch), "TURNIEJ_DEBUG": "1"}
        with serving(scratch / "data", env=env, browser=True) as server:
            yield server

    def test_the_browser_opens_on_the_link(self, server, scratch):
        opened = scratch / "opened"
        assert eventually(lambda: opened.exists() and opened.read_text()) == server.link

    def test_another_versions_data_was_backed_up_first(self, server, scratch):
        assert [backup.reason for backup in list_backups(scratch / "data" / BACKUPS_FOLDER)] == ["update"]

    def test_the_date_header_follows_a_clock_that_is_put_back(self, server, scratch):
        visitor = Visitor(server.address)
        assert "2001" not in visitor.get("/healthz").headers["Date"]
        (scratch / "back").touch()
        dates = visitor.get("/healthz").headers.get_all("Date")
        (scratch / "back").unlink()
        assert dates == ["Sun, 09 Sep 2001 01:46:40 GMT"]

    def test_debug_is_off_even_if_the_environment_asks_for_it(self, server):
        missing = Visitor(server.address).get("/nowhere/")
        assert missing.status == 404
        assert "URLconf" not in missing.text

    def test_a_second_start_with_no_browser_is_refused_and_leaves_the_first_as_it_was(self, server, scratch):
        second = turniej(scratch / "data", "serve", "--no-browser", "--port", server.port)
        assert second.returncode == 1
        assert second.stderr.startswith("turniej już działa")
        assert "turniej is already running" in second.stderr
        assert Visitor(server.address).get(urlsplit(server.link).path).status == 200

    def test_a_second_start_with_a_browser_opens_the_first(self, server, scratch, tmp_path):
        second = turniej(scratch / "data", "serve", "--port", 0, env=browser_that_writes_to(tmp_path / "opened"))
        assert (second.returncode, (tmp_path / "opened").read_text()) == (0, server.link)


def test_once_there_is_an_account_a_second_start_leaves_the_link_out(organiser, settings, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    leave_note(tmp_path, RunningServer("http://127.0.0.1:8000", settings.CODE_DIGEST, "/join/first/"))
    open_the_running_one(tmp_path, let_phones_in=False, no_browser=False)
    assert opened == ["http://127.0.0.1:8000"]


def test_a_second_start_does_not_open_another_version(tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", pytest.fail)
    leave_note(tmp_path, RunningServer("http://127.0.0.1:8000", release="older"))
    with pytest.raises(SystemExit, match="Another version of turniej is running"):
        open_the_running_one(tmp_path, let_phones_in=False, no_browser=False)


def test_without_a_port_of_its_own_it_takes_the_next_free_one():
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        assert _claim_first_free("127.0.0.1", [taken, 0])[1] not in (0, taken)


@pytest.mark.sqlite_only
def test_a_new_version_backs_the_data_up_only_once(transactional_db, event, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    for _start in range(2):
        back_up_for_new_release(made_already=False)
    assert [backup.reason for backup in list_backups(tmp_path / BACKUPS_FOLDER)] == ["update"]


def test_started_in_a_window_on_a_damaged_database_it_offers_the_last_backup(laptop):
    (laptop / BACKUPS_FOLDER).mkdir(exist_ok=True)
    backup = laptop / BACKUPS_FOLDER / "turniej-0001-2026-01-10-1800-round.sqlite3"
    backup.write_bytes(take_snapshot(laptop / DATABASE_FILE))
    spoil(laptop / DATABASE_FILE)
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as typing, os.fdopen(terminal, "rb") as stdin:
        typing.write(b"tak\n")
        with serving(laptop, stdin=stdin) as server:
            assert backup.name in server.output
            assert points(Visitor(server.address)) > 0


def test_a_busy_port_is_refused_even_when_its_owner_would_share_it(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        result = turniej(with_tables(tmp_path), "serve", "--no-browser", "--port", port)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Port {port} jest zajęty")
    assert f"add --port {port + 1}" in result.stderr


def test_in_the_hall_it_takes_forms_under_any_name_and_its_links_follow_the_laptops_address(tmp_path):
    (moved_to := tmp_path / "address").touch()
    program = hurried(
        "real = listening.lan_addresses\n"
        f"listening.lan_addresses = lambda host: open({str(moved_to)!r}).read().split() or real(host)"
    )
    with serving(with_event(tmp_path / "data"), "--hall", "--host", "127.0.0.1", program=program) as server:
        assert f"hall's network open this address:\n    {server.address}" in server.output
        assert "▄▄▄▄▄" in server.output
        desk = signed_in(server, {"Host": "laptop.invalid:8000", "Origin": "http://laptop.invalid:8000"})
        assert enter_result(desk, 1).status == 302
        assert points(desk) == 4
        invitation = desk.post("/team/", username="Dorota", role="desk").headers["Location"]
        assert f"{server.address}/join/" in desk.get(invitation).text
        desk.headers["Origin"] = "http://elsewhere.invalid"
        assert enter_result(desk, 2).status == 403

        moved_to.write_text("127.0.0.6")
        # It is announced once the new worker has taken over.
        eventually(lambda: f"http://127.0.0.6:{server.port}" in server.output)
        organiser = signed_in(server)
        invitation = organiser.post("/team/1/link/").headers["Location"]
        assert f"http://127.0.0.6:{server.port}/join/" in organiser.get(invitation).text


def test_the_demo_opens_signed_in_and_leaves_nothing_behind(tmp_path):
    scratch = tmp_path / "temporary"
    scratch.mkdir()
    env = {"TMPDIR": str(scratch), "DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite3"}
    with serving(tmp_path / "real", command="demo", env=env, new=True) as server:
        visitor = Visitor(server.address)
        home = visitor.get(urlsplit(server.link).path).headers["Location"]
        assert "zimowy" in home
        assert "/staff/wieczor-klubowy/" in visitor.get("/").text
        assert "/result/" in visitor.get(f"{home}desk/").text
        assert list(scratch.iterdir())
    assert list(tmp_path.rglob("*")) == [scratch]
