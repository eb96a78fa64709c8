"""Fixtures: data folders as the real command leaves them, and a way to run a command on one."""

import json
import shutil

import pytest
from django.core.management import call_command

from tests.serving import turniej, with_tables
from tournament.storage.backups.restoring import _as_the_database
from tournament.storage.data_folder import DATABASE_FILE

RECORD = {
    "format": 1,
    "event": "Zimowy turniej",
    "players": [{"number": 1, "first_name": "Anna", "last_name": "Nowak"}, {"number": 2}],
    "games": [{"name": "Warcaby", "players": [1, 2], "rounds": [{"matches": [{"a": 1, "b": 2, "winner": 1}]}]}],
}


@pytest.fixture(scope="session")
def first_laptop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-laptop")
    (folder / "record.json").write_text(json.dumps(RECORD))
    loaded = turniej(with_tables(folder / "data"), "load", folder / "record.json", "--event", "zima")
    assert loaded.returncode == 0, loaded.stderr
    return folder / "data"


@pytest.fixture
def laptop(first_laptop, tmp_path):
    """A data folder with the event "zima"."""
    return shutil.copytree(first_laptop, tmp_path / "laptop")


@pytest.fixture
def call_on(db, settings):
    """Runs a command on a data folder, as `turniej` does, but in this process. A refusal is a CommandError."""

    def call(folder, *arguments):
        settings.DATA_DIR = folder
        with _as_the_database(folder / DATABASE_FILE):
            call_command(*map(str, arguments))

    return call
