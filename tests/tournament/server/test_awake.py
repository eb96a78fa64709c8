from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone
from wakepy import global_modes

from tests.factories import crowd
from tests.playing import draw
from tournament.lan.switch import let_in, shut_out
from tournament.server import awake


@pytest.fixture
def awake_after(monkeypatch, settings, tmp_path, db):
    """Runs the watch through the steps, and gives for each whether the system was then asked to stay awake."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    # Closing it would end the test's transaction.
    monkeypatch.setattr(awake, "connection", SimpleNamespace(close=lambda: None))

    def run(*steps, has_switch=True):
        seen, steps = [], iter(steps)

        def sleep(_seconds):
            seen.append(any(mode.active for mode in global_modes()))
            next(steps)()

        monkeypatch.setattr(awake, "time", SimpleNamespace(sleep=sleep))
        with pytest.raises(StopIteration):
            awake.stay_awake_while_needed(has_switch=has_switch)
        return seen[1:]

    return run


def test_play_lasts_from_the_first_draw_until_nothing_has_happened_for_hours(event, awake_after):
    assert awake_after(
        lambda: crowd(event, 4),
        lambda: draw(event.games.first()),
        lambda: event.history.update(at=timezone.now() - timedelta(hours=3)),
    ) == [False, True, False]


def test_it_stays_awake_while_phones_are_let_in(awake_after):
    assert awake_after(let_in, shut_out) == [True, False]


def test_a_server_with_no_switch_does_not_heed_one_left_on(awake_after):
    assert awake_after(let_in, has_switch=False) == [False]
