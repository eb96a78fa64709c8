"""What tables, cards, calls and throws say in each format, on events small enough to work out by hand."""

import json

import pytest

from games.engine.record.reading import read_record
from registration.services.attendance import go_home
from standings.loading import load_record
from standings.rankings.bracket import bracket
from standings.rankings.cross_table import cross_tables
from standings.rankings.throws_needed import throw_address
from standings.screens.ceremony import ceremony_of, time_to_hold_back
from standings.screens.services import reveal
from tests.formats import CHESS, KNOCK_OUT, LEAGUE, TABLES, event_of, play_on
from tests.pages import at, read, text
from tests.playing import evening

pytestmark = pytest.mark.django_db
NAMES = ["Ala", "Bea", "Cyryl", "Dan", "Ela"]
ALONE = {"general": False}


def loaded(settings, *rounds, players=4, rules=ALONE, children=(), **game):
    numbers = list(range(1, players + 1))
    record = {
        "format": 2,
        "event": "Puchar",
        "rules": rules,
        "categories": ["Dzieci"] if children else [],
        "players": [
            {"number": n, "first_name": NAMES[n - 1], "categories": ["Dzieci"] * (n in children)} for n in numbers
        ],
        "games": [{"name": "Go", "players": numbers, "rules": settings, "rounds": rounds, **game}],
    }
    return load_record(record=read_record(json.dumps(record).encode()), slug="puchar")


def won(a, b, **more):
    return {"a": a, "b": b, "winner": a, **more}


def test_a_swiss_shows_halves_sides_byes_and_its_tie_breaks(client):
    first = {"matches": [{"a": 1, "b": 2, "how": "draw"}, won(3, 4)], "bye": 5}
    second = {"matches": [won(1, 3), won(5, 2, how="walkover")], "requested_byes": {"4": 0.5}}
    event = loaded(CHESS | {"rounds": 2, "tie_breaks": ["progressive"]}, first, second, players=5)
    page = read(client, "public", event)
    assert "Player Prog. Pts 1 Ela 3 2 2 Ala 2 1½ 3 Cyryl 2 1 4 Bea parted by earlier points (progressive) 1:½" in page
    assert "whoever scored earlier goes first" in page
    assert "1. A draw against Ala (second move) ½" in read(client, "player", event, 2)
    assert "2. Sat out on request ½" in read(client, "player", event, 4)
    (cross,) = cross_tables(evening(event).games[0], evening(event).state.short_names)
    assert {line.name: [cell.text for cell in line.cells] for line in cross.lines} == {
        "Ela": ["1 (bye)", "1 (2 ○ w/o)"],
        "Ala": ["½ (2 ○)", "1 (3 ○)"],
        "Cyryl": ["1 (4 ○)", "0 (1 ●)"],
        "Bea": ["½ (1 ●)", "0 (5 ● w/o)"],
        "Dan": ["0 (3 ●)", "½ (sat out)"],
    }


def test_all_play_all_has_a_grid_and_rests(client):
    event = event_of({"Go": LEAGUE | {"sides": False, "cycles": 2}}, players=3, rules=ALONE)
    now = play_on(event)
    assert [
        [cell.text for cell in line.cells] for line in cross_tables(now.games[0], now.state.short_names)[0].lines
    ] == [
        ["×", "½ ½", "1 1"],
        ["½ ½", "×", "1 1"],
        ["0 0", "0 0", "×"],
    ]
    assert read(client, "player", event, 3).count("A round of rest") == 2


def test_a_table_shows_places_scores_and_thirds(client):
    result = {"players": [4, 1, 2, 3], "places": {"1": 1, "2": 1, "3": 1}, "scores": {"1": 9, "2": 9, "3": 9}}
    event = loaded(TABLES | {"rounds": 2, "scores": True}, {"matches": [result]})
    assert "1. Place 1, score 9 against Dan, Bea, Cyryl (seat 2) 2.83" in read(client, "player", event, 1)
    assert "1. Did not play" in read(client, "player", event, 4)
    assert "Ala 2.83 4, 2, 3 [1.] 2.83" in read(client, "public_cross_table", event, 1)
    assert "2,83" in client.get(at("screen", event), headers={"Accept-Language": "pl"}).text


def test_a_call_says_who_starts(client):
    event = loaded(CHESS, {"matches": [{"a": 2, "b": 1}]}, players=2)
    assert "Opponent: Bea Bea starts." in read(client, "player", event, 1)
    assert "Opponent: Ala You start." in read(client, "player", event, 2)
    assert "Ala second move board 1 Bea Bea starts board 1 Ala" in read(client, "screen", event)


def test_a_call_to_a_table_gives_the_seat_and_the_others_but_no_leaver(client):
    event = loaded(TABLES, {"matches": [{"players": [4, 3, 1, 2]}]})
    assert "board 1 Seat 3 Dan (starts) Cyryl Ala Bea" in read(client, "player", event, 1)
    go_home(person=event.people.get(number=4), actor=None)
    assert "Ala seat 2 board 1 Cyryl, Bea" in read(client, "screen", event)


def test_a_knock_out_says_how_far_each_went_and_shows_no_points(client):
    rounds = [[won(4, 5)], [won(1, 4), won(2, 3)], [{"a": 1, "b": 2, "winner": 2}, won(3, 4, third_place=True)]]
    finals = {"seeds": [1, 2, 3, 4, 5], "rounds": [{"matches": matches} for matches in rounds]}
    event = loaded(KNOCK_OUT, players=5, finals=finals)
    assert (
        "Player 1 Bea won the final 2 Ala lost the final 3 Cyryl won the match for third place "
        "4 Dan lost the match for third place 5 Ela went as far as the quarter-final"
    ) in read(client, "public", event)
    own = read(client, "player", event, 1)
    assert "quarter-final Free pass semi-final Won against Dan final Lost against Bea" in own
    assert "pts" not in (own + read(client, "screen", event) + read(client, "public", event)).lower()
    drawn = bracket(evening(event).state, 0, evening(event).state.short_names)
    assert [[[one.name for one in box.entrants if one.won] for box in stage.boxes] for stage in drawn.stages] == [
        [["Ala"], ["Dan"], ["Bea"], ["Cyryl"]],
        [["Ala"], ["Bea"]],
        [["Bea"]],
    ]


@pytest.mark.parametrize("most_stages", [2, 3, 4])
def test_the_parts_of_a_bracket_hold_every_first_match_once(most_stages):
    now = play_on(event_of({"Go": KNOCK_OUT}, players=19), 1)
    whole = bracket(now.state, 0, now.state.short_names)
    parts = whole.parts(most_stages)
    assert max(len(part.stages) for part in parts) == most_stages
    opening = [part.stages[0] for part in parts if part.stages[0].name == whole.stages[0].name]
    assert [box for stage in opening for box in stage.boxes] == whole.stages[0].boxes


def test_points_for_places_say_where_they_come_from(client):
    rules = {"general_place_points": [10, 7.5]}
    event = loaded({"rounds": 1}, {"matches": [won(1, 2)]}, players=2, rules=rules)
    assert "Pts Wins For place Bonus Total 1 Ala 3 1 10 +5 15 2 Bea 1 0 7½ 7½" in read(client, "public_game", event, 1)
    assert "place 1 → 10 + 5 = 15 pts · in its rounds: 3" in read(client, "player", event, 1)


def test_a_team_lists_the_members_who_count(client):
    event = event_of({"Go": {"rounds": 1}}, players=4, teams=["A", "B"], rules=ALONE | {"team_counted": 1})
    play_on(event)
    page = read(client, "public_teams", event)
    assert "1 A Anna N.: 3 3" in page
    assert "Celina" not in page


def throw_form(client, event):
    now = evening(event)
    address = throw_address(now, now.standings.dice_needed[0])
    return address, text(client.get(address))


def test_a_throw_at_the_cut_says_how_many_go_through_and_leads_to_the_finals(desk):
    event = loaded({"rounds": 1, "finalists": 3}, {"matches": [won(1, 2), won(3, 4)]})
    assert "Go, a place in the finals: Bea, Dan" in read(desk, "screen", event)
    address, page = throw_form(desk, event)
    assert "1 of these players goes through to the finals." in page
    saved = desk.post(address, {"player_2": 2, "player_4": 5, "how": "dice", "seen": 0})
    assert saved.url == at("finals", event, event.games.get().pk)
    play_on(event)
    page = read(desk, "public", event)
    assert all(words in page for words in ("Bea not in the finals; parted by dice 2:5", "Dice: Dan: 5, Bea: 2"))


def test_a_category_has_its_own_throw_and_podium(organiser):
    rules = ALONE | {"podium": 1}
    throws = [{"scores": {"1": 6, "3": 1}}]
    event = loaded({"rounds": 1}, {"matches": [won(1, 2), won(3, 4)]}, rules=rules, children=(2, 4), throws=throws)
    address, page = throw_form(organiser, event)
    assert "Go – Dzieci: a throw for place 1" in page
    organiser.post(address, {"player_2": 2, "player_4": 5, "how": "dice", "seen": 1})
    assert "1 Dan parted by dice 5:2" in read(organiser, "public_game_category", event, 1, 1)
    assert "3 Bea 0 1 3 Dan 0 1" in read(organiser, "public", event)
    for step, expected in enumerate(["Dzieci The ceremony Puchar ?", "Dzieci The ceremony Puchar Dan", "Puchar Ala 1"]):
        reveal(event=event, actor=None, count=step)
        assert expected in read(organiser, "screen", event)


def test_the_ceremony_tells_one_team_from_another():
    rules = ALONE | {"podium": 1}
    event = event_of({"Go": {"rounds": 1}}, players=2, teams=["A", "B"], rules=rules)
    play_on(event)
    reveal(event=event, actor=None, count=2)
    event.people.filter(number=1).update(team=event.teams.get(name="B"))
    go_home(person=event.people.get(number=2), actor=None)
    ceremony = ceremony_of(evening(event))
    assert (ceremony.honours[1].team, ceremony.step, ceremony.disturbed) == ("B", 1, True)


def test_holding_back_is_suggested_from_the_semi_finals_on():
    event = event_of({"Go": KNOCK_OUT}, players=8)
    assert [time_to_hold_back(play_on(event, 1)) for _step in range(3)] == [False, True, True]


def test_someone_who_has_gone_home_is_not_called_to_throw(desk):
    event = loaded({"rounds": 1}, {"matches": [won(1, 2), won(3, 4)]}, rules={})
    go_home(person=event.people.get(number=3), actor=None)
    assert "for a throw" not in read(desk, "player", event, 3)
    assert read(desk, "screen", event).split("To the desk for a throw: ")[1].startswith("Go, place 1: Ala Chime")
    assert "Cyryl (3): gone home, so a referee rolls" in throw_form(desk, event)[1]


def test_a_crowd_of_throwers_is_called_by_name(client):
    event = event_of({"Go": {"rounds": 1}}, players=14)
    now = play_on(event, 2)
    call = read(client, "screen", event).split("To the desk for a throw: ")[1]
    (tie,) = now.standings.dice_needed
    assert [now.state.short_names[player] in call for player in tie.players] == [True] * 7
