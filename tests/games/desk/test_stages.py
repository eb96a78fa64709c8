"""What staff are told of a game in stages comes from the stage that it is about, and not from the game's settings."""

from tests.factories import arrive
from tests.formats import draw_next_stage, play_on
from tests.pages import at, read
from tests.stages import staged_event


def test_a_later_stage_that_is_too_large_gives_its_own_limit(desk):
    event = staged_event([{"rounds": 1}, {"pairing": "all_play_all"}], players=22)
    draw_next_stage(event.games.get())
    play_on(event, 1)
    assert "A group takes at most 20 players." in read(desk, "desk", event)


def test_the_offer_of_a_bye_holder_names_the_points_of_that_stage(desk):
    event = staged_event([{"bye": 7}], players=5)
    draw_next_stage(event.games.get())
    arrive(event)
    assert "The bye's points (7) then go." in read(desk, "desk", event)


def test_the_points_of_every_stage_are_cautioned_against(organiser):
    event = staged_event([{}, {"loss": 9}, {"pairing": "knock_out"}], rules={"general": True})
    said = read(organiser, "home", event)
    assert said.count("A loss is worth more points than a win.") == 1
    assert "A knock-out pays no points" not in said


def test_no_number_of_rounds_is_suggested_where_everyone_meets_everyone(organiser):
    event = staged_event([{"pairing": "all_play_all"}], players=4)
    assert at("set_rounds", event, event.games.get().pk) not in organiser.get(event.get_absolute_url()).text
