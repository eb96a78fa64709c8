"""The summary above an import's preview."""

from tests.pages import text
from tests.registration.importing.pages.test_preview import upload


def test_an_imports_summary_counts_a_row_dropped_as_a_repeat(door, event):
    page = text(upload(door, event, "Imię i nazwisko;Gry\nAnna Nowak;Warcaby\nAnna Nowak;Warcaby\n".encode()))
    assert "Left out or repeated: 1" in page.partition("How the columns are read")[0]


def test_rows_that_wait_for_a_question_about_a_column_are_shown_under_it(door, event):
    rows = "Iga Żak;all;Attending\nJan Kot;all;Maybe\nOla Lis;all;Attending\nEwa Bór;all;Not Attending"
    (matter,) = upload(door, event, f"Full name;Games;Status\n{rows}".encode()).context["questions"]
    assert "Jan Kot" in [shown["listed"].name for shown in matter.rows]
