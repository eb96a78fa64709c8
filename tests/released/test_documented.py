"""The commands, flags and settings that a release's docs show still work. `test_data` opens its public addresses."""

import http.client
import re
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from django.core.management import get_commands, load_command_class

from tests.released.releases import RELEASES, documented, unpack
from tests.serving import serving, turniej

PROXIED = {"X-Forwarded-Proto": "https", "X-Forwarded-For": "127.0.0.1"}


def every(kind):
    return [item for release in RELEASES for item in documented(release)[kind]]


@pytest.mark.parametrize("line", every("commands"))
def test_a_command_line_is_understood(line):
    name, *arguments = line.split()
    parser = load_command_class(get_commands()[name], name).create_parser("turniej", name, allow_abbrev=False)
    assert parser.parse_known_args(arguments)[1] == []


def get(server, path, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def a_first_start_behind_a_proxy(folder):
    with serving(
        folder, env={"TURNIEJ_URL": "https://turniej.example.org", "TURNIEJ_HOSTS": "other.example"}
    ) as server:
        link = urlsplit(re.search(r"https://turniej\.example\.org/join/\S+", server.output)[0]).path
        for path in (link, f"{link}restore/"):
            assert get(server, path, Host="other.example", **PROXIED)[0] == 200
        assert get(server, link, Host="third.example", **PROXIED)[0] == 400


def only_named_proxies_are_believed(folder):
    with serving(folder, env={"TURNIEJ_URL": "https://turniej.example.org", "TURNIEJ_PROXIES": "127.0.0.2"}) as server:
        assert get(server, "/login/", Host="turniej.example.org", **PROXIED)[0] == 301


def pages_show_the_zone_and_the_password_file(folder):
    unpack(RELEASES[1], "turniej.sqlite3", folder)
    with serving(folder, env={"TURNIEJ_TIME_ZONE": "Asia/Tokyo", "TURNIEJ_PASSWORD_LAUNCHER": "Reset.bat"}) as server:
        # It starts on 4 March at 15:00 UTC.
        assert "5 marca 2090" in get(server, "/signup/liga-3/")[1]
        assert "Reset.bat" in get(server, "/login/")[1]


def a_command_to_type_names_the_launcher(folder):
    (folder / "turniej-0001-2026-01-10-1800-round.sqlite3").touch()
    assert "Go.bat restore" in turniej(folder, "restore", folder, env={"TURNIEJ_LAUNCHER": "Go.bat"}).stderr


def commands_use_the_folder_and_the_language(folder):
    unpack(RELEASES[1], "turniej.sqlite3", folder)
    for language, word in (("pl", "dane osobowe"), ("en", "personal data")):
        done = turniej(folder, "backup", folder / "copy", env={"TURNIEJ_LANGUAGE": language})
        assert word in done.stdout + done.stderr


def the_database_is_named_by_its_address(folder):
    """`test_data` gives it a real one, on PostgreSQL."""
    assert "postgres://" in turniej(folder, "export", "none", env={"DATABASE_URL": "nonsense"}).stderr


TRIALS = {
    "TURNIEJ_URL": a_first_start_behind_a_proxy,
    "TURNIEJ_HOSTS": a_first_start_behind_a_proxy,
    "TURNIEJ_PROXIES": only_named_proxies_are_believed,
    "TURNIEJ_TIME_ZONE": pages_show_the_zone_and_the_password_file,
    "TURNIEJ_LAUNCHER": a_command_to_type_names_the_launcher,
    "TURNIEJ_PASSWORD_LAUNCHER": pages_show_the_zone_and_the_password_file,
    "TURNIEJ_DATA": commands_use_the_folder_and_the_language,
    "TURNIEJ_LANGUAGE": commands_use_the_folder_and_the_language,
    "DATABASE_URL": the_database_is_named_by_its_address,
}


@pytest.mark.sqlite_only
@pytest.mark.parametrize("trial", dict.fromkeys(TRIALS[name] for name in every("settings")))
def test_a_setting_has_its_effect(trial, tmp_path):
    trial(tmp_path)
