import pytest

from tournament.server.code_digest import code_digest


@pytest.mark.parametrize(
    "name",
    [
        "standings/scoring/standings.py",
        "tournament/locale/pl/LC_MESSAGES/django.mo",
        "templates/a.html",
        "static/js/a.js",
    ],
)
def test_the_digest_changes_with_whatever_makes_a_page(tmp_path, name):
    (file := tmp_path / name).parent.mkdir(parents=True)
    file.write_text("old")
    before = code_digest(tmp_path, tmp_path)
    (file.parent / "__pycache__").mkdir()
    assert code_digest(tmp_path, tmp_path) == before
    file.write_text("new")
    assert code_digest(tmp_path, tmp_path) != before
