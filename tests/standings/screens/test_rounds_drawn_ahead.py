"""A round that is only drawn is not yet the round being played."""

import pytest

from games.desk.columns import Column
from standings.screens.ceremony import time_to_hold_back
from tests.formats import LEAGUE, SCORED_TABLES, enter, event_of, play_on, usual_result
from tests.pages import read
from tests.playing import evening
from tournament.events.services import edit_event


@pytest.mark.parametrize(
    ("settings", "players"),
    [
        ({"pairing": "lots", "rounds": 3}, 8),
        ({"pairing": "lots", "rounds": 3}, 2),
        (SCORED_TABLES | {"rounds": 3}, 12),
        (LEAGUE, 4),
        (LEAGUE, 3),
        ({"rounds": 3}, 8),
    ],
)
def test_every_page_names_the_round_in_play_and_the_ceremony_waits_for_the_last(client, organiser, settings, players):
    event = event_of({"Go": settings}, players=players)
    edit_event(event=event, actor=None, auto_draw=True)
    play_on(event, 1)
    for number in (1, 2, 3):
        now = evening(event)
        for page in (
            read(client, "screen", event),
            read(client, "public_game", event, 1),
            read(organiser, "home", event),
        ):
            assert f"round {number} of 3" in page
        assert Column(now.state, 0).progress == f"{number}/3"
        assert time_to_hold_back(now) == (number == 3)
        for row in now.state.open_matches:
            if row.round == number:
                enter(event, row, usual_result(row, now.record.games[0].stage.rules))
