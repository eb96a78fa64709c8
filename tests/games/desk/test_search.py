from datetime import timedelta

import pytest
from django.db.models import F

from games.models import Match
from games.services.results import enter_result
from games.services.rounds import draw_first_rounds
from games.setup.services import edit_game
from tests.factories import EventFactory, crowd, loaded
from tests.formats import TABLES, WORDS, enter, event_of
from tests.pages import at, read, submit
from tests.playing import draw, evening, win
from tournament.changes import take_lock


def let_time_pass(event, seconds):
    gone = timedelta(seconds=seconds)
    Match.objects.update(called_at=F("called_at") - gone, decided_at=F("decided_at") - gone)
    take_lock(event)


def scored_by_enter(desk, event, query):
    found = desk.get(at("finder", event, query=f"q={query}")).context["found"]
    return found.candidates[0].match.pk if found.sure else None


@pytest.mark.parametrize("route", ["desk", "finder"])
def test_the_desk_finds_a_winner_by_number_or_by_a_few_letters(desk, route):
    event, game = loaded([[(1, 2), (3, 6)]], players=6)
    let_time_pass(event, 60)
    assert "Celina Wrona (3) wins, Filip Bąk loses" in read(desk, route, event, query="q=3")
    assert "Nobody with that name" in read(desk, route, event, query="q=ewa")
    assert [scored_by_enter(desk, event, query) for query in ("bak", "ba")] == [game.matches.last().pk, None]


def two_games():
    event = EventFactory(games=2)
    event.games.update(minutes=15)
    crowd(event, 2)
    return event, *(draw(game).matches.get() for game in event.games.all())


def offered(desk, event, query, route="finder"):
    found = desk.get(at(route, event, query=f"q={query}")).context["found"]
    return [candidate.match.pk for candidate in found.candidates], found.sure


def test_at_the_desk_that_entered_the_last_match_enter_scores_the_next_once_it_is_under_way(desk):
    event, first, second = two_games()
    submit(desk, "result", event, first.pk, outcome="first:played", seen="open")
    page = read(desk, "finder", event, query="q=2")
    assert "Chińczyk, round 1 Already saved:" in page
    assert "Warcaby, board 1 called only a moment ago" in page
    assert scored_by_enter(desk, event, 2) == first.pk
    let_time_pass(event, 31)
    assert scored_by_enter(desk, event, 2) == second.pk
    let_time_pass(event, 120)
    assert "Already saved" not in read(desk, "finder", event, query="q=2")


@pytest.mark.parametrize("route", ["desk", "finder"])
@pytest.mark.parametrize("by", ["another desk", "the table"])
def test_after_a_result_from_elsewhere_both_matches_are_shown_for_a_third_of_the_new_one(desk, organiser, route, by):
    event, first, second = two_games()
    if by == "the table":
        enter_result(match=first, actor=None, outcome="first:played", reported=True)
    else:
        submit(organiser, "result", event, first.pk, outcome="first:played", seen="open")
    for seconds in (0, 35, 205):
        let_time_pass(event, seconds)
        assert [offered(desk, event, player, route) for player in (1, 2)] == [([first.pk, second.pk], False)] * 2
    let_time_pass(event, 61)
    assert offered(desk, event, 2, route) == ([second.pk], True)


def test_a_desk_that_repeats_the_result_has_seen_it(desk):
    event, first, second = two_games()
    win(first, first.numbers[0])
    let_time_pass(event, 35)
    submit(desk, "result", event, first.pk, outcome="first:played", seen="open")
    assert scored_by_enter(desk, event, 2) == second.pk


@pytest.mark.parametrize(("rules", "players"), [(TABLES, 4), (WORDS, 2)], ids=["tables", "scores"])
def test_enter_opens_no_new_sheet_after_a_result_from_elsewhere(desk, rules, players):
    event = event_of({"Pierwsza": rules, "Druga": rules}, players=players)
    draw_first_rounds(event=event, actor=None)
    first, second = sorted(evening(event).state.matches, key=lambda match: not match.board)
    enter(event, first, "table:placed/1,2,3,4/" if first.facts.is_table else "first:played//30,10")
    let_time_pass(event, 150)
    assert offered(desk, event, 2) == ([first.pk, second.pk], False)


def test_enter_scores_no_match_that_was_just_called_or_never_called(event, desk):
    crowd(event, 4)
    edit_game(game=(game := event.games.first()), actor=None, boards=1)
    draw(game)
    called, waiting = game.matches.get(board=1), game.matches.get(board=None)
    assert scored_by_enter(desk, event, called.numbers[0]) is None
    let_time_pass(event, 31)
    assert [scored_by_enter(desk, event, match.numbers[0]) for match in (called, waiting)] == [called.pk, None]
