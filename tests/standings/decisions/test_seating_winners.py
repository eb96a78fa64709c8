import pytest

from registration.models import Seat
from standings.decisions.winners import seat_winners
from tests.formats import KNOCK_OUT, event_of, play_on
from tests.pages import at
from tests.playing import evening
from tournament.refusals import Refused


@pytest.fixture
def classes(db):
    """Two knock-outs of four, and an empty one for their winners."""
    event = event_of(dict.fromkeys(("4a", "4b", "Finał"), KNOCK_OUT), players=8, rules={"general": False})
    first, second, final = event.games.all()
    first.seats.filter(person__number__gt=4).delete()
    second.seats.filter(person__number__lte=4).delete()
    final.seats.all().delete()
    return event, [first, second], final


def test_the_winners_are_seated_after_one_question_and_a_repeat_changes_nothing(classes, desk):
    event, won, final = classes
    play_on(event)
    address = at("seat_winners", event, final.pk)
    assert address in desk.get(at("game", event, final.pk)).text
    assert desk.get(address).text.count(" checked>") == 2
    address += f"?games={won[0].pk}&games={won[1].pk}"
    shown = desk.get(address).context["effect"].mark
    assert not final.seats.exists()
    for _press in range(2):
        assert desk.post(address, {"shown": shown}).status_code == 302
    assert evening(event).state.in_play[2] == {1, 5}
    assert play_on(event).standings.games[2].winner == 1
    with pytest.raises(Refused, match="is drawn"):
        seat_winners(game=final, actor=None, won=won)


def test_nobody_is_seated_unless_all_can_be(classes):
    event, won, final = classes
    with pytest.raises(Refused, match="4a has no winner yet"):
        seat_winners(game=final, actor=None, won=won)
    play_on(event)
    event.games.filter(pk=final.pk).update(seat_limit=1)
    with pytest.raises(Refused, match="too few seats"):
        seat_winners(game=final, actor=None, won=won)
    assert not Seat.objects.filter(game=final).exists()
