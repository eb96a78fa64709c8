import pytest

from registration.privacy.erasure import erase_person
from standings.copying.services import copy_event
from standings.decisions.account import Account, Moment
from standings.models import category_key
from standings.prizes.listing import list_prizes
from standings.prizes.services import edit_plan, save_award
from standings.results.services import record_throw, set_locked
from standings.scoreboard import read_scoreboard
from standings.scoring.document import standings_document
from standings.screens.ceremony import ceremony_of
from standings.screens.services import reveal
from tests.factories import loaded
from tests.pages import at, read, reposted, submit, text
from tournament.changes import change
from tournament.refusals import Refused

MEMBERS = {"Local": [1, 2, 4, 8], "Juniors": [1, 4, 6, 7], "Women": [3, 5, 7]}


@pytest.fixture
def event(db):
    """Eight players finish in the order of their start numbers: the lower one wins every match."""
    others = list(range(2, 9))
    rounds = []
    for turn in range(7):
        ring = [1, *others[turn:], *others[:turn]]
        rounds.append([(ring[i], ring[-1 - i], min(ring[i], ring[-1 - i])) for i in range(4)])
    event, _game = loaded(rounds, players=8, rules={"rounds": 7})
    return with_categories(event, MEMBERS)


def with_categories(event, members):
    with change(event, None):
        for name, numbers in members.items():
            category = event.categories.create(name=name)
            for person in event.people.filter(number__in=numbers):
                person.categories.add(category)
    return event


def key(event, name):
    return category_key(event.categories.get(name=name).pk)


def scoreboard(event):
    event.refresh_from_db()
    return read_scoreboard(event)


def winners(event):
    podiums = list_prizes(scoreboard(event), {number: number for number in range(1, 9)}, ())
    return {one.title: [(p.award or p.place, p.name) for p in one.prizes] for one in podiums if one.of.game is None}


def award(event, title, number, is_extra=False):
    holder = event.people.get(number=number)
    save_award(event=event, actor=None, pk=None, title=title, holder=holder, is_extra=is_extra)


def one_each(event, **more):
    edit_plan(event=event, actor=None, one_each=True, places={key(event, name): 1 for name in MEMBERS}, **more)


def test_one_prize_each_moves_the_next_up_and_says_why(event, organiser):
    document = standings_document(scoreboard(event).standings)
    one_each(event)
    award(event, "The oldest", 8)
    award(event, "The youngest", 6)
    award(event, "Fair play", 1, is_extra=True)
    assert winners(event) == {
        "General classification": [(1, 1), (2, 2), (3, 3)],
        "Local": [(1, 4)],
        "Juniors": [(1, 6)],
        "Women": [(1, 5)],
        "Special awards": [("The oldest", 8), ("Fair play", 1)],
    }
    assert standings_document(scoreboard(event).standings) == document
    page = read(organiser, "prizes", event)
    assert "already has a prize (Local, place 1), so those below move up" in page
    assert "already has a prize (Juniors, place 1), so choose someone else" in page
    assert read(organiser, "diplomas", event).count("is awarded to") == 9
    assert "The oldest" in read(organiser, "protocol", event)
    assert "Prizes: Juniors, place 1" in read(organiser, "player", event, 6)


def test_a_new_order_asks_before_it_changes_a_settled_prize(event, organiser):
    one_each(event)
    form = {f"own-{key(event, name)}": 1 for name in MEMBERS} | {"part": "rules", "one_each": "on"}
    question = organiser.post(at("prizes", event), form | {f"order-{key(event, 'Juniors')}": 2})
    assert "Juniors. The podium:" in text(question)
    assert winners(event)["Juniors"] == [(1, 6)]
    organiser.post(at("prizes", event), reposted(question))
    assert (winners(event)["Juniors"], winners(event)["Local"]) == ([(1, 4)], [(1, 8)])


def test_a_tie_for_a_prize_is_shared_until_its_throw(db, organiser):
    event, game = loaded([[(1, 2, 1), (3, 4, 3)]], players=4, rules={"rounds": 1, "podium": 1})
    with_categories(event, {"Juniors": [1, 2, 4]})
    record_throw(event=event, actor=None, game=game, how="dice", scores={1: 6, 3: 1}, seen=0)
    edit_plan(event=event, actor=None, one_each=True)
    assert scoreboard(event).standings.final
    assert winners(event)["Juniors"] == [(1, 2), (1, 4)]
    assert "share a prize until they throw" in read(organiser, "prizes", event)
    record_throw(
        event=event, actor=None, game=None, category=event.categories.get(), how="dice", scores={2: 1, 4: 5}, seen=0
    )
    assert winners(event)["Juniors"] == [(1, 4)]


def test_the_ceremony_follows_its_plan_and_keeps_the_points_secret(event, organiser, client):
    skipped = {f"own-{group}": "on" for group in ("titles", key(event, "Local"))}
    submit(organiser, "prizes", event, part="ceremony", **skipped, **{f"order-{key(event, 'Women')}": 1})
    steps = [one.category for one in ceremony_of(scoreboard(event)).honours]
    assert steps == ["Women"] * 3 + ["Juniors"] * 3 + [None] * 3
    reveal(event=event, actor=None, count=3)
    page = read(client, "screen", event)
    assert "Celina W." in page
    assert "pts" not in page


def test_an_award_added_in_mid_ceremony_follows_the_podium_that_was_begun(event):
    planned = ceremony_of(scoreboard(event)).honours
    assert [honour.place for honour in planned[4:7]] == [3, 2, 1]
    reveal(event=event, actor=None, count=5)
    award(event, "Fair play", 8)
    for step in range(5, 9):
        ceremony = ceremony_of(scoreboard(event))
        assert (ceremony.step, ceremony.disturbed) == (step, False)
        assert ceremony.honours[:7] + ceremony.honours[8:] == planned
        reveal(event=event, actor=None, count=step + 1, seen=step)


def test_the_ceremony_shows_full_names_only_with_consent(event, client):
    with change(event, None):
        event.people.get(number=1).consents.create(kind="promotion", how="paper", wording="Yes")
    edit_plan(event=event, actor=None, full_names=True)
    reveal(event=event, actor=None, count=99)
    page = read(client, "screen", event)
    assert event.people.get(number=1).name in page
    assert "Bartek L." in page


def test_an_award_names_nobody_who_is_hidden_or_erased(event, client):
    award(event, "Puchar dla Celiny", 3)
    award(event, "The youngest", 8)
    with change(event, None):
        event.people.filter(number__in=[3, 8]).update(hidden=True)
    reveal(event=event, actor=None, count=2)
    page = read(client, "screen", event)
    assert "Celin" not in page
    assert page.count("name hidden") == 2
    erase_person(person=event.people.get(number=3), actor=None)
    assert [one.title for one in event.awards.all()] == ["", "The youngest"]


def test_a_copy_takes_the_plan_and_no_holder(event):
    one_each(event)
    award(event, "Puchar dla Celiny", 3)
    award(event, "The youngest", 8)
    copy = copy_event(event=event, actor=None, name="Next", key="a" * 32)
    assert scoreboard(copy).prize_rules.places == {key(copy, name): 1 for name in MEMBERS}
    assert list(copy.awards.values_list("title", "holder")) == [("The youngest", None)]


def test_locking_fixes_the_prizes_but_not_the_wording(event, organiser):
    set_locked(event=event, actor=None, locked=True)
    with pytest.raises(Refused):
        one_each(event)
    with pytest.raises(Refused):
        award(event, "Fair play", 1)
    assert "three signatures at most" in submit(organiser, "prizes", event, part="wording", signatures="a\nb\nc\nd")
    submit(organiser, "prizes", event, part="wording", lead_in="goes to", signatures="Referee\nDirector")
    page = read(organiser, "diplomas", event)
    assert "goes to Anna" in page
    assert "Referee Director" in page


def test_a_disqualification_that_moves_a_prize_is_in_the_account(event):
    one_each(event)
    earlier = Moment(event)
    with change(event, None):
        event.people.filter(number=4).update(disqualified=True)
    event.refresh_from_db()
    account = Account(earlier, Moment(event), [])
    assert account.goes_beyond([4])
    assert [of.category for of in account.settled_podiums] == ["Local"]
    assert winners(event)["Local"] == [(1, 8)]
