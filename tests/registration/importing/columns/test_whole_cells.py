"""A consent, or "adult", comes only from a cell and a heading that are wholly understood."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from registration.importing.findings import Cause
from tests.registration.importing.helpers import FACTS, anna, causes, read

# Each word can change an answer's meaning, or has none that the reader could know.
RIDERS = """nie no not ale tylko bez oprócz poza wycofana cofnięta nieukończone prawie jeszcze chyba może mama
brat jutro
doniesie ustnie później warunkowo sprzeciw ? (?) ❌ ні except withdrawn almost"""
WORDS = st.sampled_from(RIDERS.split()) | st.text("bcfghjklmpqżźцщ", min_size=4, max_size=8)
ADDED = st.lists(
    st.tuples(WORDS, st.integers(0, 8), st.sampled_from(["{}", "({})", "{},", "- {}"])), min_size=1, max_size=3
)
CONSENTS = {
    "Wizerunek": ["tak", "x", "nie", "", "Wyrażam zgodę", "Tak, zgadzam się", "Wyrażam zgodę na publikację wizerunku"],
    "Klauzula RODO": ["Zapoznałam/em się i wyrażam zgodę", "Nie wyrażam zgody"],
    "Zgody": ["RODO, wizerunek", "Akceptuję regulamin", "wszystkie", "brak"],
}
AGES = {
    "Wiek": ["18", "18 lat", "34", "60+", "10", "1980", "dorosły", "ukończone 18 lat", "", "04.03.1985"],
    "Data urodzenia": ["1980", "4 marca 1985", "1985-03-04", "2015"],
    "Pełnoletni": ["tak", "nie", "x", "pełnoletnia", "Tak, jestem osobą pełnoletnią"],
    "Niepełnoletni": ["tak", "nie", "-", "Nie, jestem pełnoletni"],
}


def cells(kinds):
    return st.sampled_from([(heading, cell) for heading, many in kinds.items() for cell in many])


def with_words(cell, added):
    words = cell.split()
    for word, place, shape in added:
        words.insert(place, shape.format(word))
    return " ".join(words)


@settings(max_examples=200, derandomize=True)
@given(cells(CONSENTS), ADDED)
def test_adding_words_to_a_consent_never_gives_a_yes(known, added):
    heading, cell = known

    assert anna(heading, with_words(cell, added)).consents == []


@settings(max_examples=200, derandomize=True)
@given(cells(AGES), ADDED)
def test_adding_words_to_an_age_never_gives_an_adult(known, added):
    heading, cell = known
    text = with_words(cell, added)

    assert anna(heading, text).minor is not False, text


def test_the_cells_that_words_are_added_to_do_give_a_yes_and_an_adult():
    assert sum(bool(anna(heading, cell).consents) for heading, many in CONSENTS.items() for cell in many) == 8
    assert sum(anna(heading, cell).minor is False for heading, many in AGES.items() for cell in many) == 18


@pytest.mark.parametrize("cell", ["10 i 8", "45,12", "10, 8, 15", "18 w marcu", "mama 1.1.1980", "34 + 9"])
def test_an_age_with_more_in_it_is_asked_about(cell):
    reading = read(f"Imię\tNazwisko\tGry\tWiek\nAnna\tNowak\tall\t{cell}")

    assert (reading.people[0].minor, len(reading.questions)) == (None, 1)


@pytest.mark.parametrize(
    "heading",
    [
        *("Proszę o niepublikowanie wizerunku", "Zgoda na wszystko oprócz wizerunku", "Wizerunek zastrzeżony"),
        *("Czy przyjdzie z osobą dorosłą?", "Zgoda na wizerunek - data cofnięcia"),
    ],
)
def test_a_yes_under_a_heading_that_may_mean_something_else_waits_for_an_answer(heading):
    listed, confirmed = anna(heading, "tak"), anna(heading, "tak", {"heading:D": "yes"})

    assert (listed.consents, listed.minor, causes(listed.remarks)) == ([], None, [Cause.UNCLEAR_HEADING])
    assert confirmed.consents or confirmed.minor is False


def test_a_cross_among_ticks_is_not_a_yes():
    listed_people = read("Imię;Nazwisko;Gry;Wizerunek\nAnna;Nowak;all;✓\nJan;Kot;all;x").people

    assert [listed.consents for listed in listed_people] == [["image"], []]


@pytest.mark.parametrize("cells", ["tak\tnie", "tak\t"])
def test_two_questions_about_one_consent_both_need_a_yes(cells):
    header = "Imię\tNazwisko\tGry\tZgoda na wizerunek w prasie\tZgoda na zdjęcia w internecie"

    listed_people = read(f"{header}\nAnna\tNowak\tall\t{cells}\nJan\tKot\tall\ttak\ttak").people

    assert [listed.consents for listed in listed_people] == [[], ["image"]]


def test_a_note_about_a_consent_keeps_it_from_being_recorded():
    listed = anna("RODO\tWizerunek\tUwagi", "tak\ttak\tmama nie chce zdjęć na FB")

    assert (listed.consents, causes(listed.remarks)) == (["organising"], [Cause.NOTE, Cause.CONSENT_IN_DOUBT])


def test_a_second_table_with_other_columns_is_not_read_by_the_first_one_s_headings():
    text = (
        "Imię;Nazwisko;Gry;RODO;Wizerunek\nAnna;Wilk;all;tak;nie\nImię;Nazwisko;Gry;Wizerunek;RODO\nJan;Kos;all;nie;tak"
    )

    assert [(listed.consents, causes(listed.problems)) for listed in read(text).people] == [
        (["organising"], []),
        ([], [Cause.OTHER_HEADINGS]),
    ]
    assert read(text, header_row=3).people[0].consents == ["organising"]


def test_a_cross_among_ticks_chooses_no_game_and_makes_no_adult():
    listed_people = read("Imię;Nazwisko;Warcaby;Młynek;Pełnoletni\nAnna;Wilk;✓;x;✓\nJan;Kos;✓;x;x").people

    assert [(listed.games, listed.minor) for listed in listed_people] == [(["Warcaby"], False), (["Warcaby"], None)]


def test_columns_for_no_and_for_yes_under_one_heading_are_told_apart():
    listed_people = read("Imię i nazwisko;Gry;Wizerunek;\n;;NIE;TAK\nAnna Wilk;all;x;\nJan Kos;all;;x").people

    assert [listed.consents for listed in listed_people] == [[], ["image"]]


@pytest.mark.parametrize("text", ["{legend}\n{table}", "{table}\n\n{legend}"])
def test_a_legend_that_turns_the_marks_round_is_a_question(text):
    reading = read(text.format(legend="x oznacza BRAK zgody", table="Imię;Nazwisko;Gry;Wizerunek\nAnna;Wilk;all;x"))

    assert (reading.people[0].consents, list(reading.questions)) == ([], ["heading:D"])


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Czy jesteś pełnoletni?\tRodzic", "tak\tMarta Nowak"),
        ("Ile masz lat?\tImię i nazwisko zgłaszającego", "41\tMarta Nowak"),
        ("Pełnoletni (zaznacz, jeśli nie jest)", "x"),
        ("Wiek", "110"),
    ],
)
def test_an_age_that_may_be_someone_else_s_or_a_slip_makes_no_adult(headings, cells):
    assert anna(headings, cells).minor is None


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("RODO i wizerunek", "organising", "image"),
        ("GDPR/photos", "image", "organising"),
        ("Akceptuję regulamin i wyrażam zgodę na przetwarzanie danych osobowych", "organising", "rules"),
        ("Wyrażam zgodę na udział dziecka w turnieju oraz przetwarzanie jego danych", "organising", "guardian"),
        ("Zgoda na przetwarzanie danych w celach organizacyjnych i promocyjnych", "organising", "promotion"),
    ],
)
def test_a_second_consent_in_a_heading_is_asked_about(heading, first, second):
    text = f"Imię\tNazwisko\tGry\t{heading}\nAnna\tNowak\tall\ttak\nJan\tKos\tall\tnie\nIga\tBór\tall\t"

    def outcome(answer):
        listed_people = read(text, {f"second-consent:D:{second}": answer}).people
        return [(set(listed.consents), causes(listed.remarks)) for listed in listed_people]

    assert outcome("") == [({first}, [Cause.SECOND_CONSENT]), (set(), []), (set(), [])]
    assert outcome("no") == [({first}, []), (set(), []), (set(), [])]
    assert outcome("yes") == [({first, second}, []), (set(), []), (set(), [])]
    _, refusing, blank = read(text, {f"second-consent:D:{second}": "yes"}).people
    assert (refusing.verdicts, blank.verdicts) == ({first: False, second: False}, {first: None, second: None})
    assert [str(question) for question in read(text).questions.values()] == [
        f"Does a yes in column D also give “{FACTS.roles[second]}”?"
    ]


@pytest.mark.parametrize(
    "heading",
    [
        "Zgoda rodzica/opiekuna na wizerunek",
        "Wyrażam zgodę na przetwarzanie i publikację wizerunku",
        "Wyrażam zgodę na wykorzystanie wizerunku w celach informacyjnych i promocyjnych, zgodnie z RODO",
    ],
)
def test_a_heading_that_only_describes_its_consent_has_no_second(heading):
    listed = anna(heading, "tak")

    assert (listed.consents, listed.remarks) == (["image"], [])


def test_a_second_consent_with_a_column_of_its_own_is_read_from_there():
    listed = anna("RODO i wizerunek\tWizerunek", "tak\tnie")

    assert (listed.verdicts, listed.remarks) == ({"organising": True, "image": False}, [])
