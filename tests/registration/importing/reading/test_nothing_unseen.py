"""Notes, formatting, unused columns and second names are shown or asked about."""

import io

import pytest
import xlsxwriter

from registration.importing.findings import Cause
from tests.factories import EventFactory
from tests.registration.importing.helpers import DRAUGHTS, LUDO, anna, archive, causes, located, previewed, read, sample


def flags(content):
    return [causes(listed.problems + listed.remarks) for listed in read(content).people]


def test_comments_and_a_partial_strike_in_a_workbook_flag_their_rows():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        sheet, struck = workbook.add_worksheet(), workbook.add_format({"font_strikeout": True})
        for number, name in enumerate(["Full name", "Anna Wilk", "Jan Kos", "Ewa Dąb"]):
            sheet.write_row(number, 0, [name, "all" if number else "Games"])
        sheet.write_comment("A2", "przyjdzie później")
        sheet.write_rich_string("B3", "warcaby, ", struck, "młynek")
        sheet.write_blank("C4", None, struck)
        workbook.add_worksheet("Stare").hide()
        workbook.add_worksheet("Info").write("A1", "Turniej")

    assert flags(content.getvalue()) == [[Cause.COMMENT], [Cause.STRUCK], []]
    assert [(found.cause, found.value) for found in located(content.getvalue()).unread] == [
        (Cause.OTHER_SHEET, "Info"),
        (Cause.HIDDEN_SHEET, "Stare"),
    ]


@pytest.mark.parametrize(
    ("mark", "cause"),
    [
        (lambda sheet, struck: sheet.write("A2", "Anna Wilk", struck), Cause.STRUCK),
        (lambda sheet, struck: sheet.write_rich_string("B2", "warcaby, ", struck, "młynek"), Cause.STRUCK),
        (lambda sheet, struck: sheet.set_row(1, options={"hidden": True}), Cause.HIDDEN_ROW),
        (lambda sheet, struck: sheet.write_comment("D2", "przyjdzie później"), Cause.COMMENT),
    ],
)
def test_a_workbook_s_only_mark_flags_its_row(mark, cause):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["Full name", "Games"])
        sheet.write_row(1, 0, ["Anna Wilk", "all"])
        mark(sheet, workbook.add_format({"font_strikeout": True}))

    assert flags(content.getvalue()) == [[cause]]


def test_a_strike_by_a_condition_cannot_be_seen_and_the_workbook_says_so():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        sheet, struck = workbook.add_worksheet(), workbook.add_format({"font_strikeout": True})
        sheet.write_column(0, 0, ["Full name", "Anna Wilk"])
        sheet.conditional_format("A2", {"type": "no_blanks", "format": struck})

    assert causes(located(content.getvalue()).unread) == [Cause.FORMATTING_UNSEEN]


def test_struck_hidden_and_commented_rows_of_an_ods_are_flagged():
    def row(name, games="all", of_row="", of_cell="", note=""):
        cells = (
            f'<table:table-cell office:value-type="string" {of_cell}>{note}<text:p>{text}</text:p>'
            for text in (name, games)
        )
        return (
            f"<table:table-row {of_row}>"
            + "".join(f"{cell}</table:table-cell>" for cell in cells)
            + "</table:table-row>"
        )

    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text", "style"))
    style = '<style:style style:name="ce1"><style:text-properties style:text-line-through-style="solid"/></style:style>'
    rows = [
        row("Full name", "Games"),
        '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>',
        row("Anna Wilk", of_cell='table:style-name="ce1"'),
        row("Jan Kos", of_row='table:visibility="filter"'),
        row("Ewa Dąb", note="<office:annotation><text:p>oddzwonić</text:p></office:annotation>"),
        row("Iga Bór"),
    ]
    table = f'<office:spreadsheet><table:table table:name="A">{"".join(rows)}</table:table></office:spreadsheet>'
    xml = f"<office:document-content {spaces}>{style}<office:body>{table}</office:body></office:document-content>"
    mime = "application/vnd.oasis.opendocument.spreadsheet"

    content = archive({"mimetype": mime, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": xml})

    assert flags(content) == [[Cause.STRUCK], [Cause.HIDDEN_ROW], [Cause.COMMENT], []]


def test_an_xls_says_that_its_formatting_is_not_seen():
    assert causes(located(sample("plain.xls")).unread) == [Cause.FORMATTING_UNSEEN]


def test_an_unknown_column_is_asked_about_and_listed_as_unused():
    text = "Lp;Imię;Nazwisko;Gry;Wpłata;Pusta\n1;Anna;Wilk;all;jest\n2;Jan;Kos;all;zwrot\n3;Iga;Bór;all;jest"

    assert flags(text) == [[Cause.WHO_COMES]] * 3
    assert located(text).unused_columns == {0: ["1", "2", "3"], 4: ["jest", "zwrot"]}


def test_those_listed_under_resignations_wait_for_a_decision():
    text = "Imię i nazwisko;Gry\nAnna Wilk;all\nRezygnacje:;\nJan Kos;all"

    assert [found[:1] for found in flags(text)] == [[], [Cause.RESIGNED], [Cause.RESIGNED]]


def test_any_other_column_of_names_may_be_the_player_s():
    text = "Imię i nazwisko;Wiek;Wychowanek;Gry\nMarta Sroka;41;Olek Sroka;all"

    assert flags(text) == [[Cause.WHO_PLAYS]]
    assert [(e.name, e.minor) for e in read(text, {"player:A:C": "all"}).people] == [
        ("Marta Sroka", False),
        ("Olek Sroka", None),
    ]


@pytest.mark.parametrize("name", ["Jaś i Małgosia;Bór", "Jan, Ewa;Bór", "Jan z synem;Bór"])
def test_two_people_in_one_name_are_held_back(name):
    assert flags(f"Imię;Nazwisko;Gry\n{name};all") == [[Cause.SEVERAL_NAMES]]


def test_names_can_be_swapped_for_all_rows_and_for_one():
    text = "Imię i nazwisko;Gry\nLi Wei;all\nWilk Anna Maria;all\nJan Kos;all"

    assert flags(text)[1][-1] == Cause.REVERSED_NAME
    assert [(e.first_name, e.last_name) for e in read(text, {"swap": "yes", "swap:4": "yes"}).people] == [
        ("Wei", "Li"),
        ("Anna Maria", "Wilk"),
        ("Jan", "Kos"),
    ]


@pytest.mark.parametrize(
    "cell", ["bez chińczyka, warcaby, młynek", "warcaby, młynek nie", "warcaby lub młynek", "młynek?"]
)
def test_a_choice_of_games_that_can_be_read_two_ways_is_asked_about(cell):
    (listed,) = read(f"Imię;Nazwisko;Gry\nAnna;Nowak;{cell}").people

    assert (listed.games, causes(listed.problems)) == ([], [Cause.UNKNOWN_GAME])


def test_a_column_against_a_game_does_not_choose_it():
    (listed,) = read("Imię;Nazwisko;Chińczyk;Rezygnuję z warcabów\nAnna;Nowak;x;x").people

    assert DRAUGHTS not in listed.games


def test_an_adult_with_a_guardian_is_pointed_out():
    assert causes(anna("Opiekun\tWiek", "Marta Sroka\t41").remarks) == [Cause.ADULT_WITH_GUARDIAN]


@pytest.mark.parametrize(
    "text",
    [
        "Imię i nazwisko\nAnna Wilk\nKlasa 4a\nJan Kos",
        "Lista chętnych\n1. Anna Wilk\nKlasa 4a\n2. Jan Kos\nPozdrawiam\nBeata Lis",
        "Anna Wilk\nKlasa 4a\nJan Kos",
    ],
)
def test_an_event_with_one_game_needs_no_games_column(db, text):
    outcome, _ = previewed(EventFactory(games=1), text)

    assert [(new.listed.name, new.listed.games) for new in outcome.newcomers] == [
        ("Anna Wilk", [LUDO]),
        ("Jan Kos", [LUDO]),
    ]
    assert ([new.listed.school_class for new in outcome.newcomers], outcome.left_out) == (["", "4a"], [])


def test_games_under_a_heading_against_them_are_not_chosen():
    assert (
        located("Imię i nazwisko;W które gry NIE chcesz grać?\nAnna Wilk;warcaby").obstacle.cause
        == Cause.NO_GAMES_COLUMN
    )
    assert anna("Gry (nie mniej niż trzy)", "warcaby").remarks == []


def test_a_resignation_is_noticed_in_a_column_that_is_not_read():
    assert causes(anna("E-mail", "zrezygnowała").problems) == [Cause.RESIGNED]


@pytest.mark.parametrize(
    ("note", "problems"),
    [("Zgłaszam syna Olka", [Cause.NAMES_A_CHILD]), ("zgłaszam córkę Annę", []), ("Zgłaszam córkę.", [])],
)
def test_a_note_that_signs_up_someone_else_holds_the_row(note, problems):
    assert causes(anna("Uwagi", note).problems) == problems
