"""The play that a result leaves in memory is the one that the database holds."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Match
from games.services.boards import set_away
from games.services.rounds import draw_first_rounds
from games.services.sitting_out import sit_out
from games.state import read_state
from tests.factories import EventFactory, crowd
from tests.formats import enter, mixed_event, step, usual_result
from tournament.changes import change
from tournament.events.services import edit_event
from tournament.models import Event


@pytest.fixture
def committed(db, django_capture_on_commit_callbacks):
    """Enters a result, as if its transaction were committed. Returns whether every match was read again."""

    def enter_(event, row, outcome):
        with django_capture_on_commit_callbacks(execute=True), CaptureQueriesContext(connection) as queries:
            enter(event, row, outcome)
        kept = read_state.kept_at(event, event.stamp)
        assert kept == read_state.build(Event.objects.get(pk=event.pk))
        return any('FROM "registration_person" LEFT' in query["sql"] for query in queries)

    return enter_


def test_in_every_format_from_the_first_result_to_the_last(committed):
    event, read_again = mixed_event(players=5), []
    edit_event(event=event, actor=None, auto_draw=True)
    while (play := read_state(event)).open_matches or step(event):
        for row in play.open_matches[-1:]:
            read_again.append(committed(event, row, usual_result(row, play.rules_in(row))))
    # Only a result that sets off a draw, or a match of the finals, has the event read again.
    assert 0 < sum(read_again) < len(read_again) / 2
    assert any(row.in_bracket for row in play.matches)


def test_with_early_pairs_in_two_games(committed):
    crowd(event := EventFactory(games=2, rounds=2, auto_draw=True), 13)
    draw_first_rounds(event=event, actor=None)
    sit_out(game=event.games.first(), actor=None, player=13, number=2, points=1)
    read_again = []
    while called := [row for row in read_state(event).open_matches if row.board]:
        read_again.append(committed(event, called[0], "first:played"))
    assert {match.game_id for match in Match.objects.filter(early=True)} == {game.pk for game in event.games.all()}
    # Only the two that complete a round.
    assert sum(read_again) == 2


@pytest.fixture
def event(db):
    crowd(event := EventFactory(games=2), 6)
    draw_first_rounds(event=event, actor=None)
    return event


def test_after_a_correction_and_after_an_undo(committed, event):
    pk = read_state(event).matches[0].pk
    outcomes = ("first:played", "second:dice", "second:dice", "open")
    assert [committed(event, read_state(event).row_of(pk), outcome) for outcome in outcomes] == [False] * 3 + [True]


def test_when_another_desk_has_changed_something_since(committed, event):
    row = read_state(event).matches[0]
    set_away(person=Event.objects.get().people.last(), actor=None, away=True)
    assert committed(event, row, "first:played")


def test_when_the_result_is_part_of_a_larger_change(event, django_capture_on_commit_callbacks):
    one, other, *_ = read_state(event).matches
    with django_capture_on_commit_callbacks(execute=True), change(event, None):
        enter(event, one, "first:played")
        enter(event, other, "first:played")
    assert [row.outcome for row in read_state(event).matches[:2]] == ["first:played"] * 2
