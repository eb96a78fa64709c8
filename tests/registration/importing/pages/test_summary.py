"""The summary above an import's preview."""

import pytest

from tests.pages import text
from tests.registration.importing.pages.test_preview import upload


def test_an_imports_summary_counts_a_row_dropped_as_a_repeat(door, event):
    page = text(upload(door, event, "Imię i nazwisko;Gry\nAnna Nowak;Warcaby\nAnna Nowak;Warcaby\n".encode()))
    assert "Left out or repeated: 1" in page.partition("How the columns are read")[0]


def test_rows_that_wait_for_a_question_about_a_column_are_shown_under_it(door, event):
    rows = "Iga Żak;all;Attending\nJan Kot;all;Maybe\nOla Lis;all;Attending\nEwa Bór;all;Not Attending"
    (matter,) = upload(door, event, f"Full name;Games;Status\n{rows}".encode()).context["questions"]
    assert "Jan Kot" in [shown["listed"].name for shown in matter.rows]


@pytest.mark.parametrize(
    ("columns", "rows", "counts"),
    [
        ("", ["", "", ""], [1, 1, 1, 0]),
        (";Wiek", [";9", ";10", ";11"], [1, 1, 0, 1]),
        (";Wiek;RODO;Regulamin;Zgoda rodzica", [";9;tak;tak;tak", ";10;;;", ";11;;;", ";;tak;;"], [0, 2, 1, 2]),
    ],
)
def test_what_the_whole_list_lacks_is_said_once_and_the_rest_on_its_row(door, event, columns, rows, counts):
    people = (f"{name} Lis;all{row}" for name, row in zip(("Iga", "Jan", "Olek", "Ewa"), rows, strict=False))

    page = text(upload(door, event, "\n".join([f"Imię i nazwisko;Gry{columns}", *people]).encode()))

    lacks = ("rules not accepted", "no consent for organising", "age not recorded", "no guardian's approval")
    assert [page.count(words) for words in lacks] == counts
