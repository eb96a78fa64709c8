import io

import pytest
from django.test import Client

from tests.factories import StaffFactory
from tests.serving import serving
from tests.tournament.disks import make_newer, make_older, sql
from tests.tournament.server.visiting import PASSWORD, Visitor, with_event
from tournament.models import Event
from tournament.staff.services import invite
from tournament.storage.backups import folders
from tournament.storage.backups.snapshots import take_snapshot
from tournament.storage.data_folder import DATABASE_FILE

pytestmark = [pytest.mark.sqlite_only, pytest.mark.django_db(transaction=True)]


@pytest.fixture(autouse=True)
def disk(tmp_path, monkeypatch):
    (path := tmp_path / "E").mkdir()
    monkeypatch.setattr(folders, "_disks", lambda: [path])
    return path


def upload(link, content):
    return Client().post(f"{link}restore/", {"file": io.BytesIO(content)}, follow=True)


def test_a_spare_laptop_takes_over_while_it_serves(tmp_path):
    backup = take_snapshot(with_event(tmp_path / "laptop") / DATABASE_FILE)
    with serving(tmp_path / "spare") as server:
        spare, link = Visitor(server.address), server.link.removeprefix(server.address)
        assert f'href="{link}restore/"' in spare.get(link).text
        assert spare.get("/e/zima/").status == 404
        spare.get(f"{link}restore/")
        body = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="kopia"\r\n\r\n%b\r\n--cut--' % backup
        headers = {"Content-Type": "multipart/form-data; boundary=cut", "X-CSRFToken": spare.cookies["csrftoken"].value}
        assert spare.ask("POST", f"{link}restore/", body, headers).headers["Location"] == "/login/"
        assert "Restored. Events: Zimowy turniej." in spare.get("/login/").text
        assert spare.post("/login/", username="Olga", password=PASSWORD).status == 302
        assert "Żak" in spare.get("/staff/zima/people/").text
        assert Visitor(server.address).get("/e/zima/").status == 200
        assert Visitor(server.address).get(f"{link}restore/").status == 404
    assert sql(tmp_path / "spare" / DATABASE_FILE, "PRAGMA integrity_check") == [("ok",)]


def test_the_newest_on_a_stick_is_offered_and_an_older_versions_is_brought_up_to_date(client, laptop, disk):
    make_older(laptop / DATABASE_FILE)
    (folder := disk / "turniej-backups-0a1b2c").mkdir()
    (newest := folder / "turniej-0010-2026-01-10-1700-round.sqlite3").write_bytes(take_snapshot(laptop / DATABASE_FILE))
    (older := folder / "turniej-0009-2026-01-10-1800-round.sqlite3").touch()
    page = f"{invite(staff=None)}restore/"
    assert (newest.name in client.get(page).text, older.name in client.get(page).text) == (True, False)
    assert "no longer there" in client.post(page, {"found": laptop / DATABASE_FILE}).text
    assert "Choose a file first" in client.post(page).text
    # This backup has no accounts, so one is still to be made.
    assert "Create the organiser" in client.post(page, {"found": newest}, follow=True).text
    assert Event.objects.get().slug == "zima"


def test_a_file_that_will_not_do_is_named_and_the_link_still_works(client, laptop):
    link, good = invite(staff=None), take_snapshot(laptop / DATABASE_FILE)
    make_newer(laptop / DATABASE_FILE)
    for content, message in [
        (b"Anna;Nowak\n", "not a backup"),
        (good[:-100], "damaged"),
        (take_snapshot(laptop / DATABASE_FILE), "newer version"),
    ]:
        assert message in upload(link, content).text
    assert not Event.objects.exists()
    assert client.get(link).status_code == 200


def test_only_the_first_run_link_will_do(laptop):
    first = invite(staff=None)
    for link in ("/join/made-up/", invite(staff=StaffFactory()), first):
        assert upload(link, take_snapshot(laptop / DATABASE_FILE)).status_code == 404
    assert not Event.objects.exists()
