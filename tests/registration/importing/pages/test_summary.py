"""The summary above an import's preview."""

from tests.pages import text
from tests.registration.importing.pages.test_preview import upload


def test_an_imports_summary_counts_a_row_dropped_as_a_repeat(door, event):
    page = text(upload(door, event, "Imię i nazwisko;Gry\nAnna Nowak;Warcaby\nAnna Nowak;Warcaby\n".encode()))
    assert "Left out or repeated: 1" in page.partition("How the columns are read")[0]
