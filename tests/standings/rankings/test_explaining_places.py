"""What the pages say of a place: none before a result, and the whole reason after a tie."""

import re

from standings.publishing.result_files import all_sheets
from standings.rankings.lines import all_rankings
from standings.scoring.document import standings_document
from tests.factories import loaded
from tests.formats import event_of, play_on, step
from tests.pages import at, read
from tests.playing import evening, open_matches, throw, win

GAMES = {"Go": {"rounds": 1}, "Hex": {"rounds": 1}}


def test_third_place_is_explained_by_the_throw_that_she_lost_first(desk):
    event, game = loaded([[(1, 5, 1), (2, 6, 2), (3, 7, 3), (4, 8, 4)]], players=8, rules={"rounds": 1})
    for pips in ({1: 5, 2: 5, 3: 2, 4: 2}, {1: 3, 2: 1}, {3: 6, 4: 4}):
        throw(event, game, pips)
    page = read(desk, "rankings", event)
    assert "3 Celina Wrona (3) parted by dice 2:5, then 6:4" in page
    assert "4 Darek Sowa (4) parted by dice 4:6" in page


def test_a_card_accounts_for_the_round_wins_of_a_dropped_game(db, client):
    for slug, setting, words in (
        ("out", False, "Round wins: 1. Round wins in dropped games, which do not count: 1. "),
        ("in", True, "Round wins: 2. Go"),
    ):
        rules = {"counted_games": 1, "minimum_games": 1, "dropped_games_break_ties": setting}
        event = event_of(GAMES, players=2, rules=rules, slug=slug)
        play_on(event)
        assert words in read(client, "player", event, 1)


def test_a_categorys_summary_has_everyone_who_shares_a_medal(desk):
    event = event_of(
        {"Go": {"pairing": "knock_out"}}, players=8, rules={"general": False}, categories={"A": range(1, 8)}
    )
    now = play_on(event)
    medallists = [row.place for row in now.standings.podium_of(now.standings.classifications[1])]
    summary = re.search(r"<summary><b>Go – A.*?</summary>", desk.get(at("rankings", event)).text, re.DOTALL)[0]
    assert len(medallists) == 4
    assert list(map(int, re.findall(r"(\d)\.&nbsp;", summary))) == medallists


def test_nobody_has_a_place_before_a_result_even_with_a_bye(organiser):
    event = event_of(GAMES, players=5, categories={"Dzieci": [1, 2]}, teams=["SP 1", "SP 2"])
    for _before_and_after_the_draw in range(2):
        now = evening(event)
        lines = [line for ranking in all_rankings(now, now.state.names(), hidden=()) for line in ranking.lines]
        assert {(line.place, line.honoured) for line in lines} == {("–", False)}
        assert {
            row[0] for sheet in all_sheets(now, now.state.names(), hidden=()).values() for row in sheet[1:] if row
        } == {None}
        assert not re.search(r"place \d", read(organiser, "player", event, 1))
        assert standings_document(now.standings)["general"][0]["place"] == 1
        if not now.record.begun:
            step(event)
    win(open_matches(event.games.first())[0])
    now = evening(event)
    firsts = {ranking.title: ranking.lines[0].place for ranking in all_rankings(now, now.state.names(), hidden=())}
    assert (firsts["General classification"], firsts["Go"], firsts["Hex"]) == ("1", "1", "–")
