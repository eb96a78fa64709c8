"""The set-up of docs/hosting.md. The tests stand where the proxy would."""

from urllib.parse import quote

import pytest
from django.db import connection

from tests.factories import EventFactory, crowd
from tests.playing import draw, open_matches
from tests.serving import serving, turniej
from tests.tournament.disks import sql
from tests.tournament.server.visiting import Visitor, enter_result, first_organiser, points
from tournament.storage.data_folder import DATABASE_FILE

HOSTED = {"TURNIEJ_URL": "https://turniej.invalid"}
FROM_THE_PROXY = {
    "Host": "turniej.invalid",
    "Origin": "https://turniej.invalid",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-For": "127.0.0.8, 127.0.0.9",
}


def test_the_deployment_check_is_clean(tmp_path):
    result = turniej(tmp_path, "check", "--deploy", "--fail-level", "WARNING", env=HOSTED)
    assert result.returncode == 0, result.stderr


def test_behind_a_proxy_it_insists_on_https_and_sees_the_real_client(tmp_path):
    with serving(tmp_path, env=HOSTED) as server:
        assert server.link.startswith("https://turniej.invalid/join/")
        assert first_organiser(server, FROM_THE_PROXY).cookies["sessionid"]["secure"]
        visitor = Visitor(server.address, FROM_THE_PROXY)
        visitor.get("/login/")
        assert visitor.post("/login/", username="Olga", password="wrong").status == 200
        assert sql(tmp_path / DATABASE_FILE, "SELECT ip_address FROM axes_accessattempt") == [("127.0.0.9",)]
        direct = Visitor(server.address)
        assert direct.get("/login/").headers["Location"] == "https://turniej.invalid/login/"
        assert direct.get("/healthz").status == 200


@pytest.mark.postgres_only
def test_a_result_entered_through_one_server_shows_on_the_other(tmp_path, transactional_db):
    event = EventFactory(games=1, minimum_games=1)
    crowd(event, 4)
    draw(event.games.get())
    named = {key: quote(str(value), safe="") for key, value in connection.settings_dict.items()}
    env = {"DATABASE_URL": "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**named)}
    with serving(tmp_path / "a", env=env) as one:
        desk = first_organiser(one)
        with serving(tmp_path / "b", "--workers", 2, env=env) as other:
            phone = Visitor(other.address)
            assert {points(phone, event.slug) for _ in range(10)} == {0}
            enter_result(desk, open_matches(event.games.get())[0].pk, event.slug)
            assert {points(phone, event.slug) for _ in range(10)} == {4}
