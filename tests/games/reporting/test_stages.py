import pytest

from games.reporting.codes import set_reporting
from tests.formats import play_on
from tests.games.reporting.cast import Phone, let_the_wait_pass, standing_reports
from tests.playing import evening
from tests.stages import GROUPS, staged_event


@pytest.mark.django_db
def test_a_report_is_made_under_the_rules_of_its_own_stage():
    cup = staged_event([GROUPS, {"pairing": "swiss", "rounds": 1, "field": 4, "scores": True}], players=6)
    set_reporting(event=cup, actor=None, on=True, wait=30)
    play_on(cup, 3)
    phone = Phone(cup)
    one, other = phone.match.numbers
    phone.post(**{f"score-{one}": "11", f"score-{other}": "7"})
    assert [report.outcome for report in standing_reports(cup)] == ["first:played//11,7"]
    let_the_wait_pass()
    assert evening(cup).state.row_of(phone.match.pk).facts.scores == {one: 11, other: 7}
