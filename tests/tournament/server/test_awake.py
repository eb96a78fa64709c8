import os
from datetime import timedelta

from django.utils import timezone

from tests.factories import crowd
from tests.playing import draw
from tests.serving import eventually, serving
from tests.tournament.server.visiting import load_event
from tournament.server.awake import _is_under_way


def test_play_lasts_from_the_first_draw_until_nothing_has_happened_for_hours(event):
    crowd(event, 4)
    assert not _is_under_way()
    draw(event.games.first())
    assert _is_under_way()
    event.history.update(at=timezone.now() - timedelta(hours=3))
    assert not _is_under_way()


def test_the_system_is_asked_to_stay_awake_and_let_go_even_after_a_kill(tmp_path):
    load_event(tmp_path, matches=1)
    asked = tmp_path / "asked"
    for name in ("systemd-inhibit", "caffeinate"):
        (tmp_path / name).write_text(f'#!/bin/sh\nfor last; do :; done\ntouch "{asked}"\n$last\nrm "{asked}"\n')
        (tmp_path / name).chmod(0o700)
    with serving(tmp_path, env={"PATH": f"{tmp_path}:{os.environ['PATH']}", "DISPLAY": "none"}) as server:
        eventually(asked.exists)
        server.process.kill()
        assert eventually(lambda: not asked.exists())
