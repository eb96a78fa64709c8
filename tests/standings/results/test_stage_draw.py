import pytest

from games.setup.stage_services import set_stages
from tests.formats import KNOCK_OUT, draw_next_stage, event_of, play_on
from tests.pages import at
from tests.playing import evening
from tests.stages import THREE_STAGES, staged_event

STAGES = [{"pairing": "all_play_all", "groups": 2}, {"pairing": "knock_out", "field": 4}]


@pytest.fixture
def event(db):
    """Its groups will be 1, 4, 5, 8 and 2, 3, 6, 7."""
    return staged_event(stages=STAGES, players=8, seeded=range(1, 9))


def address(route, event, *arguments):
    return at(route, event, event.games.first().pk, *arguments)


def played(event):
    return evening(event).record.games[0]


def listed(numbers):
    return ",".join(map(str, numbers))


def confirm_draw(desk, event, swaps=""):
    page = desk.get(address("finals", event)).context
    fields = {"stage": page["index"], "seen": listed(page["seen"]), "swaps": swaps}
    return lambda: desk.post(address("finals", event), fields, follow=True).text


def test_swaps_in_the_preview_are_saved_only_with_the_draw_and_only_once(desk, event):
    seen = listed(desk.get(address("finals", event)).context["seen"])

    def preview(*picks):
        return desk.get(address("finals", event), {"seen": seen, "swaps": "7,8", "pick": picks}).context

    assert preview(1, 2)["swaps"] == [7, 8, 1, 2]
    assert (preview(1)["fault"], preview(1)["swaps"]) == ("Tick exactly two players.", [7, 8])
    assert "different groups" in preview(1, 7)["fault"]
    assert "has just changed" in preview(1, 99)["fault"]
    assert desk.get(address("finals", event), {"seen": seen, "pick": (1, "x")}).status_code == 400
    assert not played(event).begun
    press = confirm_draw(desk, event, "7,8,1,2")
    press()
    assert "already drawn" in press()
    assert list(map(sorted, played(event).stage.groups)) == [[2, 4, 5, 7], [1, 3, 6, 8]]


def test_a_drawn_stage_takes_swaps_until_it_has_a_result(desk, event):
    confirm_draw(desk, event)()
    assert "group A, round 1" in desk.get(at("match", event, evening(event).state.matches[0].pk)).text
    assert address("drawn_stage", event) in desk.get(address("game", event)).text
    seen = listed(desk.get(address("drawn_stage", event)).context["seen"])
    question = desk.post(address("swap_entrants", event), {"seen": seen, "pick": [1, 2]}).url
    asked = desk.get(question)
    assert "will be stopped" in asked.text
    desk.post(question, {"shown": asked.context["effect"].mark})
    assert 2 in played(event).stage.groups[0]
    play_on(event, 1)
    assert desk.get(address("drawn_stage", event)).url == address("game", event)


def test_starting_every_game_leaves_groups_and_brackets_to_be_seen(desk):
    event = event_of({"A": {}, "B": {}, "Grupy": {}, "Puchar": KNOCK_OUT}, players=8)
    set_stages(game=event.games.get(name="Grupy"), actor=None, stages=STAGES)
    assert "Still to draw: Grupy, Puchar." in desk.post(at("draw_all", event), follow=True).text
    assert [game.begun for game in evening(event).record.games] == [True, True, False, False]


def test_every_stage_can_be_drawn_and_taken_back_at_the_desk(desk):
    event = staged_event(stages=THREE_STAGES)
    for index in range(3):
        while not desk.get(address("finals", event)).context.get("seen"):
            play_on(event, 1)
        confirm_draw(desk, event)()
        assert (played(event).reached, played(event).stage.is_drawn) == (index, True)
        assert "Stage 3" in desk.get(address("game", event)).text
        undo = address("undo_draw", event, 1) + "?finals=1"
        shown = {"shown": desk.get(undo).context["effect"].mark}
        for _click in range(2):
            desk.post(undo, shown)
        assert sum(stage.is_drawn for stage in played(event).stages) == index
        draw_next_stage(event.games.get())
    assert play_on(event).standings.final


def test_an_adjustment_is_asked_about_shown_on_the_card_and_struck_out(desk, event):
    confirm_draw(desk, event)()
    form, card = address("adjustment", event, 1), at("person", event, 1)
    assert form in desk.get(card).text
    fields = {"sign": -1, "points": "½", "reason": "<b>Spóźnienie", "stage": 0, "seen": 0}
    assert "at least half a point" in desk.post(form, fields | {"points": 0}).text
    effect = desk.post(form, fields).context["effect"]
    assert (effect.points[0].after, played(event).stage.adjustments) == (-0.5, ())
    for _press in range(2):
        desk.post(form, fields | {"shown": effect.mark})
    (saved,) = evening(event).state.adjustments
    assert "(&lt;b&gt;Spóźnienie)" in desk.get(card).text
    strike_out = at("strike_out_adjustment", event, saved.pk)
    desk.post(strike_out, {"shown": desk.get(strike_out).context["effect"].mark})
    assert played(event).stage.adjustments == ()
