import pytest
from django.utils import timezone

from games.engine.simulation.evening import side_by_side
from games.forecast.starting_point import read_scenario
from tests.formats import step
from tests.playing import evening
from tests.stages import THREE_STAGES, staged_event


def test_the_forecast_covers_every_stage_from_every_moment(db):
    event, counts = staged_event(stages=THREE_STAGES), []
    event.games.update(boards=1, minutes=10)
    while True:
        scenario = read_scenario(evening(event).state, timezone.now())
        counts.append(scenario.matches_left(0))
        minutes = sum(side_by_side(scenario, seed) for seed in range(10)) / 10
        # One board, and a minute to change over.
        assert minutes == pytest.approx(11 * counts[-1], rel=0.35)
        if not step(event):
            break
    assert (counts[0], counts[-1]) == (len(evening(event).state.matches), 0)
