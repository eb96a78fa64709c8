import pytest
from django.core.management import call_command

from tests.pictures import give_branding
from tests.tournament.disks import sql
from tournament.models import Picture
from tournament.storage.data_folder import DATABASE_FILE


@pytest.mark.sqlite_only
def test_another_laptop_gets_the_crest_and_the_logos(transactional_db, event, tmp_path, call_on):
    give_branding(event, logos=2)
    pictures = list(Picture.objects.order_by("pk").values_list("is_crest", "name", "content"))
    call_command("backup", str(tmp_path / "kopia"))

    call_on(tmp_path / "spare", "restore", tmp_path / "kopia")

    query = "SELECT is_crest, name, content FROM tournament_picture ORDER BY id"
    assert sql(tmp_path / "spare" / DATABASE_FILE, query) == pictures
    assert [is_crest for is_crest, _name, _content in pictures] == [True, False, False]
