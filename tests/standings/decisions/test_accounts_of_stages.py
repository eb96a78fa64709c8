"""What the desk is told before a decision changes who goes on in a game in stages."""

import pytest

from games.services.adjustments import adjust
from registration.services.attendance import come_back, go_home
from standings.decisions.preview import Effect, tried
from standings.late_changes import overtaking
from tests.formats import draw_next_stage, enter, play_on
from tests.playing import evening, throw
from tests.stages import GROUPS, staged_event

pytestmark = pytest.mark.django_db

STAGES = [GROUPS, GROUPS | {"groups": 1, "field": 4}, {"pairing": "knock_out", "field": 2}]


def cup_after(steps):
    """The groups are 1, 4, 5 and 2, 3, 6. Each stage takes one step to draw, and one to play."""
    cup = staged_event(STAGES, players=6, seeded=range(1, 7))
    play_on(cup, steps)
    return cup


def let_win(cup, winner, loser, stage=0):
    row = next(m for m in evening(cup).state.matches if (m.stage, set(m.facts.players)) == (stage, {winner, loser}))
    enter(cup, row, "first:played" if row.facts.players[0] == winner else "second:played")


def told(cup, action):
    """The consequences, with start numbers for names."""
    effect, asks = tried(cup, None, action, lambda it: (Effect(it), it.goes_beyond(())), even_if_locked=False)
    assert asks
    text = " ".join(effect.consequences)
    for number, name in evening(cup).state.names().items():
        text = text.replace(name, f"#{number}")
    return text


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (2, "going through to the next stage: #5. Tenis: no longer sure of the next stage: #4."),
        (3, "would go through: #5. These would not: #4. After you confirm, the desk can draw this stage again"),
        (5, "would go through: #5. These would not: #4. Stage 2 is over, so its players stay."),
    ],
)
def test_a_correction_in_the_groups_names_the_changed_cut_at_any_stage(steps, words):
    cup = cup_after(steps)
    assert words in told(cup, lambda: let_win(cup, 5, 4))


def test_a_correction_in_the_second_stage_names_the_finalists():
    cup = cup_after(5)
    assert "would go through: #3. These finalists would not: #2." in told(cup, lambda: let_win(cup, 3, 2, stage=1))


def test_a_correction_that_makes_a_tie_names_who_would_throw():
    cup = cup_after(3)
    assert "would throw to go through: #5. These would not be sure to: #1, #4." in told(cup, lambda: let_win(cup, 5, 1))


def test_a_correction_that_moves_nobody_across_the_cut_says_so():
    cup = cup_after(3)
    assert "its players stay" in told(cup, lambda: let_win(cup, 4, 1))


def test_a_penalty_names_the_changed_cut():
    cup = cup_after(3)
    penalty = {"game": cup.games.get(), "player": 4, "stage": 0, "points": -3, "reason": "Kara", "seen": 0}
    assert "would go through: #5" in told(cup, lambda: adjust(actor=None, **penalty))


def test_going_home_after_the_cut_overtakes_nobody():
    cup = cup_after(3)
    for number in (4, 6):
        go_home(person=cup.people.get(number=number), actor=None)
    assert overtaking(evening(cup).games[0]) is None


def test_a_throw_among_those_still_in_play_counts_though_the_table_has_a_leaver_in_the_tie():
    cup = staged_event([GROUPS, {"pairing": "knock_out", "field": 2}], players=6, seeded=range(1, 7))
    play_on(cup, 2)
    let_win(cup, 5, 1)
    go_home(person=cup.people.get(number=1), actor=None)
    throw(cup, cup.games.get(), {4: 2, 5: 6})
    assert evening(cup).counted_throws
    draw_next_stage(cup.games.get())
    now = evening(cup)
    assert (set(now.record.games[0].stage.seeds), now.counted_throws) == ({2, 5}, set(now.throws))


def test_an_annulment_and_its_end_are_told():
    cup = staged_event([GROUPS | {"groups": 1}], players=4)
    play_on(cup, 1)
    let_win(cup, 4, 1)
    leaver = cup.people.get(number=4)
    assert "#4 has played stop counting" in told(cup, lambda: go_home(person=leaver, actor=None))
    go_home(person=leaver, actor=None)
    assert "#4 has played count again" in told(cup, lambda: come_back(person=leaver, actor=None))
