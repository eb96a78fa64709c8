from games.services.results import enter_result
from games.services.rounds import draw_first_rounds
from tests.factories import EventFactory, arrive
from tests.pages import read


def test_a_conflict_between_two_desks_tells_namesakes_apart(desk):
    event = EventFactory(games=1)
    arrive(event), arrive(event)
    draw_first_rounds(event=event, actor=None)
    match = event.games.get().matches.first()
    enter_result(match=match, actor=None, outcome="first:played", seen="open")
    first, second = match.numbers

    page = read(desk, "correct", event, match.pk, query="outcome=second:played&conflict=1")

    assert f"Saved: Anna Nowak ({first}) wins" in page
    assert f"Yours, not saved: Anna Nowak ({second}) wins" in page
