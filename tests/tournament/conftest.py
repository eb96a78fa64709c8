"""Fixtures: data folders as the real command leaves them."""

import json
import shutil

import pytest

from tests.serving import turniej, with_tables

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
