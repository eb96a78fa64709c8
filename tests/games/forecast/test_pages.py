import re
from datetime import datetime, timedelta
from threading import Event as Signal

import pytest
from django.urls import reverse
from django.utils import timezone

from games.engine.simulation.estimate import estimate_length
from games.forecast import cache, views
from games.forecast.starting_point import read_scenario
from games.forecast.worker import estimate_in_own_process
from games.services.boards import set_away
from games.setup.services import edit_game, edit_game_rules
from games.setup.stage_services import set_stages
from games.state import read_state
from registration.services.attendance import check_in
from tests.factories import EventFactory, crowd, sign_up
from tests.playing import draw, open_matches, play_game, win
from tournament.changes import change


@pytest.fixture(autouse=True)
def forecasts(monkeypatch):
    fresh = cache.ForecastCache()
    monkeypatch.setattr(views, "forecasts", fresh)
    yield fresh
    wait_for(fresh)


@pytest.fixture
def event(db):
    return EventFactory(games=1)


@pytest.fixture
def game(event):
    return event.games.get()


def wait_for(forecasts):
    with forecasts.busy:
        pass


def fetch(client, event, route="forecast"):
    return client.get(reverse(route, args=[event.slug])).text.replace("\N{NO-BREAK SPACE}", " ")


def once_ready(client, event, route="forecast"):
    fetch(client, event, route)
    wait_for(views.forecasts)
    return fetch(client, event, route)


def scenario_of(event):
    event.refresh_from_db()
    return read_scenario(read_state(event), timezone.now())


def age(forecasts, event, by):
    kept = forecasts.by_event[event.pk]
    forecasts.by_event[event.pk] = cache.replace(kept, as_of=kept.as_of - by, ready_at=kept.ready_at - by)


def test_before_the_start_it_counts_those_signed_up_and_shows_what_boards_would_save(event, game, organiser):
    for _ in range(12):
        sign_up(event)
    edit_game(game=game, actor=None, boards=1, name="<b>Go</b>")
    page = once_ready(organiser, event)
    assert "The longest to play: &lt;b&gt;Go&lt;/b&gt;" in page
    assert re.search(r"Starting now, play takes [23] h", page)
    assert "1 more board in this game" in page
    assert "Matches left: <b>24</b>" in page
    assert "Expected length" in fetch(organiser, event, "forecast_line")


def test_a_planned_start_gives_times_on_the_clock(db, door, monkeypatch):
    monkeypatch.setattr(cache, "estimate_in_own_process", estimate_length)
    evening = datetime(timezone.now().year + 1, 1, 9, 18, tzinfo=timezone.get_current_timezone())
    event = EventFactory(games=1, starts_at=evening)
    crowd(event, 2)
    line = once_ready(door, event, "forecast_line")
    assert line.startswith('<div id="forecast" data-live><a href="/staff/zimowy-turniej/forecast/">')
    # Four matches of about nine minutes.
    soonest, latest = re.search(r"Expected finish: <b>(.+) – (.+)</b>", line).groups()
    assert "18:15" < soonest < "18:36" < latest < "19:15"


def test_after_the_start_only_those_present_count(event, game):
    crowd(event, 4)
    sign_up(event), sign_up(event)
    assert scenario_of(event).matches_left(0) == 12
    draw(game)
    assert scenario_of(event).matches_left(0) == 8


def test_tonights_matches_set_the_pace_but_walkovers_and_uncalled_ones_do_not(event, game):
    people = crowd(event, 16)
    draw(game)
    set_away(person=people[0], actor=None, away=True)
    with change(event, None):
        game.matches.exclude(board=None).update(called_at=timezone.now() - timedelta(minutes=25))
    uncalled, absent, running, *played = sorted(open_matches(game), key=lambda match: match.board or 0)
    win(absent, how="walkover")
    for match in (uncalled, *played):
        win(match)
    (setup,) = scenario_of(event).setups
    assert setup.pace.timed == 5
    assert 14 < setup.pace.minutes < 27
    assert [(match.board, round(match.elapsed)) for match in setup.running] == [(running.board, 25)]


def test_a_paused_game_is_forecast_as_if_it_resumed_now(event, game, desk):
    crowd(event, 4)
    draw(game)
    edit_game(game=game, actor=None, paused=True)
    page = once_ready(desk, event)
    assert "Still to play" in page
    assert "These times hold if it resumes now" in page


def test_an_empty_event_says_what_the_forecast_needs(event, desk):
    assert "once a game has two people signed up" in fetch(desk, event)


def test_it_stops_saying_that_nobody_has_signed_up_as_soon_as_they_have(event, desk):
    fetch(desk, event)
    sign_up(event), sign_up(event)
    assert "once a game has two people signed up" not in fetch(desk, event)
    assert "Matches left: <b>4</b>" in once_ready(desk, event)


def test_a_finished_event_has_no_line(event, game, desk):
    crowd(event, 2)
    play_game(game)
    assert "No matches are left" in fetch(desk, event)
    assert fetch(desk, event, "forecast_line").strip() == '<div id="forecast" data-live></div>'


def test_pages_and_results_never_wait_for_the_simulation(event, game, desk, monkeypatch):
    release, runs = Signal(), []
    monkeypatch.setattr(
        cache, "estimate_in_own_process", lambda scenario: runs.append(release.wait(20)) or estimate_length(scenario)
    )
    crowd(event, 4)
    draw(game)
    assert "Working it out" in fetch(desk, event)
    win(open_matches(game)[0])
    assert "When do we finish?" in fetch(desk, event, "forecast_line")
    release.set()
    assert "Expected finish" in once_ready(desk, event, "forecast_line")
    assert runs == [True]


def test_a_change_renews_the_forecast_after_a_rest(event, game, desk, forecasts):
    crowd(event, 4)
    draw(game)
    assert "Matches left: <b>8</b>" in once_ready(desk, event)
    win(open_matches(game)[0])
    assert "Matches left: <b>8</b>" in once_ready(desk, event)
    age(forecasts, event, cache.FRESH_FOR)
    assert "Matches left: <b>7</b>" in once_ready(desk, event)


def test_before_play_it_is_never_shown_for_an_earlier_field(event, desk, forecasts, simulations):
    crowd(event, 4)
    assert "Matches left: <b>8</b>" in once_ready(desk, event)
    late, _other = sign_up(event), sign_up(event)
    with forecasts.busy:
        assert "Working it out" in fetch(desk, event)
    assert "Matches left: <b>12</b>" in once_ready(desk, event)
    check_in(person=late, actor=None)
    assert ("Matches left: <b>12</b>" in fetch(desk, event), len(simulations)) == (True, 2)


def test_an_old_forecast_is_not_shown(event, game, desk, forecasts):
    crowd(event, 2)
    draw(game)
    once_ready(desk, event)
    age(forecasts, event, timedelta(hours=1))
    with forecasts.busy:
        assert "Working it out" in fetch(desk, event)


def test_sleeping_through_a_simulation_earns_no_long_rest(event, game, desk, forecasts):
    crowd(event, 4)
    draw(game)
    for slept in (timedelta(minutes=3), timedelta(hours=2)):
        once_ready(desk, event)
        kept = forecasts.by_event[event.pk]
        forecasts.by_event[event.pk] = cache.replace(kept, as_of=kept.as_of - slept)
        win(open_matches(game)[0])
        age(forecasts, event, timedelta(minutes=1))
        assert f"Matches left: <b>{kept.matches_left - 1}</b>" in once_ready(desk, event)


def test_a_clock_set_back_does_not_freeze_it(event, game, desk, forecasts):
    crowd(event, 4)
    draw(game)
    once_ready(desk, event)
    age(forecasts, event, timedelta(hours=-1))
    win(open_matches(game)[0])
    assert "Matches left: <b>7</b>" in once_ready(desk, event)


def test_an_unchanged_scenario_is_simulated_again_only_while_matches_run(event, game, desk, forecasts, simulations):
    def runs_after(**time):
        age(forecasts, event, timedelta(**time))
        assert "Most likely about" in once_ready(desk, event)
        return len(simulations)

    crowd(event, 4)
    once_ready(desk, event)
    assert [runs_after(minutes=6), runs_after(hours=1)] == [1, 1]
    draw(game)
    assert [runs_after(minutes=2), runs_after(minutes=2), runs_after(minutes=4)] == [2, 2, 3]


@pytest.mark.parametrize("edit", [{"boards": 6}, {"closed_boards": [2]}, {"minutes": 30}])
def test_advice_is_never_shown_for_settings_that_have_changed(event, game, desk, forecasts, simulations, edit):
    crowd(event, 12)
    edit_game(game=game, actor=None, boards=2)
    assert "more board" in once_ready(desk, event)
    edit_game(game=game, actor=None, **edit)
    with forecasts.busy:
        assert "Working it out" in fetch(desk, event)
    assert "Most likely about" in once_ready(desk, event)
    assert len(simulations) == 2


def test_a_forecast_is_not_shown_for_rules_that_the_game_no_longer_has(event, game, desk, forecasts):
    crowd(event, 4)
    assert "Matches left: <b>8</b>" in once_ready(desk, event)
    edit_game_rules(game=game, actor=None, rounds=2)
    with forecasts.busy:
        assert "Working it out" in fetch(desk, event)
    assert "Matches left: <b>4</b>" in once_ready(desk, event)


def test_nor_for_stages_that_it_no_longer_has(event, game, desk, forecasts):
    crowd(event, 4)
    assert "Matches left: <b>8</b>" in once_ready(desk, event)
    set_stages(game=game, actor=None, stages=[{"rounds": 2}])
    with forecasts.busy:
        assert "Working it out" in fetch(desk, event)
    assert "Matches left: <b>4</b>" in once_ready(desk, event)


def test_closed_boards_do_not_count(event, game, desk):
    crowd(event, 8)
    edit_game(game=game, actor=None, boards=3, closed_boards=[1, 7])
    draw(game)
    (setup,) = scenario_of(event).setups
    assert (setup.boards, sorted(match.board for match in setup.running)) == (2, [1, 2])
    assert "Boards: <b>2</b>" in once_ready(desk, event)


def test_an_unchanged_line_is_not_sent_again(event, desk):
    address = reverse("forecast_line", args=[event.slug])
    assert desk.get(address, headers={"If-None-Match": desk.get(address)["ETag"]}).status_code == 304


def test_a_process_that_cannot_start_is_reported_and_tried_again(event, desk, forecasts, monkeypatch, caplog, tmp_path):
    monkeypatch.setattr(cache, "estimate_in_own_process", estimate_in_own_process)
    crowd(event, 2)
    with monkeypatch.context() as patch:
        patch.setattr("sys.executable", str(tmp_path / "python"))
        assert "could not be worked out" in once_ready(desk, event)
    assert "The forecast failed" in caplog.text
    age(forecasts, event, cache.FRESH_FOR)
    assert "Most likely about" in once_ready(desk, event)


def test_the_projector_gets_the_finish_only_if_the_organiser_wishes_and_play_is_on(event, game, organiser, client):
    crowd(event, 4)
    organiser.post(reverse("show_finish", args=[event.slug]), {"shown": "1"})
    assert "ends about" not in once_ready(client, event, "screen_finish")
    draw(game)
    age(views.forecasts, event, cache.FRESH_FOR)
    assert re.search(r"ends about \d\d:\d[05]<", once_ready(client, event, "screen_finish"))
    # The shell keeps whatever has one.
    assert "ETag" not in client.get(reverse("screen_finish", args=[event.slug])).headers
    edit_game(game=game, actor=None, paused=True)
    assert "ends about" not in once_ready(client, event, "screen_finish")
    edit_game(game=game, actor=None, paused=False)
    organiser.post(reverse("show_finish", args=[event.slug]), {"shown": "0"})
    assert "ends about" not in once_ready(client, event, "screen_finish")
