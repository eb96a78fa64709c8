import pytest
from django.urls import reverse
from django.utils import dateformat, timezone

from tests.tournament.storage.backups.looking import backups, reasons
from tournament.storage.backups.automatic import back_up
from tournament.storage.backups.restoring import read_backup
from tournament.storage.backups.state import read_state

pytestmark = pytest.mark.django_db(transaction=True)
PAGE = "/backups/"


def test_only_the_organiser_reaches_backups(client, desk, door):
    for address in (PAGE, "/backups/now/", "/backups/download/", "/backups/download/1/"):
        assert client.get(address).url.startswith("/login/")
        assert [staff.get(address).status_code for staff in (desk, door)] == [403, 403]


def test_the_warning_is_empty_while_all_is_well(desk, client):
    assert desk.get(reverse("backup_warning")).text == '<div id="backup-warning" data-live></div>'
    assert client.get(reverse("backup_warning")).status_code == 302


@pytest.mark.sqlite_only
def test_the_page_shows_the_last_backups_time(organiser):
    assert "No backup yet" in organiser.get(PAGE).text
    page = organiser.post(reverse("back_up_now"), follow=True).text
    assert f"Last backup: {dateformat.format(timezone.localtime(backups()[0].made_at), 'j E Y, H:i')}" in page


@pytest.mark.sqlite_only
def test_a_kept_backup_downloads_as_it_is(organiser):
    back_up("round")
    response = organiser.get(reverse("download_backup", args=[1]))
    assert response.getvalue() == backups()[0].path.read_bytes()
    assert response["Content-Disposition"] == f'attachment; filename="{backups()[0].path.name}"'
    assert "no-store" in response["Cache-Control"]
    assert "replaced by a newer one" in organiser.get(reverse("download_backup", args=[2]), follow=True).text


@pytest.mark.sqlite_only
def test_a_fresh_backup_downloads_without_touching_the_disk(organiser, event, tmp_path, settings):
    (file := tmp_path / "downloaded").write_bytes(organiser.get(reverse("download_fresh_backup")).getvalue())
    assert b"Zimowy turniej" in read_backup(file)
    assert list(settings.DATA_DIR.iterdir()) == []


@pytest.mark.sqlite_only
def test_naming_a_second_folder_fills_it_at_once(organiser, tmp_path):
    (stick := tmp_path / "Pamięć USB").mkdir()
    page = organiser.post(PAGE, {"folder": f' "{stick}" '}, follow=True).text
    assert f'value="{stick}"' in page
    assert [path.name for path in stick.rglob("*.sqlite3")] == [backups()[0].path.name]


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("folder", "message"),
    [
        ("pendrive", "full path"),
        ("{tmp}/missing", "no such folder"),
        ("{tmp}/data", "own data folder"),
        ("{tmp}/a\0b", "Null characters"),
        ("{tmp}/" + "x" * 300, "cannot be read or written"),
    ],
)
def test_a_folder_that_will_not_do_is_refused(organiser, tmp_path, folder, message):
    assert message in organiser.post(PAGE, {"folder": folder.format(tmp=tmp_path)}).text
    assert read_state().second_folder == ""


@pytest.mark.sqlite_only
def test_giving_up_a_stick_ends_its_warning_and_says_what_remains(organiser, stick):
    stick.pull_out()
    back_up("round")
    assert f"Backups remain in {stick.path}" in organiser.post(PAGE, {"folder": ""}, follow=True).text
    assert not read_state().is_behind


@pytest.mark.sqlite_only
def test_a_spare_laptop_leaves_the_dead_ones_backups_alone(stick, settings, tmp_path, request):
    [of_the_dead_one] = stick.path.rglob("*.sqlite3")
    settings.DATA_DIR, settings.SECRET_KEY = tmp_path / "spare", "another laptop's key"
    page = request.getfixturevalue("organiser").post(PAGE, {"folder": stick.path}, follow=True).text
    assert of_the_dead_one.exists()
    assert len(stick.backups()) == 2
    assert str(of_the_dead_one.parent) in page


@pytest.mark.postgres_only
def test_on_postgresql_everything_points_to_pg_dump(organiser):
    assert not back_up("delete")
    assert "pg_dump" in organiser.get(PAGE).text
    assert "pg_dump" in organiser.get(reverse("download_fresh_backup"), follow=True).text
    assert "pg_dump" in organiser.post(reverse("back_up_now"), follow=True).text
    assert reasons() == []
