"""The dispatcher, through the real server."""

import gzip
import re
import socket
from contextlib import ExitStack

import pytest

from tests.serving import PATIENCE, serving
from tests.tournament.disks import sql
from tests.tournament.server.visiting import Visitor, enter_result, points, signed_in, with_event
from tournament.limits import MEGABYTE
from tournament.storage.data_folder import DATABASE_FILE

PAGE = "/e/zima/"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return with_event(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="module")
def server(folder):
    with serving(folder) as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def staff(server):
    return signed_in(server)


@pytest.fixture
def phone(server):
    return Visitor(server.address)


def send_raw(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    connection.sendall(request.encode())
    return connection


def switch_public_pages(folder, on):
    sql(folder / DATABASE_FILE, f"UPDATE tournament_event SET public_pages = {on}")


def test_a_poll_gets_304_until_a_result_and_the_new_page_right_after_it(staff, phone):
    poll, before = {"If-None-Match": phone.get(PAGE).headers["ETag"]}, points(phone)
    unchanged = phone.get(PAGE, poll)
    assert (unchanged.status, unchanged.body) == (304, b"")
    assert unchanged.headers["Date"]
    enter_result(staff, 1)
    assert phone.get(PAGE, poll).status == 200
    assert points(phone) == before + 4


def test_a_page_is_gzipped_for_those_who_take_it_and_keeps_its_protections(phone):
    plain, packed = phone.get(PAGE), phone.get(PAGE, {"Accept-Encoding": "gzip, deflate"})
    assert "Gracz1" in plain.text
    assert gzip.decompress(packed.body) == plain.body
    assert "default-src 'self'" in packed.headers["Content-Security-Policy"]


def test_head_gets_no_body_and_leaves_the_page_whole(phone):
    assert phone.ask("HEAD", f"{PAGE}players/").body == b""
    assert "Gracz1" in phone.get(f"{PAGE}players/").text


def test_the_language_follows_the_browser_and_then_the_switch(phone):
    assert '<html lang="en">' in phone.get(PAGE).text
    assert '<html lang="pl">' in phone.get(PAGE, {"Accept-Language": "de, pl-PL;q=0.8"}).text
    english = {"If-None-Match": phone.get(PAGE).headers["ETag"]}
    phone.get("/language/pl/")
    assert '<html lang="pl">' in phone.get(PAGE, english).text


def test_a_staff_page_is_never_answered_from_memory(staff, phone):
    etag = staff.get("/staff/zima/desk/").headers["ETag"]
    assert phone.get("/staff/zima/desk/", {"If-None-Match": etag}).status == 302
    assert staff.get("/e/zima/../../staff/zima/desk/").status == 404


def test_pages_switched_off_by_another_process_stop_at_once(folder, phone):
    poll = {"If-None-Match": phone.get(PAGE).headers["ETag"]}
    switch_public_pages(folder, on=False)
    assert [phone.get(PAGE, poll).status, phone.get(PAGE).status] == [404, 404]
    switch_public_pages(folder, on=True)
    assert phone.get(PAGE).status == 200


def test_another_host_name_is_refused_though_the_page_is_in_memory(phone):
    assert phone.get(PAGE).status == 200
    assert phone.get(PAGE, {"Host": "elsewhere.invalid"}).status == 400


def test_without_a_proxy_nobody_can_claim_another_address(server, folder):
    visitor = Visitor(server.address, {"X-Forwarded-For": "127.0.0.9"})
    visitor.get("/login/")
    assert visitor.post("/login/", username="Olga", password="wrong").status == 200
    assert sql(folder / DATABASE_FILE, "SELECT ip_address FROM axes_accessattempt") == [("127.0.0.1",)]


def test_static_files_are_gzipped_and_kept_for_good(phone):
    address = re.search(r'href="(/static/\w+/bootstrap/\S+)"', phone.get(PAGE).text)[1]
    styles = phone.get(address, {"Accept-Encoding": "gzip"})
    assert b".btn" in gzip.decompress(styles.body)
    assert "max-age=31536000" in styles.headers["Cache-Control"]


def test_odd_addresses_get_ordinary_answers(server, phone):
    paths = ["/e/", "/e/nobody/", "/e/%00/", "/e/%ff/", "/e/zima", f"{PAGE}?fbclid=1"]
    assert [phone.get(path).status for path in paths] == [404, 404, 404, 404, 301, 200]
    with send_raw(server, "GET /login/?q=Łukasz HTTP/1.1\r\nHost: localhost\r\n\r\n") as connection:
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_half_sent_forms_do_not_hold_up_the_desk(server, staff, phone):
    before = points(phone)
    with ExitStack() as hanging:
        for cookie in ["", "Cookie: sessionid=made-up\r\n"] * 30:
            request = f"POST /login/ HTTP/1.1\r\nHost: localhost\r\n{cookie}Content-Length: 99\r\n\r\nhalf"
            hanging.enter_context(send_raw(server, request))
        assert enter_result(staff, 2).status == 302
        assert points(phone) == before + 4


def test_a_form_that_was_cut_off_saves_nothing(server, staff, phone):
    cookies, before = {name: morsel.value for name, morsel in staff.cookies.items()}, points(phone)
    request = (
        "POST /staff/zima/desk/match/3/result/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n"
        "Cookie: sessionid={sessionid}; csrftoken={csrftoken}\r\nX-CSRFToken: {csrftoken}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\noutcome=first:played&seen=open"
    )
    with send_raw(server, request.format(**cookies)) as connection:
        connection.shutdown(socket.SHUT_WR)
        assert b"302" not in connection.recv(12)
    assert points(phone) == before


def test_only_staff_on_staff_pages_may_send_much(staff, phone):
    much = b"x" * MEGABYTE
    assert phone.ask("POST", "/staff/zima/desk/", much).status == 413
    assert phone.ask("POST", "/login/", iter([much])).status == 413
    assert staff.ask("POST", "/signup/zima/", much).status == 413
    result = staff.post("/staff/zima/desk/match/4/result/", outcome="first:played", seen="open", pad="x" * 40_000_000)
    assert result.status == 302


def test_a_file_past_the_limit_is_refused_with_the_limit_named(staff):
    refused = staff.ask("POST", "/staff/zima/desk/", b"x" * 65 * MEGABYTE, {"Accept-Language": "pl"})
    assert refused.status == 413
    assert "najwyżej 20 MB" in refused.text


def test_a_players_renewed_page_is_what_django_would_send_and_never_older_than_the_request(folder, staff, phone):
    own, polish = f"{PAGE}player/19/", {"Accept-Language": "pl"}
    before = phone.get(own, polish)
    enter_result(staff, 10)
    renewed = phone.get(own, polish | {"If-None-Match": before.headers["ETag"]})
    # The other name of this machine has no kept page yet.
    anew = phone.get(own, polish | {"Host": "localhost" if "127" in phone.host else "127.0.0.1"})
    assert "Wygrana" in renewed.text
    assert "Wygrana" not in before.text
    assert renewed.text == anew.text
    assert dict(renewed.headers) | {"date": ""} == dict(anew.headers) | {"date": ""}
    for on, status in ((False, 404), (True, 200)):
        switch_public_pages(folder, on)
        assert phone.get(own, polish).status == status
