from datetime import timedelta

import pytest
from django.db.models import F

from games.models import Match
from games.services.setup import edit_game
from tests.factories import EventFactory, crowd, loaded
from tests.pages import at, read
from tests.playing import draw, win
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


def test_a_second_report_means_the_match_just_decided_until_the_next_is_under_way(desk):
    event = EventFactory(games=2)
    crowd(event, 2)
    first, second = (draw(game).matches.get() for game in event.games.all())
    win(first, 1)
    page = read(desk, "finder", event, query="q=2")
    assert "Chińczyk, round 1 Just saved: Anna Nowak wins" in page
    assert "Warcaby, board 1 called only a moment ago" in page
    assert scored_by_enter(desk, event, 2) == first.pk
    let_time_pass(event, 31)
    assert scored_by_enter(desk, event, 2) == second.pk
    let_time_pass(event, 120)
    assert "Just saved" not in read(desk, "finder", event, query="q=2")


def test_enter_scores_no_match_that_was_just_called_or_never_called(event, desk):
    crowd(event, 4)
    edit_game(game=(game := event.games.first()), actor=None, boards=1)
    draw(game)
    called, waiting = game.matches.get(board=1), game.matches.get(board=None)
    assert scored_by_enter(desk, event, called.numbers[0]) is None
    let_time_pass(event, 31)
    assert [scored_by_enter(desk, event, match.numbers[0]) for match in (called, waiting)] == [called.pk, None]
