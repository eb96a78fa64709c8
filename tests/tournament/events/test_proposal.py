import pytest

from games.setup.stage_words import plan_in_words
from tournament.events.proposal import Plan, proposed


def propose(players, *, boards=5, going_on=2, minutes=10):
    return proposed(Plan(players, 1, going_on, boards, minutes))


@pytest.mark.parametrize(
    ("players", "sentence"),
    [
        (20, "4 groups of 5; the best 2 go on; 47 matches, about 2 hours."),
        (14, "4 groups of 3–4; the best 2 go on; 25 matches, about 1 hour."),
        (5, "1 group of 5; the best 2 go on; 11 matches, about 1 hour."),
        (2, "1 group of 2; the best 2 go on; 2 matches, about 20 min."),
    ],
)
def test_the_proposal_is_one_sentence(players, sentence):
    assert plan_in_words(propose(players)) == sentence


def test_few_boards_make_the_groups_smaller():
    assert propose(20, boards=2, minutes=20).sizes == [4, 4, 3, 3, 3, 3]


def test_every_field_gets_groups_of_three_to_five_and_someone_goes_out():
    for players in range(3, 300):
        plan = propose(players)
        assert (sum(plan.sizes), len(plan.sizes)) == (players, plan.groups)
        assert set(plan.sizes) <= {3, 4, 5}
        assert plan.field < players
