import pytest
from django.utils import translation

from registration.importing.findings import Cause
from registration.importing.listed import CONSENT_KINDS, Role
from tests.registration.importing.helpers import DRAUGHTS, LUDO, MORRIS, causes, located, read

HEADINGS = {
    "first_name": ["IMIĘ", "imie dziecka", "FirstName", "first_name", "Given name"],
    "last_name": ["Nazwisko:", "Surname", "Last Name *"],
    "first_last": ["Imię i nazwisko uczestnika", "Full name", "Name and surname", "Imię, nazwisko"],
    "last_first": ["Nazwisko i imię", "Surname, first name"],
    "name": ["Uczestnik", "Zawodnik/czka", "Name", "Player", "Your name"],
    "phone": ["Tel.", "Nr telefonu", "Komórka", "Mobile", "Phone number", "Telefon rodzica"],
    "games": ["Gry", "Gra 2", "W co chcesz zagrać?", "Which games?", "Konkurencje", "Gry (Warcaby, Młynek, Chińczyk)"],
    "game:Warcaby": ["warcaby", "Draughts", "Wybierz gry [Warcaby]", "Czy grasz w warcaby?"],
    "minor": ["Niepełnoletni/a", "Under 18?", "<18", "Poniżej 18 lat", "Nieletni (wymagana jest zgoda rodzica)"],
    "adult": ["Pełnoletni", "Czy jesteś osobą pełnoletnią?", "Adult", "18+", "Ukończone 18 lat", "Czy masz 18 lat?"],
    "age": ["Wiek", "Age", "Ile masz lat?", "Pełnoletni / niepełnoletni"],
    "born": ["Rok urodzenia", "Rocznik", "Data ur.", "Date of birth"],
    "guardian_name": ["Opiekun prawny", "Imię i nazwisko (rodzic)", "Parent's name"],
    "guardian": ["Zgoda rodzica (dla niepełnoletnich)", "Parental consent", "Wyrażam zgodę na udział dziecka"],
    "organising": ["RODO", "Zgoda RODO (tak/nie)", "GDPR consent", "Data consent", "Dane do organizacji i promocji"],
    "promotion": ["Zgoda na przetwarzanie danych w celach promocyjnych przez organizatora", "Marketing consent"],
    "image": ["Zgoda (wizerunek)", "Zdjęcia", "Photo consent", "Zgoda rodzica na wizerunek w celach promocyjnych"],
    "rules": ["Akceptuję regulamin", "I accept the rules"],
    "time": ["Data zgłoszenia", "Timestamp", "Data", "Signed up at", "Completion time"],
    "ignored": [
        *("Lp.", "E-mail rodzica", "Uwagi", "Liczba gier", "Szkoła", "Nazwa", "Imię i nazwisko nauczyciela", "Zgoda"),
        *("Nie wyrażam zgody na wizerunek", "No photos", "Brak zgody RODO", "Zapoznałem się z klauzulą RODO"),
        *("Data zgody RODO", "Pola wyboru"),
    ],
}


def roles(text, **choices):
    return located(text, **choices).layout.roles


@pytest.mark.parametrize(("role", "heading"), [(role, one) for role, many in HEADINGS.items() for one in many])
def test_a_heading_gives_its_column_a_role(role, heading):
    assert roles(f"{heading}\tTel\tGry", header_row=1)[0] == role


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_headings_of_the_export_read_back(language):
    exported = [Role.FIRST, Role.LAST, Role.PHONE, Role.GAMES, Role.MINOR, Role.GUARDIAN, *CONSENT_KINDS]
    exported += [Role.TIME, Role.EXEMPT, Role.HIDDEN]
    with translation.override(language):
        assert roles("\t".join(str(role.label) for role in exported)) == exported


def test_name_is_the_first_name_beside_a_surname_and_nothing_beside_a_full_name():
    assert roles("Name;Surname") == ["first_name", "last_name"]
    assert roles("Name;Full name") == ["ignored", "first_last"]


def test_a_heading_can_span_the_columns_below_it():
    text = "Imię i nazwisko;Gry;;Opiekun;;Zgody;\n;Warcaby;Młynek;Imię;Nazwisko;RODO;Wizerunek\nIga Żak;x;;Ewa;Żak;x;"

    (listed,) = read(text).people

    assert (listed.first_name, listed.games, listed.guardian) == ("Iga", [DRAUGHTS], "Ewa Żak")
    assert listed.consents == ["organising"]


@pytest.mark.parametrize("title", ["Turniej gier", "Turniej gier dla dzieci i rodziców;;;luty"])
def test_a_title_right_above_the_headings_is_not_part_of_them(title):
    text = f"{title}\nLp.;Imię;Nazwisko;Warcaby\n1;Iga;Żak;x"

    assert roles(text) == ["ignored", "first_name", "last_name", "game:Warcaby"]


def test_a_first_person_with_a_game_in_each_cell_is_not_taken_for_headings():
    (listed,) = read("Imię i nazwisko;Gra 1;Gra 2;Gra 3\nBożydar Kot;Warcaby;Młynek;Chińczyk").people

    assert listed.games == [LUDO, DRAUGHTS, MORRIS]


@pytest.mark.parametrize(
    "text", ["Anna Nowak, tel. 500 000 001, warcaby, młynek, tak", "Nowak\tAnna\t500000001\twarcaby i młynek\ttak"]
)
def test_without_headings_names_phones_and_games_are_found_but_never_consents(text):
    (listed,) = read(text).people

    assert (listed.row, listed.first_name, listed.last_name, listed.phone) == (1, "Anna", "Nowak", "+48500000001")
    assert (listed.games, listed.consents, listed.minor) == ([DRAUGHTS, MORRIS], [], None)


def test_titles_totals_and_unfilled_rows_are_skipped_but_someone_called_suma_is_not():
    header = "Lp.;Nazwisko;Imię;Telefon;Warcaby\n"
    rows = f"1;Suma;Jan;;x\n2.;;;;FAŁSZ\n{header};Razem:;;1000000003;1\n"

    reading = read(f"Turniej, luty 2026\nKontakt:;500 000 000\n\n{header}{rows}")

    assert [listed.last_name for listed in reading.people] == ["Suma"]
    assert sorted(reading.skipped.items()) == [
        (1, Cause.TITLE),
        (2, Cause.TITLE),
        (4, Cause.HEADINGS),
        (6, Cause.UNFILLED),
        (7, Cause.HEADINGS),
        (8, Cause.TOTAL),
    ]


def test_someone_sorted_above_the_headings_is_reported():
    listed_people = read("Anna;Nowak;wszystkie\nImię;Nazwisko;Gry\nJan;Kot;wszystkie").people

    assert {listed.row: causes(listed.problems) for listed in listed_people} == {1: [Cause.ABOVE_HEADINGS], 3: []}


def test_unquoted_games_may_run_on_only_where_they_shift_nothing():
    (last,) = read("Imię,Nazwisko,Gry\nAnna,Nowak,Warcaby, Młynek").people
    (shifting,) = read("Imię,Nazwisko,Gry,RODO,Wizerunek\nAnna,Nowak,Warcaby,Młynek,tak,nie").people

    assert (last.games, last.problems) == ([DRAUGHTS, MORRIS], [])
    assert causes(shifting.problems) == [Cause.EXTRA_CELLS]
