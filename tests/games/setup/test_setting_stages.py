import pytest
from django.utils import timezone

from games.models import stages_of
from games.setup.services import edit_game_rules
from games.setup.stage_services import edit_stage, open_stage_settings, set_seeded, set_stages
from standings.copying.services import copy_event
from standings.history.sentences import tell
from tests.formats import event_of, play_on
from tests.playing import evening
from tests.stages import GROUPS, THREE_STAGES, staged_event
from tournament.refusals import Refused

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("stages", "cause"),
    [
        ([{"pairing": "knock_out"}, GROUPS], "Stage 1: .*last"),
        ([GROUPS, {"tie_breaks": ["score_difference"]}], "Stage 2: .*needs scores"),
        ([{}] * 4, "at most 3 stages"),
        ([{"groups": 0}], "groups"),
        ([{"finalists": 4}], "finalists"),
    ],
)
def test_a_bad_combination_is_refused_with_its_cause(stages, cause):
    event = event_of({"Go": {}}, players=4)
    with pytest.raises(Refused, match=cause):
        set_stages(game=event.games.get(), actor=None, stages=stages)
    assert event.games.get().stage_settings == []


def test_a_stage_can_change_until_it_is_drawn_and_its_rounds_until_the_next_is():
    event = staged_event(THREE_STAGES, players=8)
    game = event.games.get()
    play_on(event, 3)
    assert open_stage_settings(game, 0) == ("rounds",)
    for index, values, cause in ((0, {"groups": 1}, "is drawn"), (0, {"rounds": 1}, "cannot be fewer")):
        with pytest.raises(Refused, match=cause):
            edit_stage(game=game, actor=None, index=index, **values)
    edit_stage(game=game, actor=None, index=0, rounds=3)
    edit_stage(game=game, actor=None, index=1, field=4, groups=1)
    assert "stage 1: number of rounds: 2 → 3" in str([told.sentence for told in tell(event, event.history.all())])
    while not evening(event).record.games[0].reached:
        play_on(event, 1)
    for change in ({"index": 0, "rounds": 4}, {"index": 1, "carry": False}):
        with pytest.raises(Refused, match="is drawn"):
            edit_stage(game=game, actor=None, **change)
    with pytest.raises(Refused, match="is drawn"):
        set_stages(game=game, actor=None, stages=game.stage_settings[:1])
    assert [len(stage.entrants) for stage in play_on(event).record.games[0].stages] == [8, 4, 2]


def test_the_game_s_rounds_cannot_reopen_a_stage_that_is_over():
    event = staged_event([{}, GROUPS], players=6, settings={"rounds": 1})
    play_on(event, 3)
    assert evening(event).record.games[0].reached == 1
    with pytest.raises(Refused, match="Stage 1 is drawn"):
        edit_game_rules(game=event.games.get(), actor=None, rounds=2)


def test_seeding_keeps_a_game_s_rounds_and_finals():
    event = event_of({"Go": {"rounds": 2, "finalists": 4}}, players=6)
    game = event.games.get()
    for players, cause in (([1, 77], "not in this game: 77"), ([1, 1], "only once")):
        with pytest.raises(Refused, match=cause):
            set_seeded(game=game, actor=None, players=players)
    set_seeded(game=game, actor=None, players=[5, 2])
    rounds, finals = play_on(event).record.games[0].stages
    assert (rounds.entrants[:2], len(rounds.rounds), len(finals.seeds)) == ((5, 2), 2, 4)
    with pytest.raises(Refused, match="Undo the draw"):
        set_seeded(game=game, actor=None, players=[2])


def test_a_copy_has_the_stages_but_not_the_seeds():
    event = staged_event(seeded=[3])
    play_on(event)
    copy = copy_event(event=event, actor=None, name="Za rok", starts_at=timezone.now(), signup_deadline=None, key="k")
    assert stages_of(copy.games.get()) == stages_of(event.games.get())
    assert copy.games.get().seeded == []
