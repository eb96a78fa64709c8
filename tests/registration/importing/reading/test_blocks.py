"""Lists as schools write them: in blocks, with ditto marks, and with more in a cell than the name."""

import io
import zipfile

import pytest

from registration.importing.findings import Cause, Unreadable
from tests.factories import EventFactory
from tests.registration.importing.columns.test_memberships import NO_BAND, with_memberships
from tests.registration.importing.helpers import archive, ods, previewed, sample

YOUNG, OLD, GIRLS = "Klasy 1-3", "Klasy 4-8", "Dziewczęta"
LENA, TYMON, IGOR, MAJA, OLAF = "Lena Czajka", "Tymon Gawron", "Igor Dudek", "Maja Sowa", "Olaf Kruk"


@pytest.fixture
def school(db):
    return with_memberships(EventFactory(games=1), dict.fromkeys([YOUNG, OLD, GIRLS], NO_BAND), ["SP 1", "SP 2"])


def reading(event, content, answers=None):
    """Each newcomer with their team and categories, the rows that wait, and the questions."""
    outcome, questions = previewed(event, content, answers)
    people = [(new.listed.name, *filter(None, [new.listed.team]), *new.listed.categories) for new in outcome.newcomers]
    return people, {row.listed.row: row.cause for row in outcome.left_out}, questions


FILES = {
    "07-merged-school.xlsx": [
        (LENA, "SP 1", YOUNG),
        (TYMON, "SP 1", OLD),
        (OLAF, "SP 1", OLD),
        (IGOR, "SP 2", YOUNG),
        (MAJA, "SP 2", OLD),
    ],
    "09-class-headings.txt": [(LENA, YOUNG), (TYMON, YOUNG), (IGOR, OLD), (MAJA, OLD)],
    "11-class-after-name.txt": [(LENA, YOUNG), (TYMON, YOUNG), (OLAF, OLD)],
    "12-ditto.csv": [(LENA, "SP 1"), ("Tymon Czajka", "SP 1"), (IGOR, "SP 2"), (MAJA, "SP 2")],
    "14-start-list-pasted.txt": [("Witold Gawron",), (LENA,), (IGOR,)],
}
LISTS = {
    "Uczeń;Lp.\n;Klasa 3a\nLena Czajka;1\n;Klasa 5b\nIgor Dudek;1": [(LENA, YOUNG), (IGOR, OLD)],
    "Lp.;Uczeń;Uwagi\nKlasa 3a;;wych. Anna Lis\n1;Lena Czajka;\nKlasa 5b;;sala 2\n1;Igor Dudek;": [
        (LENA, YOUNG),
        (IGOR, OLD),
    ],
    "Uczeń\n3a Lena Czajka\n5b Igor Dudek": [(LENA, YOUNG), (IGOR, OLD)],
    "SP 1\nKlasa III a\nLena Czajka\nkl. 5b\nIgor Dudek\nSP 2\nMaja Sowa": [
        (LENA, "SP 1", YOUNG),
        (IGOR, "SP 1", OLD),
        (MAJA, "SP 2"),
    ],
    "SP 1, klasa 3a:\n- Lena Czajka\nSP 2 – kl. V\n- Igor Dudek": [(LENA, "SP 1", YOUNG), (IGOR, "SP 2", OLD)],
    "Klasa 3a\nDziewczęta\n1.Lena Czajka\n5 B\n1.Igor Dudek": [(LENA, YOUNG, GIRLS), (IGOR, OLD)],
    "Lp.;Imię;Nazwisko\nKlasa 3a;;\n1;Lena;Czajka\n2;;\n;Klasy 4-8;\n1;Igor;Dudek": [(LENA, YOUNG), (IGOR, OLD)],
    "SP 1\nImię;Nazwisko\nLena;Czajka\nSP 2\nImię;Nazwisko\nIgor;Dudek": [(LENA, "SP 1"), (IGOR, "SP 2")],
    'Imię;Nazwisko;Klasa\nLena;Czajka;3a\nIgor;Dudek;"\nMaja;Sowa;j.w.\nOlaf;Kruk;-"-': [
        (name, YOUNG) for name in (LENA, IGOR, MAJA, OLAF)
    ],
    "Uczeń;Szkoła\nLena Czajka (III a);SP 1\n5b Igor Dudek;SP 2": [(LENA, "SP 1", YOUNG), (IGOR, "SP 2", OLD)],
    "1) Czajka Lena, kl. 3\n2) Dudek Igor - V B": [(LENA, YOUNG), (IGOR, OLD)],
    "1. Czajka, Lena 1740\n2. Dudek, Igor 1513": [(LENA,), (IGOR,)],
    "Lena Czajka SP 1\nIgor Dudek (SP 2)": [(LENA, "SP 1"), (IGOR, "SP 2")],
    "LENA CZAJKA 3A\nIGOR DUDEK KL. 5B": [(LENA.upper(), YOUNG), (IGOR.upper(), OLD)],
    "LENA CZAJKA\nGRUPA STARSZA 5B\nIGOR DUDEK": [(LENA.upper(),), (IGOR.upper(), OLD)],
    "Lena Czajka 3a\nigor dudek 5b\nMaja Sowa": [(LENA, YOUNG), (IGOR.lower(), OLD), (MAJA,)],
    "KLASA 3A WYCH. ANNA LIS\nLENA CZAJKA\nKLASY 4-8\nIGOR DUDEK": [(LENA.upper(), YOUNG), (IGOR.upper(), OLD)],
    "1;Lena Czajka;3a\n2;Igor Dudek;5b": [(LENA, YOUNG), (IGOR, OLD)],
}


@pytest.mark.parametrize("name", FILES)
def test_a_school_s_file_is_read_with_no_question(school, name):
    assert reading(school, sample(f"blocks/{name}")) == (FILES[name], {}, [])


@pytest.mark.parametrize("text", LISTS)
def test_other_lists_of_those_kinds(school, text):
    assert reading(school, text) == (LISTS[text], {}, [])


@pytest.mark.parametrize("case", [str, str.upper])
def test_a_rare_name_among_others_with_their_classes_is_asked_about_and_heads_no_block(school, case):
    text = case(f"{LENA} 3a\nNoemi Kos 5b\n{IGOR} 5b")

    assert reading(school, text)[1] == {2: Cause.NOT_A_PERSON}
    assert (case("Noemi Kos"), OLD) in reading(school, text, {"row:2": "import"})[0]


def test_a_cell_merged_downwards_in_ods(school):
    with zipfile.ZipFile(io.BytesIO(ods([["Uczeń", "Szkoła"], [LENA, "SP 1"], [IGOR, ""], [MAJA, ""]]))) as file:
        members = {name: file.read(name).decode() for name in file.namelist()}
    members["content.xml"] = members["content.xml"].replace("><text:p>SP", ' table:number-rows-spanned="2"><text:p>SP')

    assert reading(school, archive(members))[0] == [(LENA, "SP 1"), (IGOR, "SP 1"), (MAJA,)]


def test_blanks_left_by_merged_cells_are_one_question(school):
    text = f"Szkoła;Uczeń\nSP 1;{LENA}\n;{TYMON}\nSP 2;{IGOR}\n;{MAJA}"

    assert reading(school, text, {"blank:A": "above"}) == (
        [(LENA, "SP 1"), (TYMON, "SP 1"), (IGOR, "SP 2"), (MAJA, "SP 2")],
        {},
        ["blank:A"],
    )


def test_a_school_over_a_block_is_no_player_and_its_team_is_asked(school):
    content = sample("blocks/10-school-as-player.txt")
    people, waiting, questions = reading(school, content)

    answered = reading(school, content, dict(zip(questions, ["SP 1", "SP 2"], strict=True)))[0]

    assert (people, waiting) == ([(LENA,), (TYMON,), (IGOR,), (MAJA,)], {})
    assert answered == [(LENA, "SP 1"), (TYMON, "SP 1"), (IGOR, "SP 2"), (MAJA, "SP 2")]


@pytest.mark.parametrize(
    "text",
    [
        f"1. {LENA}\n2. {IGOR}\nJan Rogala",
        "Lp.;Imię;Nazwisko\n1;Lena;Czajka\n;Jan;Rogala\n2;Igor;Dudek",
        "Imię;Nazwisko\nLena;Czajka\nWychowawca;Jan Rogala\nIgor;Dudek",
        f"1. {LENA}\n2. {IGOR}\nJan Rogala, tel. 600 100 200",
        f"{LENA}\n{IGOR}\nWychowawca Jan Rogala",
        f"{LENA}\n{IGOR}\nOpiekun: Jan Rogala",
        f"Uczeń;Telefon\n{LENA};600100200\nDom Kultury;\n{IGOR};600100201",
    ],
)
def test_a_line_that_breaks_the_pattern_waits(school, text):
    assert reading(school, text) == ([(LENA,), (IGOR,)], {3: Cause.NOT_A_PERSON}, [])


def test_a_block_does_not_run_on_past_a_line_that_is_not_understood(school):
    assert reading(school, f"{GIRLS}\n{LENA}\n{MAJA}\nChłopcy\n{IGOR}")[0] == [(LENA, GIRLS), (MAJA, GIRLS), (IGOR,)]


def test_a_class_on_one_line_does_not_lose_all_but_its_first_pupil(school):
    assert reading(school, f"Klasa 3a: {LENA}, {IGOR}\nKlasa 5b: {MAJA}")[:2] == (
        [(MAJA, OLD)],
        {1: Cause.SEVERAL_NAMES},
    )


def test_one_answer_settles_every_spelling_of_a_class(db):
    event = with_memberships(EventFactory(games=1), {"Młodsze klasy": NO_BAND})
    text = f"Uczeń;Klasa\n{LENA};III a\n{IGOR};kl. 3a\n{MAJA};3 A"

    people, _, questions = reading(event, text, {"category:B:3a": "Młodsze klasy"})

    assert (people, questions) == ([(name, "Młodsze klasy") for name in (LENA, IGOR, MAJA)], ["category:B:3a"])


@pytest.mark.parametrize(
    "content", [sample("blocks/15-trf-called-email.txt"), "Imię   Nazwisko   Klub\nLena   Czajka     Orzeł"]
)
def test_a_fixed_width_file_is_refused_as_such(school, content):
    with pytest.raises(Unreadable) as caught:
        previewed(school, content)

    assert caught.value.finding.cause == Cause.FIXED_WIDTH
