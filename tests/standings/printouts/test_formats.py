"""The printouts and files of events other than the original evening."""

import json
import re

import pytest

from games.engine.record.reading import read_record
from games.setup.services import edit_game
from registration.services.signup import edit_person
from standings.loading import load_record
from standings.screens.services import reveal
from tests.formats import CHESS, KNOCK_OUT, LEAGUE, TABLES, WORDS, event_of, play_on
from tests.standings.printouts.reading import fetch, sheets, tables, text
from tests.standings.publishing.test_result_files import PUBLISHING, csv_rows, workbook

NAMES = ["Anna Nowak", "Bartek Lis", "Celina Wrona", "Darek Sowa", "Ewa Kruk"]
THREE_WAY_TIE = {"players": [3, 1, 2, 4], "places": {"3": 1, "1": 1, "2": 1, "4": 4}}


def loaded(game, *, players=4, groups=False):
    people = [dict(zip(("first_name", "last_name"), name.split(), strict=True)) for name in NAMES[:players]]
    for number, person in enumerate(people, 1):
        person["number"] = number
        if groups:
            person |= {"categories": ["U12"] if number % 2 == 0 else [], "team": "SP 1" if number < 4 else "Sowy"}
    record = {
        "format": 2,
        "event": "Puchar",
        "rules": {"general": False},
        "categories": ["U12"] if groups else [],
        "players": people,
        "games": [{"name": "Go", "players": list(range(1, players + 1))} | game],
    }
    return load_record(record=read_record(json.dumps(record).encode()), slug="puchar")


@pytest.fixture
def upset(db):
    """Anna leads the rounds with 2 to Celina's 1½, and loses the final to her. Bartek has ½, and Darek 0."""
    rounds = [
        {"matches": [{"a": 1, "b": 2, "winner": 1}, {"a": 3, "b": 4, "winner": 3}]},
        {"matches": [{"a": 4, "b": 1, "winner": 1}, {"a": 2, "b": 3, "how": "draw"}]},
    ]
    finals = {"seeds": [1, 3], "rounds": [{"matches": [{"a": 1, "b": 3, "winner": 3}]}]}
    rules = CHESS | {"rounds": 2, "finalists": 2, "tie_breaks": ["buchholz", "direct"]}
    return loaded({"rules": rules, "rounds": rounds, "finals": finals}, groups=True)


def test_pairings_say_who_starts_tick_a_draw_and_name_who_sits_out(desk):
    matches = [{"a": 2, "b": 1, "how": "draw"}, {"a": 3, "b": 4}]
    event = loaded({"rules": CHESS, "rounds": [{"matches": matches, "requested_byes": {"5": 0.5}}]}, players=5)

    response = fetch(desk, event, "pairings")

    by_board, by_name = tables(response)
    assert "Starts A draw Opponent" in text(response)
    assert by_board[1][1:4] == ["2 Bartek L.", "ticked", "1 Anna N."]
    assert [row[2:] for row in by_name] == [
        ["second move", "Bartek L."],
        ["starts", "Anna N."],
        ["starts", "Darek S."],
        ["second move", "Celina W."],
        ["", "sits out (points: ½)"],
    ]
    assert "Celina Wrona 3 starts" in sheets(fetch(desk, event, "fallback_sheet"))[0]


def test_a_table_has_a_seating_list_and_a_slip_without_its_leaver(desk):
    event = loaded({"rules": TABLES, "withdrawn": [2], "rounds": [{"matches": [{"players": [3, 1, 2, 4]}]}]})

    seating, by_name = tables(fetch(desk, event, "pairings"))
    (slip,) = tables(fetch(desk, event, "score_slips"))

    assert [row[-2] for row in seating] == ["3 Celina W. starts", "1 Anna N.", "4 Darek S."]
    assert by_name[0][2:] == ["2", "Celina W., Darek S."]
    assert [row[:3] for row in slip] == [["1", "3", "Celina W. starts"], ["2", "1", "Anna N."], ["3", "4", "Darek S."]]


def test_shared_points_are_exact_on_paper_and_numbers_in_files(organiser):
    event = loaded({"rules": TABLES, "rounds": [{"matches": [THREE_WAY_TIE]}]})

    fallback = fetch(organiser, event, "fallback_sheet")
    in_polish = organiser.get(f"/staff/{event.slug}/printouts/results.csv", headers={"Cookie": _in_polish(organiser)})

    assert tables(fallback)[0][2][2] == "1, 2, 4 ○ 3.33*"
    assert "Fill the tables in order of standing" in text(fallback)
    assert workbook(fetch(organiser, event, "results_xlsx"))["1. Go"][1][3] == 3.3333
    assert csv_rows(in_polish)[1][3] == "3,3333"


def _in_polish(client):
    return f"sessionid={client.cookies['sessionid'].value}; django_language=pl"


def test_an_all_play_all_prints_its_whole_schedule_and_a_grid(organiser):
    event = event_of({"Go": LEAGUE}, players=5, rules={"general": False})
    play_on(event, 1)

    schedule = fetch(organiser, event, "pairings", game=event.games.get().pk, round="all")
    play_on(event)
    _, grid = tables(fetch(organiser, event, "protocol"))

    pairs = {frozenset((row[1], row[3])) for round_ in tables(schedule) for row in round_}
    assert (len(pairs), text(schedule).count("Rests:")) == (10, 5)
    assert [row.index("×") for row in grid] == [2, 3, 4, 5, 6]


def test_the_protocol_follows_the_finals_and_has_tie_breaks_categories_and_teams(organiser, upset):
    response = fetch(organiser, upset, "protocol")

    game, cross, category, teams = tables(response)
    assert [[row[1], *row[3:]] for row in game] == [
        ["3", "½", "1½"],
        ["1", "½", "2"],
        ["2", "3½", "½"],
        ["4", "3½", "0"],
    ]
    assert cross[0][2:4] == ["1 4 ○", "½ 2 ●"]
    assert [row[:2] for row in category] == [["1", "2"], ["2", "4"]]
    assert [[row[1], row[3]] for row in teams] == [["SP 1", "4"], ["Sowy", "0"]]
    assert "Place 1 Celina Wrona Place 2 Anna Nowak Place 3 Bartek Lis" in text(response)
    assert "Final Anna Nowak Celina Wrona won" in text(response)


def test_the_workbook_has_the_same_and_the_csv_its_usual_columns(organiser, upset):
    book = workbook(fetch(organiser, upset, "results_xlsx"))
    header, first, *_ = csv_rows(fetch(organiser, upset, "results_csv"))

    assert list(book) == ["1. Go", "Cat. U12", "Team classification", "1. Cross-table – Go", "1. Finals – Go"]
    assert book["1. Go"][1] == [1, 3, "Celina Wrona", 1.5, 0.5, 1, 0.5, "won the final"]
    assert book["1. Finals – Go"][2][:5] == ["Final", 1, 3, "Celina Wrona", "✓"]
    assert (
        ";".join(header)
        == "Place;Start number;Player;Points;Games won;Round wins;Go: points;Go: place;Dropped games;Notes"
    )
    assert first == ["1", "3", "Celina Wrona", "1.5", "", "1", "1.5", "1", "", "won the final"]


def test_a_copy_for_publishing_ties_no_hidden_person_to_a_category_or_a_team(organiser, upset):
    edit_person(person=upset.people.get(number=4), actor=None, hidden=True)

    protocol = fetch(organiser, upset, "protocol", **PUBLISHING)
    book = workbook(fetch(organiser, upset, "results_xlsx", **PUBLISHING))

    assert tables(protocol)[2][1][:3] == ["2", "", "name hidden"]
    assert "U12 Place 1 Bartek L. Place 2 name hidden" in text(protocol)
    assert book["Cat. U12"][2] == ["Go", 2, "", "name hidden", "", ""]
    assert not re.search("Darek|Sow[ay]", protocol.text + str(book))


def test_with_no_general_classification_nothing_speaks_of_one(organiser, upset):
    routes = ("printouts", "protocol", "fallback_sheet", "consent_form", "rules_cards", "diplomas")
    pages = [text(fetch(organiser, upset, route)) for route in routes]

    for page in [*pages, str(workbook(fetch(organiser, upset, "results_xlsx")))]:
        assert not re.search("(?i)bonus|dropped|general class", page)


@pytest.mark.parametrize(("name", "ending"), [("Go – U12", "“Go – U12”"), ("Go", "“Go” in the category “U12”")])
def test_the_diploma_for_a_categorys_own_game_names_the_category_once(organiser, name, ending):
    event = event_of({name: {"pairing": "knock_out"}}, players=2, rules={"general": False}, categories={"U12": [1, 2]})
    edit_game(game=event.games.get(), actor=None, category_id=event.categories.get().pk)
    play_on(event)

    assert f"place 1 in the game {ending} Puchar" in text(fetch(organiser, event, "diplomas"))


def test_diplomas_follow_the_finals_and_go_to_categories_and_teams(organiser, upset):
    awards = [re.search("awarded to (.*) Puchar", sheet)[1] for sheet in sheets(fetch(organiser, upset, "diplomas"))]

    assert awards == [
        "Darek Sowa for taking place 2 in the game “Go” in the category “U12”",
        "Bartek Lis for taking place 1 in the game “Go” in the category “U12”",
        "Bartek Lis for taking place 3 in the game “Go”",
        "Anna Nowak for taking place 2 in the game “Go”",
        "Celina Wrona for taking place 1 in the game “Go”",
        "Sowy for taking place 2 in the team classification Darek Sowa",
        "SP 1 for taking place 1 in the team classification Anna Nowak, Celina Wrona, Bartek Lis",
    ]
    assert len(sheets(fetch(organiser, upset, "diplomas", **{"for": "everyone"}))) == 4


def test_no_diploma_is_given_for_a_place_that_may_still_change(organiser):
    event = loaded({"rules": TABLES | {"rounds": 1}, "rounds": [{"matches": [THREE_WAY_TIE]}]})

    assert sheets(fetch(organiser, event, "diplomas")) == []


def test_a_large_bracket_takes_several_sheets(desk):
    event = event_of({"Go": KNOCK_OUT}, players=20, rules={"general": False})
    play_on(event, 1)

    assert len(sheets(fetch(desk, event, "brackets"))) == 3
    assert [row[-1] for row in tables(fetch(desk, event, "pairings", game=event.games.get().pk, round=1))[1]].count(
        "free pass"
    ) == 12


def test_finals_stay_off_the_wall_while_the_results_are_held_back(desk, upset):
    assert "Celina W. won" in text(fetch(desk, upset, "brackets"))
    reveal(event=upset, actor=None, count=0)

    for route in ("brackets", "pairings"):
        assert "Celina" not in fetch(desk, upset, route).text


def test_the_doors_paper_has_categories_and_teams_and_no_games_to_choose(door, upset):
    (form,) = sheets(fetch(door, upset, "consent_form", person=2))
    (rows,) = tables(fetch(door, upset, "check_in_list"))

    assert ("SP 1 Team" in form, "Category: ticked U12" in form, "Games:" in form) == (True, True, False)
    assert (rows[0][2:6], len(rows[0])) == (["Lis Bartek", "", "U12", "SP 1"], 7)


def test_the_fallback_sheet_has_the_bracket_and_everyones_category_and_team(desk, upset):
    _, table, bracket = sheets(fetch(desk, upset, "fallback_sheet"))

    assert "Bartek Lis U12 · SP 1" in table
    assert "Final Anna Nowak (1) Celina Wrona (3) won" in bracket


def test_a_rules_card_gives_the_games_own_settings(desk, upset):
    card = sheets(fetch(desk, upset, "rules_cards"))[0]

    assert "1 for a win, ½ for a draw, 0 for a loss" in card
    assert "The draw says who starts" in card


@pytest.mark.parametrize(
    ("rules", "offered"), [(CHESS, []), (WORDS, ["Score slips"]), (TABLES, ["Score slips"]), (KNOCK_OUT, ["Bracket"])]
)
def test_only_the_printouts_that_apply_are_offered(desk, rules, offered):
    page = text(fetch(desk, loaded({"rules": rules}), "printouts"))

    assert [title for title in ("Score slips", "Bracket") if title in page] == offered
