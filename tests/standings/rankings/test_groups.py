"""A game in stages, on every page and sheet that shows its groups."""

import json
import re
from datetime import date
from uuid import uuid4

import pytest

from games.engine.record.reading import read_record
from games.services.adjustments import adjust
from registration.services.signup import edit_person
from standings.loading import load_record
from standings.publishing.publication import Publication
from standings.publishing.result_files import all_sheets
from standings.publishing.web_page import web_page
from standings.rankings.cross_table import cross_tables
from standings.rankings.group_tables import stage_tables
from standings.scoring.rows import Classification
from standings.screens.services import reveal
from standings.words import one_podium_in_words
from tests.formats import play_on
from tests.pages import at, read
from tests.playing import evening
from tests.stages import THREE_STAGES, staged_event
from tests.standings.printouts.reading import fetch, sheets, text, words
from tests.standings.screens.test_formats import public_addresses
from tournament.models import Event

NAMES = ["Ala", "Bolek", "Cela", "Darek", "Ela", "Felek", "Gosia", "Henio", "Iga"]
LEAGUE = {"pairing": "all_play_all", "groups": 3, "scores": True, "tie_breaks": ["mini_table"]}
# Winner, loser and the loser's sets. The seconds have won one match each, and 5 has the best difference.
CLEAR = [
    [(1, 2, 0), (4, 5, 2), (7, 8, 1)],
    [(1, 3, 0), (4, 6, 0), (7, 9, 0)],
    [(2, 3, 0), (5, 6, 0), (8, 9, 0)],
]
# In group C each has beaten one other by 3:0.
RING = [[(1, 2, 0), (4, 5, 2), (7, 8, 0)], [(1, 3, 0), (4, 6, 0), (9, 7, 0)], CLEAR[2]]


def three_groups(rounds, *, withdrawn=(), **first):
    """Three groups of three, from which four go on."""
    played = [
        {"matches": [{"a": a, "b": b, "winner": a, "scores": {a: 3, b: sets}} for a, b, sets in matches]}
        for matches in rounds
    ]
    stages = [
        {"rules": LEAGUE, "groups": [[1, 2, 3], [4, 5, 6], [7, 8, 9]], "rounds": played} | first,
        {"rules": {"pairing": "knock_out", "field": 4}},
    ]
    game = {"name": "Tenis", "players": list(range(1, 10)), "withdrawn": withdrawn, "stages": stages}
    record = {
        "format": 3,
        "event": "Puchar",
        "rules": {"general": False},
        "players": [{"number": n, "first_name": name, "last_name": "Kos"} for n, name in enumerate(NAMES, 1)],
        "games": [game | {"rules": {"win": 2, "loss": 1, "scores": True}}],
    }
    return load_record(record=read_record(json.dumps(record).encode()), slug="groups")


def drawn(event, stage=0):
    """Each table's start numbers, with + for those who are through and | for the line."""
    now = evening(event)
    return {
        table.title: " ".join(f"{n.player}{'+' * n.through}{' |' * n.is_above_the_line}" for n in table.lines)
        for table in stage_tables(now, now.games[0], now.state.names())[stage].tables
    }


def test_the_line_takes_in_the_best_of_those_next_in_line(db):
    assert drawn(three_groups(CLEAR)) == {
        "Group A": "1+ | 2 3",
        "Group B": "4+ 5+ | 6",
        "Group C": "7+ | 8 9",
        "Place 2, across the groups": "5+ | 8 2",
    }


def test_a_games_only_stage_is_shown_by_its_own_format(db):
    event = staged_event([{"pairing": "all_play_all"}], players=4)
    play_on(event, 1)
    now = evening(event)
    assert [cross.is_grid for cross in cross_tables(now.games[0], now.state.names())] == [True]


def test_a_leavers_group_moves_up(db):
    assert drawn(three_groups(CLEAR, withdrawn=[1]))["Group A"] == "1 2+ | 3"


def test_before_any_result_there_is_a_line_but_no_place_and_nobody_is_through(db, client):
    event = staged_event([LEAGUE | {"groups": 2}, {"pairing": "knock_out", "field": 4}], players=8)
    play_on(event, 1)
    assert [re.sub(r"\d", "n", line) for line in drawn(event).values()] == ["n n | n n"] * 2
    page = read(client, "player", event, evening(event).record.games[0].stage.groups[1][0])
    assert "group B" in page
    assert "place 1" not in page


def test_levels_fill_the_next_stage_from_the_top_group_down(db):
    tables = drawn(three_groups(CLEAR, rules=LEAGUE | {"grouping": "levels"}))
    assert list(tables.values()) == ["1+ 2+ 3+ |", "4+ | 5 6", "7 8 9"]


def test_staff_phones_and_the_projector_say_in_words_who_is_through(organiser, client):
    event = three_groups(CLEAR)
    pages = [read(organiser, "rankings", event), read(client, "public_game", event, 1), read(client, "screen", event)]
    for page in pages:
        assert re.findall(r"(\w+) K\S+ (?:\(\d\) )?through(?! to)", page) == ["Ala", "Darek", "Ela", "Gosia", "Ela"]
        assert "Also through from place 2: the best 1" in page
    assert "Ela K. through B 1½ 1 2½ 2 Henio K. C 1½ ½ 2" in pages[1]
    assert "Ela K. through 2:3 × 3:0 3" in pages[2]


def test_each_group_has_its_own_cross_table(organiser, client):
    event = three_groups(CLEAR)
    assert "Group B Player 4 5 6 Pts 4 Darek K. × 2 3:2 2 3:0 4" in read(client, "public_cross_table", event, 1)
    assert "Group C Player 7 8 9 Pts" in read(organiser, "cross_table", event, event.games.get().pk)


def test_between_stages_a_player_reads_whether_they_are_through(db, client):
    event = three_groups(RING)
    through, out, waiting, throwing = (read(client, "player", event, number) for number in (1, 3, 5, 7))
    assert "through to the next stage" in through
    assert "Group A · place 1 · 4 pts through" in through
    assert "No more matches" in out
    assert "Group A · place 3 · 2 pts not through" in out
    assert "a throw will decide who goes through" in waiting
    assert "To the desk for a throw" in throwing


def test_every_place_in_the_final_ranking_is_explained_and_there_is_one_set_of_diplomas(organiser):
    event = three_groups(CLEAR)
    play_on(event)
    page = read(organiser, "rankings", event)
    assert "won the final" in page
    assert "5 Henio Kos (8) group C, place 2; parted by score difference per match 0.50:0.00" in page
    assert "3 Gosia Kos (7) went as far as the semi-final; group C, place 1" in page
    assert len(sheets(fetch(organiser, event, "diplomas"))) == 3


def test_someone_who_is_out_waits_for_no_later_stage(db, client):
    event = staged_event(THREE_STAGES, players=16)
    while not (game := play_on(event, 1).record.games[0]).reached:
        pass
    out = min(set(game.players) - set(game.stage.entrants))
    assert "No more matches" in read(client, "player", event, out)
    play_on(event)
    assert "not in the draw" not in read(client, "player", event, out)


def test_pairings_slips_and_the_fallback_sheet_name_the_group(organiser):
    event = staged_event([LEAGUE | {"pairing": "swiss", "rounds": 2}], players=9)
    play_on(event, 1)
    by_board = sheets(fetch(organiser, event, "pairings"))[0]
    assert sorted(re.findall(r"group (\w)", by_board)) == ["A", "B", "C"]
    assert by_board.partition("Bye:")[2].count(",") == 2
    assert sorted(re.findall(r"Round 1, group (\w)", text(fetch(organiser, event, "score_slips")))) == ["A", "B", "C"]
    assert re.findall(r"Group (\w) No\. Player Round 1 Round 2", text(fetch(organiser, event, "fallback_sheet"))) == [
        *"ABC"
    ]


def test_the_fallback_sheet_says_who_goes_on_and_the_printouts_offer_slips_and_the_bracket(organiser):
    event = staged_event([LEAGUE, {"pairing": "knock_out", "field": 4}], players=9)
    play_on(event, 1)
    sheet = text(fetch(organiser, event, "fallback_sheet"))
    assert "Group A Places that go through: 1. Also through from place 2: the best 1" in sheet
    offers = text(fetch(organiser, event, "printouts"))
    assert "Score slips" in offers
    assert "Bracket" in offers


def test_the_protocol_has_adjustments_and_annulled_leavers_and_only_staff_read_a_reason(organiser, client):
    event = three_groups(CLEAR, withdrawn=[3], annulled=[3], rules=LEAGUE | {"annul_leavers": True})
    adjust(game=event.games.get(), actor=None, player=9, stage=0, points=-1, reason="spóźnienie", seen=0)
    protocol = text(fetch(organiser, event, "protocol"))
    assert re.search(r"Left early, results annulled Cela Kos[^:]*\(Tenis\)", protocol)
    assert re.search(r"Iga Kos[^:]*: −1 \(Tenis, stage 1, spóźnienie\)", protocol)
    assert "Cross-table: Group C" in protocol
    assert "left early: results annulled" in read(client, "player", event, 3)
    for page in (read(client, "player", event, 9), text(fetch(organiser, event, "protocol", **{"for": "publishing"}))):
        assert "adjustment: −1" in page
        assert "spóźnienie" not in page


def test_the_published_results_have_the_brackets_matches_and_no_points_beside_its_places(organiser):
    event = three_groups(CLEAR)
    now = play_on(event)
    final = now.state.matches[-1].facts
    lines = [f"{now.state.short_names[player]} {final.score(player)}" for player in final.players]
    assert any(f"Final {a} {b}" in words(web_page(Publication(now))) for a, b in (lines, lines[::-1]))
    assert "Place Player 1" in read(organiser, "afterwards", event)


def test_the_desk_shows_no_podium_while_the_bracket_is_to_decide_it(db):
    event = three_groups(CLEAR)
    assert one_podium_in_words(play_on(event, 1), Classification(0)) == ""
    assert one_podium_in_words(play_on(event), Classification(0)).startswith("1.")


def test_every_row_of_the_fallback_sheet_is_as_long_as_its_headings(organiser):
    event = three_groups(CLEAR[:1], rules=LEAGUE | {"tie_breaks": ["score_difference"]})
    tables = re.findall(r"<table.*?</table>", fetch(organiser, event, "fallback_sheet").text, re.S)
    lengths = [{len(re.findall(r"<t[dh]\b", row)) for row in table.split("<tr")[1:]} for table in tables]
    assert set(map(len, lengths)) == {1}


def test_the_workbook_and_the_web_page_have_the_groups(db):
    now = evening(three_groups(CLEAR))
    book = all_sheets(now, now.state.short_names, ())
    assert book["1. Groups – Tenis"][5:8] == [
        ["Place", "Start number", "Group B", "Matches", "Points", "Notes"],
        [1, 4, "Darek K.", 2, 4, "through"],
        [2, 5, "Ela K.", 2, 3, "through"],
    ]
    assert [1, 7, "Gosia K.", "×", "2 (3:1)", "2 (3:0)", 4] in book["1. Cross-table – Tenis"]
    page = words(web_page(Publication(now)))
    assert "2 Ela K. through 2 3" in page
    assert "Cross-table: Group B" in page


def test_a_hidden_person_is_named_in_no_group(db, client):
    event = three_groups(CLEAR)
    edit_person(person=event.people.get(number=5), actor=None, hidden=True)
    pages = [client.get(address).text for address in public_addresses(event)]
    assert not any("Ela" in page for page in [*pages, web_page(Publication(evening(event)))])
    assert "No. 5 through" in read(client, "screen", event)


def test_after_the_retention_date_nobody_is_named_in_a_group(db, client):
    event = three_groups(CLEAR)
    Event.objects.filter(pk=event.pk).update(keep_until=date(2020, 1, 1), stamp=uuid4().hex)
    pages = " ".join(client.get(address).text for address in public_addresses(event))
    assert "Group A" in pages
    assert [name for name in NAMES if f"{name} K" in pages] == []


def test_holding_back_keeps_the_groups_and_who_is_through_a_secret(db, client):
    event = three_groups(CLEAR)
    reveal(event=event, actor=None, count=0)
    pages = " ".join(words(client.get(address).text) for address in public_addresses(event))
    assert not re.search("Group [ABC]|3:0|through to|No more matches", pages)
    stage = client.get(at("public", event) + "standings.json").json()["games"][0]["stages"][0]
    assert [group["table"] for group in stage["groups"]] == [[], [], []]


@pytest.mark.parametrize("stages", [THREE_STAGES, [LEAGUE]], ids=["three stages", "groups alone"])
def test_every_page_opens_at_every_step(organiser, stages):
    event = staged_event(stages, players=10)
    routes = ["rankings", "pairings", "score_slips", "fallback_sheet", "protocol"]
    addresses = [at(route, event) for route in routes] + [at("public_game", event, 1), at("screen", event)]
    for steps in (0, 1, 1, 1, 2, 2, 500):
        now = play_on(event, steps)
        assert {organiser.get(address).status_code for address in [*addresses, at("player", event, 9)]} == {200}
        assert all_sheets(now, now.state.names(), ())
    assert now.standings.final
