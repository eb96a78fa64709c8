"""Two share first place at a final table."""

import pytest

from tests.formats import TABLES, draw_next_stage, enter, event_of, step
from tests.pages import read
from tests.playing import evening


@pytest.fixture
def event(db):
    event = event_of(
        {"Osadnicy": TABLES | {"rounds": 1, "scores": True, "finalists": 4}}, players=4, rules={"general": False}
    )
    for _draw_then_results in range(2):
        step(event)
    draw_next_stage(event.games.get())
    (final,) = evening(event).state.open_matches
    enter(event, final, "table:placed/1,1,3,4/10,10,7,5")
    return event


def test_the_table_gives_both_their_shared_place_and_says_what_parted_them(organiser, event):
    page = read(organiser, "rankings", event)
    assert page.count("place 1 at the final table; parted by the seeding") == 2
    assert "place 2 at the final table" not in page
    assert page.count("parted by the seeding") == 2


def test_the_protocol_states_that_rule(organiser, event):
    assert "A shared place there goes to whoever stood higher after the rounds" in read(organiser, "protocol", event)


def test_a_score_cannot_be_taken_for_a_start_number(organiser, event):
    assert "1. Anna Nowak (1): 10, 1. Bartek Lis (2): 10, 3. " in read(organiser, "history", event)
