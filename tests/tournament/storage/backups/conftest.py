import pytest
from django.utils import timezone

from tournament.storage.backups.automatic import back_up
from tournament.storage.backups.second_folder import choose_second_folder


@pytest.fixture(autouse=True)
def own_backups(settings, tmp_path, django_db_setup, monkeypatch):
    """The test database stays where it is; the backups and their state start afresh."""
    monkeypatch.setenv("TURNIEJ_LANGUAGE", "en")
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()


class Stick:
    def __init__(self, path):
        self.path = path
        self.pocket = path.with_name("pocket")

    def pull_out(self):
        """As on Linux, where the empty mount point may stay."""
        self.path.rename(self.pocket)
        self.path.mkdir()

    def plug_in(self):
        self.path.rmdir()
        self.pocket.rename(self.path)

    def backups(self):
        return sorted(path.name for path in self.path.rglob("*.sqlite3"))


@pytest.fixture
def stick(tmp_path, transactional_db):
    (path := tmp_path / "stick").mkdir()
    choose_second_folder(folder=str(path))
    back_up("manual")
    return Stick(path)


@pytest.fixture
def still_clock(monkeypatch):
    """Thinning keeps the last backup of each ten minutes, so a count must not straddle two of those."""
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
