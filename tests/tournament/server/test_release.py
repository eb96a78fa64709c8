import pytest

from tournament.server.release import release_mark


@pytest.mark.parametrize(
    "name",
    [
        "standings/scoring/standings.py",
        "tournament/locale/pl/LC_MESSAGES/django.mo",
        "templates/a.html",
        "static/js/a.js",
    ],
)
def test_the_mark_changes_with_whatever_makes_a_page(tmp_path, name):
    (file := tmp_path / name).parent.mkdir(parents=True)
    file.write_text("old")
    before = release_mark(tmp_path, tmp_path)
    (file.parent / "__pycache__").mkdir()
    assert release_mark(tmp_path, tmp_path) == before
    file.write_text("new")
    assert release_mark(tmp_path, tmp_path) != before
