"""A column that may say who is coming is one question, and a resignation can cancel a sign-up."""

import pytest

from registration.importing.findings import Cause
from registration.importing.matching.services import import_people
from tests.factories import EventFactory, sign_up
from tests.registration.importing.helpers import causes, previewed, read, sample
from tests.registration.importing.pages.test_preview import names, press, upload

NAMES = ["Witold Gawron", "Lena Czajka", "Igor Dudek"]


@pytest.fixture
def chess(db):
    return EventFactory(games=1)


def with_column(heading, cells):
    return "\n".join([f"Imię i nazwisko;{heading}", *map(";".join, zip(NAMES, cells.split(";"), strict=True))])


@pytest.mark.parametrize(
    ("content", "key", "answer", "coming"),
    [
        (sample("coming/08-not-taking-part.csv"), "coming:C", "tak", ["Witold Gawron", "Olaf Kruk"]),
        (sample("coming/13-not-attending.csv"), "coming:C", "attending", ["Witold Gawron", "Ewa Sowa"]),
        (with_column("Obecność", "x;;X"), "coming:B", "x", NAMES[::2]),
        (with_column("Nie jedzie", ";tak;"), "coming:B", "blank", NAMES[::2]),
        (with_column("Jedzie", "1;0;1"), "coming:B", "1", NAMES[::2]),
        (with_column("RSVP", "Going;Declined;Maybe"), "coming:B", "going+maybe", NAMES[::2]),
        (with_column("Potwierdzenie", "Tak, będę;Niestety nie;Tak, będę"), "coming:B", "tak, bede", NAMES[::2]),
        (with_column("Udział", "nie;nie;nie"), "coming:B", "nobody", []),
        (with_column("Koszulka", "S;M;S"), "coming:B", "everyone", NAMES),
    ],
)
def test_nobody_is_imported_until_one_question_is_answered(chess, content, key, answer, coming):
    waiting, questions = previewed(chess, content)
    settled, _ = previewed(chess, content, {key: answer})

    assert (waiting.newcomers, questions) == ([], [key])
    assert [(new.listed.name, new.remarks) for new in settled.newcomers] == [(name, []) for name in coming]
    assert settled.failed == 0


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Klasa", "3a;3b;3a"), ("Town", "Gliny;Łąki;Gliny"), ("Ranking", "1200;1450;"), ("Wpłata", "jest;jest;jest")],
)
def test_a_harmless_column_is_neither_a_question_nor_a_remark(chess, heading, cells):
    outcome, questions = previewed(chess, with_column(heading, cells))

    assert ([new.remarks for new in outcome.newcomers], questions) == ([[], [], []], [])


@pytest.mark.parametrize(("heading", "cell"), [("Uwagi", "rezygnuje"), ("Udział", "nie")])
def test_a_row_that_resigns_offers_to_cancel_the_signup(event, heading, cell):
    lena = sign_up(event, first_name="Lena", last_name="Czajka", phone="")
    text = f"Imię i nazwisko;Gry;{heading}\nLena Czajka;all;{cell}"

    def imported(answers):
        outcome = import_people(event=event, actor=None, people=read(text, {"coming:C": "nobody", **answers}).people)
        lena.refresh_from_db()
        return outcome.left_out[0]

    assert "resign" in imported({}).choices
    assert not lena.cancelled
    assert [causes(imported({"row:2": "resign"}).problems) for _ in range(2)] == [[Cause.CANCELS], [Cause.CANCELLED]]
    assert lena.cancelled


STATUSES = ["potwierdzony", "opłacony", "nie dojedzie", "brak odpowiedzi", "chory", "może", "+"]


@pytest.mark.parametrize(("heading", "times"), [("Status", 1), ("Jak stoi sprawa", 2)])
def test_many_statuses_are_one_question_with_a_box_for_each(door, chess, heading, times):
    people = [f"Jan {'Bór' * number}ski".title() for number in range(1, 7 * times + 1)]
    rows = map(";".join, zip(people, STATUSES * times, strict=True))
    text = "\n".join([f"Imię i nazwisko;{heading}", *rows])
    preview = upload(door, chess, text.encode())
    assert (previewed(chess, text)[1], preview.text.count('type="checkbox"')) == (["coming:B"], 9)

    press(door, preview, "confirm", Column=["potwierdzony", "oplacony", "plus"])

    assert names(chess) == [name for number, name in enumerate(people) if number % 7 in (0, 1, 6)]


@pytest.mark.parametrize(
    "text", ["Dzień dobry,\nImię i nazwisko: Lena Czajka\nRezygnuję.", "Imię i nazwisko;Uwagi\nLena Czajka;rezygnuje"]
)
def test_a_resignation_alone_needs_no_games(door, event, text):
    lena = sign_up(event, first_name="Lena", last_name="Czajka", phone="")

    press(door, press(door, upload(door, event, text.encode()), do="resign:2"), "confirm")

    lena.refresh_from_db()
    assert lena.cancelled


def test_a_stranger_s_email_without_games_signs_nobody_up(event):
    outcome, _ = previewed(event, "Imię i nazwisko: Lena Czajka\nTelefon: 600100200")

    assert [causes(row.problems) for row in outcome.left_out] == [[Cause.NO_GAMES]]


def test_an_email_that_resigns_in_its_greeting_is_cancelled_from_the_preview(door, chess):
    lena = sign_up(chess, first_name="Lena", last_name="Czajka", phone="")
    preview = upload(door, chess, "Dzień dobry, rezygnuję.\nImię i nazwisko: Lena Czajka".encode())
    assert "Cancel this sign-up" in preview.text

    press(door, press(door, preview, do="resign:2"), "confirm")

    lena.refresh_from_db()
    assert (names(chess), lena.cancelled) == (["Lena Czajka"], True)
